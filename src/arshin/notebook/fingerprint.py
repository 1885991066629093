"""How a file shows that arshin wrote it and that nobody has changed it since.

It carries a digest of its own content, so the answer survives copying and needs no side file.
"""

import hashlib
import json
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import nbformat
from nbformat import NotebookNode

from arshin.checks import ArshinError
from arshin.notebook.lessons import read_notebook

KEY = "arshin_fingerprint"
BLANK = "0" * 16
PLACE = re.compile(rb'(?s:.*)arshin_fingerprint": "([0-9a-f]{16})')  # the last one in the file

Content = str | bytes | NotebookNode


def digest(content: str | bytes) -> str:
    """A short name for exactly this content."""
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


def _of_cells(notebook: NotebookNode) -> str:
    """Jupyter saves a notebook that was only opened, so only what its cells say counts."""
    return digest(json.dumps([cell.source for cell in notebook.cells]))


def notebook_text(notebook: NotebookNode, *, ascii_only: bool = False) -> str:
    """Put the fingerprint into the notebook, and give its file's content."""
    notebook.metadata[KEY] = _of_cells(notebook)
    return nbformat.writes(notebook, ensure_ascii=ascii_only) + "\n"


def _with_blank(suffix: str, content: bytes) -> bytes:
    """The content with room for a fingerprint, where readers of its format overlook it."""
    entry = f'"{KEY}": "{BLANK}"'.encode()
    if suffix in (".html", ".htm"):
        return b"%s\n<!-- %s -->\n" % (content.rstrip(), entry)
    if suffix == ".js":
        return b"%s\n// %s\n" % (content.rstrip(), entry)
    if suffix == ".json":
        fields = json.loads(content)
        fields.pop(KEY, None)
        return json.dumps(fields | {KEY: BLANK}, indent=1).encode() + b"\n"
    workbook = BytesIO(content)
    with ZipFile(workbook, "a") as archive:
        archive.comment = entry
    return workbook.getvalue()


def _filled(content: bytes) -> bytes | None:
    """The content with its right fingerprint, if it has a place for one."""
    place = PLACE.match(content)
    if not place:
        return None
    before, after = content[: place.start(1)], content[place.end(1) :]
    return before + digest(before + after).encode() + after


def fingerprinted(path: Path, content: Content) -> bytes:
    """The bytes to write at `path`. Formats with no room for a fingerprint stay as they are."""
    if isinstance(content, NotebookNode):
        content = notebook_text(content)
    data = content.encode() if isinstance(content, str) else content
    suffix = path.suffix.lower()
    if suffix in (".html", ".htm", ".js", ".json", ".xlsx"):
        return _filled(_with_blank(suffix, data)) or data
    return data


def holds_work(path: Path) -> bool:
    """Whether there is a file here that arshin did not write, or that was changed since."""
    if not path.is_file() or not (content := path.read_bytes()):
        return False
    if path.suffix.lower() != ".ipynb":
        return _filled(content) != content
    try:
        notebook = read_notebook(path)
    except ArshinError:
        return True  # a damaged notebook can still be repaired
    return notebook.metadata.get(KEY) != _of_cells(notebook)
