"""The models that benchmarks/tree_shap.py explains. Every library is held to one thread."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from xgboost import XGBClassifier, XGBRegressor

from arshin.data.nhanes import load_diabetes


@dataclass(frozen=True)
class Case:
    name: str
    model: Any
    rows: pd.DataFrame
    background: pd.DataFrame


def shallow_models(every: int = 1) -> Iterator[Case]:
    """100 trees of depth 3 to 8 from each library, on three tables in turn; 2,000 rows."""
    tables = [
        ("NHANES", *load_diabetes()),
        ("friedman", *datasets.make_friedman1(5000, 20, noise=1, random_state=0)),
        ("synthetic", *datasets.make_classification(5000, 50, n_informative=20, random_state=0)),
    ]
    for turn, library in enumerate(["XGBoost", "LightGBM", "CatBoost", "forest"]):
        for step, depth in list(enumerate([3, 4 + turn % 2, 6 + turn // 2, 8]))[::every]:
            name, X, y = tables[(turn + step) % len(tables)]
            model = _shallow(library, depth, is_regression=y.dtype.kind == "f")
            yield _case(f"{library}, depth {depth}, {name}", model, X, y, 2000)


def default_forests() -> Iterator[Case]:
    """Trees of unlimited depth, 100 or, where they are large, 10; 200 rows, or the 150 of iris."""
    tables = [
        ("iris", *datasets.load_iris(return_X_y=True)),
        ("breast cancer", *datasets.load_breast_cancer(return_X_y=True)),
        ("NHANES", *load_diabetes()),
        ("digits", *datasets.load_digits(return_X_y=True)),
        ("friedman", *datasets.make_friedman1(3000, 20, noise=1, random_state=0)),
        ("friedman", *datasets.make_friedman1(10000, 8, noise=1, random_state=0)),
        ("friedman", *datasets.make_friedman1(25000, 10, noise=1, random_state=0)),
        ("friedman", *datasets.make_friedman1(50000, 20, noise=1, random_state=0)),
        ("synthetic", *datasets.make_classification(50000, 30, n_informative=12, random_state=0)),
    ]
    for name, X, y in tables:
        kind = RandomForestRegressor if y.dtype.kind == "f" else RandomForestClassifier
        n_trees = 100 if X.size < 200_000 and y.dtype.kind != "f" else 10
        yield _case(f"{n_trees} trees, {name}", kind(n_trees, random_state=0), X, y, 200)


def _shallow(library: str, depth: int, is_regression: bool) -> Any:
    kinds, options = {
        "XGBoost": ((XGBClassifier, XGBRegressor), {"n_jobs": 1}),
        "LightGBM": (
            (LGBMClassifier, LGBMRegressor),
            {"n_jobs": 1, "num_leaves": 2**depth, "verbose": -1},
        ),
        "CatBoost": (
            (CatBoostClassifier, CatBoostRegressor),
            {"thread_count": 1, "verbose": 0, "allow_writing_files": False},
        ),
        "forest": ((RandomForestClassifier, RandomForestRegressor), {"max_features": "sqrt"}),
    }[library]
    return kinds[is_regression](n_estimators=100, max_depth=depth, random_state=0, **options)


def _case(name: str, model: Any, X: Any, y: Any, n_rows: int) -> Case:
    X = pd.DataFrame(np.asarray(X, dtype=float)).add_prefix("f")
    shuffled = X.sample(frac=1, random_state=0)
    label = f"{name} {len(X)}×{X.shape[1]}"
    return Case(label, model.fit(X, y), shuffled[:n_rows], shuffled[-100:])
