"""What `tree_shap` accepts, what it refuses, and its check against the model."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import (
    AdaBoostRegressor,
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
    IsolationForest,
    RandomForestRegressor,
)
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from arshin import tree_shap
from arshin.engine.trees import calls
from arshin.engine.trees.readers import read_model

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def table(numeric):
    X = pd.DataFrame(numeric[0], columns=list("abcde"))
    return RandomForestRegressor(3, max_depth=5, random_state=0).fit(X, numeric[1]["regression"]), X


def test_every_form_of_input_gives_the_same_values(table):
    model, X = table
    expected = tree_shap(model, X[:1], X[:20]).values
    backwards = X.iloc[:20, ::-1]
    for row in (backwards[:1], backwards.iloc[0], dict(backwards.iloc[0]), X.iloc[0].tolist()):
        for background in (backwards, X[:20].to_numpy(), X[:20].to_numpy().tolist()):
            explanation = tree_shap(model, row, background)
            assert_allclose(explanation.values, expected)
            assert_allclose(explanation.data, X[:1])
            assert explanation.feature_names == list("abcde")
    assert_allclose(tree_shap(model, backwards).values, tree_shap(model, X[:20]).values)


def test_a_model_without_names_reads_x_in_its_own_order(table):
    X = table[1]
    model = DecisionTreeRegressor(max_depth=4).fit(X.to_numpy(), X["a"] * X["b"])
    explanation = tree_shap(model, X[:5], X.iloc[:, ::-1])
    assert explanation.feature_names == list("abcde")
    assert_allclose(explanation.predictions, model.predict(X[:5].to_numpy()))


def test_a_class_is_told_from_a_model():
    with pytest.raises(TypeError, match="RandomForestRegressor sinifdir"):
        tree_shap(RandomForestRegressor, [[1.0]])


def test_a_feature_equal_to_every_background_value_gets_zero(table):
    model, X = table
    for rows in (X[:2], X):
        assert not tree_shap(model, rows.assign(c=0.3), X.assign(c=0.3)).values[:, 2].any()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda X: X.drop(columns="b"), r"yoxdur: «b»\."),
        (lambda X: X.assign(y=1), r"artıqdır: «y»\."),
        (lambda X: X.to_numpy()[:, :4], "4.* sütun"),
        (lambda X: X[:0], "boşdur"),
        (lambda X: X.assign(a=np.inf), r"Sonsuz dəyər olan sütunlar: \['a'\]"),
        (lambda X: X.assign(a="mətn"), r"Mətn və ya tarix olan sütunlar: \['a'\]|eyni tipə"),
    ],
)
def test_bad_rows(spoil, message, table):
    model, X = table
    for arguments in ([spoil(X)], [X, spoil(X)]):
        with pytest.raises((ValueError, TypeError), match=message):
            tree_shap(model, *arguments)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LinearRegression(), "LinearRegression"),
        (make_pipeline(DecisionTreeRegressor()), "Pipeline"),
        (GridSearchCV(DecisionTreeRegressor(), {"max_depth": [1]}), "best_estimator_"),
        (AdaBoostRegressor(n_estimators=2), "AdaBoostRegressor"),
        (IsolationForest(n_estimators=2), "IsolationForest"),
        (GradientBoostingRegressor(n_estimators=2, init=LinearRegression()), "init="),
    ],
)
def test_other_models_are_sent_to_kernel_shap(model, message, numeric):
    X, targets = numeric
    with pytest.raises((TypeError, ValueError), match=f"{message}.*kernel_shap"):
        tree_shap(model.fit(X, targets["regression"]), X)


def test_a_classifier_of_several_targets_is_refused(numeric):
    X, targets = numeric
    model = DecisionTreeClassifier().fit(X, np.c_[targets["binary"], targets["multi"]])
    with pytest.raises(ValueError, match=r"bir neçə hədəfi.*kernel_shap"):
        tree_shap(model, X)


@pytest.mark.parametrize(
    "kind",
    [
        DecisionTreeRegressor,
        RandomForestRegressor,
        GradientBoostingRegressor,
        HistGradientBoostingRegressor,
    ],
)
def test_unfitted(kind):
    with pytest.raises(ValueError, match="öyrədilməyib"):
        tree_shap(kind(), [[1.0]])


@pytest.mark.parametrize(
    "misread",
    [
        lambda tree: replace(tree, value=tree.value * (1 + 1e-8)),
        lambda tree: replace(tree, value=tree.value * np.nan),
        lambda tree: replace(tree, left=tree.right, right=tree.left),
    ],
)
@pytest.mark.parametrize("with_background", [False, True])
def test_a_misread_tree_is_caught_even_on_one_row(misread, with_background, table, monkeypatch):
    model, X = table
    right = read_model(model)
    wrong = replace(right, trees=[misread(right.trees[0]), *right.trees[1:]])
    monkeypatch.setattr(calls, "read_model", lambda _: wrong)
    with pytest.raises(ValueError, match=r"düzgün oxuya bilmədi.*kernel_shap"):
        tree_shap(model, X[:1], X if with_background else None)


def test_a_subclass_that_changes_one_background_prediction_is_caught(numeric):
    class Capped(DecisionTreeRegressor):
        def predict(self, X):
            return np.minimum(super().predict(X), np.sort(y)[-2])

    X, y = numeric[0], numeric[1]["regression"]
    with pytest.raises(ValueError, match="düzgün oxuya bilmədi"):
        tree_shap(Capped().fit(X, y), X[y.argmin()], X)


def test_an_output_that_is_not_the_model_s_prediction_is_refused(numeric):
    from sklearn.ensemble import HistGradientBoostingRegressor

    class Doubling(HistGradientBoostingRegressor):
        def predict(self, X):
            return 2 * super().predict(X)

    X, y = numeric[0], numeric[1]["regression"]
    with pytest.raises(ValueError, match="düzgün oxuya bilmədi"):
        tree_shap(Doubling(max_iter=2).fit(X, y), X)
