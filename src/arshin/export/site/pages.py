"""A notebook as the body of a page. nbconvert walks the cells; templates/ says how they look."""

import re
from base64 import b64decode
from collections.abc import Collection, Iterator
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from nbconvert import TemplateExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from arshin.course.cells import has_tag
from arshin.course.outline import Lesson
from arshin.course.output import QUESTION_KEY, WHOSE_KEY
from arshin.export.site import capture
from arshin.export.site.assets import Assets
from arshin.export.site.steps import exercise_of, split_stub
from arshin.notebook.fingerprint import digest
from arshin.text import inline

TEMPLATES = Path(__file__).with_name("templates")
NOTEBOOK_ONLY = "notebook-only"


class _Renderer(IPythonRenderer):
    """Leaves each formula in a tag of its own, so that a page's are typeset in one go."""

    def inline_math(self, body: str) -> str:
        return f'<span class="maths">{escape(body)}</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="maths display">{escape(body)}</span>'


def body_of(
    stored: NotebookNode, fresh: NotebookNode, lesson: Lesson | None, assets: Assets
) -> BeautifulSoup:
    """The stored notebook's text and outputs, with the figures and explorers of a fresh run."""
    notebook, rerun = deepcopy(stored), {cell.id: cell for cell in fresh.cells}
    notebook.cells = [c for c in notebook.cells if not has_tag(c, NOTEBOOK_ONLY)]
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.metadata.role = _role(cell)
        cell.outputs = list(_outputs(cell, rerun[cell.id], assets))
    exporter = TemplateExporter(
        template_file="cells.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        template_name="base",
        filters={
            "markdown": lambda text: MarkdownWithMath(_Renderer(escape=False)).render(text),
            "python": lambda code: highlight(code, PythonLexer(), HtmlFormatter()),
            "inline": inline,
            "digest": digest,
            "exercise": lambda cell: lesson and lesson.exercises[str(exercise_of(cell))],
            "stub": lambda cell: split_stub(cell)[0],
        },
    )
    exporter.environment.globals["lesson"] = lesson
    body = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for unwanted in body.select(f".{NOTEBOOK_ONLY}, .anchor-link, style"):
        unwanted.decompose()
    for uncoloured in body.select(".highlight :is(.n, .p, .o, .w)"):  # half of the code's weight
        uncoloured.unwrap()
    for wide in body.select("table, .highlight, pre.printed"):
        wide.wrap(body.new_tag("div", attrs={"class": "scrolls"}))
    return body


def _role(cell: NotebookNode) -> str:
    kept = [output.get("metadata", {}) for output in cell.outputs]
    roles = {
        "exercise": exercise_of(cell),
        "quiz": any(QUESTION_KEY in metadata for metadata in kept),
        "setup": cell.id == "parameters" or "\nstart()" in cell.source,
        "picture": re.fullmatch(r"lesson\.\w+\(\)", cell.source),  # the call teaches nothing
    }
    return next((role for role, fits in roles.items() if fits), "code")


def _outputs(stored: NotebookNode, fresh: NotebookNode, assets: Assets) -> Iterator[NotebookNode]:
    """Text comes from the stored run, which had every optional library."""
    pictures = [output for output in fresh.outputs if "image/png" in output.get("data", {})]
    has_explorer = any("scene" in picture.metadata[capture.KEY] for picture in pictures)
    for output in fresh.outputs if has_explorer else stored.outputs:
        if "image/png" in output.get("data", {}):
            output = pictures.pop(0) if pictures else output
            address, width, height = assets.add_picture(b64decode(output.data["image/png"]))
            details = output.metadata.get(capture.KEY)
            scale = capture.SHARPNESS if details else 1
            size = {"width": width // scale, "height": height // scale}
            output.metadata.picture = {"address": address, **size, **(details or {"name": ""})}
        if WHOSE_KEY not in output.get("metadata", {}):
            yield output


def finish(body: BeautifulSoup, stems: Collection[str], assets: Assets) -> None:
    """Point the links at pages, and typeset the formulas."""
    for link in body.select("a[href]"):
        address, mark, place = str(link["href"]).partition("#")
        if (stem := address.removesuffix(".ipynb")) in stems:
            link["href"] = f"{stem}.html{mark}{place}"
        elif address and "://" not in address:  # a file of the repository
            link.unwrap()
    formulas = body.select(".maths")
    markup = assets.typeset([(tag.get_text(), "display" in tag["class"]) for tag in formulas])
    for tag, html in zip(formulas, markup, strict=True):
        tag.clear()
        tag.append(BeautifulSoup(html, "html.parser"))


def headings_of(body: BeautifulSoup) -> list[tuple[str, str]]:
    """The id and the words of each section's heading."""
    return [(str(heading["id"]), heading.get_text()) for heading in body.select("h2[id]")]


def passages_of(body: BeautifulSoup, page: str, title: str) -> Iterator[dict[str, Any]]:
    """What the search looks through: the prose under each heading."""
    passage = {"page": title, "title": title, "address": page, "text": ""}
    for tag in body.select(".prose > *"):
        if tag.name in ("h2", "h3"):
            yield passage
            address = f"{page}#{tag['id']}"
            passage = {"page": title, "title": _words(tag), "address": address, "text": ""}
        elif tag.name != "h1":
            passage["text"] += f" {_words(tag)}"
    yield passage


def terms_of(body: BeautifulSoup, page: str) -> Iterator[dict[str, Any]]:
    """The glossary's rows, each given a place to link to."""
    for place, row in enumerate(body.select("tbody tr")):
        term, english, meaning, *_ = map(_words, row.select("td"))
        row["id"] = f"termin-{place}"
        name = term if english in term else f"{term} ({english})"
        address = f"{page}#{row['id']}"
        yield {"page": "Lüğət", "title": name, "address": address, "text": meaning, "term": True}


def _words(tag: Tag) -> str:
    """The text of a tag, without formulas in TeX."""
    kept = (text for text in tag.find_all(string=True) if not text.find_parent(class_="maths"))
    return " ".join("".join(kept).split())
