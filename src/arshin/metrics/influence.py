"""How much each row moves the two areas and macro F1. Squared effects add up to the variance."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arshin.metrics.counts import ratio
from arshin.metrics.curves import ThresholdCurve, tied_at
from arshin.metrics.multiclass import MulticlassConfusion


class Influence(NamedTuple):
    """A value, the effect of one row in each cell, and how many rows each cell holds.

    `shifts` are the harm and the good that one more, imagined, row could do.
    """

    value: float
    effects: NDArray[np.floating]
    cells: NDArray[Any]
    shifts: tuple[float, float]

    @property
    def variance(self) -> float:
        """The sampling variance of the value."""
        return float(np.sum(self.cells * self.effects**2))


def on_roc_auc(curve: ThresholdCurve) -> Influence:
    """DeLong's effects; the cells are (truth, threshold)."""
    auc = curve.roc_auc
    cells = np.array([tied_at(curve.fp), tied_at(curve.tp)])
    sizes = np.array([[curve.negatives], [curve.positives]])
    # The share of the other class that a row is rightly ranked against.
    placed = np.array([curve.tp - cells[1] / 2, curve.tn + cells[0] / 2]) / sizes[::-1]
    effects = (placed - auc) / np.sqrt(sizes * np.maximum(sizes - 1, 1))
    # The imagined row joins the smaller class. A whole one makes the interval cover 98%.
    weight = 0.5 / (sizes.min() + 1)
    return Influence(auc, effects, cells, (-auc * weight, (1 - auc) * weight))


def on_average_precision(curve: ThresholdCurve) -> Influence:
    """The jackknife's effects; the cells are (truth, threshold)."""
    value, positives = curve.average_precision, curve.positives
    cells = np.array([tied_at(curve.fp), tied_at(curve.tp)])
    flagged = curve.tp + curve.fp
    # A row changes the precision of every positive at or below its own score.
    step = cells[1] / (flagged * np.maximum(flagged - 1, 1))
    of_negative = -np.cumsum(step * curve.tp) / positives
    of_positive = np.cumsum(step * curve.fp) - curve.fp / (flagged * np.maximum(flagged - 1, 1))
    effects = np.array(
        [of_negative, (of_positive + curve.precision - value) / max(positives - 1, 1)]
    )
    drift = np.sum(cells * effects) / curve.total
    weight = 1 / (positives + 1)
    return Influence(value, effects - drift, cells, (-value * weight, (1 - value) * weight))


def on_macro_f1(result: MulticlassConfusion) -> Influence:
    """The jackknife's effects; the cells are (truth, prediction)."""
    errors = result.fp + result.fn
    present = result.tp + errors > 0
    size = np.count_nonzero(present)

    def change(tp: int, error: int) -> NDArray[np.floating]:
        """What so many more TP and errors in each class would do to the mean."""
        twice_tp, wrong = 2 * np.maximum(result.tp + tp, 0), np.maximum(errors + error, 0)
        return np.nan_to_num(ratio(twice_tp, twice_tp + wrong) - result.f1) / size

    # An error touches two classes, a hit only one.
    effects = -np.add.outer(change(0, -1), change(0, -1))
    np.fill_diagonal(effects, -change(-1, 0))
    drift = np.sum(result.matrix * effects) / result.total
    shifts = float(change(0, 1).min()), float(change(1, 0).max())
    return Influence(result.macro_f1, effects - drift, result.matrix, shifts)
