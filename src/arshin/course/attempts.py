"""What a saved notebook says of its lesson's exercises. None of its code is run."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from arshin.course.cells import Cell, exercises_in, text_of
from arshin.course.errors import ENDLESS
from arshin.course.output import NOT_RUN_KEY, VERDICT_KEY

STATES = ("untried", "unchecked", "wrong", "right")  # from the least progress to the most
_HEADINGS = {  # as saved notebooks hold them
    "untried": "○ Hələ cəhd etməmisiniz.",
    "wrong": "✗ Hələ düz deyil.",
    "right": "✓ Düzdür!",
}
_IMPORT = re.compile(r"\blesson(\d\d[a-z]?) as lesson\b")
_TITLE = re.compile(r"(?m)^# (\d\d[a-z]?) · ")
_SLIP = re.compile(r"(?s)(.*?)`\w+=[^`]*` üçün")  # a slip's message stands before the failed case


@dataclass(frozen=True)
class Attempt:
    """How an exercise stood when its cell last ran. A cell with no outcome is `unchecked`."""

    state: str
    slip: str = ""
    source: str = ""


def _field(holder: Any, *keys: str) -> Any:
    for key in keys:
        holder = holder.get(key) if isinstance(holder, Mapping) else None
    return holder


def lesson_in(cells: Iterable[Cell]) -> str | None:
    """The id of the lesson that these cells import, or else of the one in their title."""
    sources = [text_of(cell.get("source")) for cell in cells]
    found = (pattern.search(source) for pattern in (_IMPORT, _TITLE) for source in sources)
    return next((match[1] for match in found if match), None)


def _verdict(output: Any) -> tuple[str | None, str, str] | None:
    """The exercise, state and slip. Where the metadata is missing, the sentence gives them."""
    kept = _field(output, "metadata", VERDICT_KEY)
    if _field(kept, "status") in STATES:
        return text_of(kept.get("exercise")), kept["status"], text_of(kept.get("slip"))
    sentence = text_of(_field(output, "data", "text/plain"))
    for state, heading in _HEADINGS.items():
        if sentence.startswith(heading):
            message = sentence.removeprefix(heading).strip()
            slip = _SLIP.match(message) if state == "wrong" else None
            return None, state, slip[1].strip() if slip else ENDLESS * (message == ENDLESS)
    return None


def _is_own_error(output: Any) -> bool:
    """Neither a bad parameter nor a lesson that has not been started is the answer's fault."""
    is_unstarted = _field(output, "evalue") == "name 'lesson' is not defined"
    return _field(output, "ename") not in (None, "ArshinError") and not is_unstarted


def _attempts(cell: Cell) -> Iterator[tuple[str, Attempt]]:
    names, source = exercises_in(cell), text_of(cell.get("source"))
    outputs = cell["outputs"] if names and isinstance(cell.get("outputs"), list) else []
    verdicts = list(filter(None, map(_verdict, outputs)))
    for place, (name, state, slip) in enumerate(reversed(verdicts), 1):
        # Of several bare checks in a cell, only the last one is shown.
        own = name if name in names else names[-min(place, len(names))]
        yield str(own), Attempt(state, slip, source)
    error = next(filter(_is_own_error, outputs), None)
    if error and not verdicts:
        yield names[-1], Attempt("wrong", f"Xana xəta ilə dayanıb: {error['ename']}.", source)
    if not verdicts:
        yield from ((name, Attempt("unchecked", source=source)) for name in names)


def furthest(attempts: Iterable[tuple[str, Attempt]]) -> dict[str, Attempt]:
    """For each exercise, in the order of first mention, the attempt that got furthest."""
    best: dict[str, Attempt] = {}
    for name, attempt in attempts:
        best[name] = max(best.get(name, attempt), attempt, key=lambda a: STATES.index(a.state))
    return best


def attempts_in(cells: Iterable[Cell]) -> dict[str, Attempt]:
    """The notebook's exercises by name."""
    return furthest(pair for cell in cells for pair in _attempts(cell))


def keep_verdicts(cells: Iterable[Cell], saved: Iterable[Cell]) -> None:
    """Give each cell that was kept from running the verdict that its code has among `saved`."""
    verdicts = {
        text_of(cell.get("source")): list(filter(_verdict, cell.get("outputs", [])))
        for cell in saved
    }
    for cell in cells:
        outputs = cell.get("outputs", [])
        was_not_run = any(_field(output, "metadata", NOT_RUN_KEY) for output in outputs)
        if was_not_run and not any(map(_verdict, outputs)):
            outputs += verdicts.get(text_of(cell.get("source")), [])
