"""The tables, models and exact values of the `explain` benchmark. Nothing is downloaded."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_digits
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import arshin
from arshin.data.nhanes import load_nhanes

MOST_TRAINING_ROWS = 30_000


def nhanes(seed):
    people = load_nhanes().drop(columns=["diabet_dərmanı", "diaqnoz_yaşı", "hba1c"])
    people = people.dropna(subset="diabet")
    y = people.pop("diabet") == "bəli"
    text = people.select_dtypes(exclude="number").columns
    people[text] = people[text].astype(object).fillna("?").astype(str)
    return people, y.to_numpy()


def digits(seed):
    X, y = load_digits(return_X_y=True, as_frame=True)
    return X, y.to_numpy() >= 5


def synthetic(N, M, n_text, positives):
    """Correlated columns, some skewed, binary or text; steps, curves and interactions decide."""

    def make(seed):
        rng = np.random.default_rng([seed, M])
        Z = rng.normal(size=(N, M))
        Z += rng.normal(size=(N, 5)) @ rng.normal(size=(5, M)) / 3
        strength = rng.permutation(rng.normal(size=M) / np.sqrt(np.arange(1, M + 1)))
        shapes = [lambda z: z, np.abs, lambda z: 2.0 * (z > 0.5), lambda z: 2 * np.tanh(z)]
        score = sum(2 * strength[j] * shapes[j % 4](Z[:, j]) for j in range(M))
        for i, j in rng.integers(M, size=(10, 2)):
            score += Z[:, i] * Z[:, j] / 3
        score += rng.logistic(size=N)
        columns = {}
        for j, z in enumerate(Z.T):
            if j < n_text:
                levels = np.array([f"level {k}" for k in rng.permutation(2 + 3 * (j % 5))], object)
                columns[j] = levels[np.digitize(z, np.sort(rng.normal(size=len(levels) - 1)))]
            else:
                columns[j] = [z, np.exp(z), z.round(), z, 1.0 * (z > 1)][j % 5]
        return pd.DataFrame(columns).add_prefix("c"), score > np.quantile(score, 1 - positives)

    return make


TABLES = {
    "small": synthetic(1_000, 10, 3, 0.4),
    "digits": digits,
    "NHANES": nhanes,
    "medium": synthetic(20_000, 30, 10, 0.1),
    "wide": synthetic(100_000, 100, 0, 0.5),
    "long": synthetic(1_000_000, 20, 4, 0.2),
}
# Each with the scale on which exact values can be had.
MODELS = {
    "boosting": (
        lambda: HistGradientBoostingClassifier(max_iter=60, early_stopping=False),
        "log_odds",
    ),
    "forest": (lambda: RandomForestClassifier(30, max_depth=8, random_state=0), "probability"),
    "logistic": (lambda: LogisticRegression(max_iter=1000), "probability"),
}
TOO_SLOW = {("wide", "logistic"), ("long", "logistic"), ("long", "forest")}  # minutes each


@dataclass
class Case:
    """A one-hot Pipeline. `predict` is the same model as a black box on `codes`.

    In `codes` text is numbered, because the peers take numbers. All methods get this function.
    """

    name: str
    pipeline: Any
    scale: str
    data: pd.DataFrame
    X: pd.DataFrame

    def __post_init__(self):
        encode = self.pipeline[0].named_transformers_
        self.text = make_column_selector(dtype_exclude="number")(self.data)
        self.levels = encode["onehotencoder"].categories_ if self.text else []
        self.is_text = self.data.columns.isin(self.text)
        self.imputer, self.scaler = encode["pipeline"]
        self.model_rows = 0

    def codes(self, table):
        numbered = {
            name: pd.Index(levels).get_indexer(table[name])
            for name, levels in zip(self.text, self.levels, strict=True)
        }
        return table.assign(**numbered).to_numpy(float)

    def encode(self, codes):
        numbers = codes[:, ~self.is_text]
        numbers = np.where(np.isnan(numbers), self.imputer.statistics_, numbers)
        hot = [
            codes[:, [j]].round() == np.arange(len(levels))
            for j, levels in zip(np.flatnonzero(self.is_text), self.levels, strict=True)
        ]
        return np.hstack([*hot, (numbers - self.scaler.mean_) / self.scaler.scale_])

    def predict(self, codes):
        self.model_rows += len(codes)
        model, encoded = self.pipeline[-1], self.encode(codes)
        if self.scale == "log_odds":
            return model.decision_function(encoded)
        return model.predict_proba(encoded)[:, 1]

    def exact_values(self):
        if isinstance(self.pipeline[-1], LogisticRegression):
            return np.array([self._logistic_values(x) for x in self.codes(self.X)])
        found = arshin.explain(self.pipeline, self.X, self.data, scale=self.scale)
        assert found.method == "tree"
        return found.output().values

    def _logistic_values(self, x):
        model = self.pipeline[-1]
        sizes = [*map(len, self.levels), *[1] * (~self.is_text).sum()]
        column = np.repeat(np.argsort(~self.is_text, kind="stable"), sizes)
        weights = model.coef_.T * np.eye(len(x))[column]
        terms = self.encode(self.codes(self.data)) @ weights
        start, steps = terms.sum(axis=1) + model.intercept_, self.encode(x[None]) @ weights - terms
        parts = np.array_split(np.arange(len(start)), -(-len(start) // 50))
        return sum(sigmoid_values(start[i], steps[i]).sum(axis=0) for i in parts) / len(start)


def sigmoid_values(c, a):
    """Exact values of the games sigmoid(c + a · z), one a row, through a Fourier integral.

    sigmoid(t) = 1/2 + ∫ sin(ωt) / sinh(πω) dω, and exp(iωt) is a product over the players.
    """
    step = 2 * np.pi / ((abs(c) + abs(a).sum(axis=1)).max() + 30)
    omega = np.arange(step / 2, 8, step)
    gain = np.exp(1j * omega[:, None, None] * a) - 1
    others = 0
    for q, weight in zip(*np.polynomial.legendre.leggauss(a.shape[1] // 2 + 1), strict=True):
        factors = 1 + (q + 1) / 2 * gain
        others += weight / 2 * factors.prod(axis=2, keepdims=True) / factors
    waves = (np.exp(1j * omega[:, None] * c)[:, :, None] * gain * others).imag
    phi = np.tensordot(step / np.sinh(np.pi * omega), waves, 1)
    assert np.allclose(phi.sum(axis=1), expit(c + a.sum(axis=1)) - expit(c), atol=1e-8)
    return phi


def make_case(table, kind, seed, n_rows):
    """`seed` draws the synthetic tables, and the explained rows, which are left out of `data`."""
    X, y = TABLES[table](seed)
    held_out, kept = np.split(np.random.default_rng(seed).permutation(len(X)), [n_rows])
    encode = make_column_transformer(
        (
            OneHotEncoder(handle_unknown="ignore", sparse_output=False),
            make_column_selector(dtype_exclude="number"),
        ),
        (
            make_pipeline(SimpleImputer(), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
    )
    make, scale = MODELS[kind]
    train = kept[:MOST_TRAINING_ROWS]
    pipeline = make_pipeline(encode, make()).fit(X.iloc[train], y[train])
    name = f"{table} {len(X):,} × {X.shape[1]}, {kind}"
    return Case(name, pipeline, scale, X.iloc[kept], X.iloc[held_out])


def all_cases():
    return [pair for pair in product(TABLES, MODELS) if pair not in TOO_SLOW]
