"""Lesson 07's map of coalitions, and what its explorer draws on each move."""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Any

import numpy as np

from arshin.colours import BLUE, GREEN, INK, ORANGE
from arshin.course.lessons.lesson07.games import key
from arshin.shapley.exact import contributions
from arshin.shapley.notation import Array, Game
from arshin.text import number

COLOURS = [BLUE, ORANGE, GREEN]
FRIENDS = {"A": "Aygün", "B": "Babək", "C": "Cavid"}

Place = tuple[int, float]


def places(players: Sequence[str]) -> dict[frozenset[str], Place]:
    """Each coalition's place: its size across, and those of one size one under another."""
    found = {}
    for size in range(len(players) + 1):
        groups = list(combinations(players, size))
        for row, group in enumerate(groups):
            found[frozenset(group)] = (size, (len(groups) - 1) / 2 - row)
    return found


def draw_worth(ax: Any, v: Game, players: Sequence[str], digits: int = 0, **look: Any) -> None:
    """Write each coalition's members and worth at its place."""
    for coalition, place in places(players).items():
        members = ", ".join(player for player in players if player in coalition) or "boş"
        label = f"{members}\n{number(v(set(coalition)), digits)}"
        ax.text(*place, label, ha="center", va="center", **look)


def gains_by_order(v: Game, players: Sequence[str]) -> Array:
    """The marginal contributions: a row for each order, a column for each player."""
    splits = [contributions(v, order) for order in permutations(players)]
    return np.array([[split[player] for player in players] for split in splits])


def stall(axes: Any, **worth: int) -> list[str]:
    """The coalitions' worth, each friend's contributions, and their means."""

    def v(coalition: set[str]) -> float:
        return worth[key(coalition)]

    gains = gains_by_order(v, list(FRIENDS))
    phi = gains.mean(axis=0)
    draw_worth(axes[0], v, list(FRIENDS))
    axes[1].barh(np.arange(3), phi, height=0.55, color=COLOURS)
    rows = np.arange(3) + np.linspace(-0.2, 0.2, len(gains))[:, None]
    axes[1].plot(gains.ravel(), rows.ravel(), "o", ms=4, mfc="white", mec=INK)
    means = [
        f"{name}: φ = ({' + '.join(map(str, column)).replace('+ -', '- ')}) / 6 = "
        f"{number(column.mean(), 1)}"
        for name, column in zip(FRIENDS.values(), gains.T, strict=True)
    ]
    ends = f"tam koalisiya {worth['ABC']}, boş koalisiya {worth['']}"
    return [*means, f"Payların cəmi: {number(phi.sum(), 0)} ({ends})"]
