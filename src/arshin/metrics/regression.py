"""How far a model's numbers are from the true ones."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import one_of
from arshin.metrics.arrays import finite_numbers, read_scores, read_weights, same_order
from arshin.metrics.losses import Losses
from arshin.metrics.names import TITLES, undefined, written
from arshin.metrics.resampling import Floats, Resampler
from arshin.text import Table, Tabular


@dataclass(frozen=True, eq=False, repr=False)
class RegressionErrors(Losses, Tabular):
    """The true values, and each row's error: its prediction minus its true value."""

    actual: Floats
    errors: Floats
    weights: Floats | None = None

    metrics = ("mae", "rmse", "r2", "mape")

    @property
    def total(self) -> int:
        """The number of rows."""
        return len(self.actual)

    @property
    def mae(self) -> float:
        """The mean size of an error, in the target's unit."""
        return self.mean(abs(self.errors))

    @cached_property
    def rmse(self) -> float:
        """The root of the mean squared error, in the target's unit."""
        return math.sqrt(self._mean_square(self.errors))

    @property
    def r2(self) -> float:
        """The share of the squared error of guessing the mean that the model does away with."""
        if self.why_undefined("r2"):
            return math.nan
        return 1 - self.rmse**2 / self._mean_square(self.actual - self.mean(self.actual))

    @property
    def mape(self) -> float:
        """The mean size of an error as a share of the true value."""
        return math.nan if self.why_undefined("mape") else self.mean(self.losses("mape"))

    def best_constant(self, metric: str) -> float:
        """The one answer for all rows that does best: the mean, or for MAE the median.

        For MAPE it is the median in which a row counts for less the larger it is.
        """
        if self.why_undefined(metric):
            return math.nan
        if metric in ("rmse", "r2"):
            return self.mean(self.actual)
        weights = np.ones(self.total) if self.weights is None else self.weights
        if metric == "mae" and self.weights is None:
            return float(np.median(self.actual))
        weights = weights / abs(self.actual) if metric == "mape" else weights
        return float(np.quantile(self.actual, 0.5, weights=weights, method="inverted_cdf"))

    def baseline(self, metric: str) -> float:
        """The metric of answering `best_constant` for every row."""
        errors = self.best_constant(metric) - self.actual
        value = getattr(RegressionErrors(self.actual, errors, self.weights), metric)
        return round(value, 12) + 0.0 if metric == "r2" else value

    def why_undefined(self, metric: str) -> str:
        """Why `metric` is nan, in Azerbaijani; empty where it has a value."""
        one_of("metric", metric, self.metrics)
        if metric == "r2" and (self.actual == self.actual[0]).all():
            return "həqiqi dəyərlərin hamısı eynidir"
        if metric == "mape" and (self.actual == 0).any():
            return "həqiqi dəyərlər arasında sıfır var, sıfıra isə bölmək olmur"
        return ""

    def table(self) -> Table:
        """Each metric beside that of its best constant."""
        rows = [
            [TITLES[name], written(name, getattr(self, name)), written(name, self.baseline(name))]
            for name in self.metrics
        ]
        notes = [
            f"Sətir: {self.total}. Baza modeli hər metrikada ən yaxşı sabit cavabdır.",
            *undefined({TITLES[name]: self.why_undefined(name) for name in self.metrics}),
        ]
        return Table(["Metrika", "Model", "Baza modeli"], rows, "\n".join(notes))

    def losses(self, metric: str) -> Floats:
        """Each row's absolute, relative or squared error."""
        if metric == "mape":
            shares = self.errors / self.actual
            return np.abs(shares, out=shares)
        return abs(self.errors) if metric == "mae" else self.errors**2

    def yardstick(self, metric: str) -> list[Floats]:
        """R² measures the squared errors against those of guessing the mean."""
        return [(self.actual - self.actual.mean()) ** 2] if metric == "r2" else []

    def finish(self, metric: str, loss: Any, *yardstick: Any) -> Any:
        """The metric, from the mean loss and the yardstick's."""
        if metric == "r2":
            return 1 - loss / yardstick[0]
        return np.sqrt(loss) if metric == "rmse" else loss

    def draws(self, metric: str, resampler: Resampler) -> Floats:
        """Resampled values of the metric. Those of R² come from the jackknife of log(1 − R²).

        A large row raises both of R²'s sums of squares, so their ratio is steadier than either.
        """
        if metric != "r2":
            return super().draws(metric, resampler)
        groups = np.arange(self.total) if resampler.groups is None else resampler.groups
        centred, used = self.actual - self.actual.mean(), np.bincount(groups) > 0
        errors, squares, sums, rows = (
            term.sum() - np.bincount(groups, term)[used]
            for term in (self.errors**2, centred**2, centred, np.ones(self.total))
        )
        with np.errstate(all="ignore"):
            logs = np.log(errors / (squares - sums**2 / rows))
        if not np.isfinite(logs).all():  # one observation holds all the error or all the spread
            return np.full((2, resampler.resamples), math.nan if self.errors.any() else 1.0)
        return 1 - (1 - self.r2) * np.exp(resampler.of_jackknife(logs).clip(-100, 100))

    def _mean_square(self, values: Floats) -> float:
        return self.mean(values**2) if self.is_weighted else float(values @ values) / self.total


def regression_errors(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> RegressionErrors:
    """MAE, RMSE, R² and MAPE of predicted numbers. Rows are matched by position.

    >>> errors = regression_errors([100, 200, 600], [110, 180, 600])
    >>> errors.mae, errors.best_constant("mae"), round(errors.baseline("mae"), 1)
    (10.0, 200.0, 166.7)
    """
    same_order(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    actual = finite_numbers(y_true, "y_true").astype(float)
    errors = read_scores(y_pred, "y_pred", actual) - actual
    weights = read_weights(sample_weight, actual)
    if weights is None:
        return RegressionErrors(actual, errors)
    if weights.all():
        return RegressionErrors(actual, errors, weights.copy())
    return RegressionErrors(*(own[weights > 0] for own in (actual, errors, weights)))
