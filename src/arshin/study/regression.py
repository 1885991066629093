"""MAE, RMSE and R² with bootstrap intervals."""

from typing import NamedTuple

import numpy as np
import pandas as pd

RESAMPLES = 2000
MAX_BLOCKS = 500


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def errors(
    y: np.ndarray, predicted: np.ndarray, constant: float, groups: np.ndarray, seed: int = 0
) -> dict[str, Estimate]:
    """MAE, RMSE, R², and the gain: how much lower the RMSE is than that of the `constant`.

    Every figure is a function of a few sums, so groups are pooled at random into blocks and
    the blocks' sums are resampled. The time does not grow with the rows.
    """
    random = np.random.default_rng(seed)
    groups = pd.factorize(groups)[0]
    blocks = (random.permutation(groups.max() + 1) % MAX_BLOCKS)[groups]
    miss, centred = predicted - y, y - y.mean()
    terms = [np.ones(len(y)), abs(miss), miss**2, centred, centred**2, (constant - y) ** 2]
    sums = np.column_stack([np.bincount(blocks, term) for term in terms])
    draws = random.multinomial(len(sums), np.full(len(sums), 1 / len(sums)), RESAMPLES)
    n, absolute, squared, first, second, idle = np.vstack([sums.sum(axis=0), draws @ sums]).T
    spread = second - first**2 / n
    figures = {
        "mae": absolute / n,
        "rmse": np.sqrt(squared / n),
        "r2": 1 - squared / np.where(spread > 1e-12 * second, spread, np.nan),
        "gain": np.sqrt(idle / n) - np.sqrt(squared / n),
    }
    return {name: _estimate(values[0], values[1:]) for name, values in figures.items()}


def _estimate(value: float, resampled: np.ndarray) -> Estimate:
    if np.isnan(value):
        return Estimate(np.nan, np.nan, np.nan)
    low, high = np.nanquantile(resampled, [0.025, 0.975])
    return Estimate(float(value), float(low), float(high))
