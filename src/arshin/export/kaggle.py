"""The course as Kaggle wants it: a folder for each notebook. Colab takes the same notebooks."""

import json
import re
from pathlib import Path

from nbformat import NotebookNode

from arshin.checks import ArshinError
from arshin.export.alone import runs_alone
from arshin.notebook.files import check_folder, check_output, write_files
from arshin.notebook.fingerprint import notebook_text
from arshin.notebook.lessons import all_pages, read_notebook

SIZE_LIMIT = 1_000_000  # Kaggle refuses a larger source
NO_USER = "KAGGLE_ISTIFADECI_ADI"
RELATIVE_LINK = re.compile(r"(?<![!\w\]])\[([^\[\]]+)\]\((?![a-z]+:|#)([^()\s#]+)[^()\s]*\)")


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


def standalone(page: Path, user: str | None) -> NotebookNode:
    """The page as it runs alone, with no link to a file beside it."""
    notebook = runs_alone(read_notebook(page))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relink(cell.source, user)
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
    return json.dumps(settings, indent=2) + "\n"


def export_lessons(folder: Path, user: str | None = None, *, force: bool = False) -> list[Path]:
    """Write a folder per lesson, as `kaggle kernels push` wants it, and return the notebooks.

    The files are ASCII, since that command reads them in the local code page.
    """
    if user and not re.fullmatch(r"[A-Za-z0-9_-]+", user):
        raise ArshinError(f"«{user}» Kaggle istifadəçi adı deyil; kaggle.com/AD-dakı adı yazın.")
    check_folder(folder)
    contents = {}
    for lesson in all_pages():
        notebook = folder / lesson.stem / lesson.name
        metadata = notebook.with_name("kernel-metadata.json")
        contents[notebook] = notebook_text(standalone(lesson, user), ascii_only=True)
        contents[metadata] = _metadata(metadata, lesson, user, force)
        if len(contents[notebook]) >= SIZE_LIMIT:
            raise ArshinError(f"«{lesson.stem}» dərsi Kaggle-ın 1 MB həddinə sığmır.")
    write_files(contents, lambda path: check_output(path, force=force or path.suffix == ".json"))
    return [path for path in contents if path.suffix == ".ipynb"]
