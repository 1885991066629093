"""Further models and inputs for timing one row: full-sized ensembles, narrow data, DataFrames."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pandas as pd
from kernel_shap_cases import DATA, MODELS
from lightgbm import LGBMClassifier
from sklearn import ensemble
from xgboost import XGBClassifier

FURTHER_MODELS = {
    "logistic": MODELS["logistic"],
    "boosting 30": MODELS["boosting"],
    "boosting 100": lambda: ensemble.GradientBoostingClassifier(random_state=0),
    "forest 100": lambda: ensemble.RandomForestClassifier(random_state=0),
    "hist boosting": lambda: ensemble.HistGradientBoostingClassifier(random_state=0),
    "XGBoost": lambda: XGBClassifier(n_jobs=1),
    "LightGBM": lambda: LGBMClassifier(n_jobs=1, verbose=-1),
}
# Data, how many of its first columns, and whether as a DataFrame (of integers and floats).
TABLES = [
    ("wine", 3, False),
    ("wine", 7, False),
    ("wine", 11, False),
    ("wine", 13, False),
    ("breast cancer", 30, False),
    ("wine", 7, True),
    ("NHANES", 16, True),
]
BACKGROUND_SIZES = (1, 10, 100)


class OneRow(NamedTuple):
    name: tuple[str, str, int]
    predict: Callable
    background: Any
    row: Any


def further_cases() -> Iterator[OneRow]:
    for data, M, as_frame in TABLES:
        X, y, _ = DATA[data]()
        frame = pd.DataFrame(X[:, :M]).add_prefix("x").sample(min(len(X), 1000), random_state=0)
        frame = frame.astype({name: int for name in frame if (frame[name] % 1 == 0).all()})
        table = frame if as_frame else frame.to_numpy().copy(order="C")
        label = f"{data} ({M}{', DataFrame' if as_frame else ''})"
        for kind, make in FURTHER_MODELS.items():
            predict = _second_class(make().fit(table[:-1], y[frame.index[:-1]]))
            for size in BACKGROUND_SIZES:
                yield OneRow((label, kind, size), predict, table[:size], table[-1:])


def _second_class(model: Any) -> Callable:
    return lambda X: model.predict_proba(X)[:, 1]
