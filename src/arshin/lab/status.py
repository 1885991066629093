"""Progress as text for one learner, and as a workbook for a class."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from arshin.course.standing import LEGEND, Standing, advice, next_lesson
from arshin.homework.submissions import NOT_A_NOTEBOOK
from arshin.lab.students import NAMELESS, Work, retired, standings
from arshin.notebook.workbook import workbook
from arshin.text import Table, listed, quoted

WORDS = {"right": "✓ düz", "wrong": "✗ səhv", "unchecked": "? yoxlanmayıb", "untried": "○"}
OTHER = "Cavab düz deyil, amma tanış səhvlərdən heç birinə oxşamır."
MOST_SHOWN = 5

Rows = Iterator[list[Any]]


def _remark(work: Work) -> str:
    old = [f"{name} {WORDS[work.attempts[name].state]}" for name in retired(work)]
    return work.trouble or (f"bu tapşırıqlar artıq dərsdə yoxdur: {', '.join(old)}" if old else "")


def _titled(one: Standing, exercise: str) -> str:
    """The lesson, the exercise's place in it, and its name."""
    return f"{one.lesson.id} {one.numbered(exercise)}"


def _remarks(works: list[Work]) -> list[str]:
    return [f"{quoted(work.file, 200)}: {_remark(work)}." for work in works if _remark(work)]


def learner_text(works: list[Work]) -> str:
    """A line for each lesson, the slips to mend and where to go on."""
    found, lines = standings(works), []
    width = max(len(one.lesson.title) for one in found) + 2
    for one in found:
        progress = str(one) or f"{'○' * len(one.attempts)} 0/{len(one.attempts)}"
        lines.append(f"{one.lesson.id:<4}{one.lesson.title:<{width}}{progress}")
        slips = ((name, attempt.slip) for name, attempt in one.attempts.items() if attempt.slip)
        lines += (f"      {_titled(one, name)}: {quoted(slip, 300)}" for name, slip in slips)
    notes = _remarks(works)
    copies = Counter(work.lesson.id for work in works if work.lesson)
    if doubled := [lesson for lesson, count in copies.items() if count > 1]:
        notes.append(
            f"Dərsin bir neçə nüsxəsi var, ən yaxşı cəhd sayılıb: {', '.join(doubled)}. Onlar"
            " ayrı-ayrı tələbələrindirsə, hər faylı tələbənin adı ilə adlandırın."
        )
    return "\n".join([*lines, "", LEGEND, *notes, advice(found)])


class Class:
    """Every student's standing in the lessons that anyone handed in."""

    def __init__(self, works: list[Work]) -> None:
        self.works = works
        own = defaultdict(list)
        for work in (work for work in works if work.lesson):
            own[work.student or NAMELESS].append(work)
        self.copies = Counter((name, work.lesson) for name in own for work in own[name])
        lessons = {work.lesson for work in works}
        self.students = {
            name: [one for one in standings(own[name]) if one.lesson in lessons]
            for name in sorted(own)
        }
        self.columns = next(iter(self.students.values()))

    def _by_exercise(self) -> Rows:
        names = (_titled(one, name) for one in self.columns for name in one.attempts)
        yield ["Tələbə", "Həll edib", "Səhvi qalıb", *names]
        for student, found in self.students.items():
            cells = (
                WORDS[attempt.state] if self.copies[student, one.lesson] else None
                for one in found
                for attempt in one.attempts.values()
            )
            yield [student, _count(found, "right"), _count(found, "wrong"), *cells]

    def _by_lesson(self) -> Rows:
        names = (f"{one.lesson.id} ({len(one.attempts)} tapşırıq)" for one in self.columns)
        yield ["Tələbə", "Harada qalıb", *names]
        for student, found in self.students.items():
            place = next_lesson(found)
            counts = (
                len(one.named("right")) if self.copies[student, one.lesson] else None
                for one in found
            )
            yield [student, place and _next_step(place), *counts]

    def slips(self) -> list[tuple[str, str, list[str]]]:
        """Each exercise's slips with the students who made them, the commonest known slip first."""
        made = defaultdict(list)
        for student, found in self.students.items():
            for one in found:
                for name in one.named("wrong"):
                    slip = one.attempts[name].slip or OTHER
                    made[_titled(one, name), slip].append(student)
        order = sorted(made, key=lambda key: (key[1] == OTHER, -len(made[key]), key))
        return [(*key, made[key]) for key in order]

    def _files(self) -> Rows:
        yield ["Fayl", "Tələbə", "Dərs", "Qeyd"]
        for work in sorted(self.works, key=lambda work: not work.trouble):
            student = (work.student or NAMELESS) if work.lesson else ""
            notes = [_remark(work)]
            if self.copies[student, work.lesson] > 1:
                notes.append("bir neçə nüsxə var, ən yaxşı cəhd sayılıb")
            yield [
                work.file,
                student,
                work.lesson and work.lesson.id,
                "; ".join(filter(None, notes)),
            ]

    def workbook(self) -> bytes:
        """An empty cell means that the student handed in no such lesson."""
        slips = ([task, len(who), slip, ", ".join(who)] for task, slip, who in self.slips())
        return workbook(
            {
                "Tapşırıqlar": self._by_exercise(),
                "Dərslər": self._by_lesson(),
                "Səhvlər": [["Tapşırıq", "Neçə tələbə", "Səhv", "Kimlər"], *slips],
                "Fayllar": self._files(),
            }
        )

    def _totals(self) -> Table:
        rows = []
        for place, column in enumerate(self.columns):
            lesson, found = column.lesson, [own[place] for own in self.students.values()]
            sent = sum(bool(self.copies[student, lesson]) for student in self.students)
            done = sum(not one.left for one in found)
            stuck = sum(bool(one.named("wrong")) for one in found)
            rows.append([f"{lesson.id:<4}{lesson.title}", sent, done, stuck])
        return Table(["Dərs", "göndərib", "bitirib", "səhvi qalıb"], rows)

    def __str__(self) -> str:
        lines = [f"Tələbələr ({len(self.students)}): {listed(self.students, MOST_SHOWN)}.", ""]
        lines += [repr(self._totals()), ""]
        if slips := self.slips()[:MOST_SHOWN]:
            lines.append("Ən çox edilən səhvlər:")
            lines += (f"  {len(who)} tələbə, {task}: {quoted(s, 300)}" for task, s, who in slips)
        if doubled := {name for (name, _), count in self.copies.items() if count > 1}:
            names = listed(sorted(doubled), MOST_SHOWN)
            lines.append(f"Bir dərsin bir neçə nüsxəsi var, ən yaxşı cəhd sayılıb: {names}.")
        if unread := [work for work in self.works if work.trouble]:
            lines.append(f"Oxunmayan fayllar ({len(unread)}; hamısı «Fayllar» vərəqindədir):")
            unread.sort(key=lambda work: work.trouble == NOT_A_NOTEBOOK)
            lines += (f"  {line}" for line in _remarks(unread[:MOST_SHOWN]))
        return "\n".join(lines)


def _next_step(one: Standing) -> str:
    return _titled(one, one.left[0]) if one.left else one.lesson.id


def _count(found: list[Standing], state: str) -> int:
    return sum(len(one.named(state)) for one in found)
