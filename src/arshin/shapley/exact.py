"""Lesson 07: Shapley values from their definition, at the cost of all 2^M coalitions.

The examples play the gloves: A has a left one, B and C a right one each, and a pair sells for 12.
"""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import factorial
from typing import Any

import numpy as np

from arshin.shapley.notation import Array, Game


def gloves(coalition: set[str]) -> float:
    """A small game to try the functions on.

    >>> gloves({"A", "C"}), gloves({"B", "C"})
    (12, 0)
    """
    return 12 if "A" in coalition and len(coalition) > 1 else 0


def contributions(v: Game, order: Sequence[Any]) -> dict[Any, float]:
    """What each player adds on arriving in this order: v(S ∪ {i}) − v(S).

    >>> contributions(gloves, "BAC")
    {'B': 0, 'A': 12, 'C': 0}
    """
    gains = {}
    for player in order:
        place = order.index(player)
        before = set(order[:place])
        gains[player] = v(before | {player}) - v(before)
    return gains


def order_share(M: int, s: int) -> float:
    """The fraction of the M! orders in which a player arrives just after s given others.

    >>> order_share(4, 0), order_share(4, 3)
    (0.25, 0.25)
    """
    suitable = factorial(s) * factorial(M - s - 1)
    return suitable / factorial(M)


def coalitions(players: Collection[Any]) -> list[set[Any]]:
    """Every subset of the players, the smallest first.

    >>> [sorted(S) for S in coalitions("AB")]
    [[], ['A'], ['B'], ['A', 'B']]
    """
    found = []
    for s in range(len(players) + 1):
        for group in combinations(sorted(players), s):
            found.append(set(group))
    return found


def shapley_value(v: Game, players: Collection[Any], player: Any) -> float:
    """One player's marginal contribution, averaged over all orders.

    >>> shapley_value(gloves, "ABC", "A")
    8.0
    """
    M = len(players)
    phi = 0.0
    for S in coalitions(set(players) - {player}):
        gain = v(S | {player}) - v(S)
        phi += order_share(M, len(S)) * gain
    return phi


def shapley_values(v: Game, players: Collection[Any]) -> Array:
    """Every player's share. They add up to v(everyone) − v(nobody).

    >>> shapley_values(gloves, "ABC")
    array([8., 2., 2.])
    """
    return np.array([shapley_value(v, players, player) for player in players])
