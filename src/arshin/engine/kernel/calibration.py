"""From games on a sample of rows to the mean over the whole table, with its standard error.

What a player gains against a background row depends most on that row's own value of the player and
on its prediction. Both are known for every row of the table, so a regression on them tells how far
the sample's mean lies from the table's. Survey statisticians call this calibration.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arshin.engine.arrays import Floats, Ints, Rows
from arshin.engine.inputs import is_frame, is_sparse
from arshin.engine.kernel.estimator import standard_error
from arshin.engine.players import Players

BINS = 32
GAMES_PER_KNOT, MOST_KNOTS = 50, 16


@dataclass(frozen=True)
class Curves:
    """Curves in one variable, each times a factor: the sample's terms, less their table means.

    The variable itself is one curve; `hats`, (bins, curves), are the others.
    """

    value: Floats
    bins: Ints
    hats: list[Floats]  # for each factor
    means: Floats

    @classmethod
    def of(cls, values: Floats, factors: Floats, knots: list[int], sample: Ints) -> "Curves":
        """`values` is (table rows,) and `factors` is (factors, table rows)."""
        bins, value = _bins(values, sample), _standardised(values)
        sums = [np.bincount(bins, factor) for factor in factors]
        hats = [_hats(len(sums[0]), count) for count in knots]
        means = np.concatenate([factors @ value, *map(np.matmul, sums, hats)]) / len(values)
        return cls(value[sample], bins[sample].astype(np.uint8), hats, means)

    def terms(self, factors: Floats) -> Floats:
        """(terms, rows) for the sample's first rows, whose `factors` are given."""
        n = factors.shape[1]
        hats = [
            h.T.take(self.bins[:n], axis=1) * f for h, f in zip(self.hats, factors, strict=True)
        ]
        return np.vstack([self.value[:n] * factors, *hats]) - self.means[:, None]


