"""Figures in Azerbaijani and in one style. Each takes and returns matplotlib axes."""

from arshin.plots.style import use_style

__all__ = ["use_style"]
