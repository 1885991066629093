"""Metrics of a classifier, all built on one counting core."""

from arshin.metrics.calibration import CalibrationCurve, brier_score, calibration_curve
from arshin.metrics.comparison import Comparison, compare
from arshin.metrics.counts import Confusion, confusion
from arshin.metrics.curves import ThresholdCurve, threshold_curve
from arshin.metrics.means import arithmetic_mean, geometric_mean, harmonic_mean
from arshin.metrics.multiclass import MulticlassConfusion, multiclass_confusion
from arshin.metrics.uncertainty import Interval, interval, intervals

__all__ = [
    "CalibrationCurve",
    "Comparison",
    "Confusion",
    "Interval",
    "MulticlassConfusion",
    "ThresholdCurve",
    "arithmetic_mean",
    "brier_score",
    "calibration_curve",
    "compare",
    "confusion",
    "geometric_mean",
    "harmonic_mean",
    "interval",
    "intervals",
    "multiclass_confusion",
    "threshold_curve",
]
