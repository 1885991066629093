"""What lesson 09a's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, GREEN, INK, ORANGE
from arshin.shapley.notation import Array
from arshin.text import number

GRID = np.linspace(30, 130, 301)
ERROR_LINES = [(GREEN, "--"), (ORANGE, "-")]  # training, validation


def _fit(axes: Any, curve: Array, place: float, errors: Array) -> str:
    axes[0].plot(GRID, curve, color=BLUE)
    axes[1].plot([place, place], errors, "o", color=INK, ms=7)
    return f"Orta xəta: təlimdə {number(errors[0], 1)}, validasiyada {number(errors[1], 1)} min."


def tree(axes: Any, depth: int, *, curves: Array, errors: Array, leaves: list[int]) -> list[str]:
    for column, (colour, dashes) in enumerate(ERROR_LINES):
        axes[1].plot(np.arange(1, depth + 1), errors[:depth, column], dashes, color=colour)
    verdict = _fit(axes, curves[depth - 1], depth, errors[depth - 1])
    return [f"Yarpaqların sayı: {leaves[depth - 1]}. {verdict}"]


def boosting(
    axes: Any, rounds: int, rate: float, *, counts: list[int], fits: dict[float, Any]
) -> list[str]:
    (curves, errors), at = fits[rate], counts.index(rounds)
    for column, (colour, dashes) in enumerate(ERROR_LINES):
        axes[1].plot(counts, errors[:, column], dashes, color=colour)
    return [f"Ağacların sayı: {rounds}. {_fit(axes, curves[at], rounds, errors[at])}"]


def branch(x: float, depth: int, side: int) -> tuple[list[float], list[float]]:
    """The line from a node's box to its left (−1) or right (1) child's."""
    return [x, x + side / 2 ** (depth + 1)], [depth + 0.17, depth + 0.83]


def way_down(ax: Any, splits: list[list[Any]], row: Any) -> None:
    """A row's way through the drawn tree, and a pointer under its leaf."""
    node, x, depth = 0, 0.0, 0
    while splits[node][2] >= 0:
        feature, cut, left, right = splits[node]
        side, node = (1, right) if row[feature] > cut else (-1, left)
        xs, ys = branch(x, depth, side)
        ax.plot(xs, ys, color=ORANGE, lw=4)
        x, depth = xs[1], depth + 1
    ax.plot([x], [depth + 0.3], "^", color=ORANGE, ms=10)
