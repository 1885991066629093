"""Lesson 09's people, and quick forms of the sums that lessons 07 and 08 taught."""

import numpy as np
import pandas as pd

from arshin import exact_shapley
from arshin.data.nhanes import load_nhanes
from arshin.shapley.kernel import random_masks
from arshin.shapley.notation import Array, Predict

# No BMI or height: beside the waist they get coefficients whose signs mislead.
FEATURES = [
    *("yaş", "kişi", "gəlir", "bel", "yuxarı_təzyiq"),
    *("aşağı_təzyiq", "xolesterin", "hdl", "yuxu", "idman"),
]


def load_people() -> tuple[pd.DataFrame, pd.Series]:
    """Ten numeric features, and 1 where a doctor has diagnosed diabetes, else 0."""
    people = load_nhanes()
    people = people.assign(kişi=people["cins"] == "kişi", idman=people["idman"] == "bəli")
    people = people[people["diabet"].isin(["bəli", "xeyr"])].dropna(subset=FEATURES)
    people = people.reset_index(drop=True)
    return people[FEATURES].astype(float), (people["diabet"] == "bəli").astype(int)


def shares_against_each(predict: Predict, x: Array, table: Array) -> Array:
    """Row k holds x's exact shares when the background is the table's row k alone."""
    return exact_shapley(lambda masks: [predict(np.where(z, x, table)) for z in masks], len(x)).T


def coalition_values(predict: Predict, x: Array, background: Array, masks: Array) -> Array:
    """`coalition_value` for many masks, with one call to the model and no mask twice."""
    distinct, places = np.unique(masks, axis=0, return_inverse=True)
    mixed = np.where(distinct[:, None], x, background)
    values = predict(mixed.reshape(-1, len(x))).reshape(len(distinct), -1).mean(axis=1)
    return values[places.ravel()]


def solvable_masks(nsamples: int, rng: np.random.Generator) -> Array:
    """`random_masks` for the ten features, drawn again if they cannot tell the features apart."""
    while True:
        masks = random_masks(len(FEATURES), nsamples, rng)
        if np.linalg.matrix_rank(masks) == len(FEATURES):
            return masks
