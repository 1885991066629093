"""Intervals by resampling counts and sums, not rows.

A plain bootstrap never draws an error that the sample lacks, so 20 right out of 20 gives
"100% to 100%". Here each resample weighs the rows at random (the Bayesian bootstrap) and adds one
imagined row, once where it does most harm and once where it does most good. For a share such as
recall this is the mid-P binomial interval.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError, whole_number
from arshin.metrics.counts import Counts

Floats = NDArray[np.floating]

LARGEST_ROWS = 25  # the rows of each term that are resampled one by one
HEAVIEST_TAIL = 1  # a heavier Pareto tail has no mean to estimate


class Resampled(Counts):
    """Many confusion matrices, from cells of shape (truth, prediction, ...)."""

    def __init__(self, cells: NDArray[np.floating]) -> None:
        (self.tn, self.fp), (self.fn, self.tp) = cells


@dataclass(frozen=True)
class Resampler:
    """The checked settings of an interval.

    Each method gives draws of shape (2, resamples): the imagined row lowers the first half and
    raises the second. Where rows come in `groups`, `design_effect` of them tell as much as one
    independent row.
    """

    level: float
    resamples: int
    seed: int
    design_effect: float = 1
    groups: NDArray[np.intp] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.level, Real) or not 0 < self.level < 1:
            raise ArshinError(
                f"«level» 0 ilə 1 arasında olmalıdır (95% üçün 0.95); verilən: {self.level!r}."
            )
        whole_number("resamples", self.resamples, 100, 200_000)
        whole_number("seed", self.seed, 0, 2**64 - 1)

    def of_counts(self, cells: ArrayLike, statistic: Callable[[Floats], Any]) -> Floats:
        """Draws of `statistic`, which takes `cells` with one more axis, of resamples."""
        rng = np.random.default_rng(self.seed)
        counts = np.asarray(cells, dtype=float) / self.design_effect
        # A row's weight is exponential, so the n rows of a cell weigh Gamma(n) together.
        weights = rng.standard_gamma(counts[..., None], (*counts.shape, self.resamples))
        imagined = rng.standard_exponential(self.resamples)
        outcomes = []
        for cell in np.ndindex(counts.shape):
            grown = weights.copy()
            grown[cell] += imagined
            outcomes.append(statistic(grown))
        return _extremes(outcomes)

    def of_moments(self, value: float, variance: float, shifts: ArrayLike) -> Floats:
        """Draws of a value in 0…1 with too many cells to resample.

        A beta distribution stands in for the resamples at each of the imagined row's `shifts`.
        """
        rng = np.random.default_rng(self.seed)
        draws = []
        for shift in np.clip(
            self.design_effect * np.asarray(shifts), -value * 0.9, (1 - value) * 0.9
        ):
            mean = np.clip(value + shift, 1e-12, 1 - 1e-12)
            size = max(
                mean * (1 - mean) / (self.design_effect * variance + shift**2 + 1e-30) - 1, 1
            )
            draws.append(rng.beta(mean * size, (1 - mean) * size, self.resamples))
        return np.array(draws)

    def of_means(
        self, terms: Floats, statistic: Callable[[Floats], Any], least: float, most: float
    ) -> Floats:
        """Draws of `statistic`, which takes the means of non-negative `terms` (terms, rows).

        A loss has no worst case, and on a skewed target most samples lack the rare rows that
        decide its mean. So the imagined row, which joins one term or none, is larger than any
        that was seen. It is kept from `least` to `most`.
        """
        rng = np.random.default_rng(self.seed)
        sums, rows = self._weighed(terms, rng)
        weight, rarity = rng.standard_exponential((2, self.resamples))
        outcomes = [statistic(sums / (rows + weight))]
        for k, term in enumerate(terms):
            grown = sums.copy()
            grown[k] += weight * self._beyond(term, rarity).clip(least, most)
            outcomes.append(statistic(grown / (rows + weight)))
        return _extremes(outcomes)

    def of_jackknife(self, left_out: Floats) -> Floats:
        """Draws of an estimate's error, from its values with each observation left out in turn.

        They follow Student's t with Satterthwaite's degrees of freedom, which are few if few
        observations make the spread.
        """
        squares, count = (left_out - left_out.mean()) ** 2, len(left_out)
        freedom = np.clip(2 * squares.sum() ** 2 / (count * squares.var() + 1e-300), 1, count - 1)
        t = np.random.default_rng(self.seed).standard_t(freedom, (2, self.resamples))
        return t * np.sqrt((count - 1) * squares.mean())

    def _weighed(self, terms: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The terms' sums and the rows' weight in each resample.

        The largest rows get weights of their own. The mean of the others is close to normal,
        so the time does not grow with rows times resamples.
        """
        floors = [_largest(term, LARGEST_ROWS + 1)[0] for term in terms]
        is_large = (terms > np.c_[floors]).any(axis=0)
        large, others = terms[:, is_large], terms[:, ~is_large]
        large = large[:, np.lexsort(large)]  # the order of the rows changes nothing
        weights = rng.standard_gamma(1 / self.design_effect, (large.shape[1], self.resamples))
        sums, rows = large @ weights, weights.sum(axis=0)
        if size := others.shape[1] / self.design_effect:
            variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(others, bias=True)) / (size + 1))
            noise = axes * np.sqrt(variances.clip(0)) @ axes.T @ rng.standard_normal(sums.shape)
            weight = rng.standard_gamma(size, self.resamples)
            sums += weight * (others.mean(axis=1, keepdims=True) + noise).clip(0)
            rows += weight
        return sums, rows

    def _beyond(self, term: Floats, rarity: Floats) -> Floats:
        """Values above the largest, from a Pareto tail fitted to the top √n (Hill's estimate)."""
        top = _largest(term, math.ceil(math.sqrt(np.count_nonzero(term) * self.design_effect)) + 1)
        top = top[top > 0]
        if len(top) < 2:
            return np.full_like(rarity, term.max())
        return top[-1] * np.exp(rarity * min(np.log(top[1:] / top[0]).mean(), HEAVIEST_TAIL))


def middle(draws: Floats, level: float, value: float) -> tuple[float, float]:
    """The ends of the middle `level` of the draws, stretched to hold `value`."""
    low, high = np.quantile(np.sort(draws, axis=None), [0.5 - level / 2, 0.5 + level / 2])
    return min(float(low), value), max(float(high), value)


def _extremes(outcomes: list[Any]) -> Floats:
    return np.array([np.fmin.reduce(outcomes), np.fmax.reduce(outcomes)])


def _largest(values: Floats, how_many: int) -> Floats:
    """So many of the largest values, ascending."""
    start = max(len(values) - how_many, 0)
    return np.sort(np.partition(values, start)[start:])
