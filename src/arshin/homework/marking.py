"""Whose each file is, and what each student's answers earn."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from arshin.course.problem import Problem
from arshin.homework.answers import Answer, answers_in, bears_name, tokens_in
from arshin.homework.key import Key, Student
from arshin.homework.names import words_of
from arshin.homework.submissions import Submission
from arshin.text import listed

RIGHT, WRONG, BLANK, UNDECIDED = "düz", "səhv", "cavabsız", "yoxlanmadı"
SCORES = {RIGHT: 1, WRONG: 0}


@dataclass(frozen=True)
class Mark:
    """One task's verdict. `slip` names the mistake, and `note` tells how the answer was read."""

    problem: Problem
    verdict: str
    text: str = ""
    slip: str = ""
    note: str = ""


@dataclass(frozen=True)
class File:
    """A file that came in. `trouble` is empty where it is plainly its owner's notebook."""

    name: str
    owner: Student | None = None
    trouble: str = ""
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    is_from_another: bool = False


@dataclass(frozen=True)
class Result:
    """`marks` is empty if no notebook of the student's came. `notes` are for the lecturer."""

    student: Student
    caption: str
    marks: dict[str, Mark]
    files: list[str]
    notes: list[str]

    @property
    def total(self) -> int | None:
        """None unless some answer could be marked: a file that failed is no zero."""
        verdicts = [mark.verdict for mark in self.marks.values()]
        return verdicts.count(RIGHT) if SCORES.keys() & verdicts else None


def mark_class(key: Key, submissions: Iterable[Submission]) -> tuple[list[Result], list[File]]:
    """Every student's result, and what became of every file."""
    students = {student.token: student for student in key.students}
    by_name = defaultdict(list)
    for student in key.students:
        for spelling in _spellings(student.name):
            by_name[spelling].append(student)
    files, owned, mentions = [], defaultdict(list), defaultdict(list)
    for submission in submissions:
        words = words_of(submission.name)
        spellings = [*words, *map("".join, pairwise(words))]
        named = {each.token: each for word in spellings for each in by_name.get(word, ())}
        tokens = tokens_in(submission.notebook) if submission.notebook else set()
        carried = {token: students[token] for token in sorted(tokens) if token in students}
        file = _identified(submission, list(carried.values()), list(named.values()), bool(tokens))
        files.append(file)
        if file.owner:
            owned[file.owner.token].append(file)
        for token in named | carried if file.trouble else ():
            mentions[token].append(file)
    results = [
        _result(students[token], caption, owned[token], mentions[token])
        for token, caption in key.captions().items()
    ]
    return results, files


def _spellings(name: str) -> set[str]:
    """Platforms put the surname first or last, and leave the father's name out."""
    words = words_of(name)[:2]
    return {"".join(words), "".join(reversed(words))}


def _identified(
    submission: Submission, carried: list[Student], named: list[Student], has_token: bool
) -> File:
    """The token decides. The path only adds a note, and tells whom a broken file concerns."""
    name, notebook = submission.name, submission.notebook
    if notebook is None:
        return File(name, trouble=submission.trouble)
    if not carried:
        trouble = (
            "başqa ev tapşırığının dəftəridir" if has_token else "heç bir tələbənin kodunu daşımır"
        )
        return File(name, trouble=trouble)
    if len(carried) > 1:
        owners = listed(each.name for each in carried)
        return File(name, trouble=f"bir neçə tələbənin kodunu daşıyır: {owners}")
    (owner,) = carried
    others = [each.name for each in named if not _spellings(each.name) & _spellings(owner.name)]
    oddities = [f"{listed(others)} adı ilə göndərilib"] if others else []
    oddities += [] if bears_name(notebook, owner.name) else ["içindəki ad dəyişdirilib"]
    trouble = (
        f"«{owner.name}» üçün yazılmış dəftərdir, amma {', '.join(oddities)}" if oddities else ""
    )
    return File(name, owner, trouble, answers_in(notebook, owner.problems), bool(others))


def _result(student: Student, caption: str, owned: list[File], mentions: list[File]) -> Result:
    """A copy that someone else sent counts only if the student sent none."""
    files = [file for file in owned if not file.is_from_another] or owned
    marks = {
        task: _mark(problem, [answer for file in files for answer in file.answers[task]])
        for task, problem in (student.problems.items() if files else ())
    }
    notes = [f"fayl {file.trouble} («{file.name}»)" for file in mentions]
    if not files:
        notes.insert(0, "dəftəri tapılmadı")
    elif all(mark.verdict == BLANK for mark in marks.values()):
        notes.insert(0, "dəftərdə heç bir cavab yoxdur")
    if len(files) > 1:
        notes.append(f"{len(files)} dəfə göndərilib")
    for note in dict.fromkeys(mark.note for mark in marks.values() if mark.note):
        notes.append(f"{note} ({', '.join(task for task in marks if marks[task].note == note)})")
    return Result(student, caption, marks, [file.name for file in files], notes)


def _mark(problem: Problem, answers: list[Answer]) -> Mark:
    """Nothing tells which answer is the latest, so those that may differ go to the lecturer."""
    if not answers:
        return Mark(problem, BLANK)
    numbers = {answer.value: answer for answer in answers if answer.value is not None}
    if not numbers:
        return Mark(problem, UNDECIDED, answers[0].text, note=answers[0].note)
    if len({problem.is_right(value) for value in numbers}) > 1:
        texts = " və ".join(answer.text for answer in numbers.values())
        return Mark(problem, UNDECIDED, texts, note="bir neçə fərqli cavab var")
    value, answer = numbers.popitem()
    if problem.is_right(value):
        return Mark(problem, RIGHT, answer.text, note=answer.note)
    if unsure := next((each for each in answers if not each.is_final), None):
        return Mark(problem, UNDECIDED, answer.text, note=unsure.note)
    return Mark(problem, WRONG, answer.text, problem.slip(value), answer.note)
