"""Solve one small game for each background row, each on other coalitions, and average.

Shapley values are linear in the game, so the average is the answer for the whole background,
while the games' sampling errors are independent and largely cancel. The players of a game are
the features on which its two rows differ: no other feature can change the prediction.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arshin.engine.arrays import Bools, Floats, Ints
from arshin.engine.kernel.asking import Predict, ask, rows_per_call
from arshin.engine.kernel.design import Design, make_design
from arshin.engine.kernel.mixing import Coalitions, Mixer
from arshin.engine.progress import Advance, unwatched

CELLS_PER_BLOCK = 2**24  # rows × background rows × players


@dataclass(frozen=True)
class Games:
    """Games that share a design, whose player j is feature `players[j, game]`."""

    design: Design
    players: Ints
    active: Bools  # False for an idle player, on which the two rows agree
    coalitions: Coalitions


def estimate(
    predict: Predict,
    mix: Mixer,
    outputs: Floats,
    n_background: int,
    nsamples: int,
    seed: int,
    advance: Advance = unwatched,
) -> tuple[Floats, Floats]:
    """Shapley values and standard errors, (rows, features, outputs), of the table's later rows.

    The table starts with the background, and `outputs` is the model's output on all of it.
    """
    shape = (len(outputs) - n_background, mix.players.count, outputs[0].size)
    phi, variance, welch_sum = np.zeros((3, *shape))
    all_games = _all_games(mix, n_background, nsamples, seed)
    for games, v, total in ask(predict, mix, outputs, all_games):
        row = games.coalitions.row - n_background
        game_phi, game_variance = _solve(games, v, total)
        np.add.at(phi[row], games.players, game_phi)
        np.add.at(variance[row], games.players, game_variance)
        np.add.at(welch_sum[row], games.players, game_variance**2 / games.design.freedom)
        advance(len(games.coalitions.others) / n_background)
    return phi / n_background, standard_error(variance, welch_sum) / n_background


def standard_error(variance: Floats, welch_sum: Floats) -> Floats:
    """Widened where few residuals stand behind it, so that 1.96 does the job of Student's t.

    `welch_sum` is Σ variance² / freedom over the games, as in Welch's test; the factor is t / 1.96.
    """
    inverse_freedom = welch_sum / np.maximum(variance**2, np.finfo(float).tiny)
    return np.sqrt(variance) * (1 + 1.2 * inverse_freedom + 1.5 * inverse_freedom**2)


def _solve(games: Games, v: Floats, total: Floats) -> tuple[Floats, Floats]:
    """Values and variances, (players, games, outputs); each output is a game of its own."""
    solved = games.design.solve(v, total)
    phi, variance = (array.reshape(*games.players.shape, -1) for array in solved)

    # An idle player is worth exactly 0. What it seemed to earn is noise taken from the others.
    active = games.active[:, :, None]
    stray = np.where(active, 0, phi).sum(axis=0) / active.sum(axis=0)
    return (phi + stray) * active, variance * active


def _all_games(mix: Mixer, n_background: int, nsamples: int, seed: int) -> Iterator[Games]:
    """Games in order of their design's width, so that each design is made once."""
    M, max_rows = mix.players.count, rows_per_call(mix)
    differs = mix.differs(slice(n_background, None), slice(n_background))
    widths = _design_widths(differs.sum(axis=2), nsamples)
    # Each background row deals its features in an order of its own, so it sees other coalitions.
    shuffle = np.random.default_rng(seed).random((n_background, M))
    for width in np.unique(widths[widths > 0]).tolist():
        design = make_design(width, nsamples, seed)
        step = max(1, max_rows // max(1, design.masks.shape[1]))
        for row in np.flatnonzero((widths == width).any(axis=1)).tolist():
            found = np.flatnonzero(widths[row] == width)
            for start in range(0, len(found), step):
                others = found[start : start + step]
                yield _deal(
                    design, n_background + row, others, differs[row, others], shuffle[others]
                )


def _design_widths(n_players: Ints, nsamples: int) -> Ints:
    """How many players the design of each game has; both arrays are (rows, background rows).

    Solving a design costs as much as many games, so a row's games of nearly the same width share
    one, filled up with idle players. Small games, and those the budget covers, do not share.
    """
    widths = n_players
    waiting = n_players >= max(12, (nsamples + 2).bit_length())
    while waiting.any():
        widest = (n_players * waiting).max(axis=1, keepdims=True)
        joins = waiting & (n_players > 0.8 * widest)
        widths, waiting = np.where(joins, widest, widths), waiting & ~joins
    return widths


def _deal(design: Design, row: int, others: Ints, differs: Bools, shuffle: Floats) -> Games:
    """Give the design's places to the features that differ, then to idle ones, at random."""
    width = len(design.masks)
    dealt = (~differs).argsort(kind="stable")
    order = shuffle[:, :width].argsort()
    dealt[:, :width] = np.take_along_axis(dealt, order, axis=1)
    active = order < differs.sum(axis=1, keepdims=True)
    places = dealt.argsort().T
    return Games(
        design, dealt[:, :width].T, active.T, Coalitions(row, others, design.masks, places)
    )
