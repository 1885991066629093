"""Whose lesson each saved notebook is, and how far it has come."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from pathlib import Path

from nbformat import NotebookNode

from arshin.course.attempts import Attempt, attempts_in, furthest, lesson_in
from arshin.course.outline import Lesson, outline
from arshin.course.standing import Standing
from arshin.homework.submissions import Submission, read_submissions
from arshin.lab.handout import first_release, record_in
from arshin.lab.update import BACKUPS, HOME_FOLDER
from arshin.notebook.fingerprint import digest
from arshin.notebook.lessons import all_lessons, all_pages, lesson_id
from arshin.text import tidy

NAMELESS = "(adsız)"
NOT_A_LESSON = "kursun dərslərindən biri deyil"
_NOT_WORK = {BACKUPS, "examples"}
_ENDING = re.compile(r"(?i)(_assignsubmission_file_?)?(\.zip|\.ipynb)*$")  # the first is Moodle's
_COPY = re.compile(r"(?i)^copy[ _]of[ _]|[ _]?\(\d+\)$|[ _-]+copy ?\d*$")  # of a second download
_CANVAS = re.compile(r"([^_\s]*)_(?:LATE_)?(\d+)_\d{4,}_.+")  # name, user's id, file's id, file


@dataclass(frozen=True)
class Work:
    """One notebook's attempts, or the reason why it has none."""

    file: str
    lesson: Lesson | None = None
    attempts: dict[str, Attempt] = field(default_factory=dict)
    trouble: str = ""
    student: str = ""


@cache
def exercises() -> dict[Lesson, dict[str, Attempt]]:
    """Today's lessons, with their exercises as they are handed out."""
    cells = {lesson_id(path): json.loads(path.read_bytes())["cells"] for path in all_lessons()}
    return {lesson: attempts_in(cells[lesson.id]) for lesson in outline()}


@cache
def _stubs() -> set[str]:
    """The digests of exercises as they are handed out, today and by the first release."""
    today = (stub.source for stubs in exercises().values() for stub in stubs.values())
    first = (text for old in first_release().values() for text in old.cells.values())
    return {*map(digest, today), *first}


def _work(file: str, notebook: NotebookNode) -> Work:
    number, attempts = lesson_in(notebook.cells), attempts_in(notebook.cells)
    lesson = next((lesson for lesson in exercises() if lesson.id == number), None)
    if not lesson or (exercises()[lesson] and not attempts):
        return Work(file, trouble=NOT_A_LESSON)
    record = record_in(notebook)
    stubs = _stubs() | {*(record.cells.values() if record else ())}
    for name, attempt in attempts.items():
        if digest(attempt.source) in stubs and attempt.state != "right":
            attempt = Attempt("untried")
        attempts[name] = replace(attempt, source="")
    return Work(file, lesson, attempts)


def is_own_folder(path: Path) -> bool:
    """Whether `arshin lab` made this folder. Whatever lies deeper in it is not the learner's."""
    return (path / all_lessons()[0].name).is_file() and (path / "examples").is_dir()


def _submissions(path: Path) -> Iterator[Submission]:
    notebooks = sorted(path.glob("[!.]*.ipynb")) if is_own_folder(path) else [path]
    for_reading = {page.name for page in set(all_pages()) - set(all_lessons())}
    for submission in (one for place in notebooks for one in read_submissions(place)):
        *folders, name = submission.name.split("/")
        if _NOT_WORK.isdisjoint(folders) and name not in for_reading:
            yield submission


def read_work(path: Path) -> list[Work]:
    """Every file in a folder or a zip, and the student whom its path names."""
    works = [
        _work(one.name, one.notebook) if one.notebook else Work(one.name, trouble=one.trouble)
        for one in _submissions(path)
    ]
    if is_own_folder(path):
        return works
    levels = zip(*(work.file.split("/")[:-1] for work in works if work.lesson), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return [
        replace(work, student=_student(work.file.split("/")[shared:], work.lesson))
        if work.lesson
        else work
        for work in works
    ]


def _student(parts: list[str], lesson: Lesson) -> str:
    """What is left of a path without the lesson's name, and without the marks of a copy."""
    for at, part in enumerate(parts):
        if canvas := _CANVAS.fullmatch(part):
            return "/".join([*parts[:at], f"{canvas[1]}_{canvas[2]}"])
    *folders, file = (_ENDING.sub("", tidy(part)) for part in parts)
    folders = [name for name in folders if name not in (lesson.id, lesson.stem, HOME_FOLDER, "")]
    if lesson.stem in file:
        rest = _COPY.sub("", _COPY.sub("", file)).replace(lesson.stem, "", 1)  # a copy's copy too
    else:
        rest = re.sub(rf"^{lesson.id}(?=[\s_-]|$)|[\s_-]{lesson.id}$", "", file, count=1)
    return "/".join(dict.fromkeys(filter(None, [*folders, rest.strip(" _-")])))


def standings(works: Iterable[Work]) -> list[Standing]:
    """One learner's standing in each lesson. Of several copies, the best attempt counts."""
    found: dict[Lesson | None, list[tuple[str, Attempt]]] = defaultdict(list)
    for work in works:
        found[work.lesson] += work.attempts.items()
    result = []
    for lesson, stubs in exercises().items():
        attempts = furthest([*((name, Attempt("untried")) for name in stubs), *found[lesson]])
        result.append(Standing(lesson, {name: attempts[name] for name in stubs}))
    return result


def retired(work: Work) -> list[str]:
    """The exercises tried in this notebook that today's lesson no longer has."""
    today = exercises()[work.lesson] if work.lesson else {}
    return [n for n, one in work.attempts.items() if n not in today and one.state != "untried"]
