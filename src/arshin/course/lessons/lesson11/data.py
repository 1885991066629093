"""Lesson 11's table with a planted leak."""

import numpy as np
import pandas as pd


def with_clinic_columns(people: pd.DataFrame, diabetes: pd.Series, seed: int = 0) -> pd.DataFrame:
    """Add three invented columns. One leaks: a twentieth of the ill are seen in the last room."""
    rng, count = np.random.default_rng(seed), len(people)
    room = rng.integers(101, 130, count)
    room[(diabetes.to_numpy() == 1) & (rng.random(count) < 0.05)] = 130
    return people.assign(
        növbə=rng.integers(1, 60, count), kart=rng.integers(1000, 10000, count), otaq=room
    )
