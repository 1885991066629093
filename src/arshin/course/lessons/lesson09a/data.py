"""Lesson 09a's simulated flats."""

import numpy as np

from arshin.shapley.notation import Array


def simulated_flats(n: int, seed: int) -> tuple[Array, Array]:
    """Areas as a table of one column, and prices in thousands: a curve plus noise."""
    rng = np.random.default_rng(seed)
    area = rng.uniform(30, 130, n)
    price = 20 + 1.7 * area + 18 * np.tanh((area - 75) / 10) + rng.normal(0, 20, n)
    return area[:, None], price
