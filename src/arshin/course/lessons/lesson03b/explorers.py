"""What lesson 03b's explorers draw: an S-curve over the students, and a model's two errors."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from arshin.colours import BLUE, GREY, INK, RED
from arshin.text import number, percent

PASSING = "#cfe6f5"
FAILING = "#fbe9dc"


def s_curve(z: Any) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def fitted_curve(
    ax: Any, middle: float, w: float, *, hours: np.ndarray, passed: np.ndarray
) -> list[str]:
    """The curve, and a bar for each student: the chance that it gives to what happened."""
    left, right = ax.get_xlim()
    x = np.linspace(left, right, 120)
    p = s_curve(w * (hours - middle))
    chances = np.where(passed == 1, p, 1 - p)
    ax.bar(hours, chances, 0.5, np.where(passed == 1, 0, p), color=np.where(passed == 1, BLUE, RED))
    ax.plot(x, s_curve(w * (x - middle)), color=INK)
    for hour, chance in zip(hours, chances, strict=True):
        ax.text(hour, 1.04, number(chance, 2), ha="center")
    return [
        f"z = {w:g} · (x − {middle:g})",
        f"Səkkiz ehtimalın hasili: {percent(float(chances.prod()), 2)}",
    ]


def draw_answers(ax: Any, passes: np.ndarray, X: np.ndarray, y: np.ndarray) -> None:
    """The students over the region where a model says "passes". The grid's row 0 is lowest."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    width, height = (right - left) / passes.shape[1], (top - bottom) / passes.shape[0]
    rows, edges = np.nonzero(np.diff(passes, axis=1, prepend=False, append=False))
    starts, ends = edges[::2], edges[1::2]
    # Strips overlap a little, or seams would show between them.
    heights = bottom + (rows[::2] + 0.5) * height
    ax.barh(heights, (ends - starts) * width, 1.3 * height, left + starts * width, color=PASSING)
    draw_students(ax, X, y)


def draw_students(ax: Any, X: np.ndarray, y: np.ndarray, size: float = 3.5) -> None:
    ax.plot(*X[y == 1].T, "o", color=BLUE, ms=size)
    ax.plot(*X[y == 0].T, "x", color=RED, ms=size + 0.5, mew=1.2)


def complexity(
    axes: Any, k: int, *, fits: Mapping[int, Any], X: np.ndarray, y: np.ndarray
) -> list[str]:
    """One model's answers, and its place on the two curves of errors."""
    answers, errors = axes
    passes, on_train, on_valid = fits[k]
    place = list(fits).index(k)
    draw_answers(answers, passes, X, y)
    errors.axvline(place, color=GREY, lw=1, ls=":")
    errors.plot([place, place], [on_train, on_valid], "o", color=INK, ms=8)
    return [
        f"Təlim dəstində səhv faizi: {percent(on_train)}",
        f"Validasiya dəstində səhv faizi: {percent(on_valid)}",
    ]
