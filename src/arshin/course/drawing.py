"""Pieces that several lessons' figures share. They need no import of matplotlib."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from arshin.colours import BLUE, GREY, RED
from arshin.text import number, percent


def share_axes(ax: Any, names: Sequence[str], title: str) -> None:
    """Prepare axes for one bar from 0% to 100% per name, the first on top."""
    ax.set(xlim=(0, 1.3), ylim=(len(names) - 0.5, -0.5), title=title, xlabel="dəyər")
    ax.set_yticks(range(len(names)), names)
    ax.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
    ax.spines["bottom"].set_bounds(0, 1)


def share_bars(ax: Any, shares: Sequence[float], colours: str | Sequence[str] = BLUE) -> None:
    """Draw the bars on axes or with a pen. An undefined share has words and no bar."""
    lengths = [0 if math.isnan(share) else share for share in shares]
    ax.barh(range(len(shares)), lengths, height=0.6, color=colours)
    for row, (length, share) in enumerate(zip(lengths, shares, strict=True)):
        ax.text(length + 0.02, row, percent(share), va="center")


def phi_axes(
    ax: Any, names: Sequence[str], limits: tuple[float, float], title: str, unit: str
) -> None:
    """Prepare axes for one φ bar per name, the first on top."""
    ax.set(xlim=limits, ylim=(len(names) - 0.5, -0.5), title=title, xlabel=unit)
    ax.set_yticks(range(len(names)), names)
    ax.axvline(0, color=GREY, lw=0.8)


def phi_bars(ax: Any, phi: Iterable[float], digits: int | None = None) -> None:
    """Draw the bars on axes or with a pen: red raises the prediction, and blue lowers it.

    With `digits`, each has its number at its end. A nan leaves its row empty.
    """
    low, high = ax.get_xlim()
    gap = (high - low) / 60
    for row, share in enumerate(phi):
        if math.isnan(share):
            continue
        ax.barh(row, share, height=0.6, color=RED if share >= 0 else BLUE)
        if digits is not None:
            place, align = (share + gap, "left") if share >= 0 else (share - gap, "right")
            ax.text(place, row, number(share, digits, sign=True), ha=align, va="center")
