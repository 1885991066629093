"""Lesson 07's games in the form that `arshin.exact_shapley` takes."""

from collections.abc import Callable, Sequence
from itertools import compress

from arshin.shapley.notation import Array, Game


def numbered(v: Game, players: Sequence[str]) -> Callable[[Array], list[float]]:
    """The same game on rows of true and false, one column for each player."""
    return lambda masks: [v(set(compress(players, mask))) for mask in masks]
