"""Run lessons and store them with their outputs, in the form that is committed.

Usage: python scripts/refresh_lessons.py notebooks/01_metrikler.ipynb ...

Widget views are dropped, since they are dead without their kernel; each has a still in its place.
"""

import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from arshin.course.session import PARAMETERS_CELL
from arshin.runner.kernel import own_kernel
from arshin.runner.outputs import METADATA, freeze, widget_errors

EXERCISE = re.compile(r"^def (\w+)\(.*^lesson\.\1\.check\(", re.MULTILINE | re.DOTALL)
CHECKS_INPUT = re.compile(r"^start\(\)|\brequire\.", re.MULTILINE)
GOES_ON = "raises-exception"  # Run All goes on past an error in a cell with this tag


def label(cell):
    """Give the cells that a learner edits their lasting ids, and let Run All get past them."""
    tags = [tag for tag in cell.metadata.get("tags", []) if tag != GOES_ON]
    if cell.cell_type == "code":
        if found := EXERCISE.search(cell.source):
            cell.id = f"exercise-{found[1]}"
        elif "parameters" in tags:
            cell.id = PARAMETERS_CELL
        elif cell.id.startswith("exercise-"):
            cell.id = nbformat.v4.new_code_cell().id
        if found or "parameters" in tags or CHECKS_INPUT.search(cell.source):
            tags.append(GOES_ON)
    cell.metadata = {"tags": tags} if tags else {}


for path in map(Path, sys.argv[1:]):
    notebook = nbformat.read(path, as_version=4)
    with own_kernel({}) as manager:
        options = {"coalesce_streams": True, "force_raise_errors": True}
        NotebookClient(notebook, km=manager, **options).execute()
    for error in widget_errors(notebook):
        sys.exit("\n".join(error["traceback"]))
    freeze(notebook).metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        label(cell)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
