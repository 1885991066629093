"""`arshin export site`: every page and file of the site, and the folder that they go to."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup

from arshin.course.outline import Lesson, outline
from arshin.course.review.cards import cards_of
from arshin.export.kaggle import standalone
from arshin.export.site import search
from arshin.export.site.assets import FOLDER, Assets
from arshin.export.site.pages import TEMPLATES, Page, contents_of
from arshin.export.site.runs import runs_of
from arshin.export.site.runtime import Runtime
from arshin.export.site.tools import Tools
from arshin.notebook.files import check_folder, check_output, write_files, write_results
from arshin.notebook.fingerprint import digest, holds_work
from arshin.notebook.lessons import all_pages, read_notebook, title_of

GLOSSARY, REVIEW = "luget", "tekrar"
_SITE_PAGE = b'<script type="application/json" id="site">'


def export_site(folder: Path, *, force: bool = False) -> None:
    """Build the site into a folder. Files that an earlier build did not write are left alone."""
    check_folder(folder)
    check_output(folder / "index.html", force=force)
    pages, assets = site_files()
    for name in pages:
        check_output(folder / name, force=force)
    new = {folder / name: data for name, data in assets.items() if not _is_asset(folder / name)}
    write_files(new, lambda path: check_output(path, force=force))
    write_results({folder / name: text for name, text in pages.items()}, force=force)
    (folder / ".nojekyll").touch()
    for path in _stale(folder, {*pages, *assets}):
        path.unlink()


def _is_asset(path: Path) -> bool:
    """Whether the file is named by its content, as only a build names one."""
    return path.is_file() and path.stem == digest(path.read_bytes())


def _stale(folder: Path, current: Collection[str]) -> list[Path]:
    """What an earlier build wrote, nobody has changed, and this build does not need."""

    def others(pattern: str) -> list[Path]:
        return [p for p in folder.glob(pattern) if p.relative_to(folder).as_posix() not in current]

    pages = (path for path in others("*.html") if path.is_file() and not holds_work(path))
    ours = [path for path in pages if _SITE_PAGE in path.read_bytes()]
    return [*ours, *filter(_is_asset, others(f"{FOLDER}/*"))]


def site_files() -> tuple[dict[str, str], dict[str, bytes]]:
    """The pages with their service worker, and the assets, by address."""
    tools = Tools()
    assets, runtime = Assets(tools), Runtime(tools)
    paths = {path.stem: path for path in all_pages()}
    stored = {stem: read_notebook(path) for stem, path in paths.items()}
    lessons = {lesson.stem: lesson for lesson in outline() if lesson.stem in stored}
    with ThreadPoolExecutor(1) as pool:  # it packs the downloads while the kernels run
        downloads = {stem: pool.submit(standalone, paths[stem], user=None) for stem in lessons}
        runs = runs_of({lesson: stored[stem] for stem, lesson in lessons.items()}, runtime)

    views: dict[str, dict[str, Any]] = {}
    for stem, notebook in stored.items():
        lesson = lessons.get(stem)
        page = Page(stored.keys(), assets, lesson, runs[lesson] if lesson else None)
        body = page.body(notebook)
        views[stem] = {"title": title_of(notebook), "body": body, "contents": contents_of(body)}
        if lesson:
            download = assets.add_json(downloads[stem].result())
            data = {"id": lesson.id, "stem": stem, "download": download, "steps": page.steps}
            views[stem] |= {"lesson": lesson, "data": data}

    bodies = {f"{stem}.html": views[stem]["body"] for stem in lessons}
    search.point_at_terms(views[GLOSSARY]["body"], bodies)
    passages = list(search.terms_of(views[GLOSSARY]["body"], f"{GLOSSARY}.html"))
    for stem in lessons:
        passages += search.passages_of(views[stem]["body"], f"{stem}.html", views[stem]["title"])
    course = [_entry(lesson, views[stem]["data"]["steps"]) for stem, lesson in lessons.items()]
    shared = {
        "scripts": assets.add_scripts(),
        "python": assets.add_python(runtime),
        "maths_font": assets.add_maths_font(_signs([view["body"] for view in views.values()])),
        "search": assets.add_json(passages),
        "course": assets.add_json(course),
        "licences": assets.add(tools.licences(), ".txt"),
        "lessons": list(lessons.values()),
    }
    pages = {"index.html": TEMPLATES.get_template("home.html.j2").render(shared)}
    for stem, view in views.items():
        template = "review.html.j2" if stem == REVIEW else "lesson.html.j2"
        pages[f"{stem}.html"] = TEMPLATES.get_template(template).render(shared | view)
    return pages | {"sw.js": assets.service_worker(pages)}, assets.files


def _entry(lesson: Lesson, steps: list[dict[str, str]]) -> dict[str, Any]:
    """What any page may need of a lesson, to count its progress or to load its notebook."""
    return {
        "id": lesson.id,
        "stem": lesson.stem,
        "title": lesson.title,
        "isShort": lesson.is_on_short_path,
        "steps": [step for step in steps if "name" in step],
        "cards": cards_of([lesson.id]),
    }


def _signs(bodies: list[BeautifulSoup]) -> str:
    """Every sign that a formula of these pages holds."""
    text = "".join(math.get_text() for body in bodies for math in body("math"))
    return "".join(sorted(set(text)))
