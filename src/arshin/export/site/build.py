"""`arshin export site`: every page and file of the site, and the folder that they go to."""

import json
import os
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from arshin.checks import ArshinError
from arshin.course.outline import outline
from arshin.engine.progress import progress_bar
from arshin.export.kaggle import standalone
from arshin.export.site import capture, pages
from arshin.export.site.assets import Assets
from arshin.export.site.steps import exercise_of, steps_of
from arshin.notebook.execute import execute_in_thread
from arshin.notebook.files import check_folder, write_files
from arshin.notebook.fingerprint import digest
from arshin.notebook.kernel import in_threads
from arshin.notebook.lessons import all_pages, find_lesson, read_notebook, title_of

RECORD = ".arshin-site.json"
DOWNLOADS = "defterler"
GLOSSARY = "luget"


def export_site(folder: Path, *, force: bool = False) -> None:
    """Build the site into a folder. Files that an earlier build did not write are left alone."""
    check_folder(folder)
    _check_replaceable(folder, ["index.html", "sw.js"], force)
    files = site_files()
    _check_replaceable(folder, list(files), force)
    stale = [name for name in _record(folder) if name not in files and _is_ours(folder, name)]
    record = json.dumps({name: digest(content) for name, content in files.items()}, indent=0)
    write_files({**{folder / name: data for name, data in files.items()}, folder / RECORD: record})
    for name in stale:
        (folder / name).unlink()


def _record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _is_ours(folder: Path, name: str) -> bool:
    path = (folder / name).resolve()
    is_inside = path.is_file() and path.is_relative_to(folder.resolve())
    return is_inside and digest(path.read_bytes()) == _record(folder).get(name)


def _check_replaceable(folder: Path, names: list[str], force: bool) -> None:
    for name in names:
        if not force and (folder / name).exists() and not _is_ours(folder, name):
            raise ArshinError(
                f"«{folder / name}» faylını arshin yazmayıb və ya o, sonradan dəyişdirilib. "
                "Başqa qovluq seçin və ya üstündən yazmaq üçün --force əlavə edin."
            )


def site_files() -> dict[str, bytes]:
    """Each file's content by its address."""
    assets = Assets()
    stored = {path.stem: read_notebook(path) for path in all_pages()}
    jobs = [partial(_rerun, notebook) for notebook in stored.values()]
    with progress_bar(len(jobs), "Dərslər icra olunur") as bar:
        runs = in_threads(jobs, min(os.cpu_count() or 1, 4), bar.update)
    fresh = dict(zip(stored, runs, strict=True))
    lessons = {lesson.stem: lesson for lesson in outline() if lesson.stem in stored}

    views: dict[str, dict[str, Any]] = {"index": {}}
    passages: list[dict[str, Any]] = []
    for stem, notebook in stored.items():
        lesson, title, page = lessons.get(stem), title_of(notebook), f"{stem}.html"
        body = pages.body_of(notebook, fresh[stem], lesson, assets)
        passages += pages.passages_of(body, page, title) if lesson else pages.terms_of(body, page)
        views[stem] = {"title": title, "lesson": lesson, "headings": pages.headings_of(body)}
        pages.finish(body, stored, assets)
        views[stem]["body"] = str(body)
        if lesson:
            alone = json.dumps(standalone(find_lesson(stem), user=None))
            download = assets.add(alone.encode(), ".json", DOWNLOADS)
            data = {"id": lesson.id, "stem": stem, "download": download}
            views[stem]["data"] = {**data, "steps": list(steps_of(notebook))}

    shared = {
        "scripts": assets.add_scripts(),
        "python": assets.add_python(),
        "search": assets.add(json.dumps(passages, ensure_ascii=False).encode(), ".json"),
        "licences": assets.add(assets.licences(), ".txt"),
        "lessons": list(lessons.values()),
        "tasks": {stem: _tasks(stored[stem], lesson) for stem, lesson in lessons.items()},
        "glossary": f"{GLOSSARY}.html",
    }
    templates = Environment(loader=FileSystemLoader(pages.TEMPLATES), autoescape=True)
    for stem, view in views.items():
        template = templates.get_template("lesson.html.j2" if view else "home.html.j2")
        assets.files[f"{stem}.html"] = template.render(**shared, **view).encode()
    kept = sorted(address for address in assets.files if not address.startswith(DOWNLOADS))
    return {**assets.files, "sw.js": assets.service_worker(kept), ".nojekyll": b""}


def _rerun(notebook: NotebookNode) -> NotebookNode:
    notebook = deepcopy(notebook)
    notebook.cells.insert(0, new_code_cell(f"from {capture.__name__} import install\ninstall()"))
    return execute_in_thread(notebook, {}, {"OMP_NUM_THREADS": "1"})


def _tasks(notebook: NotebookNode, lesson: Any) -> dict[str, list[str]]:
    """The keys under which a browser keeps the lesson's progress."""
    names = filter(None, map(exercise_of, notebook.cells))
    return {
        "exercises": [name for name in names if not lesson.exercises[name].notebook_only],
        "questions": [digest(each.text) for each in lesson.module.quiz.questions],
    }
