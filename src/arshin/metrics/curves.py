"""The confusion matrix at every threshold: PR and ROC curves, their areas, the best threshold."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError, one_of
from arshin.metrics.arrays import read_scores, read_weights, same_order
from arshin.metrics.counts import Confusion, Counts, ratio
from arshin.metrics.labels import mark_positives
from arshin.metrics.names import TITLES, row_count
from arshin.text import Table, Tabular, number, percent


@dataclass(frozen=True, eq=False, repr=False)
class ThresholdCurve(Counts, Tabular):
    """Counts and metrics as arrays, with one entry for each of the ascending `thresholds`.

    At threshold t a row is predicted positive if its score is at least t.
    """

    thresholds: NDArray[np.floating]
    tp: NDArray[Any]
    fp: NDArray[Any]
    fn: NDArray[Any]
    tn: NDArray[Any]
    is_weighted: bool = False

    @property
    def positives(self) -> Any:
        """The number of truly positive rows."""
        return self.tp[0].item()

    @property
    def negatives(self) -> Any:
        """The number of truly negative rows."""
        return self.fp[0].item()

    @property
    def total(self) -> Any:
        """The number of rows."""
        return self.positives + self.negatives

    @property
    def prevalence(self) -> float:
        """The share of rows that are truly positive."""
        return self.positives / self.total

    @property
    def roc_auc(self) -> float:
        """The chance that a positive row outscores a negative one; a tie counts half."""
        twice_wins = tied_at(self.fp) @ (2 * self.tp - tied_at(self.tp))
        return ratio(twice_wins.item(), 2 * self.positives * self.negatives)

    @property
    def average_precision(self) -> float:
        """The area under the PR curve's steps: the mean precision at the positives' scores."""
        return ratio(np.sum(tied_at(self.tp) * self.precision), self.positives)

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix of `scores >= threshold`."""
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise ArshinError(f"Qərar həddi ədəd olmalıdır; verilən dəyər: {threshold!r}.")
        step = np.count_nonzero(self.thresholds < threshold)
        tp, fp = (self.tp[step], self.fp[step]) if step < len(self.tp) else (0, 0)
        fn, tn = self.positives - tp, self.negatives - fp
        return Confusion(tp=tp, fp=fp, fn=fn, tn=tn, is_weighted=self.is_weighted)

    def best_threshold(self, beta: float = 1) -> float:
        """The threshold with the highest F-beta; inf, flagging nobody, if no row is positive."""
        return self._least(-self.fbeta(beta), flagging_nobody=0)

    def cheapest_threshold(self, *, fp: float, fn: float) -> float:
        """The threshold of least cost at these prices of an FP and an FN; inf flags nobody."""
        return self._least(self.cost(fp=fp, fn=fn), self.at(math.inf).cost(fp=fp, fn=fn))

    def _least(self, losses: NDArray[np.floating], flagging_nobody: float) -> float:
        """Of thresholds that are equally good to rounding, the highest."""
        losses = np.append(losses, flagging_nobody)
        least = np.nanmin(losses)
        step = np.flatnonzero(losses <= least + 1e-14 * abs(least))[-1]
        return float(np.append(self.thresholds, math.inf)[step])

    def table(self) -> Table:
        """The two areas beside those of a random score."""
        rows = [
            [TITLES["roc_auc"], number(self.roc_auc), number(0.5)],
            [TITLES["average_precision"], number(self.average_precision), number(self.prevalence)],
        ]
        notes = [
            f"Sətir: {row_count(self.total)}; müsbət: {row_count(self.positives)} "
            f"({percent(self.prevalence)}); fərqli qərar həddi: {len(self.thresholds)}."
        ]
        if why := self.why_undefined("roc_auc"):
            notes.append(f"Sahə təyin olunmayıb: {why}.")
        return Table(["Metrika", "Model", "Təsadüfi bal"], rows, "\n".join(notes))

    def why_undefined(self, metric: str) -> str:
        """Why "roc_auc" or "average_precision" is nan; empty where it has a value."""
        like = {"roc_auc": "balanced_accuracy", "average_precision": "recall"}
        return self.at(math.inf).why_undefined(like[one_of("metric", metric, like)])


def threshold_curve(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
) -> ThresholdCurve:
    """Sweep the threshold over the distinct scores. A higher score means "more likely positive".

    >>> curve = threshold_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> curve.roc_auc, curve.recall.tolist(), curve.best_threshold()
    (0.75, [1.0, 1.0, 0.5, 0.5], 0.35)
    """
    same_order(y_true=y_true, scores=scores, sample_weight=sample_weight)
    (actual,) = mark_positives(positive, y_true=y_true)
    checked, weights = read_scores(scores, "scores", actual), read_weights(sample_weight, actual)
    return sweep(actual, checked) if weights is None else _weighted_sweep(actual, checked, weights)


def sweep(actual: NDArray[np.bool_], scores: NDArray[np.floating]) -> ThresholdCurve:
    """The curve of checked input. Sorting values is several times quicker than sorting rows."""
    ordered = np.sort(scores)
    below = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    thresholds = ordered[below]
    steps = thresholds.searchsorted(np.sort(scores.compress(actual)))
    fn = np.bincount(steps + 1, minlength=len(thresholds) + 1)[:-1].cumsum()
    tn = below - fn
    positives, negatives = len(steps), len(scores) - len(steps)
    return ThresholdCurve(thresholds, tp=positives - fn, fp=negatives - tn, fn=fn, tn=tn)


def _weighted_sweep(
    actual: NDArray[np.bool_], scores: NDArray[np.floating], weights: NDArray[np.floating]
) -> ThresholdCurve:
    """Sums run from the highest score down, so the small counts at the top stay exact."""
    if not weights.all():
        actual, scores, weights = actual[weights > 0], scores[weights > 0], weights[weights > 0]
    order = scores.argsort()
    ordered, weights = scores[order], weights[order]
    first = np.concatenate([[True], ordered[1:] != ordered[:-1]])
    hits = weights * actual[order]
    tp, fp = (own[::-1].cumsum()[::-1][first] for own in (hits, weights - hits))
    return ThresholdCurve(ordered[first], tp, fp, tp[0] - tp, fp[0] - fp, is_weighted=True)


def tied_at(at_or_above: NDArray[Any]) -> NDArray[Any]:
    """From the rows at or above each threshold, the rows exactly at it."""
    return -np.diff(at_or_above, append=0)
