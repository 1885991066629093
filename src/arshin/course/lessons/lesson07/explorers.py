"""What lesson 07's explorer draws on each move."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

import numpy as np

from arshin.colours import BLUE, GREEN, INK, ORANGE
from arshin.course.lessons.lesson07.games import key
from arshin.shapley.exact import contributions
from arshin.shapley.notation import Array, Game
from arshin.text import number

COLOURS = [BLUE, ORANGE, GREEN]
FRIENDS = {"A": "Aygün", "B": "Babək", "C": "Cavid"}


def gains_by_order(v: Game, players: Sequence[str]) -> Array:
    """The marginal contributions: a row for each order, a column for each player."""
    splits = [contributions(v, order) for order in permutations(players)]
    return np.array([[split[player] for player in players] for split in splits])


def stall(ax: Any, *, earnings: dict[str, float], **moved: int) -> list[str]:
    """Each friend's contributions and their mean, when some coalitions' worth is moved."""
    worth = earnings | moved
    gains = gains_by_order(lambda coalition: worth[key(coalition)], list(FRIENDS))
    phi = gains.mean(axis=0)
    ax.barh(np.arange(3), phi, height=0.6, color=COLOURS)
    rows = np.arange(3) + np.linspace(-0.22, 0.22, len(gains))[:, None]
    ax.plot(gains.ravel(), rows.ravel(), "o", ms=5, mfc="white", mec=INK)
    means = [
        f"{name}: φ = ({' + '.join(map(str, column)).replace('+ -', '− ')}) / 6 = "
        f"{number(column.mean(), 1)}"
        for name, column in zip(FRIENDS.values(), gains.T, strict=True)
    ]
    return [*means, f"Payların cəmi {number(phi.sum(), 0)} manatdır."]
