"""What lesson 13's explorer draws: ten sales, the last of which runs away."""

from typing import Any

import numpy as np

from arshin import regression_errors
from arshin.colours import BLUE, INK, ORANGE, SKY
from arshin.text import number


def sales(ax: Any, sold: np.ndarray, said: np.ndarray) -> None:
    """Each flat's price and prediction, joined by the residual."""
    places = np.arange(1, len(sold) + 1)
    ax.vlines(places, sold, said, color=ORANGE, lw=3)
    ax.plot(places, said, "_", color=INK, ms=14, mew=2)
    ax.plot(places, sold, "o", color=BLUE, ms=5)


def outlier(axes: Any, last: int) -> list[str]:
    """Predictions that are each 10 off while `last` is 150."""
    flats, bars = axes
    sold = np.arange(60, 151, 10)
    said = sold + np.resize([10, -10], len(sold))
    sold[-1] = last
    sales(flats, sold, said)
    errors = regression_errors(sold, said)
    bars.bar([0, 1], [errors.mae, errors.rmse], 0.6, color=SKY)
    for place, value in enumerate([errors.mae, errors.rmse]):
        bars.text(place, value + 3, number(value, 1), ha="center")
    miss = last - said[-1]
    return [
        f"MAE = (9 · 10 + {miss}) / 10 = {number(errors.mae, 1)}",
        f"RMSE = √((9 · 10² + {miss}²) / 10) = {number(errors.rmse, 1)}",
    ]
