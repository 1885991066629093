"""Lesson 06's leaking column."""

import numpy as np

from arshin.data.nhanes import DIABETES_FEATURES, load_nhanes


def takes_pills() -> np.ndarray:
    """1 for each person of `load_diabetes`, in its order, who takes pills to lower blood sugar."""
    people = load_nhanes().dropna(subset=DIABETES_FEATURES)
    people = people[people["diabet"].isin(["bəli", "xeyr"])]
    return (people["diabet_dərmanı"] == "bəli").to_numpy(dtype=int)
