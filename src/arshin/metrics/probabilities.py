"""How far a model's probabilities are from what happened."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.metrics.arrays import read_probabilities, read_weights, same_order
from arshin.metrics.labels import mark_positives
from arshin.metrics.losses import Losses
from arshin.metrics.resampling import Floats

LEAST_CHANCE = 2.0**-52  # as in scikit-learn: one sure and wrong answer costs 36, not infinity


@dataclass(frozen=True, eq=False)
class ProbabilityErrors(Losses):
    """Which rows are positive, and the chance of that which each was given."""

    actual: NDArray[np.bool_]
    chances: Floats
    weights: Floats | None = None

    metrics = ("log_loss", "brier")

    @property
    def log_loss(self) -> float:
        """The mean of minus the logarithm of the chance given to what happened."""
        return self.mean(self.losses("log_loss"))

    @property
    def brier(self) -> float:
        """The mean squared gap between the chance and the 0/1 outcome."""
        return self.mean(self.losses("brier"))

    def losses(self, metric: str) -> Floats:
        """Each row's loss."""
        if metric == "brier":
            return (self.chances - self.actual) ** 2
        given = abs(self.chances - ~self.actual)  # p for a positive row, 1 - p for a negative one
        return -np.log(given.clip(LEAST_CHANCE, 1 - LEAST_CHANCE, out=given), out=given)

    def worst(self, metric: str) -> float:
        """The loss of a sure and wrong answer."""
        return 1 if metric == "brier" else -math.log(LEAST_CHANCE)


def probability_errors(
    y_true: Any, probabilities: Any, positive: object, sample_weight: Any = None
) -> ProbabilityErrors:
    """Check two-class labels and the positive class's probabilities."""
    same_order(y_true=y_true, probabilities=probabilities, sample_weight=sample_weight)
    (actual,) = mark_positives(positive, y_true=y_true)
    chances = read_probabilities(probabilities, "probabilities", actual)
    return ProbabilityErrors(actual, chances, read_weights(sample_weight, actual))


def brier_score(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean squared gap between the positive class's probability and the 0/1 outcome.

    >>> brier_score([0, 1], [0.5, 1.0])
    0.125
    """
    return probability_errors(y_true, probabilities, positive, sample_weight).brier


def log_loss(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The mean of minus the natural logarithm of the probability given to the true class.

    >>> round(log_loss([0, 1], [0.5, 0.5]), 3)
    0.693
    """
    return probability_errors(y_true, probabilities, positive, sample_weight).log_loss
