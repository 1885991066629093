"""Kernel SHAP on the fewest coalitions that solve a game, so that a budget reaches many rows.

A walk goes from a background row to the explained row, changing one player at a time in a random
order. Its d − 1 coalitions and their complements give as many equations as there are unknowns, so
the regression passes through them all, and its solution is a difference of neighbours. That is
unbiased, and exact for every interaction of two players.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from arshin.engine.arrays import Bools, Floats, Ints
from arshin.engine.kernel.asking import Predict, ask, rows_per_call
from arshin.engine.kernel.calibration import Calibration
from arshin.engine.kernel.mixing import Coalitions, Mixer


@dataclass(frozen=True)
class Walks:
    """Walks of one length to one row; `numbers` are their places among all of the row's walks."""

    numbers: Ints
    differs: Bools  # (walks, players)
    coalitions: Coalitions


def estimate(
    predict: Predict,
    mix: Mixer,
    outputs: Floats,
    calibration: Calibration,
    arrivals: Floats,
    budget: int,
    advance: Callable[[float], Any] = lambda rows: None,
) -> tuple[Floats, Floats]:
    """Shapley values and their variances, (rows, players, outputs), of the table's later rows.

    The table starts with the calibration's sample. Walk k starts at its row k, going round again
    when they run out, and changes the players in the order of `arrivals[k]`.
    """
    n_sample = len(calibration.sample)
    rows = range(n_sample, len(outputs))
    gains: dict[int, Floats] = {}
    order = arrivals.argsort(axis=1)
    flat_order = order + order.shape[1] * np.arange(len(order))[:, None]

    def all_walks() -> Iterator[Walks]:
        for row in rows:
            differs = mix.differs([row], slice(n_sample))[0]
            starts = _starts(differs.sum(axis=1), calibration.population, budget, len(arrivals))
            gains[row] = np.zeros((len(starts), mix.players.count, outputs[0].size))
            yield from _walks(row, starts, differs[starts], flat_order, rows_per_call(mix))
            advance(1)

    for walks, v, total in ask(predict, mix, outputs, all_walks()):
        gains[walks.coalitions.row][walks.numbers] = _solve(walks, v, total)

    phi, variance = np.zeros((2, len(rows), mix.players.count, outputs[0].size))
    counts = np.array([len(gains[row]) for row in rows])
    for count in np.unique(counts).tolist():
        alike = np.flatnonzero(counts == count)
        together = np.stack([gains.pop(rows[i]).swapaxes(0, 1) for i in alike], axis=2)
        n_rows = _distinct(count, n_sample, calibration.population)
        found = calibration.mean(together.reshape(len(together), count, -1), n_rows, arrivals)
        for into, part in zip((phi, variance), found, strict=True):
            into[alike] = part.reshape(len(part), len(alike), -1).swapaxes(0, 1)
    return phi, variance


def _starts(widths: Ints, population: int, budget: int, most: int) -> Ints:
    """The background row of each walk that the budget pays for.

    Their number comes from a ladder, so that rows with the same number share a calibration.
    """
    cost = 2 * np.maximum(widths - 1, 0)
    count = most
    while True:
        starts = np.arange(count) % _distinct(count, len(widths), population)
        if count <= 4 or cost[starts].sum() <= budget:
            return starts
        count = count * 15 // 16


def _distinct(count: int, n_sample: int, population: int) -> int:
    """How many rows `count` walks start from.

    The more of the table they cover, the more of the error lies in the orders. Only a second walk
    from the same row can measure that, so up to a fifth of the walks are second ones.
    """
    return min(n_sample, count - int(np.ceil(count * min(1, count / population) / 5)))


def _walks(
    row: int, starts: Ints, differs: Bools, flat_order: Ints, max_rows: int
) -> Iterator[Walks]:
    order = flat_order[: len(starts)]
    places = np.empty(differs.shape, np.intp)
    places.ravel()[order] = differs.take(order).cumsum(axis=1) - 1
    widths = differs.sum(axis=1)
    for width in np.unique(widths[widths > 0]).tolist():
        so_far = ~np.tri(width, width - 1, -1, dtype=bool)
        masks = np.hstack([so_far, ~so_far])
        found, step = np.flatnonzero(widths == width), max(1, max_rows // (2 * width))
        for some in np.split(found, range(step, len(found), step)):
            yield Walks(some, differs[some], Coalitions(row, starts[some], masks, places[some].T))


def _solve(walks: Walks, v: Floats, total: Floats) -> Floats:
    """(walks, players, outputs): half the step in v(S) − v(not S) as each player joins S."""
    n_pairs, n_walks = len(v) // 2, len(walks.numbers)
    steps = np.diff(np.vstack([-total, v[:n_pairs] - v[n_pairs:], total]), axis=0) / 2
    at = walks.coalitions.places.T * n_walks + np.arange(n_walks)[:, None]
    by_player = steps.reshape(len(steps) * n_walks, -1).take(at, axis=0, mode="clip")
    return by_player * walks.differs[:, :, None]
