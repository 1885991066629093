"""Lesson 06's leaking column."""

import numpy as np

from arshin.data.nhanes import DIABETES_FEATURES, load_nhanes


def load_diq070() -> np.ndarray:
    """1 for each person of `load_diabetes`, in its order, who takes pills to lower blood sugar.

    It has the survey's own name, so that the lesson's code does not give the leak away.
    """
    people = load_nhanes().dropna(subset=DIABETES_FEATURES)
    people = people[people["diabet"].isin(["bəli", "xeyr"])]
    return (people["diabet_dərmanı"] == "bəli").to_numpy(dtype=int)
