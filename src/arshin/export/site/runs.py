"""What is learned by running a lesson: its pictures, and what its cells give in a browser.

That is most of a build's time, so each lesson's run is kept until something that it used changes.
"""

import json
import os
from copy import deepcopy
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tqdm import tqdm

from arshin.course import cells
from arshin.course.outline import Lesson
from arshin.export.site.runtime import SITE_MODULES, Runtime
from arshin.export.site.steps import PICTURE_KEY, steps_of
from arshin.notebook.execute import PROGRESS, execute_in_thread
from arshin.notebook.fingerprint import digest
from arshin.notebook.kernel import in_threads
from arshin.notebook.lessons import PACKAGE

CAPTURE = "import arshin.export.site.capture as _capture"
_LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "shap")


class Run(TypedDict):
    """`fresh` and `rehearsed` are by cell id. `used` has the digest of each file that was used."""

    fresh: dict[str, list[dict[str, Any]]]
    rehearsed: dict[str, Any]
    used: dict[str, str]


def runs_of(notebooks: dict[Lesson, NotebookNode], runtime: Runtime) -> dict[Lesson, Run]:
    """Each lesson's run, from the cache where it still holds."""
    paths = {lesson: runtime.tools.cache / f"{lesson.stem}.json" for lesson in notebooks}
    keys = {lesson: _key(notebook) for lesson, notebook in notebooks.items()}
    runs = {lesson: run for lesson in notebooks if (run := _kept(paths[lesson], keys[lesson]))}
    stale = [lesson for lesson in notebooks if lesson not in runs]
    if stale:
        jobs = [partial(_captured, notebooks[lesson], lesson) for lesson in stale]
        with tqdm(total=len(jobs), desc="Dərslər icra olunur", **PROGRESS) as bar:
            captured = in_threads(jobs, min(os.cpu_count() or 1, 4), bar.update)
        runs |= zip(stale, captured, strict=True)
        live = [lesson for lesson in stale if not lesson.is_project]
        scripts = [_script(notebooks[lesson], lesson, runs[lesson]) for lesson in live]
        for lesson, rehearsed in zip(live, runtime.rehearse(scripts), strict=True):
            runs[lesson]["rehearsed"] = rehearsed
    for lesson in stale:
        paths[lesson].write_text(json.dumps([keys[lesson], runs[lesson]]))
    return runs


def _key(notebook: NotebookNode) -> str:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return digest(json.dumps([code, _versions()]))


@cache
def _versions() -> list[str]:
    return list(map(version, _LIBRARIES))


def _file_digest(name: str) -> str:
    return digest((PACKAGE / name).read_bytes())


def _kept(path: Path, key: str) -> Run | None:
    try:
        stored_key, run = json.loads(path.read_bytes())
        is_unchanged = all(_file_digest(name) == was for name, was in run["used"].items())
    except (OSError, ValueError):
        return None
    return run if stored_key == key and is_unchanged else None


def _captured(stored: NotebookNode, lesson: Lesson) -> Run:
    outputs = (output for cell in stored.cells for output in cell.get("outputs", []))
    if lesson.is_project and not any("image/png" in output.get("data", {}) for output in outputs):
        return {"fresh": {}, "rehearsed": {}, "used": {}}
    notebook = deepcopy(stored)
    notebook.cells = [c for c in notebook.cells if not cells.has_tag(c, cells.NOTEBOOK_ONLY)]
    for cell in [] if lesson.is_project else notebook.cells:
        for name in cells.exercises_in(cell):
            if lesson.exercises[name].notebook_only:
                cell.source = f"_capture.show_first_case(lesson.{name})"
    notebook.cells.insert(0, new_code_cell(f"{CAPTURE}\n_capture.install()"))
    notebook.cells.append(new_code_cell("_capture.show_modules()"))
    *done, modules = execute_in_thread(notebook, {}, {"OMP_NUM_THREADS": "1"}).cells
    loaded = [Path(line).resolve() for line in modules.outputs[0].text.splitlines()]
    files = [*(path.relative_to(PACKAGE).as_posix() for path in loaded), *SITE_MODULES]
    return {
        "fresh": {cell.id: cell.outputs for cell in done if cell.cell_type == "code"},
        "rehearsed": {},
        "used": {name: _file_digest(name) for name in files},
    }


def pictures_in(outputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The figures and explorers among a fresh run's outputs."""
    return [
        picture for output in outputs if (picture := output.get("metadata", {}).get(PICTURE_KEY))
    ]


def _script(notebook: NotebookNode, lesson: Lesson, run: Run) -> dict[str, Any]:
    pictures = (picture for outputs in run["fresh"].values() for picture in pictures_in(outputs))
    explorers = [
        (picture["scene"], [control["start"] for control in picture["controls"]])
        for picture in pictures
        if "scene" in picture
    ]
    return {"id": lesson.id, "steps": list(steps_of(notebook, lesson)), "explorers": explorers}
