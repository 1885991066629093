"""A model's metrics and their intervals: labels on one counting core, numbers on mean losses."""

from arshin.metrics.calibration import CalibrationCurve, calibration_curve
from arshin.metrics.comparison import Comparison, compare
from arshin.metrics.counts import Confusion, confusion
from arshin.metrics.curves import ThresholdCurve, threshold_curve
from arshin.metrics.means import arithmetic_mean, geometric_mean, harmonic_mean
from arshin.metrics.multiclass import MulticlassConfusion, multiclass_confusion
from arshin.metrics.probabilities import brier_score, log_loss
from arshin.metrics.regression import RegressionErrors, regression_errors
from arshin.metrics.rows import measure
from arshin.metrics.subgroups import Subgroup, Subgroups, by_subgroup
from arshin.metrics.uncertainty import Interval, interval, intervals

__all__ = [
    "CalibrationCurve",
    "Comparison",
    "Confusion",
    "Interval",
    "MulticlassConfusion",
    "RegressionErrors",
    "Subgroup",
    "Subgroups",
    "ThresholdCurve",
    "arithmetic_mean",
    "brier_score",
    "by_subgroup",
    "calibration_curve",
    "compare",
    "confusion",
    "geometric_mean",
    "harmonic_mean",
    "interval",
    "intervals",
    "log_loss",
    "measure",
    "multiclass_confusion",
    "regression_errors",
    "threshold_curve",
]
