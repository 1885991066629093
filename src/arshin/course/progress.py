"""The course's map, with how far the learner has come."""

import re
from collections.abc import Iterator
from datetime import date
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from arshin.checks import ArshinError
from arshin.course.outline import Lesson
from arshin.course.output import display
from arshin.course.quiz import quiz_of
from arshin.course.review.history import read_history
from arshin.course.review.schedule import is_due
from arshin.course.standing import LEGEND, Standing, advice, saved_standings

STARS_LEGEND = (
    "★ qısa yol: F1-ə və Kernel SHAP-a aparan dərslər. ☆ onun körpüləri: mövzunu bilirsinizsə, "
    "buraxa bilərsiniz."
)


def _is_dropped(card: str) -> bool:
    """Whether it is a question that has left the course, and so would stay due for ever."""
    lesson, slash, _ = card.partition("/")
    return bool(slash) and all(question.id != card for question in quiz_of(lesson).questions)


def _review_note(folder: Path) -> str:
    try:
        history = read_history(folder)
    except ArshinError as error:
        return str(error)
    due = sum(is_due(history, card, date.today()) and not _is_dropped(card) for card in history)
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
    yield f"\n{STARS_LEGEND}"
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
