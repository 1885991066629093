"""What lesson 11's explorer draws on each move."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.colours import BLUE
from arshin.text import number

Array = NDArray[Any]


def suspect(ax: Any, column: int, *, data: Array, values: Array) -> list[str]:
    """One feature's dependence plot. Features share the axis, so its numbers are marks too."""
    x, phi = data[:, column], values[:, column]
    ax.plot((x - x.min()) / np.ptp(x), phi, "o", color=BLUE, ms=3.5, mew=0, alpha=0.6)
    for place in np.linspace(0, 1, 5):
        text = number(x.min() + place * np.ptp(x), 0)
        ax.text(place, ax.get_ylim()[0] + 0.01, text, ha="center", va="bottom")
    top = np.abs(phi).argmax()
    largest = number(phi[top], 2, sign=True)
    return [f"Rekord pay: {largest}. Həmin adamda əlamətin dəyəri: {x[top]:g}."]
