"""The data, models and true values of the Kernel SHAP benchmark. Nothing is downloaded."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from explain_cases import sigmoid_values
from sklearn import datasets
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

import arshin
from arshin.data.nhanes import load_nhanes

N_BACKGROUND = 100
ENUMERATED_UP_TO = 16
REFERENCE_BUDGET = 32  # times the default nsamples


@dataclass
class Case:
    data: str
    kind: str
    model: Any
    encode: Callable
    background: np.ndarray
    rows: np.ndarray

    def predict(self, X):
        if self.kind == "boosting":
            return self.model.decision_function(X)
        return self.model.predict_proba(self.encode(X))[:, 1]

    def game(self, x):
        """The value of each coalition, averaged over the whole background."""

        def value(masks):
            parts = np.array_split(masks, -(-len(masks) // 128))
            mixed = (np.where(z[:, None], x, self.background).reshape(-1, len(x)) for z in parts)
            outputs = np.concatenate([self.predict(rows) for rows in mixed])
            return outputs.reshape(len(masks), -1).mean(axis=1)

        return value


def nhanes():
    people = load_nhanes().drop(columns=["diabet_dərmanı", "diaqnoz_yaşı", "hba1c"]).dropna()
    y = people.pop("diabet") == "bəli"
    for name in people.select_dtypes(exclude="number"):
        people[name] = pd.factorize(people[name])[0]
    categorical = people.columns.get_indexer(["təhsil", "səhhət"])
    return people.to_numpy(float), y.to_numpy(), list(categorical)


def synthetic(M, n_binary, n_categorical):
    """Correlated columns, some cut into two or four levels; the target has interactions."""
    rng = np.random.default_rng(M)
    X = rng.normal(size=(2000, 5)) @ rng.normal(size=(5, M)) / 3 + rng.normal(size=(2000, M))
    strength = rng.permutation(rng.normal(size=M) / np.sqrt(np.arange(1, M + 1)))
    i, j = rng.integers(M, size=(2, 10))
    score = 2 * X @ strength + (X[:, i] * X[:, j]).sum(axis=1) / 3 + rng.logistic(size=2000)
    categorical = list(range(n_binary, n_binary + n_categorical))
    X[:, :n_binary] = X[:, :n_binary] > rng.normal(size=n_binary)
    X[:, categorical] = rng.permutation(4)[np.digitize(X[:, categorical], [-1, 0, 1])]
    return X, score > np.median(score), categorical


def bundled(load, is_positive):
    X, y = load(return_X_y=True)
    return X, is_positive(y), []


DATA = {
    "wine": lambda: bundled(datasets.load_wine, lambda y: y == 1),
    "NHANES": nhanes,
    "breast cancer": lambda: bundled(datasets.load_breast_cancer, lambda y: y == 1),
    "synthetic mixed": lambda: synthetic(40, n_binary=16, n_categorical=4),
    "digits": lambda: bundled(datasets.load_digits, lambda y: y >= 5),
    "synthetic wide": lambda: synthetic(100, n_binary=10, n_categorical=0),
}
MODELS = {
    "logistic": lambda: LogisticRegression(max_iter=1000),
    "MLP": lambda: MLPClassifier((32, 16), max_iter=100, learning_rate_init=0.003, random_state=0),
    "forest": lambda: RandomForestClassifier(20, max_depth=8, random_state=0),
    "boosting": lambda: GradientBoostingClassifier(
        n_estimators=30, max_depth=5, max_features="sqrt", random_state=0
    ),
}


def encoder(X, categorical):
    """Standardise, and add an indicator for each further level of a categorical column."""
    scaler = StandardScaler().fit(X)
    levels = [(j, level) for j in categorical for level in np.unique(X[:, j])[2:]]
    columns, values = [j for j, _ in levels], [level for _, level in levels]

    def encode(rows):
        scaled = (rows - scaler.mean_) / scaler.scale_
        return np.hstack([scaled, rows[:, columns] == values]) if levels else scaled

    return encode


def all_cases(split: int) -> Iterator[Case]:
    """`split` seeds the choice of the background and of the rows, which no model is trained on."""
    for name, load in DATA.items():
        X, y, categorical = load()
        held_out, train = np.split(np.random.default_rng(split).permutation(len(X)), [len(X) // 5])
        for kind, make in MODELS.items():
            encode = encoder(X[train], categorical) if kind in ("logistic", "MLP") else np.asarray
            model = make().fit(encode(X[train]), y[train])
            yield Case(name, kind, model, encode, X[train[:N_BACKGROUND]], X[held_out])


def true_values(case: Case, x):
    """Shapley values, and their own relative error: 0 except for an MLP on many features."""
    background = case.background
    if case.kind in ("forest", "boosting"):
        values = arshin.tree_shap(case.model, x, background).values[0]
        return (values[:, 1] if case.kind == "forest" else values), 0.0
    if case.kind == "logistic":
        return np.mean([logistic_values(case, x, b) for b in background], axis=0), 0.0
    if len(x) <= ENUMERATED_UP_TO:
        return arshin.exact_shapley(case.game(x), len(x)), 0.0
    nsamples = REFERENCE_BUDGET * arshin.default_nsamples(len(x))
    far_larger = arshin.kernel_shap(case.predict, x, background, nsamples=nsamples, seed=999)
    return far_larger.values[0], np.linalg.norm(far_larger.stderr) / np.linalg.norm(
        far_larger.values
    )


def logistic_values(case: Case, x, b):
    """A logistic model's game against one background row is sigmoid(c + a · z)."""
    one_each = np.vstack([b, np.where(np.eye(len(x), dtype=bool), x, b)])
    margins = case.model.decision_function(case.encode(one_each))
    return sigmoid_values(margins[:1], margins[None, 1:] - margins[0])[0]
