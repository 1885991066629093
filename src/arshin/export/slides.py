"""A lesson as slides. The browser cuts the page into them, since only it knows what fits."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from arshin.checks import ArshinError
from arshin.course.attempts import lesson_in
from arshin.course.cells import exercises_in
from arshin.course.output import WHOSE_KEY
from arshin.export.page import TEMPLATES, render_page
from arshin.lab.rebuild import EARLIER
from arshin.notebook.files import check_output, write_results
from arshin.notebook.lessons import all_lessons, find_lesson, lesson_id, read_notebook

_CHECK = re.compile(r"(?ms)^lesson\.\w+\.check\(.*")
_SHOWS_NO_CODE = re.compile(r"lesson\w*\.[\w.]+\(.*\)|(say|record)\((?s:.*)\)")
_SETS_UP = re.compile(r"(?m)^start\(\)")
_SHOWS_SOLUTION = re.compile(r"\blesson\.\w+\.solution\(")


def _stubs(notebook: NotebookNode) -> dict[str, str]:
    """The exercises as they are handed out, whatever has been typed into this copy."""
    number = lesson_in(notebook.cells)
    lessons = (read_notebook(path) for path in all_lessons() if lesson_id(path) == number)
    cells = (cell for lesson in lessons for cell in lesson.cells)
    return {name: cell.source for cell in cells for name in exercises_in(cell)}


def _for_class(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """The cells without answers, verdicts, and the code that only calls for a picture."""
    stubs = _stubs(notebook)

    def is_shown(output: NotebookNode) -> bool:
        listing = output.get("data", {}).get("text/markdown", "")
        is_solution = any(f"def {name}(" in listing for name in stubs)
        return not is_solution and WHOSE_KEY not in output.get("metadata", {})

    for cell in notebook.cells:
        if names := exercises_in(cell):
            cell.metadata.role, cell.outputs = "exercise", []
            cell.source = _CHECK.sub("", stubs.get(names[0], ""))
        elif cell.cell_type == "code":
            if _SETS_UP.search(cell.source) or _SHOWS_SOLUTION.search(cell.source):
                continue
            cell.outputs = list(filter(is_shown, cell.outputs))
            if cell.outputs and _SHOWS_NO_CODE.fullmatch(cell.source.strip()):
                cell.source = ""
        yield cell


def render_slides(notebook: NotebookNode) -> str:
    """One page that needs no network. No script but its own may run in it."""
    notebook.cells = list(_for_class(notebook))
    script = (TEMPLATES / "slides.js").read_text(encoding="utf-8")
    return render_page(
        notebook,
        hide_tags=[EARLIER],
        template="slides.html.j2",
        script=script,
        script_digest=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        code_style=HtmlFormatter(style="xcode").get_style_defs(".highlight"),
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
