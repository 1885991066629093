"""Lesson 08's people."""

import pandas as pd

from arshin.data.nhanes import load_nhanes

_FEATURES = ["yaş", "gəlir", "kilo", "kişi", "bel", "yuxarı_təzyiq", "xolesterin", "hdl"]


def load_people() -> tuple[pd.DataFrame, pd.Series]:
    """Eight numeric features and the height in cm, of the NHANES adults who have them all."""
    people = load_nhanes()
    people["kişi"] = people["cins"] == "kişi"
    people = people[[*_FEATURES, "boy"]].dropna().reset_index(drop=True).astype(float)
    return people[_FEATURES], people["boy"]
