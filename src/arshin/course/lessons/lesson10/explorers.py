"""What lesson 10's explorer draws on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, RED
from arshin.course.lessons.lesson09a.explorers import way_down
from arshin.shapley.leaf import Leaf, tree_shap
from arshin.shapley.notation import Array
from arshin.text import number

FEATURES = ["sahə", "metro", "təmir"]


def labelled_bars(ax: Any, phi: Array) -> None:
    """A bar and its number for each share; a nan leaves its place empty."""
    for place in np.flatnonzero(~np.isnan(phi)).tolist():
        value, side = phi[place], 1 if phi[place] >= 0 else -1
        ax.barh(place, value, height=0.6, color=RED if side > 0 else BLUE)
        align = "left" if side > 0 else "right"
        ax.text(value + 3 * side, place, number(value, 0, sign=True), ha=align, va="center")


def flat(
    axes: Any, area: int, minutes: int, renovated: bool, *, splits: list[Any], leaves: list[Leaf]
) -> list[str]:
    row = np.array([area, minutes, renovated])
    base, phi = tree_shap(leaves, row)
    way_down(axes[0], splits, row)
    labelled_bars(axes[1], phi)
    terms = "".join(
        f" {'−' if share < 0 else '+'} {number(abs(share), 0)} ({name})"
        for name, share in zip(FEATURES, phi, strict=True)
    )
    return [f"{number(base, 0)} (baza){terms} = {number(base + phi.sum(), 0)} min manat"]
