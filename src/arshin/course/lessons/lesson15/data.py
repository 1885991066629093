"""Lesson 15's view of the simulated flats."""

import pandas as pd

from arshin.data.flats import load_flats


def metre_prices() -> tuple[pd.DataFrame, pd.Series]:
    """Four columns of words and three of numbers, and the price of a square metre in manats."""
    flats = load_flats()
    X = flats[["rayon", "təmir", "lift", "qapı", "metro", "mərtəbə"]]
    return X.assign(il=flats["tarix"].dt.year), 1000 * flats["qiymət"] / flats["sahə"]
