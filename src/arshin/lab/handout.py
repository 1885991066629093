"""The record of what a lesson held when it was handed out. All else in a copy is the learner's."""

import json
import re
from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from nbformat import NotebookNode, from_dict

from arshin.course.cells import PARAMETERS, exercises_in, has_tag
from arshin.notebook.code import arguments, assigned
from arshin.notebook.fingerprint import digest

KEY = "arshin_handout"
# The first release put no record in its notebooks. This file holds one for each, by file name.
FIRST_RELEASE = Path(__file__).with_name("first_release.json")


@dataclass(frozen=True)
class Handout:
    """Kept in the copy's own metadata, so that it travels with the file."""

    cells: dict[str, str]  # id: digest of the text
    exercises: dict[str, str] = field(default_factory=dict)  # id: name(arguments)
    parameters: dict[str, str] = field(default_factory=dict)  # name: default, as written
    edition: str = ""  # digest of the whole lesson, outputs included

    @classmethod
    def of(cls, lesson: NotebookNode) -> "Handout":
        """The record of a lesson as it is shipped."""
        code = [cell for cell in lesson.cells if cell.cell_type == "code"]
        settings = next((cell.source for cell in code if has_tag(cell, PARAMETERS)), "")
        return cls(
            {cell.id: digest(cell.source) for cell in lesson.cells},
            {cell.id: found for cell in code if (found := _task_of(cell))},
            assigned(settings),
            digest(json.dumps(lesson.cells, sort_keys=True)),
        )

    def origins(self, copy: NotebookNode) -> dict[str, str]:
        """For each cell of a copy that was handed out, the id that it had then.

        Cutting and pasting gives a cell a new id, and some editors drop ids altogether.
        """
        found = {cell.id: cell.id for cell in copy.cells if cell.id in self.cells}
        by_text = {text: name for name, text in self.cells.items()}
        by_task = {task: name for name, task in self.exercises.items()}
        for cell in (cell for cell in copy.cells if cell.id not in self.cells):
            name = by_text.get(digest(cell.source)) or by_task.get(_task_of(cell))
            if name and name not in found.values():
                found[cell.id] = name
        return found


def _task_of(cell: NotebookNode) -> str:
    """The cell's exercise with its arguments. A project's step defines no function."""
    for name in exercises_in(cell)[:1]:
        return f"{name}({', '.join(arguments(cell.source, name) or [])})"
    return ""


def handed_out(lesson: NotebookNode) -> NotebookNode:
    """A copy of the lesson that holds its own record."""
    copy = deepcopy(lesson)
    copy.metadata[KEY] = from_dict({"release": version("arshin"), **asdict(Handout.of(lesson))})
    return copy


@cache
def first_release() -> dict[str, Handout]:
    """The record of each lesson of the first release, by file name."""
    records = json.loads(FIRST_RELEASE.read_bytes())
    return {name: Handout(**record) for name, record in records.items()}


def record_in(copy: NotebookNode) -> Handout | None:
    """The record that the copy carries, if it has one."""
    record = copy.metadata.get(KEY)
    if isinstance(record, dict) and isinstance(record.get("cells"), dict):
        return Handout(**{key: record[key] for key in Handout.__annotations__ if key in record})
    return None


def handout_of(copy: NotebookNode, name: str, today: Handout) -> Handout | None:
    """What the copy was made from, or None if that was never this lesson.

    A copy with no record is the first release's, or was taken straight from the repository.
    """
    if record := record_in(copy):
        return record
    ids, texts = {cell.id for cell in copy.cells}, {digest(cell.source) for cell in copy.cells}
    options = filter(None, [first_release().get(name), replace(today, edition="")])
    best = max(options, key=lambda option: len(option.origins(copy)) + len(ids & {*option.cells}))
    return best if texts & {*best.cells.values()} else None


def _numbers(release: object) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", str(release))[:3]]


def is_from_newer_release(copy: NotebookNode) -> bool:
    """Whether a later arshin than this one wrote the copy."""
    record = copy.metadata.get(KEY)
    release = record.get("release") if isinstance(record, dict) else ""
    return _numbers(release) > _numbers(version("arshin"))
