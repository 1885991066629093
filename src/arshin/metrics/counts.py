"""The counting core: every metric is one line on top of TP, FP, FN and TN."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError, one_of, real_number
from arshin.metrics.arrays import read_weights, same_order
from arshin.metrics.labels import mark_positives
from arshin.metrics.names import (
    METRICS,
    TITLES,
    row_count,
    undefined,
    written,
)
from arshin.text import Table, Tabular


def ratio(part: Any, whole: Any) -> Any:
    """`part / whole` for numbers or arrays, with nan for 0/0."""
    if isinstance(part, np.ndarray):
        with np.errstate(invalid="ignore"):
            return part / whole
    return float(part / whole) if whole else math.nan


class Counts:
    """The formulas. The four counts are numbers, or arrays for many matrices at once."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    is_weighted = False  # whether the counts are sums of `sample_weight`

    @property
    def total(self) -> Any:
        """The number of rows."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> Any:
        """The share of rows that are truly positive."""
        return ratio(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> Any:
        """The share of rows that were predicted rightly."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Any:
        """Of the rows predicted positive, the share that are."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Any:
        """Of the positive rows, the share that were found."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Any:
        """Of the negative rows, the share that were left alone."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> Any:
        """Of the negative rows, the share that were flagged."""
        return ratio(self.fp, self.tn + self.fp)

    @property
    def f1(self) -> Any:
        """The harmonic mean of precision and recall; 0 where there are errors and no TP."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def balanced_accuracy(self) -> Any:
        """The mean of recall and specificity."""
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Any:
        """Matthews' correlation of prediction and truth, from -1 to 1."""
        # Its square is a product of two numbers within ±1, so no count is too large.
        informedness = self.recall - self.false_positive_rate
        markedness = self.precision - ratio(self.fn, self.fn + self.tn)
        size = abs(informedness * markedness) ** 0.5
        return size * (1 - 2 * (informedness < 0))

    def fbeta(self, beta: float) -> Any:
        """The F score in which recall matters `beta` times as much as precision."""
        exact = Fraction(real_number("beta", beta)) ** 2
        share = exact / (1 + exact)
        on_fn, on_fp = share, 1 - share
        if isinstance(self.tp, np.ndarray):
            return ratio(self.tp, self.tp + float(on_fn) * self.fn + float(on_fp) * self.fp)
        return ratio(self.tp, self.tp + on_fn * self.fn + on_fp * self.fp)

    def cost(self, *, fp: float, fn: float) -> Any:
        """The total cost of the errors, given the price of one FP and of one FN."""
        return real_number("fp", fp) * self.fp + real_number("fn", fn) * self.fn

    def mean_cost(self, *, fp: float, fn: float) -> Any:
        """The cost of the errors for each row."""
        return ratio(self.cost(fp=fp, fn=fn), self.total)


@dataclass(frozen=True, kw_only=True, repr=False)
class Confusion(Counts, Tabular):
    """A two-class confusion matrix. An undefined metric is nan, and `why_undefined` says why.

    >>> weak = Confusion(tp=5, fp=10, fn=15, tn=70)
    >>> weak.accuracy, weak.recall, round(weak.f1, 3)
    (0.75, 0.25, 0.286)
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any
    is_weighted: bool = False

    def __post_init__(self) -> None:
        checked = real_number if self.is_weighted else _count
        for name in ("tp", "fp", "fn", "tn"):
            object.__setattr__(self, name, checked(name, getattr(self, name)))

    def __repr__(self) -> str:
        return f"Confusion(tp={self.tp}, fp={self.fp}, fn={self.fn}, tn={self.tn})"

    # IPython looks for it no further up than the class that has __repr__.
    _repr_pretty_ = Tabular._repr_pretty_

    @property
    def matrix(self) -> np.ndarray:
        """The truth in rows and TN top left, as scikit-learn has it."""
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    def why_undefined(self, metric: str) -> str:
        """Why `metric` is nan, in Azerbaijani; empty where it has a value."""
        if not math.isnan(getattr(self, one_of("metric", metric, METRICS))):
            return ""
        if not self.total:
            return "heç bir müşahidə yoxdur"
        sums = {
            "TP + FN": (self.tp + self.fn, "həqiqətdə müsbət hal yoxdur"),
            "TN + FP": (self.tn + self.fp, "həqiqətdə mənfi hal yoxdur"),
            "TP + FP": (self.tp + self.fp, "müsbət proqnoz yoxdur"),
            "TN + FN": (self.tn + self.fn, "mənfi proqnoz yoxdur"),
        }
        empty = [name for name in METRICS[metric].needs if not sums[name][0]]
        return ", ".join(f"{sums[name][1]} ({name} = 0)" for name in empty)

    def table(self) -> Table:
        """Every metric, then the counts and the reason for each undefined value."""
        rows = [[TITLES[name], written(name, getattr(self, name))] for name in METRICS]
        cells = {"TP": self.tp, "FP": self.fp, "FN": self.fn, "TN": self.tn}
        counts = ", ".join(f"{name} = {row_count(count)}" for name, count in cells.items())
        return Table(["Metrika", "Dəyər"], rows, "\n".join([counts, *self.undefined_notes()]))

    def undefined_notes(self) -> list[str]:
        """One sentence for each undefined metric."""
        return undefined({TITLES[name]: self.why_undefined(name) for name in METRICS})


def confusion(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
) -> Confusion:
    """Count the four outcomes. Rows are matched by position.

    `positive` may be left out only for 0/1, -1/1 and boolean labels.

    >>> confusion(["xəstə", "xəstə", "sağlam"], ["xəstə", "sağlam", "sağlam"], positive="xəstə")
    Confusion(tp=1, fp=0, fn=1, tn=1)
    """
    same_order(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    actual, flagged = mark_positives(positive, y_true=y_true, y_pred=y_pred)
    return count(actual, flagged, read_weights(sample_weight, actual))


def count(actual: NDArray[np.bool_], flagged: NDArray[np.bool_], weights: Any = None) -> Confusion:
    """The matrix of checked input."""
    if weights is not None:
        tn, fp, fn, tp = np.bincount(2 * actual.view(np.uint8) + flagged, weights, minlength=4)
        return Confusion(tp=tp, fp=fp, fn=fn, tn=tn, is_weighted=True)
    tp = np.count_nonzero(actual & flagged)
    fp = np.count_nonzero(flagged) - tp
    fn = np.count_nonzero(actual) - tp
    return Confusion(tp=int(tp), fp=int(fp), fn=int(fn), tn=int(len(actual) - tp - fp - fn))


def _count(name: str, value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, int | Real):
        raise ArshinError(
            f"«{name}» saydır, ona görə tam ədəd olmalıdır; verilən dəyər: {value!r}."
        )
    number: Any = value
    if not 0 <= number < math.inf or number != int(number):
        raise ArshinError(
            f"«{name}» saydır: 0, 1, 2, … olmalıdır; verilən dəyər: {value}. "
            "Hissə və ya faiz yox, halların sayını verin."
        )
    return int(number)
