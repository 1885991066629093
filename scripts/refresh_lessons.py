"""Run lessons and store them with their outputs, in the form that is committed.

Usage: python scripts/refresh_lessons.py notebooks/01_metrikler.ipynb ...

Widget views are dropped, since they are dead without their kernel; each has a still in its place.
"""

import ast
import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from arshin.course import cells
from arshin.notebook.kernel import own_kernel
from arshin.notebook.outputs import METADATA, freeze, widget_errors

SET_BY_HAND = {cells.PARAMETERS, cells.NOTEBOOK_ONLY}
PROSE_ROLES = {
    "> **Fasilə.**": cells.SITTING_END,
    "## Yekun": cells.SUMMARY,
    "### Sizin ": cells.OWN_WORDS,
}


def role_of(cell):
    """The tag that says what the cell is for, if it is more than prose or code to read."""
    if cell.cell_type != "code":
        return next(
            (tag for start, tag in PROSE_ROLES.items() if cell.source.startswith(start)), None
        )
    if cells.exercises_in({**cell, "id": ""}):
        return cells.EXERCISE
    if re.search(r"(?m)^start\(\)", cell.source):
        return cells.SET_UP
    if cell.source.startswith("lesson.quiz."):
        return cells.QUIZ
    if any(out.get("data", {}).get("text/plain") == "Sürgülü şəkil" for out in cell.outputs):
        return cells.EXPLORER
    statements = [ast.unparse(statement) for statement in ast.parse(cell.source).body]
    if statements and all(line.startswith("figures.") for line in statements):
        return cells.FIGURE
    return None


def label(cell):
    """Tag the cell. Those that a learner edits get lasting ids, and Run All gets past them."""
    tags = [tag for tag in cell.metadata.get("tags", []) if tag in SET_BY_HAND]
    if role := role_of(cell):
        tags.append(role)
    if role == cells.EXERCISE:
        cell.id = cells.EXERCISE_ID + cells.exercises_in(cell)[-1]
    elif cells.PARAMETERS in tags:
        cell.id = cells.PARAMETERS
    elif cell.id.startswith(cells.EXERCISE_ID):
        cell.id = nbformat.v4.new_code_cell().id
    checks_input = cell.cell_type == "code" and "require." in cell.source
    if checks_input or {cells.EXERCISE, cells.PARAMETERS, cells.SET_UP} & set(tags):
        tags.append(cells.GOES_ON)
    cell.metadata = {"tags": tags} if tags else {}


for path in map(Path, sys.argv[1:]):
    notebook = nbformat.read(path, as_version=4)
    with own_kernel({}) as manager:
        options = {"coalesce_streams": True, "force_raise_errors": True}
        NotebookClient(notebook, km=manager, record_timing=False, **options).execute()
    for error in widget_errors(notebook):
        sys.exit("\n".join(error["traceback"]))
    freeze(notebook).metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        label(cell)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
