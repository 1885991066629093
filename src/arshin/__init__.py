"""Measure a model and explain it. Each name loads its own part of the package on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arshin.checks import ArshinError as ArshinError
    from arshin.engine import *  # noqa: F403
    from arshin.metrics import *  # noqa: F403
    from arshin.tables.table import read_table as read_table

_NAMES = {
    "checks": ["ArshinError"],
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
    "engine": [
        *["explain", "Explanation", "interactions", "Interactions"],
        *["exact_shapley", "kernel_weight", "solve_wls", "default_nsamples", "kernel_shap"],
        *["tree_shap", "tree_interactions"],
    ],
    "tables.table": ["read_table"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'arshin' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"arshin.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
