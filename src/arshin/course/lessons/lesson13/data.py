"""The simulated flats as numbers."""

import pandas as pd


def as_numbers(flats: pd.DataFrame) -> pd.DataFrame:
    """Area, floor, a 0/1 column for each word, and the date in years. Nothing is learned."""
    table = pd.get_dummies(flats[["sahə", "mərtəbə", "rayon", "lift", "təmir"]], dtype=int)
    return table.assign(il=flats["tarix"].dt.year + (flats["tarix"].dt.dayofyear - 1) / 366)
