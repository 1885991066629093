"""Lesson 15's view of the simulated flats."""

import pandas as pd

from arshin.data.flats import load_flats


def metre_prices() -> tuple[pd.DataFrame, pd.Series]:
    """Floor, lift and other columns, all as numbers, and the price of a square metre in manats."""
    flats = load_flats(gaps=False)
    X = flats[["mərtəbə", "lift", "metro", "rayon", "təmir"]].assign(il=flats["tarix"].dt.year)
    X["lift"] = X["lift"] == "var"
    return pd.get_dummies(X).astype(float), 1000 * flats["qiymət"] / flats["sahə"]
