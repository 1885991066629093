"""Lesson 09a's simulated flats."""

import numpy as np

from arshin.shapley.notation import Array


def simulated_flats(n: int, seed: int) -> tuple[Array, Array]:
    """Areas as a table of one column, and prices in thousands: a curve plus noise."""
    rng = np.random.default_rng(seed)
    area = rng.uniform(30, 130, n)
    price = 20 + 1.7 * area + 18 * np.tanh((area - 75) / 10) + rng.normal(0, 20, n)
    return area[:, None], price


def simulated_sales(n: int, seed: int) -> tuple[Array, Array]:
    """Area, minutes to the metro, repair (0 or 1) and the building's age, and noisy prices."""
    rng = np.random.default_rng(seed)
    ranges = [(30, 131), (1, 26), (0, 2), (0, 51)]
    area, minutes, repair, age = (rng.integers(low, high, n) for low, high in ranges)
    per_metre = 2.4 - 0.03 * minutes + 0.3 * repair - 0.01 * age
    return np.c_[area, minutes, repair, age], area * per_metre + rng.normal(0, 10, n)
