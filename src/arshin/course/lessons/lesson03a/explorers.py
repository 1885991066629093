"""What lesson 03a's explorer draws: the orders that a mask keeps, and their mean time."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, GREY, ORANGE
from arshin.text import number

COURIERS = {"Elçin": BLUE, "Tofiq": ORANGE}


def spread(km: np.ndarray) -> np.ndarray:
    """Distances nudged sideways, so that orders of one distance do not hide each other."""
    return km + 0.1 * (np.arange(len(km)) % 7 - 3)


def chosen_orders(
    ax: Any, courier: str, far: int, *, who: np.ndarray, km: np.ndarray, minutes: np.ndarray
) -> list[str]:
    mask = (who == courier) & (km >= far)
    mean = minutes[mask].mean()
    ax.axvline(far - 0.5, color=GREY, lw=1, ls=":")
    ax.plot(spread(km)[mask], minutes[mask], "o", color=COURIERS[courier], ms=7)
    ax.hlines(mean, far - 0.5, ax.get_xlim()[1], color=COURIERS[courier], ls="--")
    return [
        f'mask = (orders["kuryer"] == "{courier}") & (orders["km"] >= {far})',
        f"mask.sum() = {mask.sum()}",
        f'orders[mask]["dəqiqə"].mean() = {number(mean, 1)}',
    ]
