"""Lesson 07's people."""

import pandas as pd

from arshin.data.nhanes import load_nhanes

_MEASURED = ["yaş", "bel", "hdl"]


def _people() -> pd.DataFrame:
    people = load_nhanes().dropna(subset=[*_MEASURED, "boy", "yuxu"])
    return people[people["diabet"].isin(["bəli", "xeyr"])].reset_index(drop=True)


def load_patients() -> tuple[pd.DataFrame, pd.Series]:
    """Three measurements and whether diabetes pills are taken; 1 for a diagnosis, else 0."""
    people = _people()
    table = people[_MEASURED].assign(dərman=people["diabet_dərmanı"] == "bəli")
    return table.astype(float), (people["diabet"] == "bəli").astype(int)


def load_questionnaire() -> pd.DataFrame:
    """The same people, with five more features in place of the pills."""
    people = _people()
    table = people[[*_MEASURED, "boy", "yuxu"]].assign(
        kişi=people["cins"] == "kişi",
        idman=people["idman"] == "bəli",
        siqaret=people["siqaret"] == "bəli",
    )
    return table.astype(float)
