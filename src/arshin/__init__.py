"""Measure a model and explain it. Each name loads its own part of the package on first use."""

from typing import TYPE_CHECKING

from arshin.lazy import on_first_use

if TYPE_CHECKING:
    from arshin.checks import ArshinError
    from arshin.engine.any_model import explain, interactions
    from arshin.engine.exact import exact_shapley
    from arshin.engine.explanation import Explanation
    from arshin.engine.kernel.given_background import default_nsamples, kernel_shap
    from arshin.engine.trees.calls import tree_interactions, tree_shap
    from arshin.engine.trees.interactions import Interactions
    from arshin.engine.wls import kernel_weight, solve_wls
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
    from arshin.tables.table import read_table

__getattr__, __all__ = on_first_use(
    __name__,
    {
        "checks": ["ArshinError"],
        "engine.any_model": ["explain", "interactions"],
        "engine.exact": ["exact_shapley"],
        "engine.explanation": ["Explanation"],
        "engine.kernel.given_background": ["default_nsamples", "kernel_shap"],
        "engine.trees.calls": ["tree_interactions", "tree_shap"],
        "engine.trees.interactions": ["Interactions"],
        "engine.wls": ["kernel_weight", "solve_wls"],
        "metrics.calibration": ["CalibrationCurve", "calibration_curve"],
        "metrics.comparison": ["Comparison", "compare"],
        "metrics.counts": ["Confusion", "confusion"],
        "metrics.curves": ["ThresholdCurve", "threshold_curve"],
        "metrics.means": ["arithmetic_mean", "geometric_mean", "harmonic_mean"],
        "metrics.multiclass": ["MulticlassConfusion", "multiclass_confusion"],
        "metrics.probabilities": ["brier_score", "log_loss"],
        "metrics.regression": ["RegressionErrors", "regression_errors"],
        "metrics.rows": ["measure"],
        "metrics.subgroups": ["Subgroup", "Subgroups", "by_subgroup"],
        "metrics.uncertainty": ["Interval", "interval", "intervals"],
        "tables.table": ["read_table"],
    },
)


def __dir__() -> list[str]:
    return __all__
