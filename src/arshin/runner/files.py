"""Writing results so that nothing of the user's is lost."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from arshin.checks import ArshinError
from arshin.runner.lessons import read_notebook, shipped

FINGERPRINT_KEY = "arshin_fingerprint"


def check_output(path: Path, inputs: Iterable[Path] = (), *, force: bool = False) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written.

    `force` allows replacing a notebook that someone has worked in; never an input or a lesson.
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


def _fingerprint(notebook: NotebookNode) -> str:
    sources = json.dumps([cell.source for cell in notebook.cells])
    return hashlib.sha256(sources.encode()).hexdigest()[:16]


def holds_work(path: Path) -> bool:
    """Whether this is a notebook that arshin did not write, or that was edited since."""
    if path.suffix.lower() != ".ipynb":
        return False
    try:
        notebook = read_notebook(path)
    except FileNotFoundError:
        return False
    except ValueError:
        return b'"cells"' in path.read_bytes()  # a damaged notebook can still be repaired
    return notebook.metadata.get(FINGERPRINT_KEY) != _fingerprint(notebook)


def notebook_text(notebook: NotebookNode) -> str:
    """Stamp the notebook, so that later edits can be told, and give its file's content."""
    notebook.metadata[FINGERPRINT_KEY] = _fingerprint(notebook)
    return nbformat.writes(notebook) + "\n"


@contextmanager
def drafting() -> Iterator[Callable[[Path, str | bytes], None]]:
    """A function that writes files under hidden names. They take their places on a clean exit."""
    drafts: dict[Path, Path] = {}

    def write(path: Path, content: str | bytes) -> None:
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = drafts[target] = target.with_name(f".arshin-{secrets.token_hex(6)}.tmp")
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)

    try:
        yield write
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write every file in full, and only then put them all in place."""
    with drafting() as write:
        for path, content in contents.items():
            write(path, content)


def set_aside(path: Path) -> None:
    """Rename an earlier result, so that it is neither lost nor taken for the new one."""
    if path.exists():
        names = (path.with_suffix(f".kohne-{number}{path.suffix}") for number in count(1))
        path.rename(next(name for name in names if not name.exists()))


def trust(*notebooks: NotebookNode) -> None:
    """Tell this user's Jupyter that the outputs are safe, so that it keeps their styles."""
    with suppress(OSError):  # a read-only home costs only the colours
        notary = NotebookNotary()
        for notebook in notebooks:
            notary.sign(notebook)
        notary.store.close()
