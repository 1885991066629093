"""A lesson as slides. The browser cuts the page into them, since only it knows what fits."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from arshin.checks import ArshinError
from arshin.course import cells
from arshin.course.attempts import lesson_in
from arshin.course.output import WHOSE_KEY
from arshin.export import render
from arshin.export.page import filled
from arshin.export.parts import split_check, split_drawing
from arshin.notebook.files import check_output, write_results
from arshin.notebook.lessons import all_lessons, find_lesson, lesson_id, read_notebook, title_of

_LEFT_OUT = (cells.SET_UP, cells.EARLIER)
_WITHOUT_CODE = (cells.FIGURE, cells.EXPLORER, cells.QUIZ)
_ONLY_SPEAKS = re.compile(r"(say|record)\((?s:.*)\)")
_SHOWS_SOLUTION = re.compile(r"\blesson\.\w+\.solution\(")


def _stubs(notebook: NotebookNode) -> dict[str, str]:
    """The exercises as they are handed out, whatever has been typed into this copy."""
    number = lesson_in(notebook.cells)
    lessons = (read_notebook(path) for path in all_lessons() if lesson_id(path) == number)
    originals = (cell for lesson in lessons for cell in lesson.cells)
    return {name: cell.source for cell in originals for name in cells.exercises_in(cell)}


def _blocks(notebook: NotebookNode) -> Iterator[str]:
    """The cells without answers, verdicts, and the code that only calls for a picture."""
    stubs = _stubs(notebook)

    def is_shown(output: NotebookNode) -> bool:
        listing = output.get("data", {}).get("text/markdown", "")
        is_solution = any(f"def {name}(" in listing for name in stubs)
        return not is_solution and WHOSE_KEY not in output.get("metadata", {})

    for cell in notebook.cells:
        if any(cells.has_tag(cell, tag) for tag in _LEFT_OUT):
            continue
        if names := cells.exercises_in(cell):
            stub, _ = split_check(stubs.get(names[0], ""))
            yield f'<div class="exercise">{render.listing(stub)}</div>'
        elif cell.cell_type != "code":
            yield render.cell(cell)
        elif not _SHOWS_SOLUTION.search(cell.source):
            cell.outputs = list(filter(is_shown, cell.outputs))
            is_call = any(cells.has_tag(cell, tag) for tag in _WITHOUT_CODE)
            only_speaks = _ONLY_SPEAKS.fullmatch(cell.source.strip())
            is_hidden = cell.outputs and (is_call or only_speaks)
            cell.source = "" if is_hidden else split_drawing(cell.source)[0]
            yield render.cell(cell)


def render_slides(notebook: NotebookNode) -> str:
    """One page that needs no network. No script but its own may run in it."""
    script = (render.TEMPLATES / "slides.js").read_text(encoding="utf-8")
    return filled(
        "slides.html.j2",
        title=title_of(notebook),
        body="".join(_blocks(notebook)),
        script=script,
        script_digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def export_slides(lesson: str, output: Path | None, *, force: bool = False) -> Path:
    """Write the slides, and give their path."""
    source = find_lesson(lesson)
    output = output or Path(f"{source.stem}_slaydlar.html")
    check_output(output, [source], force=force)
    if output.suffix.lower() not in (".html", ".htm"):
        raise ArshinError(f"«{output}»: slaydların adı .html ilə bitməlidir.")
    write_results({output: render_slides(read_notebook(source))}, force=force)
    return output
