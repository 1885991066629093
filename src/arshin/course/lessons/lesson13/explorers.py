"""What lesson 13's explorers draw: a sale that runs away, and one answer for every flat."""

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


def _sales_and_errors(axes: Any, sold: np.ndarray, said: np.ndarray) -> tuple[str, str]:
    """Draw the sales and a bar each for MAE and RMSE, which are returned as they are shown."""
    flats, bars = axes
    sales(flats, sold, said)
    errors = regression_errors(sold, said)
    bars.bar([0, 1], [errors.mae, errors.rmse], 0.6, color=SKY)
    for place, value in enumerate([errors.mae, errors.rmse]):
        bars.text(place, value + 3, number(value, 1), ha="center")
    return number(errors.mae, 1), number(errors.rmse, 1)


def outlier(axes: Any, last: int) -> list[str]:
    """Predictions that are each 10 off while `last` is 150."""
    sold = np.arange(60, 151, 10)
    said = sold + np.resize([10, -10], len(sold))
    sold[-1] = last
    mae, rmse = _sales_and_errors(axes, sold, said)
    miss = last - said[-1]
    return [
        f"MAE = (9 · 10 + {miss}) / 10 = {mae}",
        f"RMSE = √((9 · 10² + {miss}²) / 10) = {rmse}",
    ]


def lazy(axes: Any, answer: int, *, sold: np.ndarray) -> list[str]:
    """The same prediction for every flat."""
    mae, rmse = _sales_and_errors(axes, sold, np.full(len(sold), answer))
    misses = [str(miss) for miss in np.abs(sold - answer)]
    return [
        f"MAE = ({' + '.join(misses)}) / {len(sold)} = {mae}",
        f"RMSE = √(({'² + '.join(misses)}²) / {len(sold)}) = {rmse}",
    ]
