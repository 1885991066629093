"""The adults of NHANES 2017–2018 (US CDC/NCHS, public domain); docs/data.md has the columns."""

from importlib.resources import files

import pandas as pd

NHANES_FILE = str(files("arshin.data") / "nhanes.csv")
DIABETES_FEATURES = ["yaş", "bel", "bki", "yuxarı_təzyiq", "xolesterin", "hdl"]


def load_nhanes() -> pd.DataFrame:
    """All 5,265 adults, missing values included. The sample is unweighted and American.

    >>> load_nhanes().shape
    (5265, 20)
    """
    with (files("arshin.data") / "nhanes.csv").open("rb") as file:
        return pd.read_csv(file)


def load_heights() -> tuple[pd.DataFrame, pd.Series]:
    """Age, income and body weight, and the height in cm, of the adults who have all four.

    >>> X, y = load_heights()
    >>> list(X.columns), y.name
    (['yaş', 'gəlir', 'kilo'], 'boy')
    """
    people = load_nhanes()[["yaş", "gəlir", "kilo", "boy"]].dropna().reset_index(drop=True)
    return people.drop(columns="boy"), people["boy"]


def load_diabetes() -> tuple[pd.DataFrame, pd.Series]:
    """Six measurements, and 1 where a doctor has diagnosed diabetes, else 0.

    Borderline answers and people who lack a measurement are left out.

    >>> X, y = load_diabetes()
    >>> X.shape[1], sorted(y.unique().tolist())
    (6, [0, 1])
    """
    people = load_nhanes().dropna(subset=DIABETES_FEATURES)
    people = people[people["diabet"].isin(["bəli", "xeyr"])].reset_index(drop=True)
    return people[DIABETES_FEATURES], (people["diabet"] == "bəli").astype(int)
