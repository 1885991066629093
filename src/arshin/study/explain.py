"""Exact Shapley values of the baseline model, for a sample of the test rows."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from arshin import Explanation, tree_shap
from arshin.study.learners import TREES
from arshin.study.model import Model
from arshin.study.split import Split
from arshin.study.task import Task

EXPLAINED_ROWS = 500
BACKGROUND_ROWS = 100


def explain(task: Task, split: Split, model: Model) -> Explanation:
    """Values against a background of training rows: in log-odds for two classes, raw scores for
    more, and the target's own units for numbers. The rows keep their original cells."""
    random = np.random.default_rng(split.seed)
    table = task.features[model.encoder.names]
    rows = table.iloc[np.sort(random.permutation(split.test)[:EXPLAINED_ROWS])]
    background = table.iloc[random.permutation(split.train)[:BACKGROUND_ROWS]]
    explainer = tree_shap if model.name == TREES else _additive_shap
    with threadpool_limits(1):
        found = explainer(model.estimator, model.encoder(rows), model.encoder(background))
    if task.kind == "numeric":
        return replace(found, data=_cells(rows), feature_names=list(table), scale="output")
    two = task.kind == "binary"
    return replace(
        found,
        data=_cells(rows),
        feature_names=list(table),
        output_names=task.classes[1:] if two else task.classes,
        scale="log_odds" if two else "margin",
    )


def _cells(rows: pd.DataFrame) -> np.ndarray:
    all_numbers = all(dtype.kind in "iuf" for dtype in rows.dtypes)
    return rows.to_numpy(float if all_numbers else object, na_value=np.nan)


def _additive_shap(estimator: Any, X: np.ndarray, background: np.ndarray) -> Explanation:
    """In a sum of one term per feature, φ is the term less its mean over the background."""
    f = getattr(estimator, "decision_function", estimator.predict)
    both = np.vstack([X, background])

    def phi(feature: int) -> np.ndarray:
        varied = np.tile(background[0], (len(both), 1))
        varied[:, feature] = both[:, feature]
        term = f(varied)
        return term[: len(X)] - term[len(X) :].mean(axis=0)

    values = np.stack([phi(feature) for feature in range(X.shape[1])], axis=1)
    base = np.stack([f(background).mean(axis=0)] * len(X))
    return Explanation(values, base, np.zeros_like(values), X, [""] * X.shape[1])
