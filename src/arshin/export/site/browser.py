"""What the page asks of Python. This file runs in the reader's browser, with numpy alone."""

import json
import pickle
from base64 import b64decode
from datetime import datetime
from functools import cache
from typing import Any

from arshin.course import cells
from arshin.course.scene import Scene, readout
from arshin.export.parts import split_check
from arshin.export.site.sheet import Sheet, Step, exercises_of
from arshin.text import inline

_sheets: dict[str, Sheet] = {}


def answer(request: str) -> str:
    """Run the call that a JSON request names."""
    arguments = json.loads(request)
    calls: dict[str, Any] = {
        call.__name__: call for call in (begin, run, move, solution, read, deal, mark, closing)
    }
    return json.dumps(calls[arguments.pop("call")](**arguments))


def begin(lesson: str) -> None:
    """Forget the lesson's variables, as a restarted kernel does."""
    _sheets[lesson] = Sheet(lesson)


def run(lesson: str, step: Step) -> dict[str, Any]:
    """Run the lesson's next cell."""
    return _sheets[lesson].run(step)


def move(scene: str, places: list[int]) -> dict[str, str]:
    """An explorer's marks and text, with each control at its place."""
    loaded = _scene(scene)
    controls = zip(loaded.controls.items(), places, strict=True)
    marks, lines = loaded.render({name: each.options[place] for (name, each), place in controls})
    return {"marks": marks, "readout": readout(lines)}


@cache
def _scene(stored: str) -> Scene:
    return pickle.loads(b64decode(stored))  # the site's own, written when it was built


def solution(lesson: str, name: str) -> dict[str, str]:
    """An exercise's solution."""
    exercise = exercises_of(lesson)[name]
    return {"code": exercise.source, "why": exercise.why}


def read(notebook: list[cells.Cell]) -> dict[str, Any]:
    """The work in a notebook's cells, as `arshin status` sees it. None of its code is run."""
    from arshin.course.attempts import attempts_in, lesson_in

    answers = []
    for name, attempt in attempts_in(notebook).items():
        code, check = split_check(attempt.source)
        outcome = {"state": attempt.state, "slip": attempt.slip}
        answers.append({"name": name, "code": code, "check": check, **outcome})
    words = [cells.text_of(c["source"]) for c in notebook if cells.has_tag(c, cells.OWN_WORDS)]
    return {"lesson": lesson_in(notebook), "answers": answers, "words": words}


# Only the review's page has the quizzes and the tasks, so these three import on first use.


def deal(history: dict[str, Any], lessons: list[str], now: str, seed: int) -> list[dict[str, Any]]:
    """A round of review."""
    from arshin.course.review import cards

    return [
        {
            "id": card.id,
            "seed": card.seed,
            "lesson": card.lesson,
            "html": card.html,
            "options": [{"text": text, "html": inline(text)} for text in card.options],
        }
        for card in cards.deal(history, lessons, datetime.fromisoformat(now).date(), seed)
    ]


def mark(history: dict[str, Any], card: str, seed: int, given: str, now: str) -> dict[str, Any]:
    """The verdict on an answer to a card, and the card's history after it."""
    from arshin.course.review import cards, schedule

    right, html = cards.Card(card, seed).mark(given)
    if right is not None:
        history = schedule.recorded(history, card, right, datetime.fromisoformat(now))
    return {"right": right, "html": html, "entry": history.get(card)}


def closing(answers: list[bool]) -> str:
    """The words that end a round."""
    from arshin.course.review import cards

    return cards.closing(answers)
