"""The plumber's receipts, and what lesson 07a's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, INK, ORANGE, RED
from arshin.shapley.notation import Array
from arshin.shapley.wls import weighted_least_squares
from arshin.text import number

HOURS, PAID = np.array([1, 2, 3, 4]), np.array([12, 20, 22, 28])
RECEIPTS = np.vander(HOURS, 2, increasing=True)
HOURS_SHOWN = np.array([0, 5])


def _short(value: float) -> str:
    return f"{value:z.6g}".replace("-", "−")


def line_with_residuals(ax: Any, b: float, k: float) -> Array:
    """Draw the line and each receipt's drop to it, and return the residuals."""
    ax.plot(HOURS_SHOWN, b + k * HOURS_SHOWN, color=BLUE)
    ax.vlines(HOURS, PAID, b + k * HOURS, color=RED, lw=2)
    ax.plot(HOURS, PAID, "o", ms=7, color=INK)
    return PAID - (b + k * HOURS)


def balance(misses: Array) -> list[str]:
    """The two sums that are zero at the best line."""
    return [
        f"Qalıqların cəmi: {_short(misses.sum())}",
        f"Saata vurulmuş qalıqların cəmi: {_short(HOURS @ misses)}",
    ]


def squares(axes: Any, b: float, k: float, *, hours_per_manat: float) -> list[str]:
    """The line with a square on each residual, its place in the bowl, and its balance."""
    receipts, bowl = axes
    for hours, paid in zip(HOURS, PAID, strict=True):
        said = b + k * hours
        side = [hours, hours + (said - paid) * hours_per_manat]
        receipts.fill_between(side, [paid] * 2, [said] * 2, color=ORANGE, alpha=0.4)
    misses = line_with_residuals(receipts, b, k)
    bowl.plot([b], [k], "o", ms=10, color=ORANGE, mec=INK)
    terms = " + ".join(f"({_short(miss)})²" for miss in misses)
    return [f"Kvadratlar cəmi: {terms} = {_short((misses**2).sum())}", *balance(misses)]


def one_weight(ax: Any, weight: float) -> list[str]:
    """The best line when the second receipt has its own weight."""
    b, k = weighted_least_squares(RECEIPTS, PAID, np.array([1, weight, 1, 1]))
    ax.plot([HOURS[1]], [PAID[1]], "o", ms=11 + 5 * np.log10(1 + weight), color=ORANGE)
    misses = line_with_residuals(ax, b, k)
    return [
        f"Gəliş haqqı b = {number(b, 2)}, saat haqqı k = {number(k, 2)}",
        f"İkinci qəbzin qalığı: {number(misses[1], 3)}",
    ]
