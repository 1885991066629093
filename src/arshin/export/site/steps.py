"""A lesson's cells as steps for the browser, and which of them truly run there."""

from collections.abc import Iterator, Mapping
from typing import Any

from nbformat import NotebookNode

from arshin.course import cells
from arshin.course.outline import Lesson
from arshin.export.parts import split_check, split_drawing
from arshin.export.site.sheet import Step
from arshin.notebook.code import bound, free, parse

PICTURE_KEY = "arshin_picture"  # in the metadata of a figure or explorer of a fresh run
NEVER_SHOWN = (cells.FIGURE, cells.QUIZ, cells.NOTEBOOK_ONLY)


def code_of(cell: NotebookNode) -> str:
    """The code that a reader sees: no check, and no call that only draws."""
    if cells.exercises_in(cell):
        return split_check(cell.source)[0]
    is_hidden = any(cells.has_tag(cell, tag) for tag in NEVER_SHOWN)
    return "" if is_hidden else split_drawing(cell.source)[0]


def steps_of(notebook: NotebookNode, lesson: Lesson) -> Iterator[Step]:
    """The cells as the course hands them out. Nothing depends on a notebook-only exercise."""
    for cell in notebook.cells:
        is_elsewhere = any(lesson.exercises[n].notebook_only for n in cells.exercises_in(cell))
        if cell.cell_type == "code" and not is_elsewhere and (code := code_of(cell)):
            yield {"id": cell.id, "code": code, "quiet": True}


def built_on_answers(notebook: NotebookNode) -> set[str]:
    """The ids of the cells that use the reader's functions, or what was made with them."""
    ids: set[str] = set()
    made: set[str] = set()
    for cell in notebook.cells:
        if cell.cell_type != "code" or cells.exercises_in(cell):
            continue
        code = parse(cell.source)
        if ".yours()" in cell.source or free(code) & made:
            ids.add(cell.id)
            made |= bound(code)
        else:
            made -= bound(code)
    return ids


def outputs_made(
    cell: NotebookNode, stored: list[Any], rehearsed: Mapping[str, Any]
) -> list[int] | None:
    """The places of the stored outputs that the browser makes, or None if the cell needs more.

    It must give the stored text exactly, but for what the cell's calls to `figures` show.
    """
    if rehearsed["error"]:
        return None
    rest = _bare("".join(output["text"] for output in rehearsed["outputs"]))
    made = []
    for place, output in enumerate(stored):
        text = _bare(output.get("text") or output.get("data", {}).get("text/plain", ""))
        if text and rest.startswith(text):
            rest = rest.removeprefix(text)
            made.append(place)
    draws = split_drawing(cell.source)[1]
    return made if not rest and (draws or len(made) == len(stored)) else None


def _bare(text: str) -> str:
    """IPython wraps long results, and the browser does not."""
    return "".join(text.split())
