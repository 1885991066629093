"""Run lessons and store them with their outputs, in the form that is committed.

Usage: python scripts/refresh_lessons.py notebooks/01_metrikler.ipynb ...

Widget views are dropped, since they are dead without their kernel; each has a still in its place.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from arshin.runner.files import write_files
from arshin.runner.kernel import own_kernel
from arshin.runner.outputs import METADATA, freeze, widget_errors

for path in map(Path, sys.argv[1:]):
    notebook = nbformat.read(path, as_version=4)
    with own_kernel({}) as manager:
        NotebookClient(notebook, km=manager, coalesce_streams=True).execute()
    for error in widget_errors(notebook):
        sys.exit("\n".join(error["traceback"]))
    freeze(notebook).metadata = nbformat.from_dict(METADATA)
    for position, cell in enumerate(notebook.cells):
        cell.id = f"xana-{position}"
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
    write_files({path: nbformat.writes(notebook) + "\n"})
