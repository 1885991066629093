"""Solve one small game for each background row, each on other coalitions, and average.

Shapley values are linear in the game, so the average is the answer for the whole background,
while the games' sampling errors are independent and largely cancel.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arshin.shapley.checks import Floats
from arshin.shapley.design import Design, make_design
from arshin.shapley.games import Coalitions, Ints, mixed_rows, model_output, value_codes

CELLS_PER_CALL = 2**20


@dataclass(frozen=True)
class Games:
    """Games that share a design. Its column j stands for feature `players[game, j]`."""

    design: Design
    players: Ints
    coalitions: Coalitions


def estimate(
    predict: Callable[[Any], Any],
    table: Any,
    outputs: Floats,
    n_background: int,
    nsamples: int,
    seed: int,
) -> tuple[Floats, Floats]:
    """Shapley values and standard errors, (rows, features, outputs), of the table's later rows."""
    phi = np.zeros((len(table) - n_background, table.shape[1], outputs.shape[1]))
    variance = np.zeros_like(phi)
    for batch in _batches(_games(table, n_background, nsamples, seed)):
        rows = mixed_rows(table, [games.coalitions for games in batch])
        v = model_output(predict, rows) if len(rows) else outputs[:0]
        for games in batch:
            played = games.coalitions
            mine, v = np.split(v, [len(played)])
            mine = mine.reshape(*played.masks.shape[:2], outputs.shape[1])
            total = outputs[played.rows] - outputs[played.background_rows]
            game_phi, game_variance = games.design.solve(mine, total)
            where = played.rows[:, None] - n_background, games.players
            np.add.at(phi, where, game_phi)
            np.add.at(variance, where, game_variance)
    return phi / n_background, np.sqrt(variance) / n_background


def _games(table: Any, n_background: int, nsamples: int, seed: int) -> Iterator[Games]:
    codes = value_codes(table)
    differs = codes[n_background:, None] != codes[:n_background]
    n_players, M = differs.sum(axis=2), table.shape[1]
    shuffle = np.random.default_rng(seed).random((n_background, M))
    for d in np.unique(n_players[n_players > 0]).tolist():
        design = make_design(d, min(nsamples // 2, 2 ** (d - 1) - 1), seed)
        found = np.argwhere(n_players == d)
        step = max(1, CELLS_PER_CALL // (M * max(1, len(design.masks))))
        for start in range(0, len(found), step):
            rows, others = found[start : start + step].T
            order = np.where(differs[rows, others], shuffle[others], 1).argsort(axis=1)
            masks = design.masks.take(order.argsort(axis=1), axis=1, mode="clip").swapaxes(0, 1)
            yield Games(design, order[:, :d], Coalitions(rows + n_background, others, masks))


def _batches(all_games: Iterable[Games]) -> Iterator[list[Games]]:
    batch: list[Games] = []
    for games in all_games:
        batch.append(games)
        if sum(games.coalitions.masks.size for games in batch) >= CELLS_PER_CALL / 2:
            yield batch
            batch = []
    if batch:
        yield batch
