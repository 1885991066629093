"""Spending a row's budget in two stages: on all players alike, then on the least certain.

Every player is measured in the first so many games of one schedule. Those counts come from a
ladder, so that explained rows share their calibrations.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arshin.engine.arrays import Bools, Floats, Ints
from arshin.engine.kernel.asking import Predict, ask, rows_per_call
from arshin.engine.kernel.calibration import Calibration
from arshin.engine.kernel.mixing import Mixer
from arshin.engine.kernel.walks import Schedule, Walks, stars, walks

FIRST_SHARE = 0.3  # of the budget
LEAST_GAMES = 6
RUNG = 2 ** (1 / 8)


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
class Stages:
    schedule: Schedule
    calibration: Calibration
    budget: int

    def estimate(
        self,
        predict: Predict,
        mix: Mixer,
        outputs: Floats,
        advance: Callable[[float], Any] = lambda rows: None,
    ) -> tuple[Floats, Floats]:
        """Values and standard errors, (rows, players, outputs), of the rows after the sample."""
        plan, max_rows = self.schedule, rows_per_call(mix)
        n_sample, M = plan.starts.max() + 1, mix.players.count
        rows = range(n_sample, len(outputs))
        differs = [mix.differs([row], slice(n_sample))[0][plan.starts] for row in rows]
        gains = np.zeros((len(rows), *plan.early.shape, outputs.shape[1]))
        ladder, covered = self._ladder()
        firsts = np.array([self._first(each, ladder, covered) for each in differs])
        counts = firsts[:, None].repeat(M, axis=1)

        def measure(games: Iterable[Walks]) -> None:
            for some, v, total in ask(predict, mix, outputs, games):
                gains[some.coalitions.row - n_sample, some.games] = some.gains(v, total)

        def first_stage() -> Iterator[Walks]:
            for i, first in enumerate(firsts):
                yield from walks(rows[i], np.arange(first), differs[i][:first], plan, max_rows)
                advance(FIRST_SHARE)

        def second_stage(stderr: Floats) -> Iterator[Walks]:
            for i, first in enumerate(firsts):
                # Past the last new row a game is worth far less than `stderr` suggests.
                rungs = ladder[(first <= ladder) & ((ladder <= covered) | (first >= covered))]
                counts[i] = self._counts(differs[i], rungs, np.linalg.norm(stderr[i], axis=1))
                games = np.arange(first, counts[i].max())
                measured = differs[i][games] & (games[:, None] < counts[i])
                kind = stars if np.ptp(counts[i]) else walks
                yield from kind(rows[i], games, measured, plan, max_rows)
                advance(1 - FIRST_SHARE)

        measure(first_stage())
        measure(second_stage(self.calibration.means(gains, counts)[1]))
        phi, stderr = self.calibration.means(gains, counts)
        can_gain = np.array([each.any(axis=0) for each in differs])[:, :, None]
        return phi, np.hypot(stderr, _unseen(stderr, counts[:, :, None]) * can_gain)

    def _ladder(self) -> tuple[Ints, int]:
        """The counts to choose from, and the one at which every row of the table has a game."""
        n_games, N = len(self.schedule.starts), self.calibration.population
        covered = max(LEAST_GAMES, N + N // 8)
        rungs = n_games / RUNG ** np.arange(np.log(n_games / LEAST_GAMES) / np.log(RUNG))
        return np.unique([LEAST_GAMES, *rungs.astype(int), min(covered, n_games)]), covered

    def _first(self, differs: Bools, ladder: Ints, covered: int) -> int:
        cost = _cost_of_walks(differs)[ladder - 1]
        wanted = (cost <= FIRST_SHARE * self.budget) | (ladder == covered) & (cost <= self.budget)
        return ladder[wanted].max(initial=LEAST_GAMES)

    def _counts(self, differs: Bools, rungs: Ints, stderr: Floats) -> Ints:
        """Each player's games: in proportion to its spread, or all alike if that is as good.

        `rungs[0]` games have been played. A star costs two rows for each player and two more.
        """
        walked = _cost_of_walks(differs)[rungs - 1]
        alike = np.full(len(stderr), rungs[walked <= self.budget].max(initial=rungs[0]))
        if not stderr.any():
            return alike
        spent = 2 * np.add.reduceat(differs[: rungs[-1]], np.r_[0, rungs[:-1]], dtype=int)
        spent = spent.cumsum(axis=0)
        need = stderr / np.sqrt(np.maximum(spent[-1], 1))
        wishes = rungs[0] * np.geomspace(1, 200, 150)[:, None] * need / need.max()
        picks = np.maximum(rungs.searchsorted(wishes, "right") - 1, 0)
        cost = np.take_along_axis(spent - spent[0], picks, axis=0).sum(axis=1)
        cost += walked[0] + 2 * (rungs[picks.max(axis=1)] - rungs[0])
        by_need = rungs[picks[np.flatnonzero(cost <= self.budget).max(initial=0)]]
        return min(alike, by_need, key=lambda counts: (stderr**2 / counts).sum())


def _unseen(stderr: Floats, counts: Ints) -> Floats:
    """What one more game of ordinary size would move: a rare gain may not have turned up yet."""
    return np.sqrt((stderr**2 * counts).mean(axis=1, keepdims=True)) / counts


def _cost_of_walks(differs: Bools) -> Ints:
    """Model rows up to and including each game."""
    return 2 * np.maximum(differs.sum(axis=1) - 1, 0).cumsum()
