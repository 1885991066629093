"""Kernel SHAP against a whole table, within a budget of model rows for each explained row.

A few background rows are a far larger error than a few coalitions, so the budget goes to rows
first. A small table gets a full regression for each row; a large one gets `walks`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from arshin.checks import whole_number
from arshin.engine.arrays import Floats, Ints
from arshin.engine.explanation import Sampled
from arshin.engine.inputs import stack, take
from arshin.engine.kernel import estimator, walks
from arshin.engine.kernel.asking import Predict
from arshin.engine.kernel.blocks import Job, in_blocks
from arshin.engine.kernel.calibration import Calibration
from arshin.engine.kernel.mixing import Mixer, mixer
from arshin.engine.players import Players

LEAST_BUDGET, BUDGET_PER_PLAYER = 2**15, 2**9  # of the default
LEAST_WALKS = 8
COALITIONS_PER_PLAYER = 6  # from here on a regression beats as many walks
MAX_DESIGN_CELLS = 2**20  # coalitions × players
MAX_GAINS = 2**22  # rows × walks × players × outputs held at once


class Game(NamedTuple):
    """What to explain. `prepare` turns the user's rows into a mixer of what `predict` takes."""

    predict: Predict
    prepare: Callable[[Any], Mixer]
    players: Players
    X: Any
    X_outputs: Floats
    data: Any
    data_outputs: Floats


def estimate(
    game: Game, budget: int | None, seed: int, n_jobs: int
) -> tuple[Floats, Floats, Sampled]:
    """Values and standard errors, (rows, players, outputs), and what was drawn at random."""
    N, M = len(game.data_outputs), game.players.count
    rng = np.random.default_rng(seed)
    order = rng.permutation(N)
    width = _usual_width(game, order)
    if budget is None:
        budget = max(LEAST_BUDGET, int(BUDGET_PER_PLAYER * width))
    else:
        budget = whole_number("budget", budget, int(2 * LEAST_WALKS * width))

    nsamples = min(budget // N, MAX_DESIGN_CELLS // M)
    if nsamples >= min(max(COALITIONS_PER_PLAYER * M, 2 * M + 8), 2 ** min(M, 64) - 2):
        return *_by_regression(game, nsamples, seed, n_jobs), "coalitions"

    # A row that is closer than usual to the others can afford more walks.
    most_walks = int(budget / max(1, 1.5 * (width - 1)))
    room = max(LEAST_WALKS, MAX_GAINS // (M * game.X_outputs.shape[1]))
    rounds = -(-most_walks // room) if room > 1000 else 1
    phi, variance = np.zeros((2, len(game.X_outputs), *(M, game.X_outputs.shape[1])))
    for _ in range(rounds):
        arrivals = rng.random((min(room, most_walks // rounds), M))
        found = _by_walks(game, order[: len(arrivals)], arrivals, budget // rounds, n_jobs)
        phi, variance = phi + found[0] / rounds, variance + found[1] / rounds**2
        order = rng.permutation(N) if rounds > 1 else order
    return _adding_up(game, phi, variance), np.sqrt(variance), "background"


def _usual_width(game: Game, order: Ints) -> float:
    """On how many players two rows of the table differ, on average; 1 at least."""
    mix = mixer(take(game.data, order[:24]), game.players)
    widths = mix.differs(slice(None), slice(None)).sum(axis=2)
    return max(1, widths[widths > 0].mean()) if widths.any() else game.players.count


def _job(
    game: Game, sample: Ints, run: Callable[..., Any], *settings: Any
) -> Callable[[Ints], Job]:
    background = take(game.data, sample)

    def job(block: Ints) -> Job:
        mix = game.prepare(stack(background, take(game.X, block)))
        outputs = np.vstack([game.data_outputs[sample], game.X_outputs[block]])
        return partial(run, game.predict, mix, outputs, *settings)

    return job


def _by_regression(game: Game, nsamples: int, seed: int, n_jobs: int) -> tuple[Floats, Floats]:
    N = len(game.data_outputs)
    job = _job(game, np.arange(N), estimator.estimate, N, nsamples, seed)
    most_rows = estimator.CELLS_PER_BLOCK // (N * len(game.players.of_column))
    return in_blocks(job, len(game.X_outputs), most_rows, n_jobs)


def _by_walks(
    game: Game, sample: Ints, arrivals: Floats, budget: int, n_jobs: int
) -> tuple[Floats, Floats]:
    calibration = Calibration(game.data, game.data_outputs, game.players, sample)
    job = _job(game, sample, walks.estimate, calibration, arrivals, budget)
    most_rows = MAX_GAINS // (arrivals.size * game.X_outputs.shape[1])
    return in_blocks(job, len(game.X_outputs), most_rows, n_jobs)


def _adding_up(game: Game, phi: Floats, variance: Floats) -> Floats:
    """The total is known exactly. What the estimates miss of it goes to the least certain."""
    missing = game.X_outputs - game.data_outputs.mean(axis=0) - phi.sum(axis=1)
    doubt = np.where(variance.any(axis=1, keepdims=True), variance, np.abs(phi) + 1e-300)
    return phi + missing[:, None] * doubt / doubt.sum(axis=1, keepdims=True)
