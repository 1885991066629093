"""Figures in Azerbaijani and in one style. Each takes and returns matplotlib axes."""

from arshin.plots.explanations import bar, beeswarm, dependence, waterfall
from arshin.plots.metrics import calibration, confusion_matrix, pr_curve, roc_curve
from arshin.plots.style import use_style

__all__ = [
    "bar",
    "beeswarm",
    "calibration",
    "confusion_matrix",
    "dependence",
    "pr_curve",
    "roc_curve",
    "use_style",
    "waterfall",
]
