"""Figures in Azerbaijani and in one style. Each takes and returns matplotlib axes."""

from importlib import import_module
from typing import Any

from arshin.plots.style import use_style

__all__ = ["use_style"]


def __getattr__(name: str) -> Any:
    if name in ("confusion_matrix", "pr_curve", "roc_curve", "calibration"):
        return getattr(import_module("arshin.plots.metrics"), name)
    if name in ("waterfall", "beeswarm", "bar", "dependence"):
        return getattr(import_module("arshin.plots.explanations"), name)
    raise AttributeError(name)
