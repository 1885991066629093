"""What lesson 06's explorer draws: a hundred clinics' intervals around one true recall."""

from math import comb
from typing import Any

import numpy as np

from arshin.colours import BLUE, INK, RED
from arshin.text import number


def clinics(ax: Any, ill: int, recall: float, *, luck: np.ndarray) -> list[str]:
    """Two standard errors around each clinic's recall; its `luck` is that recall's quantile."""
    chances = [comb(ill, k) * recall**k * (1 - recall) ** (ill - k) for k in range(ill + 1)]
    measured = np.cumsum(chances).searchsorted(luck) / ill
    margin = 2 * np.sqrt(measured * (1 - measured) / ill)
    low, high = measured - margin, measured + margin
    hits = (low <= recall) & (recall <= high)
    for shown, colour, mark, size in [(hits, BLUE, "o", 2.5), (~hits, RED, "x", 5)]:
        places = np.flatnonzero(shown) + 1
        ax.vlines(places, low[shown], high[shown], color=colour, lw=1.2, alpha=0.7)
        ax.plot(places, measured[shown], mark, color=colour, ms=size)
    ax.axhline(recall, color=INK, lw=1.2)
    return [
        f"İntervalın orta eni: {number(100 * np.mean(high - low), 0)} faiz bəndi",
        f"Həqiqi recall-u (qara xətti) əhatə edən intervallar: {hits.sum()} / {len(luck)}",
    ]
