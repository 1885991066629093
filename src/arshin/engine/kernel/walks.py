"""Games on the fewest coalitions that solve them, so that a budget reaches many background rows.

A walk goes from a background row to the explained row, changing one player at a time in a random
order. Its d − 1 coalitions and their complements are as many equations as Kernel SHAP's regression
has unknowns, so the fit passes through them all, and φ is a difference of neighbours.

That gives a player's marginal contribution to a coalition and to its complement. Their mean, the
gain, is unbiased for φ, and exact for every interaction of two players.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arshin.engine.arrays import Bools, Floats, Ints
from arshin.engine.kernel.asking import Predict, ask, rows_per_call
from arshin.engine.kernel.calibration import Calibration
from arshin.engine.kernel.mixing import Coalitions, Mixer
from arshin.engine.progress import Advance, unwatched

LEAST_GAMES = 6


def draw_starts(n_games: int, population: int) -> Ints:
    """Which row of the shuffled table each game starts from.

    The more of the table is covered, the more of the error lies in the coalitions. Only a second
    game from the same row can measure that, so a growing share of games, an eighth in all, repeat
    a row. When the rows run out, those with one game get their second, and so on.

    >>> draw_starts(24, 10).tolist()
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 9, 0, 1, 2, 3]
    """
    rows = np.arange(1, min(n_games, population) + 1)
    twice = np.diff(rows**2 // (8 * population), prepend=0) > 0
    first = np.r_[np.repeat(rows - 1, 1 + twice), rows[~twice] - 1]
    return np.r_[first, np.arange(max(0, n_games - len(first))) % population][:n_games]


@dataclass(frozen=True)
class Walks:
    """Games of one row, with equally many players each."""

    games: Ints
    playing: Bools  # (games, players)
    coalitions: Coalitions

    def gains(self, v: Floats, total: Floats) -> Floats:
        """(games, players, outputs), from values that are (coalitions, games · outputs)."""
        half, n_games = len(v) // 2, len(self.games)
        # For each place, by how much v(S) − v(not S) grows as its player joins S.
        steps = np.diff(np.vstack([-total, v[:half] - v[half:], total]), axis=0) / 2
        at = self.coalitions.places.T * n_games + np.arange(n_games)[:, None]
        by_player = steps.reshape(len(steps) * n_games, -1).take(at, axis=0, mode="clip")
        return by_player * self.playing[:, :, None]


@dataclass(frozen=True)
class Schedule:
    """The games that all explained rows share. Each plays as many as its `budget` pays for."""

    starts: Ints  # each game's background row
    order: Ints  # (games, players): the players as they arrive
    calibration: Calibration
    budget: int

    def estimate(
        self, predict: Predict, mix: Mixer, outputs: Floats, advance: Advance = unwatched
    ) -> tuple[Floats, Floats]:
        """Values and standard errors, (rows, players, outputs), of the rows after the sample."""
        n_sample = self.starts.max() + 1
        rows = range(n_sample, len(outputs))
        differs = [mix.differs([row], slice(n_sample))[0][self.starts] for row in rows]
        counts = np.array([self._affordable(each) for each in differs])

        def all_walks() -> Iterator[Walks]:
            for row, its_differs, count in zip(rows, differs, counts, strict=True):
                yield from self._walks(row, its_differs[:count], rows_per_call(mix))
                advance(1)

        gains = np.zeros((len(rows), counts.max(), mix.players.count, outputs.shape[1]))
        for walks, v, total in ask(predict, mix, outputs, all_walks()):
            gains[walks.coalitions.row - n_sample, walks.games] = walks.gains(v, total)
        phi, stderr = self.calibration.means(gains, counts)

        # A rare gain may not have turned up yet: allow for one more game of ordinary size.
        unseen = np.sqrt((stderr**2).mean(axis=1, keepdims=True) / counts[:, None, None])
        can_gain = np.array([each.any(axis=0) for each in differs])[:, :, None]
        return phi, np.hypot(stderr, unseen * can_gain)

    def _affordable(self, differs: Bools) -> int:
        """How many games a row plays: a round number, so that rows share their calibration."""
        model_rows = 2 * np.maximum(differs.sum(axis=1) - 1, 0).cumsum()
        count, step = int(np.sum(model_rows <= self.budget)), max(1, len(self.starts) // 64)
        return max(LEAST_GAMES, count - count % step)

    def _walks(self, row: int, differs: Bools, max_rows: int) -> Iterator[Walks]:
        """`differs` says, for each of the first games, who tells the row from its start."""
        games = np.arange(len(differs))[:, None]
        arrivals = self.order[: len(differs)] + games * differs.shape[1]
        places = np.empty(differs.shape, np.intp)
        places.ravel()[arrivals] = differs.take(arrivals).cumsum(axis=1) - 1
        widths = differs.sum(axis=1)
        for width in np.unique(widths[widths > 0]).tolist():
            so_far = ~np.tri(width, width - 1, -1, dtype=bool)
            masks, step = np.hstack([so_far, ~so_far]), max(1, max_rows // (2 * width))
            found = np.flatnonzero(widths == width)
            for start in range(0, len(found), step):
                some = found[start : start + step]
                coalitions = Coalitions(row, self.starts[some], masks, places[some].T)
                yield Walks(some, differs[some], coalitions)
