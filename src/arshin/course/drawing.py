"""Pieces that several lessons' figures share. They need no import of matplotlib."""

import math
from collections.abc import Sequence
from typing import Any

from arshin.colours import BLUE
from arshin.text import percent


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
