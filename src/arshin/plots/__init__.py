"""Figures in Azerbaijani and in one style. Each takes and returns matplotlib axes."""

from typing import TYPE_CHECKING

from arshin.lazy import on_first_use

if TYPE_CHECKING:
    from arshin.plots.explanations import bar, beeswarm, dependence, waterfall
    from arshin.plots.metrics import calibration, confusion_matrix, pr_curve, roc_curve
    from arshin.plots.style import use_style

__getattr__, __all__ = on_first_use(
    __name__,
    {
        "explanations": ["bar", "beeswarm", "dependence", "waterfall"],
        "metrics": ["calibration", "confusion_matrix", "pr_curve", "roc_curve"],
        "style": ["use_style"],
    },
)