class Calibration:
    def __init__(
        self,
        data: Rows,
        outputs: Floats,
        players: Players,
        sample: Ints,
        starts: Ints,
        usual: float,
    ) -> None:
        """Game g starts at row `sample[starts[g]]`. A row plays `usual` games on average."""
        self.population, self.starts = len(outputs), starts
        prediction = _standardised(_main_direction(outputs))
        knots = int(min(MOST_KNOTS, usual / GAMES_PER_KNOT))
        # A sigmoid or a threshold scales a player's gain by an amount that the prediction tells.
        factors = np.array([np.ones(len(outputs)), prediction][: 2 if knots > 1 else 1])
        self.factors = factors[:, sample]
        self.shared = Curves.of(prediction, factors[:1], [knots // 3], sample)
        counts = [knots, knots // 3][: len(factors)]
        self.own = [
            Curves.of(_numbers(data, players.columns(j), prediction), factors, counts, sample)
            for j in range(0 if is_sparse(data) else players.count)
        ]

    def means(self, gains: Floats, counts: Ints) -> tuple[Floats, Floats]:
        """Means and standard errors of (rows, games, players, outputs), over each row's games."""
        found = np.zeros((2, len(gains), *gains.shape[2:]))
        factors = self.factors[:, : self.starts[: counts.max()].max() + 1]
        shared = np.vstack([factors[0], self.shared.terms(factors[:1])])
        for players, terms in self._terms(shared, factors):
            for count in np.unique(counts).tolist():
                rows = np.flatnonzero(counts == count)
                y = np.moveaxis(gains[rows, :count, players], 1, -1)
                solved = self._mean(terms, y.reshape(-1, count))
                found[:, rows, players] = np.reshape(solved, (2, *y.shape[:-1]))
        return found[0], found[1]

    def _terms(self, shared: Floats, factors: Floats) -> Iterator[tuple[slice, Floats]]:
        """Players with their regression's terms. Those of a sparse table have none of their own."""
        if not self.own:
            yield slice(None), shared
        for player, curves in enumerate(self.own):
            yield slice(player, player + 1), np.vstack([shared, curves.terms(factors)])

    def _mean(self, terms: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Each line of `y` has a gain for each of the first games.

        The terms have mean 0 in the table, so the intercept is the answer. The others are drawn
        towards 0 by one row's worth, which tames those that few rows carry.
        """
        starts = self.starts[: y.shape[1]]
        games = np.bincount(starts)
        terms, share = terms[:, : len(games)], len(games) / self.population
        solution = np.linalg.inv(terms @ terms.T + np.diag(np.arange(len(terms)) > 0)) @ terms
        weights, leverage = solution[0], np.einsum("tn,tn->n", solution, terms)
        if len(games) == len(starts):  # with no repeats, treat the table as endless
            share, by_row, within = 0, y, y[:, :0]
        else:
            y = y[:, starts.argsort(kind="stable")]
            by_row = np.add.reduceat(y, games.cumsum() - games, axis=1) / games
            spread = (y - by_row.repeat(games, axis=1))[:, (games > 1).repeat(games)] ** 2
            within = spread * (weights**2 / games).sum() / (len(starts) - len(games))
        residuals = by_row - by_row @ solution.T @ terms
        left_out = residuals / np.maximum(1 - leverage, 1e-6)  # had the row not been fitted
        between = (1 - share) * (weights * left_out) ** 2
        variance = between.sum(axis=1) + share * within.sum(axis=1)
        welch_sum = (between**2).sum(axis=1) + 2 * share**2 * (within**2).sum(axis=1)
        return by_row @ weights, standard_error(variance, welch_sum)


def _main_direction(outputs: Floats) -> Floats:
    if outputs.shape[1] == 1 or len(outputs) == 1:
        return outputs[:, 0]
    return outputs @ np.linalg.eigh(np.cov(outputs[:4096].T))[1][:, -1]


def _numbers(data: Rows, columns: Ints, prediction: Floats) -> Floats:
    """A player as one number a row. Text stands for the mean prediction of its rows."""
    parts = [data.iloc[:, j] if is_frame(data) else data[:, j] for j in columns]
    if len(parts) > 1:  # a group: what its columns together say about the prediction
        each = np.array([_standardised(_numbers(data, j, prediction)) for j in columns[:, None]])
        return each @ prediction @ each
    if parts[0].dtype.kind in "biuf":
        return np.ascontiguousarray(parts[0].astype(float))
    import pandas as pd

    try:
        codes = pd.factorize(parts[0])[0] + 1
    except TypeError:  # cells without a hash, such as lists
        return np.zeros(len(prediction))
    return (np.bincount(codes, prediction) / (np.bincount(codes) + 10))[codes]


def _standardised(values: Floats) -> Floats:
    """Mean 0 and variance 1, with 0 for what is missing or infinite."""
    known = np.abs(values) < 1e150
    values = np.where(known, values, 0)
    centred = (values - values.sum() / max(1, known.sum())) * known
    return centred / (np.sqrt(centred @ centred / len(centred)) or 1)


def _bins(values: Floats, sample: Ints) -> Ints:
    """A bin for each value or, where there are many, equally full ones. NaN has the last."""
    seen = np.sort(values[sample])
    edges = np.unique(seen)
    if len(edges) > BINS:
        edges = np.unique(seen[len(seen) * np.arange(1, BINS + 1) // BINS - 1])
    bins = np.zeros(len(values), np.uint8)
    for edge in edges[:-1]:  # several times quicker than a binary search
        bins += values > edge
    bins[np.isnan(values)] = len(edges)
    return bins.astype(np.intp)


def _hats(n_bins: int, knots: int) -> Floats:
    """(bins, knots): the tents whose sums are the broken lines with evenly spaced knots."""
    knots = min(knots, n_bins) if knots > 1 else 0
    return np.maximum(0, 1 - np.abs(np.linspace(0, knots - 1, n_bins)[:, None] - np.arange(knots)))
