"""Students' files, from a folder or from a zip as a learning platform exports it.

Files are read one at a time and in memory: nothing is unpacked, and nothing is run.
"""

import os
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import nbformat
from nbformat import NotebookNode

from arshin.checks import ArshinError

MB = 1_000_000
MAX_UNPACKED = 2000 * MB  # all archives together
MAX_ENTRIES = 50_000
MAX_FILE = 100 * MB
MAX_DEPTH = 4  # archives inside archives
CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error)
UTF8_NAME = 0x800

NOT_A_NOTEBOOK = "Jupyter dəftəri (.ipynb) deyil"
TOO_LARGE = (
    f"çox böyükdür: arxivlər açılanda {MAX_UNPACKED // MB} MB-ı və {MAX_ENTRIES} faylı keçməməlidir"
)
DAMAGED = "zədələnib və ya parolla qorunur, açılmır"


@dataclass(frozen=True)
class Submission:
    """A file's path among the submissions, and its notebook or the reason why it has none."""

    name: str
    notebook: NotebookNode | None = None
    trouble: str = ""


def read_submissions(path: Path) -> Iterator[Submission]:
    """Every file in a folder, a zip or a single file, however deep, but for hidden ones.

    Each cell of a notebook has a `cell_type`, a `source`, an `execution_count` and `outputs`.
    """
    reader = _Reader()
    if path.is_dir():
        for folder, _, names in sorted(os.walk(path)):
            for file in filter(Path.is_file, (Path(folder, name) for name in sorted(names))):
                name = os.fsencode(file.relative_to(path).as_posix()).decode(errors="replace")
                if not _is_clutter(name):
                    yield from reader.file(name, file.stat().st_size, partial(FileIO, file))
    elif path.suffix.lower() == ".zip":
        try:
            with ZipFile(path) as archive:
                yield from reader.archive(archive, "", 1)
        except BadZipFile:
            raise ArshinError(f"«{path}» zip arxivi kimi açılmadı; onu yenidən endirin.") from None
    elif path.suffix.lower() == ".ipynb":
        yield from reader.file(path.name, path.stat().st_size, partial(FileIO, path))
    else:
        trouble = "qovluq, .zip arxivi və ya .ipynb faylı deyil" if path.exists() else "tapılmadı"
        raise ArshinError(f"«{path}» {trouble}.")


@dataclass
class _Reader:
    unpacked: int = 0
    entries: int = 0

    def archive(self, archive: ZipFile, prefix: str, depth: int) -> Iterator[Submission]:
        unpacked = self.unpacked + sum(entry.file_size for entry in archive.infolist())
        entries = self.entries + len(archive.infolist())
        if unpacked > MAX_UNPACKED or entries > MAX_ENTRIES:
            if not prefix:
                raise ArshinError(f"«{archive.filename}» {TOO_LARGE}.")
            yield Submission(prefix.removesuffix("/"), trouble=TOO_LARGE)  # one student's only
            return
        self.unpacked, self.entries = unpacked, entries
        for entry in sorted(archive.infolist(), key=_name):
            name = _name(entry)
            if name.endswith("/") or _is_clutter(name):
                continue
            if entry.compress_type in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
                opener = partial(archive.open, entry)
                yield from self.file(prefix + name, entry.file_size, opener, depth)
            else:
                yield Submission(prefix + name, trouble="adi zip üsulu ilə sıxılmayıb")

    def file(
        self, name: str, size: int, opener: Callable[[], IO[bytes]], depth: int = 0
    ) -> Iterator[Submission]:
        is_archive = name.lower().endswith(".zip")
        if is_archive and depth >= MAX_DEPTH:
            yield Submission(name, trouble=f"{MAX_DEPTH} qatdan çox arxivin içindədir")
        elif size > MAX_FILE and (depth or not is_archive):
            yield Submission(name, trouble=f"{MAX_FILE // MB} MB-dan böyükdür")
        else:
            try:
                with opener() as file:
                    if is_archive:
                        with ZipFile(BytesIO(file.read(size)) if depth else file) as inner:
                            yield from self.archive(inner, f"{name}/", depth + 1)
                    else:
                        yield _parsed(name, file.read(size))
            except UNREADABLE:
                yield Submission(name, trouble=DAMAGED)


def _name(entry: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and Windows may write backslashes."""
    name = entry.filename.replace("\\", "/")
    if entry.flag_bits & UTF8_NAME:
        return name
    try:
        return name.encode("cp437").decode()
    except UnicodeError:  # zipfile found the name in WinRAR's own field, or it is not UTF-8
        return name


def _is_clutter(name: str) -> bool:
    return any(part in CLUTTER or (part[:1] == "." and part.strip(".")) for part in name.split("/"))


def _parsed(name: str, content: bytes) -> Submission:
    """Colab and Kaggle write notebooks that fail the schema, so only the shape is asked for."""
    try:
        notebook = nbformat.reader.reads(content)
        for cell in notebook.cells:
            cell.cell_type, cell.source = str(cell.cell_type), "".join(cell.source)
            cell.outputs = [{"data": {}, **output} for output in cell.get("outputs") or []]
            cell.outputs = nbformat.from_dict(cell.outputs)
            cell.setdefault("execution_count", None)
    except Exception:  # nbformat meets a foreign file with errors of many kinds
        return Submission(name, trouble=DAMAGED if name.endswith(".ipynb") else NOT_A_NOTEBOOK)
    return Submission(name, notebook)
