"""Lesson 12, run on a user's table and laid out as a report.

Cells tagged `lesson` only teach and are not run. Cells tagged `conclusions` go to the top.
"""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from arshin.checks import ArshinError
from arshin.runner.execute import execute
from arshin.runner.files import check_output, notebook_text, trust, write_files
from arshin.runner.lessons import find_lesson, read_notebook
from arshin.runner.page import render_page

TITLE = "Model hesabatı"


def write_report(file: Path, page: Path, choices: Mapping[str, Any], force: bool = False) -> str:
    """Write the page and the executed notebook beside it. Returns the conclusions as text.

    `choices` holds the lesson's parameters, `file` apart.
    """
    if page.suffix.lower() not in (".html", ".htm"):
        raise ArshinError(f"Hesabatın adı .html ilə bitməlidir: «{page}».")
    file, source, beside = file.expanduser(), find_lesson("12"), page.with_suffix(".ipynb")
    for path in (page, beside):
        check_output(path, [file, source], force=force)
    values = {**choices, "file": str(file.resolve())}
    done = execute(_template(read_notebook(source)), values, progress="Hesabat")
    shown = _laid_out(done)
    html = render_page(shown, title=f"{TITLE}: {file.name}", hide_code=True)
    write_files({beside: notebook_text(done), page: html})
    trust(done)
    top = [cell for cell in shown.cells if _has(cell, "conclusions")]
    return "\n".join(out.data["text/plain"] for cell in top for out in cell.get("outputs", []))


def _has(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _template(lesson: NotebookNode) -> NotebookNode:
    title = new_markdown_cell(f"# {TITLE}", id="title", metadata={"tags": ["conclusions"]})
    lesson.cells = [title, *(cell for cell in lesson.cells if not _has(cell, "lesson"))]
    return lesson


def _laid_out(done: NotebookNode) -> NotebookNode:
    """Conclusions first, and no heading over a step that this table did not need."""
    page = deepcopy(done)
    for cell in (cell for cell in page.cells if cell.cell_type == "code"):
        # Libraries' warnings, such as a letter that the font lacks, stay in the notebook.
        cell.outputs = [output for output in cell.outputs if output.output_type != "stream"]
    cells = [cell for cell in page.cells if cell.cell_type == "markdown" or cell.get("outputs")]
    steps = [cell for cell in cells if not _has(cell, "conclusions")]
    page.cells = [cell for cell in cells if _has(cell, "conclusions")] + [
        cell
        for cell, following in zip(steps, [*steps[1:], None], strict=True)
        if cell.cell_type == "code" or (following and following.cell_type == "code")
    ]
    return page
