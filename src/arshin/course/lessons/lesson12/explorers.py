"""What lesson 12's explorer draws on each move."""

from typing import Any

from arshin import Confusion
from arshin.colours import INK
from arshin.text import percent


def threshold(ax: Any, t: float, *, counts: dict[float, Confusion]) -> list[str]:
    """A threshold over the training rows, and both kinds of mistake that it makes."""
    at = counts[t]
    ax.axvline(t, color=INK, lw=1.5)
    return [
        f"{at.tp} müsbət hal tapılır, {at.fn} hal gözdən qaçır, {at.fp} boş siqnal verilir.",
        f"precision: {percent(at.precision)}, recall: {percent(at.recall)}, F1: {percent(at.f1)}",
    ]
