"""What lesson 06's explorer draws: a hundred clinics' intervals around one true recall."""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from arshin import Confusion, interval
from arshin.colours import BLUE, INK, RED
from arshin.text import number, percent


def binomial_chances(n: int, p: float) -> np.ndarray:
    """The chance of 0, 1, …, n successes."""
    return np.array([comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)])


def _binomial_quantiles(levels: ArrayLike, n: int, p: float) -> np.ndarray:
    return binomial_chances(n, p).cumsum().searchsorted(np.asarray(levels))


def _recall_interval(found: int, ill: int, is_plain: bool) -> tuple[float, float]:
    if is_plain:  # resampling a share without end gives the binomial distribution
        low, high = _binomial_quantiles([0.025, 0.975], ill, found / ill) / ill
        return low, high
    ends = interval(Confusion(tp=found, fn=ill - found, fp=0, tn=0), "recall", resamples=1000)
    return ends.low, ends.high


def clinics(ax: Any, ill: int, recall: float, is_plain: bool, *, luck: np.ndarray) -> list[str]:
    """One interval for each clinic; its `luck` is the quantile of the count that it finds."""
    found = _binomial_quantiles(luck, ill, recall)
    ends = {count: _recall_interval(count, ill, is_plain) for count in set(found.tolist())}
    low, high = np.transpose([ends[count] for count in found])
    hits = (low <= recall) & (recall <= high)
    for shown, colour, mark, size, width in [(hits, BLUE, "o", 2.5, 1.2), (~hits, RED, "x", 5, 2)]:
        places = np.flatnonzero(shown) + 1
        ax.vlines(places, low[shown], high[shown], color=colour, lw=width, alpha=0.7)
        ax.plot(places, found[shown] / ill, mark, color=colour, ms=size)
    ax.axhline(recall, color=INK, lw=1.2)
    return [
        f"Ölçülən ən kiçik recall {percent(found.min() / ill)}, "
        f"ən böyüyü {percent(found.max() / ill)}",
        f"İntervalın orta eni: {number(100 * np.mean(high - low), 0)} faiz bəndi",
        f"Həqiqi recall-un düşdüyü intervallar: {hits.sum()} / {len(luck)}",
    ]
