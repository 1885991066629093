"""What lesson 02's explorer draws."""

from typing import Any

import numpy as np

from arshin import arithmetic_mean, geometric_mean, harmonic_mean
from arshin.colours import BLUE, GREEN, GREY, ORANGE
from arshin.text import number

MEANS = {"ədədi orta": ORANGE, "həndəsi orta": GREEN, "harmonik orta": BLUE}


def means(ax: Any, a: float, b: float) -> list[str]:
    """Two numbers as the ends of a stretch, and where on it each mean falls."""
    results = [mean([a, b]) for mean in (arithmetic_mean, geometric_mean, harmonic_mean)]
    rows = np.arange(len(results))
    ax.vlines([a, b], -0.6, rows[-1] + 0.5, color=GREY, lw=1, ls="--")
    ax.hlines(rows, a, b, color=GREY, lw=3)
    for name, end, side in [("a", a, a >= b), ("b", b, a < b)]:
        ax.text(end, -0.7, name, ha="left" if side else "right", weight="bold")
    for row, (result, colour) in enumerate(zip(results, MEANS.values(), strict=True)):
        ax.plot([result], [row], "o", color=colour, ms=13, zorder=3)
        ax.text(result, row - 0.24, number(result, 2), ha="center")
    x, y = f"{a:g}", f"{b:g}"
    arithmetic, geometric, harmonic = map(number, results)
    working = f"2 / (1/{x} + 1/{y}) = {harmonic}"
    return [
        f"ədədi orta = ({x} + {y}) / 2 = {arithmetic}",
        f"həndəsi orta = √({x} · {y}) = {geometric}",
        f"harmonik orta = {working if a and b else '0, çünki ədədlərdən biri sıfırdır'}",
    ]
