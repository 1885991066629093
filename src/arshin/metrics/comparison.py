"""Two models on the same rows. What they both get right or wrong says nothing about the gap."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.metrics.columns import read_scores
from arshin.metrics.counts import Confusion
from arshin.metrics.curves import sweep
from arshin.metrics.influence import on_macro_f1, on_roc_auc
from arshin.metrics.labels import mark_positives
from arshin.metrics.multiclass import class_codes, tally
from arshin.metrics.names import METRICS, TITLES, Tabular, metric_named, span, written
from arshin.metrics.resampling import Resampled, Resampler
from arshin.metrics.uncertainty import Interval, interval
from arshin.text import Table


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
        """B minus A: positive where B is the better."""
        return self.b - self.a

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    def table(self) -> Table:
        """Both models, their difference, and what follows from it."""
        metric = self.first.metric
        models = {"A": self.first, "B": self.second}
        rows = [
            [name, written(metric, own.value), span(metric, own.low, own.high)]
            for name, own in models.items()
        ]
        gap = written(metric, self.difference, sign=True)
        rows.append(["Fərq (B − A)", gap, span(metric, self.low, self.high, sign=True)])
        notes = [
            f"{name} üçün {TITLES[metric]} təyin olunmayıb: {own.why_undefined}."
            for name, own in models.items()
            if own.why_undefined
        ]
        header = ["Model", TITLES[metric], f"{100 * self.first.level:g}% interval"]
        return Table(header, rows, "\n".join(notes) or self._verdict())

    def _verdict(self) -> str:
        if not self.is_clear:
            return "Sıfır intervalın içindədir: bu sətirlər hansı modelin üstün olduğunu göstərmir."
        return (
            f"Sıfır intervaldan kənardadır: bu metrikada {'B' if self.low > 0 else 'A'} üstündür."
        )


def compare(
    y_true: ArrayLike,
    y_pred_a: ArrayLike,
    y_pred_b: ArrayLike,
    *,
    metric: str = "f1",
    positive: object = None,
    level: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Comparison:
    """The paired difference B − A in one metric, with its confidence interval.

    "roc_auc" takes scores in place of predictions. "accuracy" and "macro_f1" take any number of
    classes and need no `positive`.

    >>> gap = compare([1] * 20, [1] * 10 + [0] * 10, [1] * 18 + [0] * 2, metric="recall")
    >>> gap.a, gap.b, gap.is_clear
    (0.5, 0.9, True)
    """
    metric_named(metric, [*METRICS, "macro_f1", "roc_auc"])
    resampler = Resampler(level, resamples, seed)
    predictions = {"y_pred_a": y_pred_a, "y_pred_b": y_pred_b}
    if metric == "roc_auc":
        (actual,) = mark_positives(positive, y_true=y_true)
        scores = [read_scores(values, name, actual) for name, values in predictions.items()]
        return _of_scores(actual, scores, resampler)
    if metric not in ("accuracy", "macro_f1"):
        return _of_flags(metric, resampler, *mark_positives(positive, y_true=y_true, **predictions))
    classes, (true, *predicted) = class_codes(None, y_true=y_true, **predictions)
    if metric == "accuracy":
        right = [own == true for own in predicted]
        return _of_flags(metric, resampler, np.ones(len(true), dtype=bool), *right)
    results = [tally(true, own, classes) for own in predicted]
    effects = [on_macro_f1(r).effects[true, own] for r, own in zip(results, predicted, strict=True)]
    a, b = (interval(result, metric, **vars(resampler)) for result in results)
    return _joined(a, b, effects=effects)


def _of_flags(metric: str, resampler: Resampler, *flags: NDArray[np.bool_]) -> Comparison:
    """Resample the eight counts of (truth, A's answer, B's answer)."""

    def gap(cells: NDArray[np.floating]) -> Any:
        of_a, of_b = Resampled(cells.sum(axis=2)), Resampled(cells.sum(axis=1))
        return getattr(of_b, metric) - getattr(of_a, metric)

    truth, says_a, says_b = (flag.view(np.uint8) for flag in flags)
    cells = np.bincount(4 * truth + 2 * says_a + says_b, minlength=8).reshape(2, 2, 2)
    a, b = (
        interval(Confusion(tp=tp, fp=fp, fn=fn, tn=tn), metric, **vars(resampler))
        for (tn, fp), (fn, tp) in (cells.sum(axis=2), cells.sum(axis=1))
    )
    if math.isnan(difference := b.value - a.value):
        return Comparison(a, b, math.nan, math.nan)
    low, high = resampler.of_counts(cells, gap)
    return Comparison(a, b, min(low, difference), max(high, difference))


def _of_scores(
    actual: NDArray[np.bool_], scores: list[NDArray[np.floating]], resampler: Resampler
) -> Comparison:
    curves = [sweep(actual, own) for own in scores]
    a, b = (interval(curve, "roc_auc", **vars(resampler)) for curve in curves)
    if a.why_undefined:
        return Comparison(a, b, math.nan, math.nan)
    effects = [
        on_roc_auc(curve).effects[actual.view(np.uint8), np.unique(own, return_inverse=True)[1]]
        for curve, own in zip(curves, scores, strict=True)
    ]
    return _joined(a, b, effects=effects)


def _joined(a: Interval, b: Interval, *, effects: list[NDArray[np.floating]]) -> Comparison:
    """Newcombe's square-and-add, given each row's effect on A and on B."""
    on_a, on_b = effects
    spread = math.sqrt((on_a @ on_a) * (on_b @ on_b))
    correlation = min(float(on_a @ on_b) / spread, 1) if spread else 0

    def reach(x: float, y: float) -> float:
        return math.sqrt((x - y) ** 2 + 2 * (1 - correlation) * x * y)

    low = b.value - a.value - reach(b.value - b.low, a.high - a.value)
    high = b.value - a.value + reach(b.high - b.value, a.value - a.low)
    return Comparison(a, b, low, high)
