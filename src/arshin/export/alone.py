"""Notebooks that carry the package inside them, and so need no installation and no network."""

import ast
from base64 import b64encode
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from arshin.archives import zipped
from arshin.notebook.code import parse
from arshin.notebook.lessons import PACKAGE

LESSONS = PACKAGE / "course" / "lessons"
STAYS_HOME = {"cli", "export", "homework", "lab", "notebook", "report", "notebooks", "examples"}
SETUP = """\
# @title Hazırlıq: əvvəlcə bu xananı icra edin
# Dərsin işlətdiyi arshin paketi bu xananın içindədir; internet lazım deyil.
def _unpack_arshin(archive):
    import base64, io, sys, tempfile, zipfile

    folder = tempfile.mkdtemp(prefix="arshin-")
    zipfile.ZipFile(io.BytesIO(base64.b64decode(archive))).extractall(folder)
    sys.path.insert(0, folder)


_unpack_arshin("{archive}")"""
FOLDED = {"cellView": "form", "_kg_hide-input": True, "jupyter": {"source_hidden": True}}


def _imported(source: str) -> Iterator[str]:
    """Every part of every dotted name that the code imports."""
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (getattr(node, "module", None) or "").split(".")
            yield from (part for alias in node.names for part in alias.name.split("."))


def _files(folder: Path) -> set[Path]:
    return {
        path for path in folder.rglob("*.*") if path.parent.name != "__pycache__" and path.is_file()
    }


def needed_files(sources: list[str]) -> list[Path]:
    """The package without its commands, and without the lessons that this code never reaches."""
    unused = {folder.name: _files(folder) for folder in LESSONS.glob("lesson*/")}
    while reached := unused.keys() & {name for source in sources for name in _imported(source)}:
        modules = (path for name in reached for path in unused.pop(name) if path.suffix == ".py")
        sources = [path.read_text(encoding="utf-8") for path in modules]
    rooms = (room for room in PACKAGE.iterdir() if room.is_dir() and room.name not in STAYS_HOME)
    return sorted(set(PACKAGE.glob("*.py")).union(*map(_files, rooms)).difference(*unused.values()))


@cache
def _archive(*files: Path) -> str:
    contents = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in files}
    return b64encode(zipped(contents)).decode()


def runs_alone(notebook: NotebookNode) -> NotebookNode:
    """A copy without outputs, whose first cell unpacks the package if there is code to run."""
    alone = deepcopy(notebook)
    code = [cell for cell in alone.cells if cell.cell_type == "code"]
    for cell in code:
        cell.outputs, cell.execution_count = [], None
    if code:
        setup = SETUP.format(archive=_archive(*needed_files([cell.source for cell in code])))
        alone.cells.insert(0, new_code_cell(setup, id="hazirliq", metadata=FOLDED))
    return alone
