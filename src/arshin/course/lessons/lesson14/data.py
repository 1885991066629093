"""Lesson 14's tables: the rest of the survey, simulated visits and simulated flats."""

import numpy as np
import pandas as pd

from arshin.course.lessons.lesson13.data import as_numbers
from arshin.data.flats import load_flats
from arshin.data.nhanes import DIABETES_FEATURES, load_diabetes, load_nhanes

_PEOPLE, _VISITS = 400, 5


def survey(rows: pd.DataFrame) -> pd.DataFrame:
    """Every column of NHANES for these rows of `load_diabetes`."""
    people = load_nhanes().dropna(subset=DIABETES_FEATURES)
    return people[people["diabet"].isin(["bəli", "xeyr"])].reset_index(drop=True).loc[rows.index]


def repeated_visits() -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """Simulated visits of real people: the measurements, the diagnosis, and whose each row is."""
    X, y = load_diabetes()
    person = np.repeat(np.arange(_PEOPLE), _VISITS)
    noise = np.random.default_rng(0).normal(0, X.std() / 10, (len(person), X.shape[1]))
    return X.iloc[person].reset_index(drop=True) + noise, y.to_numpy()[person], person


def flats_until(year: int) -> tuple[pd.DataFrame, pd.Series]:
    """The simulated sales up to that year's end, and the price of a square metre in manats."""
    flats = load_flats()
    flats = flats[flats["tarix"].dt.year <= year]
    return as_numbers(flats), 1000 * flats["qiymət"] / flats["sahə"]
