"""Lesson 11's table with a planted leak."""

import numpy as np
import pandas as pd


def with_clinic_columns(people: pd.DataFrame, diabetes: pd.Series) -> pd.DataFrame:
    """Add three invented columns. One leaks: a fifth of the ill have cards of one series."""
    rng, count = np.random.default_rng(0), len(people)
    card = rng.integers(1000, 9600, count)
    card += 400 * (card >= 6000)
    in_series = (diabetes.to_numpy() == 1) & (rng.random(count) < 0.2)
    card[in_series] = rng.integers(6000, 6400, in_series.sum())
    return people.assign(
        növbə=rng.integers(1, 60, count), kart=card, otaq=rng.integers(101, 130, count)
    )
