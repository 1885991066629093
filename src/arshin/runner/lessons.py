"""Where the lessons are, and which one a user means."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from arshin.checks import ArshinError
from arshin.spelling import suggestion

PACKAGE = Path(__file__).resolve().parents[1]


def shipped(folder: str) -> Path:
    """A folder that lies inside the package in a wheel, and at the root in a checkout.

    An editable install also copies it to site-packages. That copy goes stale and is never read,
    since the search starts from this very file.
    """
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parents[1] / folder


def all_lessons() -> list[Path]:
    """The lessons in course order."""
    return sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))


def find_lesson(name: str) -> Path:
    """A lesson by number (3, 03) or name, with or without its number; or a notebook by path."""
    if name.lower().endswith(".ipynb") and Path(name).is_file():
        return Path(name)
    lessons = all_lessons()
    known = {alias: path for path in lessons for alias in (path.stem[:2], path.stem[3:], path.stem)}
    wanted = name.strip().lower().removesuffix(".ipynb")
    wanted = wanted.zfill(2) if wanted.isdigit() else wanted
    if wanted in known:
        return known[wanted]
    listing = "".join(f"\n  {path.stem}" for path in lessons)
    hint = suggestion(wanted, (alias for alias in known if not alias.isdigit()))
    raise ArshinError(f"«{name}» adlı dərs və ya .ipynb faylı tapılmadı.{hint} Dərslər:{listing}")


def read_notebook(path: Path) -> NotebookNode:
    """A notebook in the current format."""
    content = path.read_bytes()
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content), 4)
        notebook = nbformat.v4.upgrade(notebook)
        nbformat.validate(notebook)
    except Exception as error:  # nbformat meets a foreign file with errors of many kinds
        raise ArshinError(f"«{path}» Jupyter dəftəri deyil və ya zədələnib.") from error
    return notebook


def title_of(notebook: NotebookNode) -> str:
    """The first top-level heading, or an empty string."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    lines = (line for source in prose for line in source.splitlines())
    return next((line[2:].strip() for line in lines if line.startswith("# ")), "")
