"""`explain`: take the exact route where the model has one, and Kernel SHAP elsewhere."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self

import numpy as np

from arshin.checks import ArshinError, whole_number
from arshin.engine import models
from arshin.engine.arrays import Floats, Rows
from arshin.engine.columns import read_tables
from arshin.engine.explanation import Explanation, Method, Sampled, Scale
from arshin.engine.inputs import Inputs, check_form
from arshin.engine.kernel import whole_table
from arshin.engine.kernel.blocks import count_workers
from arshin.engine.kernel.mixing import mixer
from arshin.engine.linear import linear_values
from arshin.engine.pipelines import (
    Encoding,
    blocks_of,
    find_encoding,
    last_step,
    without_target_transform,
)
from arshin.engine.players import Groups, Players, read_groups
from arshin.engine.trees.ensemble import Ensemble
from arshin.engine.trees.forest import Layout
from arshin.engine.trees.interactions import Interactions
from arshin.engine.trees.readers import readable
from arshin.engine.trees.routes import pairs_followed
from arshin.engine.trees.values import TreeValues, tree_explanation, tree_values

# Exact values of deep trees follow pairs of rows down to the leaves. They give way to Kernel SHAP
# above this many pairs, about a minute's worth, and this many for each of its rows and trees.
MOST_PAIRS, MOST_PAIRS_PER_ROW = 10**9, 10


def explain(
    model: Any,
    X: Any,
    data: Any,
    *,
    groups: Groups = None,
    scale: Literal["probability", "log_odds", "margin"] | None = None,
    budget: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> Explanation:
    """Shapley values of the rows `X`, on their own columns, relative to the whole table `data`.

    `model` is a fitted estimator, Pipeline or search, or a function of a table. A classifier is
    explained in probability unless `scale` is "log_odds" or "margin", its raw scores. The margin of
    a `TransformedTargetRegressor` is its inner model's answer, such as a logarithm. `groups` maps
    names to lists of columns that play as one. Trees and linear models get exact values; other
    models get Kernel SHAP on `budget` model rows for each row of `X`, and then
    `values ± 1.96 · stderr` is a 95% interval for the exact values. `method` says which it was.

    >>> from sklearn.linear_model import LinearRegression
    >>> data = [[0, 0], [2, 0], [0, 2], [2, 2]]
    >>> model = LinearRegression().fit(data, [100, 120, 106, 126])
    >>> found = explain(model, [3, 0], data)
    >>> found.method, found.base_values.round(), found.values.round()
    ('linear', array([113.]), array([[20., -3.]]))
    """
    seed = whole_number("seed", seed, 0)
    budget = None if budget is None else whole_number("budget", budget, 1)
    count_workers(n_jobs)
    task = Task.read(model, X, data, groups, scale)

    if (trees := task.trees()) and _worth_waiting(trees, task, budget):
        with suppress(ArshinError):  # its predictions turned out not to be its trees'
            found = task.tree_values(trees)
            return task.explanation("tree", found.values, found.base)
    if exact := linear_values(task.encoding, task.question, task.inputs):
        return task.explanation("linear", *exact)
    game = task.game()
    values, stderr, sampled = whole_table.estimate(game, budget, seed, n_jobs)
    return task.explanation("kernel", values, game.data_outputs.mean(axis=0), stderr, sampled)


def interactions(model: Any, X: Any, data: Any, *, groups: Groups = None) -> Interactions:
    """Exact interaction values of a tree model, on the original columns of its Pipeline.

    The arguments are those of `explain`. The scale is the one on which the trees add up: log-odds
    for a boosted classifier, and probability for a forest.
    """
    task = Task.read(model, X, data, groups, None)
    trees = task.own_trees()
    if trees is None:
        task.question.ask(task.encoding.model, task.encoding.sample)  # an unfitted one says so
        raise ArshinError(
            "Qarşılıqlı təsirlər yalnız ağac modelləri üçün və hər sütunu ayrıca çevirib ağaclara "
            f"verən Pipeline üçün hesablanır; bu {type(task.encoding.model).__name__} isə ağaclar "
            "kimi oxunmur. İki sütunun birgə payını explain(..., groups=...) ilə görə bilərsiniz."
        )
    found = task.tree_values(trees, pairs=True)
    shown = task.players.shown(task.inputs.data)
    explanation = tree_explanation(trees, found, shown, task.names, task.inputs.index)
    return Interactions.of(explanation, found.pairs)


def additive_scale(model: Any) -> Literal["log_odds", "margin"] | None:
    """The `scale` on which the model's trees or terms add up; None if that is the default one."""
    if without_target_transform(model) is not None:
        return "margin"
    last = last_step(model)
    if trees := readable(last):
        return trees.scale if trees.scale in ("log_odds", "margin") else None
    if not (hasattr(last, "coef_") and hasattr(last, "decision_function")):
        return None
    is_logistic = models.sklearn_name(last).startswith("LogisticRegression")
    return "log_odds" if is_logistic and len(last.coef_) == 1 else "margin"


