"""The course's map, with how far the learner has come."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from arshin.checks import ArshinError
from arshin.course.attempts import Attempt, attempts_in
from arshin.course.outline import Lesson, outline
from arshin.course.output import display
from arshin.course.review.history import read_history
from arshin.course.review.schedule import is_due

MARKS = {"right": "✓", "wrong": "✗", "unchecked": "○", "untried": "○"}
LEGEND = "✓ həll olunub, ✗ hələ düz deyil, ○ hələ yoxlanmayıb."
SHORT_PATH = (
    "★ qısa yol: F1-ə və Kernel SHAP-a aparan dərslər. ☆ onun körpüləri: mövzunu bilirsinizsə, "
    "buraxa bilərsiniz."
)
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

    def __str__(self) -> str:
        if not self.is_begun:
            return self.trouble
        marks = "".join(MARKS[attempt.state] for attempt in self.attempts.values())
        wrong = ", ".join(self.named("wrong"))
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
    task = f", «{place.left[0]}» tapşırığı" if place.is_begun else ""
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


def _review_note(folder: Path) -> str:
    try:
        history = read_history(folder)
    except ArshinError as error:
        return str(error)
    due = sum(is_due(history, card, date.today()) for card in history)
    return f"**[Təkrarın](tekrar.ipynb) vaxtıdır: {due} sual sizi gözləyir.**" if due else ""


def _star(lesson: Lesson) -> str:
    if not lesson.is_on_short_path:
        return ""
    return " ★" if lesson.id.isdigit() else " ☆"


def _literal(text: str) -> str:
    return re.sub(r"[_*`|<>\[\]$\\&]", lambda sign: f"&#{ord(sign[0])};", text)


def _map(standings: list[Standing], form: str) -> Iterator[str]:
    """Before any work is saved, it depends on the outline alone."""
    has_news = any(map(str, standings))
    rows = [["Dərs", "Sual", "Tapşırıqlarınız"], [":--"] * 3]
    for part, group in groupby(standings, key=lambda one: one.lesson.part):
        rows.append([f"**{part}**", "", ""])
        for one in group:
            name = form.format(lesson=one.lesson) + _star(one.lesson)
            rows.append([name, one.lesson.question, _literal(str(one))])
    yield from (f"| {' | '.join(row if has_news else row[:2])} |" for row in rows)
    yield f"\n{SHORT_PATH}"
    if any(one.is_begun for one in standings):
        yield f"\n{LEGEND}\n\n**{advice(standings, form)}**"


def show_map(folder: str | Path = ".") -> None:
    """Show every lesson, with what is solved in the notebooks saved in `folder`.

    Where lesson 00 stands alone, as on Kaggle, the map has no links.
    """
    standings = saved_standings(folder)
    form, note = "{lesson.id} · {lesson.title}", "Hər dərs ayrıca dəftərdir; onları sıra ilə açın."
    is_whole_course = find_spec(f"arshin.course.lessons.lesson{standings[1].lesson.id}")
    if is_whole_course or any(one.attempts for one in standings[1:]):
        form = f"[{form}]({{lesson.stem}}.ipynb)"
        note = (
            "Xəritə yadda saxlanmış dəftərləri oxuyur. Həll etdiklərinizi görmək üçün dərsi yadda "
            "saxlayın (Ctrl+S) və bu xananı yenidən icra edin."
        )
    table = "\n".join(_map(standings, form))
    text = "\n\n".join(filter(None, [table, _review_note(Path(folder)), note]))
    plain = "\n".join(f"{one.lesson.id} · {one.lesson.title}  {one}".strip() for one in standings)
    display({"text/markdown": text, "text/plain": plain}, raw=True)
