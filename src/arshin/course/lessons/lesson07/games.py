"""The small games on which lesson 07's exercises are tried."""

from collections.abc import Collection

_EARNINGS = {"": 0, "A": 60, "B": 30, "C": 0, "AB": 100, "AC": 90, "BC": 50, "ABC": 180}
_VOTES = {"A": 4, "B": 3, "C": 2, "D": 1}


def key(coalition: Collection[str]) -> str:
    """A coalition's letters in order, such as "AC"."""
    return "".join(sorted(coalition))


def stall(coalition: set[str]) -> float:
    """The three friends' daily earnings."""
    return _EARNINGS[key(coalition)]


def vote(coalition: set[str]) -> float:
    """A budget of 100 that needs six votes of ten; without them it is 40."""
    return 100 if sum(_VOTES[player] for player in coalition) >= 6 else 40


# A check names the game on which an answer failed.
stall.__name__, vote.__name__ = "piştaxta", "dörd_nəfərlik_oyun"
