"""Whether probabilities can be believed: of the rows given 30%, are 30% positive?"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import one_of, whole_number
from arshin.metrics.counts import Confusion
from arshin.metrics.names import span
from arshin.metrics.probabilities import probability_errors
from arshin.metrics.uncertainty import interval
from arshin.text import Table, Tabular, number, percent


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationCurve(Tabular):
    """For each non-empty bin: its mean probability, its positives and its rows."""

    predicted: NDArray[np.floating]
    positives: NDArray[np.int64]
    counts: NDArray[np.int64]
    brier: float

    @property
    def observed(self) -> NDArray[np.floating]:
        """The share of positives in each bin."""
        return self.positives / self.counts

    @property
    def low(self) -> NDArray[np.floating]:
        """The lower ends of the 95% intervals on `observed`."""
        return self._bounds[0]

    @property
    def high(self) -> NDArray[np.floating]:
        """The upper ends of the 95% intervals on `observed`."""
        return self._bounds[1]

    @property
    def baseline_brier(self) -> float:
        """The Brier score of giving every row the prevalence."""
        prevalence = self.positives.sum() / self.counts.sum()
        return float(prevalence * (1 - prevalence))

    @cached_property
    def _bounds(self) -> NDArray[np.floating]:
        shares = [
            interval(Confusion(tp=hits, fn=rows - hits, fp=0, tn=0), "recall")
            for hits, rows in zip(self.positives, self.counts, strict=True)
        ]
        return np.transpose([(share.low, share.high) for share in shares])

    def table(self) -> Table:
        """One row for each bin."""
        bins = zip(self.predicted, self.observed, self.low, self.high, self.counts, strict=True)
        rows = [
            [percent(predicted), percent(observed), span("recall", low, high), count]
            for predicted, observed, low, high, count in bins
        ]
        note = (
            f"Brier balı: {number(self.brier)} (kiçik olsa yaxşıdır). "
            f"Hamıya eyni ehtimalı verən baza modeli: {number(self.baseline_brier)}."
        )
        return Table(["Orta ehtimal", "Müsbətlərin hissəsi", "95% interval", "Sətir"], rows, note)


def calibration_curve(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    bins: int = 10,
    strategy: Literal["quantile", "uniform"] = "quantile",
) -> CalibrationCurve:
    """Group rows by probability, into bins of equal size ("quantile") or width ("uniform").

    >>> calibration_curve([0, 0, 1, 0, 1, 1], [0.1, 0.2, 0.3, 0.7, 0.8, 0.9], bins=2).positives
    array([1, 2])
    """
    one_of("strategy", strategy, ("quantile", "uniform"))
    edges = np.linspace(0, 1, whole_number("bins", bins, 1, 1000) + 1)[1:-1]
    errors = probability_errors(y_true, probabilities, positive)
    actual, chances = errors.actual, errors.chances
    if strategy == "quantile":
        edges = np.percentile(np.sort(chances), 100 * edges)
    home = edges.searchsorted(chances)
    counts = np.bincount(home)
    used = counts > 0
    return CalibrationCurve(
        predicted=np.bincount(home, chances)[used] / counts[used],
        positives=np.bincount(home, actual)[used].astype(np.int64),
        counts=counts[used],
        brier=errors.brier,
    )
