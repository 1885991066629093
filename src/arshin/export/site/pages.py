"""A notebook as the body of a page. templates/cells.html.j2 says how each kind of cell looks."""

import re
from base64 import b64decode
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from nbformat import NotebookNode

from arshin.course import cells
from arshin.course.outline import Lesson
from arshin.course.output import WHOSE_KEY
from arshin.course.quiz import find_question, quiz_of
from arshin.export import render
from arshin.export.parts import split_check, split_drawing
from arshin.export.site.assets import Assets
from arshin.export.site.runs import Run, pictures_in
from arshin.export.site.steps import built_on_answers, code_of, outputs_made
from arshin.notebook.fingerprint import digest
from arshin.text import inline

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)
TEMPLATES.filters |= {
    "digest": digest,
    "inline": lambda text: Markup(inline(text)),
    "listing": lambda code: Markup(render.listing(code)),
}


@dataclass
class Page:
    """Turns cells into HTML, and notes in `steps` what the page's script must know of each."""

    stems: Collection[str]
    assets: Assets
    lesson: Lesson | None = None
    run: Run | None = None
    steps: list[dict[str, str]] = field(default_factory=list)
    _sittings: int = 0
    _built_on_answers: Collection[str] = ()

    def body(self, notebook: NotebookNode) -> BeautifulSoup:
        """The stored notebook's text and outputs, with the figures and explorers of a fresh run."""
        self._built_on_answers = built_on_answers(notebook)
        shown = (cell for cell in notebook.cells if not cells.has_tag(cell, cells.NOTEBOOK_ONLY))
        body = BeautifulSoup("".join(map(self._cell, shown)), "html.parser")
        for unwanted in body.select(f".{cells.NOTEBOOK_ONLY}, style"):
            unwanted.decompose()
        for table in body.select("table"):
            table.wrap(body.new_tag("div", attrs={"class": "scrolls"}))
        _name_headings(body)
        return body

    def _cell(self, cell: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            return self._prose(cell)
        if not self.lesson:  # the review's page has its own script in place of the notebook's
            return ""
        if cells.has_tag(cell, cells.QUIZ):
            quiz = quiz_of(self.lesson.id)
            asked = map(find_question, quiz.earlier) if "warm_up" in cell.source else quiz.questions
            return _macro("quiz", asked, self.lesson)
        if names := cells.exercises_in(cell):
            return self._exercise(cell, names[-1], self.lesson)
        return self._code(cell, self.lesson)

    def _prose(self, cell: NotebookNode) -> str:
        if cells.has_tag(cell, cells.OWN_WORDS):
            place = sum(step["kind"] == "words" for step in self.steps)
            self._note(cell, "words", cell.source, name=str(place))
        html = Markup(render.prose(cell.source, self._relink))
        if cells.has_tag(cell, cells.SITTING_END):
            self._sittings += 1
            return _macro("sitting_end", html, self._sittings)
        return _macro("prose", html, cell.id, cells.has_tag(cell, cells.OWN_WORDS))

    def _relink(self, link: str) -> str | None:
        """A notebook's link leads to its page. Other files of the repository are not here."""
        address, mark, place = link.partition("#")
        if (stem := address.removesuffix(".ipynb")) in self.stems:
            return f"{stem}.html{mark}{place}"
        return link if "://" in address or not address else None

    def _exercise(self, cell: NotebookNode, name: str, lesson: Lesson) -> str:
        stub, check = split_check(cell.source)
        task = lesson.exercises[name]
        kind = "elsewhere" if task.notebook_only else "exercise"
        self._note(cell, kind, stub, name=name, check=check)
        if lesson.is_project:
            return _macro("project_step", cell.id, stub, task)
        if task.notebook_only:
            return _macro("elsewhere", cell.id, stub, task, self._shown(self._fresh(cell), cell))
        return _macro("exercise", cell.id, stub, task)

    def _code(self, cell: NotebookNode, lesson: Lesson) -> str:
        code, outputs = code_of(cell), cell.outputs
        uses_answer = cell.id in self._built_on_answers
        if cells.has_tag(cell, cells.EXPLORER):  # the still's own lines of text are left behind
            outputs = self._fresh(cell)
        if not code:
            return _macro("drawing", cell.id, self._shown(outputs, cell), uses_answer)
        if cells.has_tag(cell, cells.PARAMETERS) or cells.has_tag(cell, cells.SET_UP):
            self._note(cell, "quiet", code)
            return _macro("set_up", code, cell.id == cells.PARAMETERS, self._shown(outputs, cell))
        rehearsed = self.run and self.run["rehearsed"].get(cell.id)
        made = outputs_made(cell, outputs, rehearsed) if rehearsed else None
        if made is None:
            self._note(cell, "quiet", code)
            told = [output for output in outputs if WHOSE_KEY not in output.get("metadata", {})]
            shown = self._shown(told, cell)
            return _macro("stored", cell.id, code, shown, uses_answer, lesson.is_project)
        self._note(cell, "cell", code, check=split_drawing(cell.source)[1])
        drawn = [output for place, output in enumerate(outputs) if place not in made]
        own = self._shown([outputs[place] for place in made], cell)
        return _macro("live", cell.id, code, own, self._shown(drawn, cell))

    def _note(self, cell: NotebookNode, kind: str, code: str, **more: str) -> None:
        self.steps.append({"id": cell.id, "kind": kind, "code": code, **more})

    def _fresh(self, cell: NotebookNode) -> list[dict[str, Any]]:
        return self.run["fresh"].get(cell.id, []) if self.run else []

    def _shown(self, outputs: list[Any], cell: NotebookNode) -> Markup:
        """Text comes from the stored run, which had every optional library."""
        pictures, parts = pictures_in(self._fresh(cell)), []
        for output in outputs:
            is_picture = pictures_in([output]) or "image/png" in output.get("data", {})
            if is_picture and pictures:
                parts.append(self._picture(pictures.pop(0)))
            else:
                parts.append(render.output(output))
        return Markup("".join(parts))

    def _picture(self, picture: dict[str, Any]) -> str:
        for image in (picture[size] for size in ("wide", "narrow") if size in picture):
            image["address"] = self.assets.add(b64decode(image["webp"]), ".webp")
        return _macro("explorer" if "scene" in picture else "figure", picture)


def _macro(name: str, *arguments: Any) -> str:
    return getattr(TEMPLATES.get_template("cells.html.j2").module, name)(*arguments)


def _name_headings(body: BeautifulSoup) -> None:
    """Give each heading the id that Jupyter gives it, so that the notebooks' links hold."""
    taken: set[str] = set()
    for heading in body.select("h1, h2, h3"):
        name = re.sub(r"\s+", "-", heading.get_text().strip())
        while name in taken:
            name += "-"
        taken.add(name)
        heading["id"] = name


def contents_of(body: BeautifulSoup) -> list[tuple[str, str, bool]]:
    """The id and the words of each section's heading and of each sitting's end, and which it is."""
    return [
        (str(tag["id"]), tag.get_text(), tag.name != "h2")
        for tag in body.select("h2, .sitting-end > b")
    ]
