"""Notebooks that carry what they call of the package, and so need no installation or network."""

import tarfile
import tomllib
from base64 import b85encode
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from arshin.notebook.code import package_names
from arshin.notebook.lessons import PACKAGE

LESSONS = PACKAGE / "course" / "lessons"
REVIEW = PACKAGE / "course" / "review" / "cards.py"  # finds every lesson's cards as it runs
SETUP = """\
# @title Hazırlıq: əvvəlcə bu xananı icra edin
# arshin paketinin bu dərsə lazım olan hissəsi bu xananın içindədir; internet lazım deyil.
def _unpack_arshin(archive):
    import base64, io, sys, tarfile, tempfile

    folder = tempfile.mkdtemp(prefix="arshin-")
    with tarfile.open(fileobj=io.BytesIO(base64.b85decode(archive))) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    sys.path.insert(0, folder)


_unpack_arshin("{archive}")"""
FOLDED = {"cellView": "form", "_kg_hide-input": True, "jupyter": {"source_hidden": True}}


def _modules(name: str) -> Iterator[Path]:
    """The files that load when this full name is used."""
    parts = name.split(".")
    for depth, part in enumerate(parts):
        place = PACKAGE.parent.joinpath(*parts[: depth + 1])
        if (place / "__init__.py").is_file():
            yield place / "__init__.py"
        elif place.with_suffix(".py").is_file():
            yield place.with_suffix(".py")
            return
        else:
            package = import_module(".".join(parts[:depth]))
            if hasattr(package, "__getattr__"):  # its names load their modules on first use
                yield from _modules(getattr(package, part).__module__)
            return


@cache
def _used_by(module: Path) -> set[Path]:
    """The modules that this one uses, and the data files beside it that it names."""
    source = module.read_text(encoding="utf-8")
    used = {file for name in package_names(source) for file in _modules(name)}
    data = (file for file in module.parent.glob("?*.*") if file.suffix != ".py")
    used |= {file for file in data if file.stem == module.stem or file.name in source}
    if module == REVIEW:
        used |= {*LESSONS.glob("*/quiz.toml"), *LESSONS.glob("*/homework.py")}
    if module.parent.parent == LESSONS:
        used |= {module.with_name("__init__.py"), *module.parent.glob("quiz.toml")}
    return used


def _warm_up(quiz: Path) -> set[Path]:
    questions = tomllib.loads(quiz.read_text(encoding="utf-8")).get("warm_up", [])
    return {LESSONS / f"lesson{name.partition('/')[0]}" / quiz.name for name in questions}


def needed_files(sources: list[str]) -> list[Path]:
    """The package's files that these cells can reach."""
    names = {name for at, cell in enumerate(sources) for name in package_names(cell, sources[:at])}
    files: set[Path] = set()
    new = {file for name in names for file in _modules(name)}
    while new:
        files |= new
        new = {used for file in new if file.suffix == ".py" for used in _used_by(file)} - files
    return sorted(files.union(*(_warm_up(file) for file in files if file.name == "quiz.toml")))


def _archive(files: list[Path]) -> str:
    """bzip2 packs NHANES far better than zip. With no dates, the same files give the same text."""
    packed = BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for path in files:
            content = path.read_bytes()
            entry = tarfile.TarInfo(path.relative_to(PACKAGE.parent).as_posix())
            entry.size = len(content)
            archive.addfile(entry, BytesIO(content))
    return b85encode(packed.getvalue()).decode()


def runs_alone(notebook: NotebookNode) -> NotebookNode:
    """A copy without outputs, whose first cell unpacks the package if there is code to run."""
    alone = deepcopy(notebook)
    code = [cell for cell in alone.cells if cell.cell_type == "code"]
    for cell in code:
        cell.outputs, cell.execution_count = [], None
    if code:
        setup = SETUP.format(archive=_archive(needed_files([cell.source for cell in code])))
        alone.cells.insert(0, new_code_cell(setup, id="hazirliq", metadata=FOLDED))
    return alone
