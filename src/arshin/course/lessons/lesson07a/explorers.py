"""What lesson 07a's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, INK, ORANGE, RED
from arshin.shapley.notation import Array
from arshin.shapley.wls import weighted_least_squares
from arshin.text import number

HOURS_SHOWN = np.array([0, 5])


def _short(value: float) -> str:
    return f"{value:z.6g}".replace("-", "−")


def line_with_residuals(ax: Any, b: float, k: float, x: Array, y: Array) -> Array:
    """Draw the line and each point's drop to it, and return the residuals."""
    ax.plot(HOURS_SHOWN, b + k * HOURS_SHOWN, color=BLUE)
    ax.vlines(x, y, b + k * x, color=RED, lw=2)
    ax.plot(x, y, "o", ms=7, color=INK)
    return y - (b + k * x)


def squares(
    ax: Any, b: float, k: float, *, x: Array, y: Array, hours_per_manat: float
) -> list[str]:
    """The line, and a square on each residual."""
    for hours, paid in zip(x, y, strict=True):
        said = b + k * hours
        side = [hours, hours + (said - paid) * hours_per_manat]
        ax.fill_between(side, [paid] * 2, [said] * 2, color=ORANGE, alpha=0.4)
    misses = line_with_residuals(ax, b, k, x, y)
    terms = " + ".join(f"({_short(miss)})²" for miss in misses)
    return [
        f"Xətt: {_short(b)} + {_short(k)} · x",
        f"Kvadratlar cəmi: {terms} = {_short((misses**2).sum())}",
    ]


def one_weight(ax: Any, receipt: int, weight: float, *, x: Array, y: Array) -> list[str]:
    """The best line when one receipt has its own weight."""
    i = receipt - 1
    w = np.where(np.arange(len(x)) == i, weight, 1)
    b, k = weighted_least_squares(np.vander(x, 2, increasing=True), y, w)
    ax.plot([x[i]], [y[i]], "o", ms=11 + 5 * np.log10(1 + weight), color=ORANGE)
    misses = line_with_residuals(ax, b, k, x, y)
    return [
        f"Gəliş haqqı b = {number(b, 2)}, saat haqqı k = {number(k, 2)}",
        f"Seçilən qəbzin qalığı: {number(misses[i], 3)}",
    ]
