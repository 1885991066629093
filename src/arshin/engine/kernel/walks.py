"""Two ways to measure a game on very few coalitions, so that a budget reaches many rows.

A walk goes from a background row to the explained row, changing one player at a time in a random
order. Its d − 1 coalitions and their complements are as many equations as Kernel SHAP's regression
has unknowns, so the fit passes through them all, and φ is a difference of neighbours.

A star measures chosen players only: it takes one random coalition and turns each of them in or out.

Either gives a player's marginal contribution to a coalition and to its complement. Their mean, the
gain, is unbiased for φ, and exact for every interaction of two players.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arshin.engine.arrays import Bools, Floats, Ints
from arshin.engine.kernel.mixing import Coalitions


@dataclass(frozen=True)
class Schedule:
    """Game g starts at background row `starts[g]`; its players arrive in a random order.

    A walk follows `order`. A star's coalition is `early`: those who have come by a random time.
    """

    starts: Ints
    order: Ints  # (games, players), as positions in a flat array of that shape
    early: Bools  # (games, players)

    @classmethod
    def draw(cls, starts: Ints, M: int, rng: np.random.Generator) -> "Schedule":
        arrivals = rng.random((len(starts), M))
        order = arrivals.argsort(axis=1) + M * np.arange(len(starts))[:, None]
        return cls(starts, order, arrivals < rng.random((len(starts), 1)))


@dataclass(frozen=True)
class Walks:
    """Games of one row, with equally many players to measure."""

    games: Ints
    measured: Bools  # (games, players)
    coalitions: Coalitions

    def gains(self, v: Floats, total: Floats) -> Floats:
        """(games, players, outputs), from values that are (coalitions, games · outputs)."""
        half = len(v) // 2
        steps = self._steps(v[:half] - v[half:], total) / 2
        at = self.coalitions.places.T * len(self.games) + np.arange(len(self.games))[:, None]
        by_player = steps.reshape(len(steps) * len(self.games), -1).take(at, axis=0, mode="clip")
        return by_player * self.measured[:, :, None]

    def _steps(self, differences: Floats, total: Floats) -> Floats:
        """For each place, by how much v(S) − v(not S) grows as its player joins S."""
        return np.diff(np.vstack([-total, differences, total]), axis=0)


class Stars(Walks):
    """The places are those of players outside the coalition, then of players inside it."""

    def _steps(self, differences: Floats, total: Floats) -> Floats:
        turned = differences - differences[-1]
        return np.vstack([turned, -turned])


def walks(row: int, games: Ints, differs: Bools, plan: Schedule, max_rows: int) -> Iterator[Walks]:
    """`games` are consecutive; `differs` says for each who tells the row from its start."""
    order = plan.order[games] - games[:1, None] * differs.shape[1]
    places = np.empty(differs.shape, np.intp)
    places.ravel()[order] = differs.take(order).cumsum(axis=1) - 1
    for width, some in _by_width(differs.sum(axis=1), max_rows):
        so_far = ~np.tri(width, width - 1, -1, dtype=bool)
        masks, starts = np.hstack([so_far, ~so_far]), plan.starts[games[some]]
        yield Walks(games[some], differs[some], Coalitions(row, starts, masks, places[some].T))


def stars(row: int, games: Ints, measured: Bools, plan: Schedule, max_rows: int) -> Iterator[Walks]:
    """The last place on either side is for all players that are not measured, and never turns."""
    ranks = measured.cumsum(axis=1) - 1
    for width, some in _by_width(ranks[:, -1] + 1, max_rows):
        turned = np.diag(np.arange(width + 1) < width)
        outside = np.concatenate([turned, ~turned], axis=1)
        masks = np.concatenate([outside, ~outside])
        places = np.where(measured[some], ranks[some], width)
        places += (width + 1) * plan.early[games[some]]
        coalitions = Coalitions(row, plan.starts[games[some]], masks, places.T)
        yield Stars(games[some], measured[some], coalitions)


def _by_width(widths: Ints, max_rows: int) -> Iterator[tuple[int, Ints]]:
    for width in np.unique(widths[widths > 0]).tolist():
        found, step = np.flatnonzero(widths == width), max(1, max_rows // (2 * width + 2))
        for start in range(0, len(found), step):
            yield width, found[start : start + step]
