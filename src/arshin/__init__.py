"""Measure a model and explain it. Importing the package loads numpy and nothing heavier."""

from typing import TYPE_CHECKING, Any

from arshin.metrics.calibration import CalibrationCurve, brier_score, calibration_curve
from arshin.metrics.comparison import Comparison, compare
from arshin.metrics.counts import Confusion, confusion
from arshin.metrics.curves import ThresholdCurve, threshold_curve
from arshin.metrics.means import arithmetic_mean, geometric_mean, harmonic_mean
from arshin.metrics.multiclass import MulticlassConfusion, multiclass_confusion
from arshin.metrics.uncertainty import Interval, interval, intervals
from arshin.shapley.exact import exact_shapley
from arshin.shapley.explanation import Explanation
from arshin.shapley.kernel import default_nsamples, kernel_shap
from arshin.shapley.trees import tree_shap
from arshin.shapley.wls import kernel_weight, solve_wls

if TYPE_CHECKING:
    from arshin.data.table import read_table

__all__ = [
    "CalibrationCurve",
    "Comparison",
    "Confusion",
    "Explanation",
    "Interval",
    "MulticlassConfusion",
    "ThresholdCurve",
    "arithmetic_mean",
    "brier_score",
    "calibration_curve",
    "compare",
    "confusion",
    "default_nsamples",
    "exact_shapley",
    "geometric_mean",
    "harmonic_mean",
    "interval",
    "intervals",
    "kernel_shap",
    "kernel_weight",
    "multiclass_confusion",
    "read_table",
    "solve_wls",
    "threshold_curve",
    "tree_shap",
]


def __getattr__(name: str) -> Any:
    if name == "read_table":  # it brings pandas, so it loads on first use
        from arshin.data.table import read_table

        return read_table
    raise AttributeError(f"module 'arshin' has no attribute {name!r}")
