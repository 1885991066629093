"""Two models on the same rows. What they both get right or wrong says nothing about the gap."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from arshin.metrics.losses import Losses
from arshin.metrics.names import (
    LOWER_IS_BETTER,
    TITLES,
    interval_heading,
    span,
    undefined,
    written,
)
from arshin.metrics.resampling import Floats, Resampler, middle
from arshin.metrics.rows import Rows, read_rows
from arshin.metrics.uncertainty import INFLUENCES, Interval
from arshin.text import Table, Tabular


@dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """Each model's own interval, and the interval from `low` to `high` on B minus A."""

    first: Interval
    second: Interval
    low: float
    high: float

    @property
    def a(self) -> float:
        """Model A's metric."""
        return self.first.value

    @property
    def b(self) -> float:
        """Model B's metric."""
        return self.second.value

    @property
    def difference(self) -> float:
        """B minus A."""
        return self.b - self.a

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    @property
    def better(self) -> str:
        """The clearly better model, "A" or "B"; empty if neither is. Less error is better."""
        if not self.is_clear:
            return ""
        return "B" if (self.low > 0) != (self.first.metric in LOWER_IS_BETTER) else "A"

    def table(self) -> Table:
        """Both models, their difference, and what follows from it."""
        metric, models = self.first.metric, {"A": self.first, "B": self.second}
        rows = [[name, *own.figures] for name, own in models.items()]
        difference = written(metric, self.difference, sign=True)
        rows.append(["Fərq (B − A)", difference, span(metric, self.low, self.high, sign=True)])
        notes = undefined(
            {f"{name} üçün {TITLES[metric]}": own.why_undefined for name, own in models.items()}
        )
        verdict = (
            f"Sıfır intervaldan kənardadır: bu metrikada {self.better} üstündür."
            if self.is_clear
            else "Sıfır intervalın içindədir: bu sətirlər hansı modelin üstün olduğunu göstərmir."
        )
        header = ["Model", TITLES[metric], interval_heading(self.first.level)]
        return Table(header, rows, "\n".join(notes) or verdict)


def compare(
    y_true: ArrayLike,
    y_pred_a: ArrayLike,
    y_pred_b: ArrayLike,
    *,
    metric: str = "f1",
    positive: object = None,
    groups: ArrayLike | None = None,
    beta: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    level: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Comparison:
    """The paired difference B − A in one metric, with its confidence interval.

    It takes the metrics and the options of `measure`.

    >>> gap = compare([1] * 20, [1] * 10 + [0] * 10, [1] * 18 + [0] * 2, metric="recall")
    >>> gap.a, gap.b, gap.is_clear
    (0.5, 0.9, True)
    """
    resampler = Resampler(level, resamples, seed)
    settings = {"beta": beta, "fp": fp, "fn": fn}
    a, b = read_rows(
        metric, settings, positive, groups, y_true, y_pred_a=y_pred_a, y_pred_b=y_pred_b
    )
    first, second = a.interval(resampler), b.interval(resampler)
    if math.isnan(difference := b.value - a.value):
        return Comparison(first, second, math.nan, math.nan)
    resampler = b.fitted(resampler, minus=a)
    if metric in INFLUENCES:
        ends = (
            (first, second)
            if groups is None
            else (own.metric.interval(own.result, resampler) for own in (a, b))
        )
        return Comparison(first, second, *_joined(*ends, on_a=a.effects, on_b=b.effects))
    if isinstance(a.result, Losses) and isinstance(b.result, Losses):
        draws = a.result.gap_draws(b.result, metric, resampler)
    else:
        draws = _of_flags(a, b, resampler)
    return Comparison(first, second, *middle(draws, level, difference))


def _of_flags(a: Rows, b: Rows, resampler: Resampler) -> Floats:
    """Resample the eight counts of (truth, A's answer, B's answer)."""

    def gap(cells: Floats) -> Any:
        of_a, of_b = (a.metric.of_cells(cells.sum(axis=other), len(truth)) for other in (2, 1))
        return of_b - of_a

    truth, says_a, says_b = (flag.view(np.uint8) for flag in (a.truth, a.said, b.said))
    cells = np.bincount(4 * truth + 2 * says_a + says_b, minlength=8).reshape(2, 2, 2)
    return resampler.of_counts(cells, gap)


def _joined(a: Interval, b: Interval, *, on_a: Floats, on_b: Floats) -> tuple[float, float]:
    """Newcombe's square-and-add, given each row's effect on A and on B."""
    spread = math.sqrt((on_a @ on_a) * (on_b @ on_b))
    correlation = min(float(on_a @ on_b) / spread, 1) if spread else 0

    def reach(x: float, y: float) -> float:
        return math.sqrt((x - y) ** 2 + 2 * (1 - correlation) * x * y)

    low = b.value - a.value - reach(b.value - b.low, a.high - a.value)
    high = b.value - a.value + reach(b.high - b.value, a.value - a.low)
    return low, high
