"""The people, masks and models on which lesson 08's exercises are tried."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arshin.data.nhanes import load_nhanes

Array = NDArray[Any]

_FEATURES = ["yaş", "gəlir", "kilo", "kişi", "bel", "yuxarı_təzyiq", "xolesterin", "hdl"]


def load_people() -> tuple[pd.DataFrame, pd.Series]:
    """Eight numeric features and the height in cm, of the NHANES adults who have them all."""
    people = load_nhanes()
    people["kişi"] = people["cins"] == "kişi"
    people = people[[*_FEATURES, "boy"]].dropna().reset_index(drop=True).astype(float)
    return people[_FEATURES], people["boy"]


def all_masks(M: int) -> Array:
    """Every coalition, the empty one first and the full one last."""
    return np.array(list(product([0, 1], repeat=M)))


def product_of_columns(rows: Array) -> Array:
    """A model small enough to follow by hand."""
    return rows.prod(axis=1)


def height_formula(rows: Array) -> Array:
    """A height model in which four features interact, so that only the right weights will do."""
    age, _, kilo, male, waist = rows.T[:5]
    return 168 * (kilo / 80) ** 0.4 * (100 / waist) ** 0.5 * (1 + 0.04 * male) * (1 - age / 3000)


# A check names the model on which an answer failed.
product_of_columns.__name__, height_formula.__name__ = "sütunların_hasili", "boy_modeli"
