"""acar.json: every student's problems and answers.

It holds the wording too, so homework is marked as it was set, whatever version marks it.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arshin.checks import ArshinError
from arshin.course.problem import Problem, Slip, Unit
from arshin.homework.names import person

KEY_FILE = "acar.json"
FORMAT = 1


@dataclass(frozen=True)
class Student:
    """`token` is random and stands in the notebook; `stem` names the student's files."""

    name: str
    details: str
    token: str
    stem: str
    problems: dict[str, Problem]


@dataclass(frozen=True)
class Key:
    """Students stand in the order in which they were first given homework."""

    lessons: list[str]
    students: list[Student]

    def captions(self) -> dict[str, str]:
        """Each token's name. Beside a namesake's stand the details, and a number if they agree."""
        alike = defaultdict(list)
        for student in self.students:
            alike[person(student.name)].append(student)
        captions = {student.token: student.name for student in self.students}
        for namesakes in (group for group in alike.values() if len(group) > 1):
            details = [student.details for student in namesakes]
            for number, student in enumerate(namesakes, 1):
                marks = [student.details] if student.details else []
                if not marks or details.count(student.details) > 1:
                    marks.append(f"adaş № {number}")
                captions[student.token] += f" ({', '.join(marks)})"
        return captions


def key_text(key: Key) -> str:
    """Each wording is written once, and problems point to it."""
    wordings: dict[tuple[Any, ...], int] = {}

    def packed(p: Problem) -> dict[str, Any]:
        slips, remarks = zip(*p.slips, strict=True)
        at = wordings.setdefault((p.title, p.text, p.unit, p.method, *remarks), len(wordings))
        given = json.dumps(p.given)  # on one line, however long the table
        return {"wording": at, "given": given, "answer": p.answer, "slips": slips}

    students = [
        vars(student) | {"problems": {task: packed(p) for task, p in student.problems.items()}}
        for student in key.students
    ]
    fields = {"format": FORMAT, "lessons": key.lessons, "students": students}
    return json.dumps(fields | {"wordings": [*wordings]}, ensure_ascii=False)


def read_key(path: Path) -> Key:
    """The key that `key_text` wrote."""

    def problem(wording: int, given: str, answer: float, slips: list[float]) -> Problem:
        title, text, unit, method, *remarks = fields["wordings"][wording]
        named = [Slip(float(value), why) for value, why in zip(slips, remarks, strict=True)]
        return Problem(title, text, json.loads(given), Unit(*unit), float(answer), named, method)

    def student(problems: dict[str, Any], **about: str) -> Student:
        return Student(**about, problems={task: problem(**p) for task, p in problems.items()})

    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] == FORMAT:
            return Key(fields["lessons"], [student(**each) for each in fields["students"]])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ArshinError(
            f"«{path}» açar faylı deyil və ya zədələnib. «arshin assign» əmrinin yazdığı"
            f" {KEY_FILE} lazımdır."
        ) from None
    raise ArshinError(f"«{path}» arshin-in daha yeni versiyası ilə yazılıb; paketi yeniləyin.")
