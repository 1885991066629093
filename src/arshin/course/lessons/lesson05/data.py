"""Lesson 05's table."""

import pandas as pd

from arshin.data.nhanes import DIABETES_FEATURES, load_nhanes


def load_three_answers() -> tuple[pd.DataFrame, pd.Series]:
    """Six measurements, and the answer about a diagnosis of diabetes, «sərhəddə» included."""
    people = load_nhanes().dropna(subset=[*DIABETES_FEATURES, "diabet"])
    return people[DIABETES_FEATURES], people["diabet"]
