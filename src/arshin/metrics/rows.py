"""Any metric straight from the rows, which may come in groups."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import one_of
from arshin.metrics.arrays import (
    finite_numbers,
    read_probabilities,
    read_scores,
    same_length,
    same_order,
)
from arshin.metrics.counts import count
from arshin.metrics.curves import sweep
from arshin.metrics.grouping import design_effect
from arshin.metrics.labels import mark_positives, read_ids
from arshin.metrics.losses import Losses
from arshin.metrics.multiclass import class_codes, tally
from arshin.metrics.names import TITLES
from arshin.metrics.probabilities import ProbabilityErrors
from arshin.metrics.regression import RegressionErrors
from arshin.metrics.resampling import Floats, Resampler
from arshin.metrics.uncertainty import INFLUENCES, Asked, Interval, Result

AREAS = ("roc_auc", "average_precision")


@dataclass(frozen=True, eq=False)
class Rows:
    """The checked truth and one model's answers, in the form that the metric takes."""

    metric: Asked
    truth: NDArray[Any]
    said: NDArray[Any]
    groups: NDArray[np.intp] | None

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Rows":
        groups = None if self.groups is None else self.groups[chosen]
        return Rows(self.metric, self.truth[chosen], self.said[chosen], groups)

    @cached_property
    def result(self) -> Result:
        """The counts, the curve or the errors."""
        name, truth, said = self.metric.name, self.truth, self.said
        if name in RegressionErrors.metrics:
            return RegressionErrors(truth, said - truth)
        if name in ProbabilityErrors.metrics:
            return ProbabilityErrors(truth, said)
        if name == "macro_f1":
            return tally(truth, said, list(range(max(truth.max(), said.max()) + 1)))
        return sweep(truth, said) if name in AREAS else count(truth, said)

    @cached_property
    def value(self) -> float:
        """The metric on these rows."""
        return self.metric.of(self.result)

    @cached_property
    def effects(self) -> Floats:
        """How much each row moves the metric."""
        name, result = self.metric.name, self.result
        if isinstance(result, Losses):
            return result.effects(name)
        truth = self.truth.astype(np.intp)
        if name in INFLUENCES:
            cell = np.unique(self.said, return_inverse=True)[1] if name in AREAS else self.said
            return INFLUENCES[name](result).effects[truth, cell]
        # The same counts five times: with a little more in each cell, and as they are.
        cells = count(self.truth, self.said).matrix[..., None] + 1e-3 * np.eye(4, 5).reshape(
            2, 2, 5
        )
        values = self.metric.of_cells(cells, len(truth))
        return 1e3 * (values[:4] - values[4])[2 * truth + self.said]

    @property
    def stakes(self) -> Floats:
        """How much each row could move the metric: its effect if half the answers were wrong."""
        truth, equal = self.truth, np.ones(len(self.truth))
        if isinstance(self.result, Losses):
            return equal
        if self.metric.name == "macro_f1":  # each class counts as much, whatever its size
            return 1 / np.bincount(truth)[truth]
        halves = Rows(self.metric, np.tile(truth, 2), np.concatenate([truth, ~truth]), None)
        found = abs(halves.effects).reshape(2, -1).sum(axis=0)
        return found if found.any() else equal

    def fitted(self, resampler: Resampler, minus: "Rows | None" = None) -> Resampler:
        """The resampler, told how alike a group's rows are in this metric or in a difference."""
        if self.groups is None or np.isnan(self.value):
            return resampler
        effects = self.effects if minus is None else self.effects - minus.effects
        # With no errors to go by, a group's rows are taken to err together.
        effects = effects if effects.any() else self.stakes
        found = design_effect(effects, self.groups, resampler.level)
        return replace(resampler, design_effect=found, groups=self.groups)

    def interval(self, resampler: Resampler) -> Interval:
        """The metric's value and interval."""
        return self.metric.interval(self.result, self.fitted(resampler))


def read_rows(
    metric: str,
    settings: dict[str, Any],
    positive: object,
    groups: Any,
    y_true: Any,
    **predictions: Any,
) -> list[Rows]:
    """Check the truth and each model's answers."""
    asked = Asked(one_of("metric", metric, TITLES), **settings)
    same_order(y_true=y_true, **predictions, groups=groups)
    truth, *answers = _columns(metric, positive, y_true, predictions)
    if groups is not None:
        groups = read_ids(groups, "groups")
        same_length({"y_true": truth, "groups": groups})
    return [Rows(asked, truth, said, groups) for said in answers]


def _columns(metric: str, positive: object, y_true: Any, predictions: dict[str, Any]) -> list[Any]:
    truth: NDArray[Any]
    if metric == "macro_f1" or (metric == "accuracy" and positive is None):
        _, (truth, *answers) = class_codes(None, y_true=y_true, **predictions)
        if metric == "macro_f1":
            return [truth, *answers]
        return [np.ones(len(truth), dtype=bool), *(said == truth for said in answers)]
    if metric in RegressionErrors.metrics:
        truth = finite_numbers(y_true, "y_true").astype(float, copy=False)
    elif metric in (*AREAS, *ProbabilityErrors.metrics):
        (truth,) = mark_positives(positive, y_true=y_true)
    else:
        return mark_positives(positive, y_true=y_true, **predictions)
    read = read_probabilities if metric in ProbabilityErrors.metrics else read_scores
    return [truth, *(read(values, name, truth) for name, values in predictions.items())]


def measure(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    metric: str,
    positive: object = None,
    groups: ArrayLike | None = None,
    beta: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    level: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Interval:
    """Any metric with its interval. `y_pred` holds labels, scores or numbers, as the metric needs.

    `groups` names each row's owner, such as the patient of a visit. The interval then widens as
    far as an owner's rows err together.

    >>> visits = [1] * 80 + [0] * 20
    >>> alone = measure([1] * 100, visits, metric="recall")
    >>> in_fives = measure([1] * 100, visits, metric="recall", groups=np.arange(100) // 5)
    >>> round(alone.low, 1), round(in_fives.low, 1)
    (0.7, 0.6)
    """
    resampler = Resampler(level, resamples, seed)
    settings = {"beta": beta, "fp": fp, "fn": fn}
    (rows,) = read_rows(metric, settings, positive, groups, y_true, y_pred=y_pred)
    return rows.interval(resampler)
