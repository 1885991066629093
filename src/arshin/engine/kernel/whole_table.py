"""Kernel SHAP against a whole table, within a budget of model rows for each explained row.

A few background rows are a far larger error than a few coalitions, so the budget goes to rows
first. A small table gets a full regression for each row; a large one gets `walks`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from arshin.checks import whole_number
from arshin.engine.arrays import Floats, Ints, Rows
from arshin.engine.explanation import Sampled
from arshin.engine.inputs import stack, take
from arshin.engine.kernel import estimator
from arshin.engine.kernel.asking import Predict
from arshin.engine.kernel.blocks import Job, in_blocks
from arshin.engine.kernel.calibration import Calibration
from arshin.engine.kernel.mixing import Mixer, mixer
from arshin.engine.kernel.walks import LEAST_GAMES, Schedule, draw_starts
from arshin.engine.players import Players

LEAST_BUDGET, BUDGET_PER_PLAYER = 20_000, 250  # of the default
MOST_OVER_USUAL = 2  # a row that is like the others has cheap games, and may play more
COALITIONS_PER_PLAYER = 3.25  # from here on a regression beats as many walks
MAX_DESIGN_CELLS = 2**19  # coalitions × players
MAX_GAINS = 2**22  # rows × games × players × outputs held at once
MAX_GAMES = 2**16  # of one row


class Game(NamedTuple):
    """What to explain. `prepare` turns the user's rows into a mixer of what `predict` takes."""

    predict: Predict
    prepare: Callable[[Rows], Mixer]
    cells_per_row: int  # of what `predict` takes
    players: Players
    X: Rows
    X_outputs: Floats
    data: Rows
    data_outputs: Floats


def estimate(
    game: Game, budget: int | None, seed: int, n_jobs: int
) -> tuple[Floats, Floats, Sampled]:
    """Values and standard errors, (rows, players, outputs), and what was drawn at random."""
    N, M = len(game.data_outputs), game.players.count
    rng = np.random.default_rng(seed)
    width = _usual_width(game)
    if budget is None:
        budget = max(LEAST_BUDGET, int(BUDGET_PER_PLAYER * width))
    else:
        budget = whole_number("budget", budget, int(4 * LEAST_GAMES * width))

    nsamples = min(budget // N, MAX_DESIGN_CELLS // M)
    if nsamples >= min(max(COALITIONS_PER_PLAYER * M, 2 * M + 8), 2 ** min(M, 64) - 2):
        return *by_regression(game, nsamples, seed, n_jobs), "whole_table"

    # A budget whose games would not fit in memory is spent in independent rounds.
    usual = budget / max(2, 2 * (width - 1))
    room = max(2 * LEAST_GAMES, MAX_GAINS // max(M * game.X_outputs.shape[1], game.cells_per_row))
    rounds = int(np.ceil(usual / min(room, MAX_GAMES)))
    n_games = min(room, MAX_GAMES, int(MOST_OVER_USUAL * usual / rounds))
    starts = draw_starts(n_games, N)
    phi, variance = np.zeros((2, len(game.X_outputs), M, game.X_outputs.shape[1]))
    for _ in range(rounds):
        sample = rng.choice(N, starts.max() + 1, replace=False)
        calibration = Calibration(
            game.data, game.data_outputs, game.players, sample, starts, min(usual / rounds, N)
        )
        drawn = game._replace(data=take(game.data, sample), data_outputs=game.data_outputs[sample])
        order = rng.random((n_games, M)).argsort(axis=1)
        schedule = Schedule(starts, order, calibration, budget // rounds)
        job = _job(drawn, schedule.estimate)
        values, stderr = in_blocks(job, len(phi), room // n_games, n_jobs)
        phi, variance = phi + values / rounds, variance + (stderr / rounds) ** 2
    return _adding_up(game, phi, variance), np.sqrt(variance), "background"


def _usual_width(game: Game) -> float:
    """On how many players two rows of the table differ, on average; 1 at least."""
    rows = np.random.default_rng(0).integers(len(game.data_outputs), size=24)
    mix = mixer(take(game.data, rows), game.players)
    widths = mix.differs(slice(None), slice(None)).sum(axis=2)
    return max(1, widths[widths > 0].mean()) if widths.any() else game.players.count


def _job(game: Game, run: Job, *settings: int) -> Callable[[Ints], Job]:
    def job(block: Ints) -> Job:
        mix = game.prepare(stack(game.data, take(game.X, block)))
        outputs = np.vstack([game.data_outputs, game.X_outputs[block]])
        return partial(run, game.predict, mix, outputs, *settings)

    return job


def by_regression(game: Game, nsamples: int, seed: int, n_jobs: int) -> tuple[Floats, Floats]:
    """Values and standard errors from `nsamples` coalitions against every row of the table."""
    N = len(game.data_outputs)
    job = _job(game, estimator.estimate, N, nsamples, seed)
    most_rows = estimator.CELLS_PER_BLOCK // (N * max(game.players.count, game.cells_per_row))
    return in_blocks(job, len(game.X_outputs), most_rows, n_jobs)


def _adding_up(game: Game, phi: Floats, variance: Floats) -> Floats:
    """The total is known exactly. What the estimates miss of it goes to the least certain."""
    missing = game.X_outputs - game.data_outputs.mean(axis=0) - phi.sum(axis=1)
    shares = variance * (phi != 0)  # a player that never gained stays at 0
    shares = np.where(shares.any(axis=1, keepdims=True), shares, np.abs(phi) + 1e-300)
    return phi + missing[:, None] * shares / shares.sum(axis=1, keepdims=True)
