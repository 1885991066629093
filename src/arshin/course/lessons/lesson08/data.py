"""Lesson 08's people, and the answer that its equations are checked against."""

import pandas as pd

from arshin.data.nhanes import load_nhanes
from arshin.shapley.exact import shapley_values
from arshin.shapley.notation import Array

_FEATURES = ["yaş", "gəlir", "kilo", "kişi", "bel", "yuxarı_təzyiq", "xolesterin", "hdl"]


def load_people() -> tuple[pd.DataFrame, pd.Series]:
    """Eight numeric features and the height in cm, of the NHANES adults who have them all."""
    people = load_nhanes()
    people["kişi"] = people["cins"] == "kişi"
    people = people[[*_FEATURES, "boy"]].dropna().reset_index(drop=True).astype(float)
    return people[_FEATURES], people["boy"]


def by_orders(masks: Array, values: Array) -> Array:
    """Lesson 07's Shapley values of a game that is given as every mask's value."""
    worth = {frozenset(z.nonzero()[0]): value for z, value in zip(masks, values, strict=True)}
    return shapley_values(lambda S: worth[frozenset(S)], range(masks.shape[1]))
