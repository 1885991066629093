"""Metrics of a classifier, all built on one counting core."""

from arshin.metrics.counts import Confusion, confusion
from arshin.metrics.means import arithmetic_mean, geometric_mean, harmonic_mean

__all__ = ["Confusion", "arithmetic_mean", "confusion", "geometric_mean", "harmonic_mean"]
