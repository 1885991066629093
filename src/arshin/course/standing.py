"""How far a learner has come in each lesson, and where to go on."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from arshin.course.attempts import Attempt, attempts_in
from arshin.course.outline import Lesson, outline

MARKS = {"right": "✓", "wrong": "✗", "unchecked": "○", "untried": "○"}
LEGEND = "✓ həll olunub, ✗ hələ düz deyil, ○ hələ yoxlanmayıb."
UNREAD = "fayl oxunmadı"


@dataclass(frozen=True)
class Standing:
    """A learner's attempts at a lesson's exercises. `trouble` says why there are none."""

    lesson: Lesson
    attempts: Mapping[str, Attempt]
    trouble: str = ""

    def named(self, *states: str) -> list[str]:
        """The exercises in any of these states."""
        return [name for name, attempt in self.attempts.items() if attempt.state in states]

    @property
    def is_begun(self) -> bool:
        """Whether any answer has been checked."""
        return bool(self.named("right", "wrong"))

    @property
    def left(self) -> list[str]:
        """The exercises still to solve."""
        return self.named("wrong", "unchecked", "untried")

    @property
    def is_finished(self) -> bool:
        """Whether the lesson is there, and all of it is solved."""
        return bool(self.attempts) and not self.left

    def numbered(self, name: str) -> str:
        """An exercise as its heading numbers it, with its function's name."""
        return f"№{list(self.attempts).index(name) + 1} {name}"

    def __str__(self) -> str:
        if not self.is_begun:
            return self.trouble
        marks = "".join(MARKS[attempt.state] for attempt in self.attempts.values())
        wrong = ", ".join(map(self.numbered, self.named("wrong")))
        count = f"{len(self.named('right'))}/{len(self.attempts)}"
        return f"{marks} {count}" + (f"; düzəldin: {wrong}" if wrong else "")


def next_lesson(standings: list[Standing]) -> Standing | None:
    """The furthest lesson begun or the next unfinished one; past the end, any that was skipped."""
    start = max((place for place, one in enumerate(standings) if one.is_begun), default=0)
    onwards = standings[start:] + standings[:start]
    return next((one for one in onwards if not one.is_finished), None)


def advice(standings: list[Standing], form: str = "{lesson.stem}.ipynb") -> str:
    """The total, and where to go on. `form` writes the lesson."""
    solved = f"Həll etdiyiniz tapşırıqlar: {sum(len(one.named('right')) for one in standings)}."
    if not (place := next_lesson(standings)):
        return f"{solved} Hamısı bu qədər idi, təbriklər!"
    task = f", tapşırıq {place.numbered(place.left[0])}" if place.is_begun else ""
    onwards = f"{solved} Davam edin: {form.format(lesson=place.lesson)}{task}."
    later = (one for one in standings[standings.index(place) :] if not one.is_finished)
    short = next((one for one in later if one.lesson.is_on_short_path), place)
    if short is place or place.is_begun or not any(one.is_begun for one in standings):
        return onwards
    return f"{onwards} Qısa yolla gedirsinizsə: {form.format(lesson=short.lesson)}."


def _saved(lesson: Lesson, path: Path) -> Standing:
    try:
        return Standing(lesson, attempts_in(json.loads(path.read_bytes())["cells"]))
    except FileNotFoundError:
        return Standing(lesson, {})
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Standing(lesson, {}, UNREAD)


def saved_standings(folder: str | Path) -> list[Standing]:
    """How far each lesson has come, in the notebooks saved in `folder` under their own names."""
    return [_saved(lesson, Path(folder, f"{lesson.stem}.ipynb")) for lesson in outline()]
