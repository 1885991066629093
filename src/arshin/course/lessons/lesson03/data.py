"""Lesson 01's tape-measure rule, applied to one age group."""

import pandas as pd

from arshin.data.nhanes import load_diabetes


def tape_rule(youngest: int, oldest: int) -> tuple[pd.Series, pd.Series]:
    """For the people of these ages: who has a diagnosis, and whose waist reaches 100 cm."""
    people, diabetes = load_diabetes()
    chosen = people["yaş"].between(youngest, oldest)
    return diabetes[chosen], people["bel"][chosen] >= 100
