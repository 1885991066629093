"""Where the lessons are, and which one a user means."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from arshin.checks import ArshinError
from arshin.spelling import padded, suggestion
from arshin.text import literal_html, tidy

PACKAGE = Path(__file__).resolve().parents[1]


def shipped(folder: str) -> Path:
    """A folder that lies inside the package in a wheel, and at the root in a checkout.

    An editable install also copies it to site-packages. That copy goes stale and is never read,
    since the search starts from this very file.
    """
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parents[1] / folder


def lesson_id(path: Path) -> str:
    """What stands before the first underscore: 03 or 03a."""
    return path.stem.partition("_")[0]


def all_lessons() -> list[Path]:
    """The lessons in course order: 03, 03a, 03b, 04."""
    return sorted(shipped("notebooks").glob("[0-9][0-9]*_*.ipynb"), key=lesson_id)


def all_pages() -> list[Path]:
    """The lessons, and after them the notebooks that are only for reading: the glossary."""
    lessons = all_lessons()
    return lessons + sorted(set(shipped("notebooks").glob("*.ipynb")) - set(lessons))


def find_lesson(name: str) -> Path:
    """A lesson by id (3, 03, 3a) or name, with or without its id; or a notebook by path."""
    if name.lower().endswith(".ipynb") and Path(name).is_file():
        return Path(name)
    lessons = all_lessons()
    known = {alias: path for path in lessons for alias in (*path.stem.split("_", 1), path.stem)}
    wanted = padded(name.strip().lower().removesuffix(".ipynb"))
    if wanted in known:
        return known[wanted]
    listing = "".join(f"\n  {path.stem}" for path in lessons)
    hint = suggestion(wanted, known.keys() - map(lesson_id, lessons))
    raise ArshinError(f"«{name}» adlı dərs və ya .ipynb faylı tapılmadı.{hint} Dərslər:{listing}")


def read_notebook(path: Path) -> NotebookNode:
    """A notebook in the current format."""
    return parse_notebook(path.read_bytes(), path)


def parse_notebook(content: bytes, name: object) -> NotebookNode:
    """The notebook that these bytes hold. `name` is for the message if they hold none."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(content), 4)
        notebook = nbformat.v4.upgrade(notebook)
        nbformat.validate(notebook)
    except Exception as error:  # nbformat meets a foreign file with errors of many kinds
        raise ArshinError(f"«{name}» Jupyter dəftəri deyil və ya zədələnib.") from error
    return notebook


def name_cell(name: str) -> NotebookNode:
    """A cell that says whose notebook this is. Nothing in the name is read as markup."""
    text = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", tidy(name))
    return new_markdown_cell(literal_html(f"<b>{text}</b>"), id="sahibi")


def title_of(notebook: NotebookNode) -> str:
    """The first top-level heading, or an empty string."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    lines = (line for source in prose for line in source.splitlines())
    return next((line[2:].strip() for line in lines if line.startswith("# ")), "")
