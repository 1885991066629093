"""Metrics that rest on the mean of a loss, one number for each row."""

import math
from typing import Any, ClassVar

import numpy as np

from arshin.metrics.resampling import Floats, Resampler


class Losses:
    """A model's rows. A subclass says what each row loses, and what the mean loss turns into."""

    metrics: ClassVar[tuple[str, ...]]
    weights: Floats | None

    @property
    def is_weighted(self) -> bool:
        """Whether the rows have a `sample_weight`."""
        return self.weights is not None

    def losses(self, metric: str) -> Floats:
        """Each row's loss."""
        raise NotImplementedError

    def yardstick(self, metric: str) -> list[Floats]:
        """The losses, if any, that `metric` measures these against."""
        return []

    def worst(self, metric: str) -> float:
        """The most that one row can lose."""
        return math.inf

    def finish(self, metric: str, loss: Any, *yardstick: Any) -> Any:
        """The metric, from the mean loss and the yardstick's."""
        return loss

    def why_undefined(self, metric: str) -> str:
        """Why `metric` is nan, in Azerbaijani; empty where it has a value."""
        return ""

    def mean(self, values: Floats) -> float:
        """The mean over the rows, by their weights."""
        if self.weights is None:
            return float(values.sum() / len(values))
        return float(values @ self.weights / self.weights.sum())

    def effects(self, metric: str) -> Floats:
        """How much each row moves the metric."""
        terms = np.array([self.losses(metric), *self.yardstick(metric)])
        means = terms.mean(axis=1, keepdims=True)
        nudged = means + 1e-3 * (terms - means) / terms.shape[1]
        return 1e3 * (self.finish(metric, *nudged) - self.finish(metric, *means))

    def draws(self, metric: str, resampler: Resampler) -> Floats:
        """Resampled values of the metric."""
        loss = self.losses(metric)
        limits = loss.mean(), self.worst(metric)
        return resampler.of_means(loss[None], lambda m: self.finish(metric, m[0]), *limits)

    def gap_draws(self, other: "Losses", metric: str, resampler: Resampler) -> Floats:
        """Resampled values of the other model's metric minus this one's, on the same rows."""

        def gap(means: Floats) -> Any:
            both, only_a, only_b, *yardstick = means
            a, b = (self.finish(metric, both + own, *yardstick) for own in (only_a, only_b))
            return b - a

        a, b = self.losses(metric), other.losses(metric)
        both = np.minimum(a, b)
        terms = np.array([both, a - both, b - both, *self.yardstick(metric)])
        return resampler.of_means(terms, gap, abs(a - b).mean(), self.worst(metric))