@dataclass(frozen=True)
class Task:
    """The arguments, read and checked. `scale` names the values' unit."""

    inputs: Inputs
    players: Players
    names: list[str]
    question: models.Question
    encoding: Encoding
    scale: Scale

    @classmethod
    def read(cls, model: Any, X: Any, data: Any, groups: Groups, scale: Scale | None) -> Self:
        model = models.read_model(model)
        _refuse_texts(model, data)
        inputs = read_tables(model, X, data)
        players, names = read_groups(groups, inputs.feature_names)
        inner = without_target_transform(model) if scale == "margin" else None
        if inner is not None:
            model, scale = inner, additive_scale(inner)
        encoding = find_encoding(model, inputs, players)
        question = models.choose_question(encoding.model, scale, encoding.sample)
        check_form(lambda rows: question.ask(encoding.model, encoding.transform(rows)), X, inputs)
        scale = question.scale if inner is None else "margin"
        return cls(inputs, players, names, question, encoding, scale)

    def own_trees(self) -> Ensemble | None:
        """The model's trees, unless a subclass may answer with something else."""
        return None if models.is_overridden(self.encoding.model) else readable(self.encoding.model)

    def trees(self) -> Ensemble | None:
        """The model's trees, if they add up on the scale that is asked for."""
        trees, scale = self.own_trees(), self.question.scale
        if trees is None or scale not in (trees.scale, trees.scale.replace("log_odds", "margin")):
            return None
        if (scale, self.question.method) == ("log_odds", "predict_proba"):
            rows = self.encoding.sample
            p = models.call(self.encoding.model, "predict_proba", rows)
            return trees if models.is_log_odds(trees.predict(rows), p) else None
        return trees

    def tree_values(self, trees: Ensemble, pairs: bool = False) -> TreeValues:
        players = self.encoding.players
        return tree_values(
            trees,
            self.inputs.X,
            self.inputs.background,
            players=players.of_column,
            n_players=players.count,
            transform=self.encoding.transform,
            pairs=pairs,
        )

    def game(self) -> whole_table.Game:
        X, data, encoding = self.inputs.X, self.inputs.background, self.encoding
        predict = partial(self.question.ask, encoding.model)

        def outputs(table: Rows) -> Floats:
            parts = [
                predict(encoding.transform(rows)) for rows in blocks_of(table, encoding.sample)
            ]
            return np.concatenate(parts).reshape(table.shape[0], -1)

        cells = mixer(encoding.sample).cells_per_row
        return whole_table.Game(
            predict, encoding.mixer, cells, self.players, X, outputs(X), data, outputs(data)
        )

    def explanation(
        self,
        method: Method,
        values: Floats,
        base: Floats,
        stderr: Floats | None = None,
        sampled: Sampled | None = None,
    ) -> Explanation:
        values += 0.0  # no negative zeros
        return Explanation.of(
            values,
            base,
            self.question.classes,
            self.scale,
            stderr,
            data=self.players.shown(self.inputs.data),
            feature_names=self.names,
            method=method,
            index=self.inputs.index,
            sampled=sampled,
        )


def _refuse_texts(model: Any, data: Any) -> None:
    """A column of documents would be read as one row with a feature for each document."""
    is_flat = isinstance(data, list | tuple) or getattr(data, "ndim", 2) == 1
    if not (is_flat and len(data) > 1 and all(isinstance(cell, str) for cell in data)):
        return
    if getattr(model, "n_features_in_", None) != len(data):
        raise ArshinError(
            "data mətnlər siyahısıdır, explain isə sütunları olan cədvəli izah edir. Mətnləri"
            " əvvəlcə vectorizer.transform ilə cədvələ çevirin və onu Pipeline-ın qalan hissəsi"
            " (model[1:]) ilə birlikdə verin."
        )


def _worth_waiting(trees: Ensemble, task: Task, budget: int | None) -> bool:
    n_rows, n_data = task.inputs.X.shape[0], task.inputs.background.shape[0]
    layout = Layout.of(trees, task.encoding.players.of_column)
    pairs = pairs_followed(trees.trees, layout, n_rows, n_data)
    model_rows = n_data + n_rows * (budget or whole_table.LEAST_BUDGET)
    return pairs <= max(MOST_PAIRS, MOST_PAIRS_PER_ROW * model_rows * len(trees.trees))
