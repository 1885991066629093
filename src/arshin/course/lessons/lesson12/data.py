"""Lesson 12's file: the NHANES columns as a clinic's program might export them."""

from io import StringIO

import numpy as np
import pandas as pd

from arshin.data.nhanes import load_nhanes

_COPIED_ROWS = 240
_SPELLINGS, _SHARES = ["bəli", "bəli ", "Bəli"], [0.6, 0.25, 0.15]


def clinic_export() -> StringIO:
    """An open CSV file with semicolons, decimal commas, card numbers and four planted faults."""
    rng = np.random.RandomState(0)  # unlike default_rng, numpy keeps this stream for good
    table = load_nhanes()
    table.insert(0, "kart_nömrəsi", 10_000 + rng.choice(90_000, len(table), replace=False))
    is_ill = table["diabet"] == "bəli"
    table.loc[is_ill, "diabet"] = rng.choice(_SPELLINGS, is_ill.sum(), p=_SHARES)
    table["bel"] = table["bel"].fillna(999)
    table["hba1c"] = ["yoxdur" if np.isnan(x) else f"{x}".replace(".", ",") for x in table["hba1c"]]
    table = pd.concat([table, table.sample(_COPIED_ROWS, random_state=rng)])
    return StringIO(table.to_csv(sep=";", decimal=",", index=False))
