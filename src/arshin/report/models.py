"""The report's own models, and their answers for rows that they never saw."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.checks import ArshinError
from arshin.report.columns import as_numbers, is_label, target_encoder
from arshin.report.splits import Split, folds
from arshin.report.task import Task, second_class
from arshin.text import listed

LINEAR, TREES, MEDIAN_TREES = "linear", "trees", "median trees"
# A fit takes about this many cells, shared among the classes beyond two.
CELL_BUDGET = 1_500_000
MIN_TRAIN_ROWS, MAX_TRAIN_ROWS = 7500, 100_000
# A first fold is test enough with so many rows, and so many of the second largest class.
ENOUGH_TEST_ROWS, ENOUGH_CLASS_ROWS = 2500, 100
MAX_TEST_ROWS = 100_000
LARGE = 5000


class Fit(NamedTuple):
    """A model, the rows that it learned from, those that tested it, and its answers for them."""

    model: Any
    train: np.ndarray
    test: np.ndarray
    answers: np.ndarray


@dataclass(frozen=True, eq=False)
class Trial:
    """Scores or predictions for some rows: from the user's model of this `name`, or from `fits`."""

    split: Split
    rows: np.ndarray
    answers: np.ndarray
    learner: str = ""
    columns: tuple[str, ...] = ()
    fits: tuple[Fit, ...] = ()
    name: str = ""


class Trainer:
    """Fits models on these features. Every split trains on as many rows, so that they compare."""

    def __init__(self, task: Task, features: pd.DataFrame) -> None:
        self.task = task
        self.numbers = {name: as_numbers(features[name]) for name in features}
        self.labels = {name for name in features if is_label(features[name])}
        self.outputs = len(task.target.classes) if task.kind == "multiclass" else 1
        width = max(len(self.numbers), 1) * self.outputs
        self.most = int(np.clip(CELL_BUDGET // width, MIN_TRAIN_ROWS, MAX_TRAIN_ROWS))
        self.learners = [LINEAR, TREES, MEDIAN_TREES] if task.kind == "numeric" else [LINEAR, TREES]
        self._folds = cache(lambda split: folds(task, split))
        self._fit_once = cache(self._fit_fold)

    def matrix(self, columns: tuple[str, ...], rows: np.ndarray) -> np.ndarray:
        """What the models take."""
        return np.column_stack([self.numbers[name][rows] for name in columns])

    def trial(self, learner: str, columns: list[str], split: Split, every: bool = False) -> Trial:
        """Cross-validate. One fold is enough for a large table, unless `every` is asked for."""
        # An identity that is always new at the test would only mislead the fit.
        identity = {split.group} & {*self.labels, self.task.choices.group}
        used = tuple(name for name in columns if name not in identity) or tuple(columns)
        fits = []
        for fold in range(len(self._folds(split))):
            fits.append(self._fit_once(learner, used, split, fold))
            if not every and self._is_enough(fits[0].test):
                break
        if not fits:
            raise ArshinError(f"Sətirlər {listed(split.names)} üzrə təlimə və testə bölünmür.")
        rows = np.concatenate([fit.test for fit in fits])
        answers = np.concatenate([fit.answers for fit in fits])
        return Trial(split, rows, answers, learner, used, tuple(fits))

    def _fit_fold(self, learner: str, columns: tuple[str, ...], split: Split, fold: int) -> Fit:
        train, test = self._folds(split)[fold]
        train, test = self.thinned(train, self.most), self.thinned(test, MAX_TEST_ROWS)
        model = self._fit(learner, columns, train)
        return Fit(model, train, test, self.answers(model, self.matrix(columns, test)))

    def _is_enough(self, test: np.ndarray) -> bool:
        rarer = second_class(self.task.y[test]) if self.task.target.classes else len(test)
        return len(test) >= ENOUGH_TEST_ROWS and rarer >= ENOUGH_CLASS_ROWS

    def answers(self, model: Any, X: np.ndarray) -> np.ndarray:
        """The positive class's probability, or predictions in the form of `y`."""
        if self.task.kind == "binary":
            return model.predict_proba(X) @ model.classes_
        return model.predict(X)

    def thinned(self, rows: np.ndarray, most: int) -> np.ndarray:
        """About `most` of the rows, in the classes' proportions; no class falls under 20."""
        y = self.task.y[rows]
        if len(rows) <= most or not self.task.target.classes:
            return rows[:most]
        quota = np.maximum(np.bincount(y) * most // len(rows), 20)
        return rows[pd.Series(y).groupby(y).cumcount().to_numpy() < quota[y]]

    def _fit(self, learner: str, columns: tuple[str, ...], rows: np.ndarray) -> Any:
        X, y, kind = self.matrix(columns, rows), self.task.y[rows], self.task.kind
        labels = np.array([name in self.labels for name in columns])
        numbers = ~labels & ~np.isnan(X).all(axis=0)
        if len(y) < 10 or not np.ptp(y) or not (labels | numbers).any():  # nothing to learn from
            return (DummyRegressor if kind == "numeric" else DummyClassifier)().fit(X, y)
        encode = ColumnTransformer(
            [("label", target_encoder(kind), labels), ("number", "passthrough", numbers)]
        )
        return make_pipeline(encode, *_steps(learner, kind, len(rows), self.outputs)).fit(X, y)


def _steps(learner: str, kind: str, rows: int, outputs: int) -> list[Any]:
    if learner == LINEAR:
        line = Ridge() if kind == "numeric" else LogisticRegression(max_iter=200)
        return [SimpleImputer(strategy="median", add_indicator=True), StandardScaler(), line]
    large = rows >= LARGE
    rounds = int(np.clip(150 // outputs, 12, 70 if large else 40))  # a round has a tree per output
    shape = {
        "learning_rate": min((14 if large else 6) / rounds, 0.3),
        "max_iter": rounds,
        "max_leaf_nodes": 24 if large else 8,
        "max_depth": 6,
        "min_samples_leaf": int(np.clip(rows // 30, 2, 20)),
        "l2_regularization": 1.0,
        "early_stopping": False,
    }
    if kind != "numeric":
        return [HistGradientBoostingClassifier(**shape)]
    loss = "absolute_error" if learner == MEDIAN_TREES else "squared_error"
    return [HistGradientBoostingRegressor(loss=loss, **shape)]
