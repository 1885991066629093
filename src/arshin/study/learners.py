"""The two kinds of baseline model. Each takes the encoder's matrix."""

from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from arshin.study.targets import Kind

LINEAR, TREES = "xətti model", "qərar ağacları ansamblı"
LARGE = 5000


def linear(kind: Kind, is_category: np.ndarray, rows: int, seed: int) -> Any:
    """Logistic or ridge regression on scaled numbers and one-hot labels."""
    numbers = make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True),
        StandardScaler(),
        # One wild value, such as 9999 for "unknown", must not carry a prediction away.
        FunctionTransformer(np.clip, kw_args={"a_min": -8, "a_max": 8}),
    )
    labels = OneHotEncoder(handle_unknown="ignore")
    prepare = ColumnTransformer([("x", numbers, ~is_category), ("label", labels, is_category)])
    return make_pipeline(
        prepare, Ridge() if kind == "numeric" else LogisticRegression(max_iter=200)
    )


def trees(kind: Kind, is_category: np.ndarray, rows: int, seed: int) -> Any:
    """Gradient boosting: a few small trees for a small table, else as many as help."""
    boosting = (
        HistGradientBoostingRegressor if kind == "numeric" else HistGradientBoostingClassifier
    )
    large = rows >= LARGE
    return boosting(
        learning_rate=0.15 if large else 0.1,
        max_iter=150 if large else 60,
        max_leaf_nodes=24 if large else 8,
        max_depth=6,
        min_samples_leaf=int(np.clip(rows // 30, 2, 20)),
        l2_regularization=1.0,
        categorical_features=is_category if is_category.any() else None,
        early_stopping=large,
        random_state=seed,
    )


LEARNERS = {LINEAR: linear, TREES: trees}
