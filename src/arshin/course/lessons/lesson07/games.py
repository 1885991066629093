"""Lesson 07's small games, and the pieces that a game is made of."""

from collections.abc import Collection

from arshin.shapley.exact import coalitions
from arshin.shapley.notation import Game

_EARNINGS = {"": 0, "A": 60, "B": 30, "C": 0, "AB": 100, "AC": 90, "BC": 50, "ABC": 180}
_VOTES = {"A": 4, "B": 3, "C": 2, "D": 1}


def key(coalition: Collection[str]) -> str:
    """A coalition's letters in order, such as "AC"."""
    return "".join(sorted(coalition))


def pieces(v: Game, players: Collection[str]) -> dict[str, float]:
    """What each coalition earns beyond the pieces of the smaller ones inside it."""
    found: dict[str, float] = {}
    for S in coalitions(players):
        found[key(S)] = v(S) - sum(piece for makers, piece in found.items() if set(makers) < S)
    return found


def stall(coalition: set[str]) -> float:
    """The three friends' daily earnings."""
    return _EARNINGS[key(coalition)]


def vote(coalition: set[str]) -> float:
    """A budget of 100 that needs six votes of ten; without them it is 40."""
    return 100 if sum(_VOTES[player] for player in coalition) >= 6 else 40


# A check names the game on which an answer failed.
stall.__name__, vote.__name__ = "piştaxta", "dörd_nəfərlik_oyun"
