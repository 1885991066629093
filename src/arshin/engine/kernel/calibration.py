"""From a sample of background rows to the mean over the whole table, with its variance.

What a player earns against a background row depends most on that row's own value of the player
and on its prediction. Both are known for every row of the table, so a regression on them tells how
far the sample's mean lies from the table's. Survey statisticians call this calibration.
"""

from typing import Any

import numpy as np

from arshin.engine.arrays import Floats, Ints
from arshin.engine.players import Players

BINS = 64


class Calibration:
    def __init__(self, data: Any, outputs: Floats, players: Players, sample: Ints) -> None:
        self.sample, self.population = sample, len(outputs)
        self.data, self.outputs = data, outputs

    def mean(self, gains: Floats, n: int, arrivals: Floats) -> tuple[Floats, Floats]:
        P, G, K = gains.shape
        m = np.bincount(np.arange(G) % n)
        y = np.zeros((P, n, K))
        for s in range(0, G, n):
            y[:, : min(n, G - s)] += gains[:, s : s + n]
        y /= m[:, None]
        within = ((gains - y[:, np.arange(G) % n]) ** 2).sum(axis=1) / (G - n)
        f = n / self.population
        return y.mean(axis=1), ((1 - f) * y.var(axis=1) + f * within * (1 / m).mean()) / n
