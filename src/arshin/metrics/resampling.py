"""Intervals by resampling counts, not rows.

A plain bootstrap never draws an error that the sample lacks, so 20 right out of 20 gives
"100% to 100%". Here each resample weighs the rows at random (the Bayesian bootstrap) and adds one
imagined row, once where it does most harm and once where it does most good. For a share such as
recall this is the mid-P binomial interval.
"""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError, whole_number
from arshin.metrics.counts import Counts


class Resampled(Counts):
    """Many confusion matrices, from cells of shape (truth, prediction, ...)."""

    def __init__(self, cells: NDArray[np.floating]) -> None:
        (self.tn, self.fp), (self.fn, self.tp) = cells


@dataclass(frozen=True)
class Resampler:
    """The checked settings of an interval."""

    level: float
    resamples: int
    seed: int

    def __post_init__(self) -> None:
        if not isinstance(self.level, Real) or not 0 < self.level < 1:
            raise ArshinError(
                f"«level» 0 ilə 1 arasında olmalıdır (95% üçün 0.95); verilən: {self.level!r}."
            )
        whole_number("resamples", self.resamples, 100, 200_000)
        whole_number("seed", self.seed, 0, 2**64 - 1)

    def of_counts(
        self, cells: ArrayLike, statistic: Callable[[NDArray[np.floating]], Any]
    ) -> tuple[float, float]:
        """Bounds on `statistic`, which takes `cells` with one more axis, of resamples."""
        rng = np.random.default_rng(self.seed)
        counts = np.asarray(cells, dtype=float)
        # A row's weight is exponential, so the n rows of a cell weigh Gamma(n) together.
        weights = rng.standard_gamma(counts[..., None], (*counts.shape, self.resamples))
        imagined = rng.standard_exponential(self.resamples)
        outcomes = []
        for cell in np.ndindex(counts.shape):
            grown = weights.copy()
            grown[cell] += imagined
            outcomes.append(statistic(grown))
        return self._middle([np.min(outcomes, axis=0), np.max(outcomes, axis=0)])

    def of_moments(self, value: float, variance: float, shifts: ArrayLike) -> tuple[float, float]:
        """Bounds on a value in 0…1 with too many cells to resample.

        A beta distribution stands in for the resamples at each of the imagined row's `shifts`.
        """
        rng = np.random.default_rng(self.seed)
        draws = []
        for shift in np.asarray(shifts, dtype=float):
            mean = np.clip(value + shift, 1e-12, 1 - 1e-12)
            size = max(mean * (1 - mean) / (variance + shift**2 + 1e-30) - 1, 1)
            draws.append(rng.beta(mean * size, (1 - mean) * size, self.resamples))
        return self._middle(draws)

    def _middle(self, draws: ArrayLike) -> tuple[float, float]:
        low, high = np.quantile(
            np.sort(draws, axis=None), [0.5 - self.level / 2, 0.5 + self.level / 2]
        )
        return float(low), float(high)
