"""Writing results so that nothing of the user's is lost."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from arshin.checks import ArshinError
from arshin.notebook.fingerprint import Content, fingerprinted, holds_work
from arshin.notebook.lessons import shipped

DRAFT = ".arshin-{}.tmp"


def check_output(path: Path, inputs: Iterable[Path] = (), *, force: bool = False) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written.

    `force` allows replacing a file that someone has worked in; never an input or a lesson.
    """
    if path.is_dir():
        raise ArshinError(f"«{path}» qovluqdur; nəticə üçün fayl adı yazın.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ArshinError(f"«{path}» giriş faylıdır; nəticə üçün başqa ad seçin.")
    check_folder(path.resolve().parent)
    if not force and holds_work(path):
        raise ArshinError(
            f"«{path}» artıq var və içində kiminsə işi ola bilər. "
            "Başqa ad seçin və ya üstündən yazmaq üçün --force əlavə edin."
        )


def check_folder(folder: Path) -> None:
    """Refuse the course's own folder, and one that cannot be made or written to."""
    folder = folder.resolve()
    if folder.is_relative_to(shipped("notebooks")):
        raise ArshinError(f"«{folder}» dərslərin əslinin qovluğudur; başqa qovluq seçin.")
    existing = next(place for place in (folder, *folder.parents) if place.exists())
    if not existing.is_dir():
        raise ArshinError(f"«{existing}» qovluq deyil, fayldır; başqa ad seçin.")
    if not os.access(existing, os.W_OK):
        raise ArshinError(f"«{existing}» qovluğuna yazmağa icazə yoxdur; başqa qovluq seçin.")


class Drafts:
    """Files written in full under hidden names, until `publish` puts them in their places."""

    def __init__(self) -> None:
        self.hidden: dict[Path, Path] = {}

    def write(self, path: Path, content: str | bytes) -> None:
        """Draft the file. A link is followed, and a private file stays private."""
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = self.hidden[path] = target.with_name(DRAFT.format(secrets.token_hex(6)))
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())

    def publish(self) -> None:
        """Replace every file, or none if one is locked. Workbooks, which Excel locks, go first."""
        for path in filter(Path.exists, self.hidden):
            path.open("r+b").close()
        for path in sorted(self.hidden, key=lambda path: path.suffix.lower() != ".xlsx"):
            self.hidden[path].replace(path.resolve())


@contextmanager
def drafting() -> Iterator[Drafts]:
    """Drafts, of which nothing is left behind unless they are published."""
    drafts = Drafts()
    try:
        yield drafts
    finally:
        for draft in drafts.hidden.values():
            draft.unlink(missing_ok=True)


def drop_drafts(folder: Path) -> None:
    """Delete the drafts that a killed command left in this folder."""
    for draft in folder.glob(DRAFT.format("[0-9a-f]" * 12)):
        draft.unlink(missing_ok=True)


def write_files(
    contents: Mapping[Path, str | bytes], check: Callable[[Path], object] = lambda path: None
) -> None:
    """Write every file in full, `check` each path, and only then put them all in place."""
    with drafting() as drafts:
        for path, content in contents.items():
            drafts.write(path, content)
        for path in contents:
            check(path)
        drafts.publish()


def write_results(contents: Mapping[Path, Content], *, force: bool = False) -> None:
    """Write fingerprinted files, over none that holds someone's work at this very moment."""
    marked = {path: fingerprinted(path, content) for path, content in contents.items()}
    write_files(marked, lambda path: check_output(path, force=force))


def set_aside(path: Path) -> Path:
    """Rename an earlier result, so that it is neither lost nor taken for the new one."""
    names = (path.with_suffix(f".kohne-{number}{path.suffix}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


@contextmanager
def _notary() -> Iterator[NotebookNotary]:
    # Left to find the folder itself, nbformat 5.10 reads and writes ~/.jupyter.
    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    try:
        yield notary
    finally:
        notary.store.close()


def is_trusted(notebook: NotebookNode) -> bool:
    """Whether this user's Jupyter takes the notebook's outputs for safe."""
    with suppress(OSError, sqlite3.Error), _notary() as notary:
        return notary.check_signature(notebook)
    return False


def trust(*notebooks: NotebookNode) -> None:
    """Tell this user's Jupyter that the outputs are safe, so that it keeps their styles."""
    # A full or read-only home costs only the colours.
    with suppress(OSError, sqlite3.Error), _notary() as notary:
        for notebook in notebooks:
            notary.sign(notebook)
