"""A baseline model, chosen and fitted without a look at the test rows."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import OptimizeWarning
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from arshin.checks import ArshinError
from arshin.study.encoding import Encoder
from arshin.study.learners import LARGE, LEARNERS
from arshin.study.split import Split, deal, thin
from arshin.study.task import Task
from arshin.text import Table, number

TRIAL_ROWS = 30_000


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted estimator with the encoder of its training rows."""

    name: str
    encoder: Encoder
    estimator: Any

    @property
    def classifies(self) -> bool:
        """Whether the outputs are probabilities."""
        return hasattr(self.estimator, "predict_proba")

    def predict(self, table: pd.DataFrame) -> np.ndarray:
        """Numbers, the positive class's probability, or a probability for each of many classes."""
        matrix = self.encoder(table)
        with threadpool_limits(1):
            if not self.classifies:
                return self.estimator.predict(matrix)
            chances = self.estimator.predict_proba(matrix)
        return chances[:, 1] if chances.shape[1] == 2 else chances


def fit(name: str, task: Task, features: Sequence[str], rows: np.ndarray, seed: int) -> Model:
    """One learner on some rows. On one thread, which on small tables is also the fastest."""
    table = task.features[list(features)].iloc[rows]
    table = table.loc[:, table.notna().any()] if table.notna().any(axis=None) else table.fillna(0)
    encoder = Encoder(table)
    estimator = LEARNERS[name](task.kind, encoder.is_category, len(rows), seed)
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", OptimizeWarning)
        return Model(name, encoder, estimator.fit(encoder(table), task.y[rows]))


@dataclass(frozen=True, eq=False)
class Training:
    """The chosen model, each learner's loss, and the winner's outputs for training rows that it
    had not seen. A threshold is chosen on those."""

    model: Model
    features: Sequence[str]
    losses: dict[str, float]
    unseen_rows: np.ndarray
    unseen_outputs: np.ndarray

    def table(self) -> Table:
        """The contest between the learners."""
        loss = "log loss" if self.model.classifies else "RMSE"
        rows = [
            [name, number(value), "seçildi" if name == self.model.name else ""]
            for name, value in self.losses.items()
        ]
        return Table(["Namizəd", f"Təlim dəstində validasiya xətası ({loss})", ""], rows)


def train_baseline(task: Task, split: Split, features: Sequence[str]) -> Training:
    """Try a linear model and boosted trees by cross-validation; refit the better on all
    training rows. A large table needs only one fold."""
    rows = thin(split.train, task.y, TRIAL_ROWS, split.seed)
    folds = deal(split.groups[rows], task.y[rows], 3, split.seed)
    trials = [
        (rows[folds != fold], rows[folds == fold])
        for fold in range(1 if len(rows) * max(len(task.classes) / 2, 1) >= 2 * LARGE else 3)
    ]
    trials = [(seen, unseen) for seen, unseen in trials if _has_every_class(task, seen)]
    if not trials:
        raise ArshinError(
            "Nadir siniflərin sətirləri çarpaz validasiyaya çatmır: onları birləşdirin."
        )
    unseen_rows = np.concatenate([unseen for _, unseen in trials])
    outputs = {
        name: np.concatenate(
            [
                fit(name, task, features, seen, split.seed).predict(task.features.iloc[unseen])
                for seen, unseen in trials
            ]
        )
        for name in LEARNERS
    }
    losses = {name: _loss(task, task.y[unseen_rows], said) for name, said in outputs.items()}
    best = min(losses, key=lambda name: losses[name])
    model = fit(best, task, features, split.train, split.seed)
    return Training(model, features, losses, unseen_rows, outputs[best])


def _has_every_class(task: Task, rows: np.ndarray) -> bool:
    return task.kind == "numeric" or len(np.unique(task.y[rows])) == len(task.classes)


def _loss(task: Task, y: np.ndarray, outputs: np.ndarray) -> float:
    if task.kind == "numeric":
        return float(np.sqrt(np.mean((outputs - y) ** 2)))
    chances = np.column_stack([1 - outputs, outputs]) if outputs.ndim == 1 else outputs
    return float(-np.log(chances[np.arange(len(y)), y].clip(1e-12)).mean())
