"""Lessons as notebooks that carry the package inside them, for Kaggle and Colab."""

import json
import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from arshin.checks import ArshinError
from arshin.runner.files import check_output, notebook_text, write_files
from arshin.runner.lessons import PACKAGE, all_lessons, read_notebook

SIZE_LIMIT = 1_000_000  # Kaggle refuses a larger source
NO_USER = "KAGGLE_ISTIFADECI_ADI"
NOT_FOR_LESSONS = {"cli", "runner", "notebooks", "examples"}
RELATIVE_LINK = re.compile(r"(?<![!\w\]])\[([^\[\]]+)\]\((?![a-z]+:|#)([^()\s#]+)[^()\s]*\)")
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


def needed_files(code: str) -> list[Path]:
    """The package without its commands, other lessons' modules, and data that goes unused."""
    files = {
        path
        for path in PACKAGE.rglob("*")
        if path.suffix in (".py", ".csv")
        and path.relative_to(PACKAGE).parts[0] not in NOT_FOR_LESSONS
    }
    unused = {path for path in files if re.match(r"lesson\d\d", path.name)}
    while named := {path for path in unused if path.stem in code}:
        unused -= named
        code += "".join(path.read_text(encoding="utf-8") for path in named)
    if "arshin.data" not in code and "nhanes" not in code:
        unused |= {path for path in files if path.suffix == ".csv"}
    return sorted(files - unused)


def _archive(files: list[Path]) -> str:
    """Entries carry no dates, so the same source always gives the same notebook."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in files:
            entry = ZipInfo(path.relative_to(PACKAGE.parent).as_posix())
            archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED, 9)
    return b64encode(packed.getvalue()).decode()


def _slug(lesson: str) -> str:
    return f"arshin-{lesson.replace('_', '-')}"


def relink(markdown: str, user: str | None) -> str:
    """Point links between lessons at the user's Kaggle pages, or else name the file in words.

    >>> relink("[Növbəti dərs](02_harmonik_orta.ipynb)", None)
    'Növbəti dərs (`02_harmonik_orta.ipynb`)'
    """

    def replacement(link: re.Match[str]) -> str:
        words, target = link[1], Path(link[2])
        if user and target.suffix == ".ipynb":
            return f"[{words}](https://www.kaggle.com/code/{user}/{_slug(target.stem)})"
        return words if target.name in words else f"{words} (`{link[2].lstrip('./')}`)"

    return RELATIVE_LINK.sub(replacement, markdown)


def standalone(lesson: Path, user: str | None) -> NotebookNode:
    """The lesson without outputs, after a first cell that unpacks the package."""
    notebook = read_notebook(lesson)
    code = ""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            code += cell.source
        else:
            cell.source = relink(cell.source, user)
    setup = SETUP.format(archive=_archive(needed_files(code)))
    notebook.cells.insert(0, new_code_cell(setup, id="hazirliq", metadata=FOLDED))
    return notebook


def _metadata(path: Path, lesson: Path, user: str | None, force: bool) -> str:
    """Kaggle's settings. What the user has changed in an earlier export is kept."""
    slug = _slug(lesson.stem)
    settings = {
        "id": f"{user or NO_USER}/{slug}",
        "title": slug.replace("-", " ").title(),  # Kaggle derives the slug from it
        "code_file": lesson.name,
        "language": "python",
        "kernel_type": "notebook",
        "is_private": True,
        "enable_gpu": False,
        "enable_internet": False,
        **{f"{kind}_sources": [] for kind in ("dataset", "competition", "kernel", "model")},
    }
    if path.exists() and not force:
        try:
            settings |= json.loads(path.read_bytes())
        except (ValueError, TypeError) as error:
            raise ArshinError(f"«{path}» zədələnib; düzəldin və ya --force yazın.") from error
    if user:
        settings["id"] = f"{user}/{str(settings['id']).rpartition('/')[2]}"
    return json.dumps(settings, ensure_ascii=False, indent=2) + "\n"


def export_lessons(folder: Path, user: str | None = None, *, force: bool = False) -> list[Path]:
    """Write a folder per lesson, as `kaggle kernels push` wants it, and return the notebooks."""
    if user and not re.fullmatch(r"[A-Za-z0-9_-]+", user):
        raise ArshinError(f"«{user}» Kaggle istifadəçi adı deyil; kaggle.com/AD-dakı adı yazın.")
    contents = {}
    for lesson in all_lessons():
        notebook = folder / lesson.stem / lesson.name
        metadata = notebook.with_name("kernel-metadata.json")
        check_output(notebook, force=force)
        contents[notebook] = notebook_text(standalone(lesson, user))
        contents[metadata] = _metadata(metadata, lesson, user, force)
        if len(contents[notebook].encode()) >= SIZE_LIMIT:
            raise ArshinError(f"«{lesson.stem}» dərsi Kaggle-ın 1 MB həddinə sığmır.")
    write_files(contents)
    return [path for path in contents if path.suffix == ".ipynb"]
