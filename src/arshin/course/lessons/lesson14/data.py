"""Lesson 14's simulated journal of a clinic."""

import numpy as np
import pandas as pd

from arshin.data.nhanes import load_diabetes

_VISITS, _FIRST_YEAR, _YEARS = 4, 2021, 4
_YOUNGER_EACH_YEAR, _YOUNGEST = 6, 20


def load_visits() -> pd.DataFrame:
    """Four visits within one year for each person of `load_diabetes`.

    The measurements wobble between visits, and each year's ill are younger than the last's.
    """
    X, y = load_diabetes()
    rng = np.random.RandomState(5)  # unlike default_rng, numpy keeps this stream for good
    years_on = rng.randint(_YEARS, size=len(X))
    ages = (X["yaş"] - _YOUNGER_EACH_YEAR * years_on * y).clip(lower=_YOUNGEST)
    person = np.repeat(np.arange(len(X)), _VISITS)
    visits = X.iloc[person].reset_index(drop=True)
    visits = (visits + rng.normal(0, X.std() / 20, visits.shape)).round(1)
    visits["yaş"] = ages.to_numpy()[person].astype(int)
    dates = {
        "year": _FIRST_YEAR + years_on[person],
        "month": np.sort(rng.randint(1, 13, (len(X), _VISITS))).ravel(),
        "day": rng.randint(1, 29, len(person)),
    }
    return visits.assign(
        adam=person, tarix=pd.to_datetime(pd.DataFrame(dates)), xəstə=y.to_numpy()[person]
    )
