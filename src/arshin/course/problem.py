"""One task on one student's numbers, and when an answer to it is right."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from random import Random
from textwrap import fill
from typing import Any, NamedTuple

from arshin.tables.numbers import parse_number
from arshin.text import inline, number


class Unit(NamedTuple):
    """What an answer is measured in, as a student is told it, and its decimals."""

    words: str
    digits: int
    sign: str = ""


PERCENT = Unit("faizlə", 1, "%")
POINTS = Unit("faiz bəndi ilə", 1, " faiz bəndi")
MANAT = Unit("manatla", 1, " manat")
THOUSANDS = Unit("min manatla", 2, " min manat")
CENTIMETRES = Unit("santimetrlə", 2, " sm")
LOG_ODDS = Unit("log-odds şkalasında", 2)


class Slip(NamedTuple):
    """The answer that a common mistake leads to, and what its maker is told."""

    value: float
    remark: str


@dataclass(frozen=True)
class Problem:
    """`text` names values of `given` in braces. `method` is the way to the answer."""

    title: str
    text: str
    given: dict[str, Any]
    unit: Unit
    answer: float
    slips: list[Slip]
    method: str

    @property
    def step(self) -> float:
        """The last decimal place that is asked for."""
        return 10.0**-self.unit.digits

    @property
    def paragraphs(self) -> list[str]:
        """The task as the student reads it."""
        parts = self.text.format(**self.given).split("\n\n")
        return [" ".join(part.split()) for part in parts]

    @property
    def wanted(self) -> str:
        """The unit and the precision of the answer."""
        words, digits, _ = self.unit
        return f"Cavabı {words}, nöqtədən sonra ən azı {digits} rəqəmlə yazın."

    @property
    def given_code(self) -> str:
        """The student's numbers as Python."""
        return "\n".join(f"{name} = {_literal(value)}" for name, value in self.given.items())

    def correction(self, slip: str) -> list[str]:
        """For one who missed it, as lines of HTML: the answer, their slip, and the way."""
        lines = [f"Düz cavab: {number(self.answer, self.unit.digits)}{self.unit.sign}"]
        if slip:
            lines.append(f"<b>Ehtimal olunan səhv.</b> {inline(slip)}")
        return [*lines, f"<b>Həll yolu.</b> {inline(self.method)}"]

    @property
    def is_sound(self) -> bool:
        """Whether the answer has two digits to it, and no rounding mistakes a slip for another."""
        values = [self.answer, *(slip.value for slip in self.slips)]
        apart = all(abs(a - b) > 11 * self.step for a, b in combinations(values, 2))
        like_a_share = self._is_percent and any(0 < abs(value) < 1.5 for value in values)
        return apart and not like_a_share and abs(self.answer) > 20 * self.step

    @property
    def _is_percent(self) -> bool:
        return self.unit.sign in (PERCENT.sign, POINTS.sign)

    def is_right(self, value: float) -> bool:
        """Whether this is the answer, sensibly rounded."""
        return self._rounds(value, self.answer)

    def slip(self, value: float) -> str:
        """The remark on the slip that leads to this value, or an empty string."""
        return next((why for wrong, why in self.slips if self._rounds(value, wrong)), "")

    def _rounds(self, value: float, exact: float) -> bool:
        """Off by one in the last place, or rounded one place short with two digits still left."""
        scales = (1, 100) if self._is_percent else (1,)  # 0.25 is 25%
        for steps in (value * scale / self.step for scale in scales):
            is_short = 99.5 < abs(steps) < 1e15 and abs(math.remainder(steps, 10)) < 1e-6
            if abs(steps - exact / self.step) <= (5 if is_short else 1) + 1e-6:
                return True
        return False


def _literal(value: Any) -> str:
    """A table has a row on each line, and a long list is wrapped."""
    if isinstance(value, dict):
        return "{\n" + "".join(f"    {key!r}: {row!r},\n" for key, row in value.items()) + "}"
    if isinstance(value, list) and isinstance(value[0], list):
        return "[\n" + "".join(f"    {row!r},\n" for row in value) + "]"
    if len(text := repr(value)) > 70:
        return f"[\n{fill(text[1:-1], 76, initial_indent='    ', subsequent_indent='    ')},\n]"
    return text


def typed_number(text: str) -> float | None:
    """An answer as it was typed. A comma is always a decimal mark here, and 25% is 0.25.

    >>> [typed_number(text) for text in ("0,25", "0, 25", "'25%'", "-1.250", "tp / 4", "nan")]
    [0.25, 0.25, 0.25, -1.25, None, None]
    """
    text = text.strip("'\"").replace(", ", ",")
    value = parse_number(text, "," if "," in text else ".")
    return value if value is not None and math.isfinite(value) else None


Task = Callable[[Random], Problem | None]  # None for numbers that make a poor problem


def draw(task: Task, rng: Random) -> Problem:
    """The first sound problem that the task gives."""
    drawn = (task(rng) for _ in range(10_000))
    return next(problem for problem in drawn if problem and problem.is_sound)
