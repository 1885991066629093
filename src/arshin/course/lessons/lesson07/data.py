"""Lesson 07's people."""

import pandas as pd

from arshin.data.nhanes import load_nhanes

_MEASURED = ["yaş", "bel", "hdl"]


def load_patients() -> tuple[pd.DataFrame, pd.Series]:
    """Three measurements and whether diabetes pills are taken; 1 for a diagnosis, else 0."""
    people = load_nhanes().dropna(subset=_MEASURED)
    people = people[people["diabet"].isin(["bəli", "xeyr"])].reset_index(drop=True)
    table = people[_MEASURED].assign(dərman=people["diabet_dərmanı"] == "bəli")
    return table.astype(float), (people["diabet"] == "bəli").astype(int)
