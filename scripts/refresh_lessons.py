"""Run lessons and store them with their outputs, in the form that is committed.

Usage: python scripts/refresh_lessons.py notebooks/01_metrikler.ipynb ...

Widget views are dropped, since they are dead without their kernel; each has a still in its place.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from arshin.course.output import WIDGET_VIEW

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}

for path in map(Path, sys.argv[1:]):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, kernel_name="python3", coalesce_streams=True).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for position, cell in enumerate(notebook.cells):
        cell.id = f"xana-{position}"
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)
