import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor

from arshin import tree_shap

EXACT = {"rtol": 0, "atol": 1e-11}
FORESTS = [
    (DecisionTreeRegressor(), "regression", "predict", "output"),
    (DecisionTreeClassifier(class_weight="balanced"), "multi", "predict_proba", "probability"),
    (RandomForestRegressor(3), "regression", "predict", "output"),
    (RandomForestClassifier(3, max_depth=5), "binary", "predict_proba", "probability"),
    (ExtraTreesRegressor(3, max_leaf_nodes=40), "regression", "predict", "output"),
    (ExtraTreesClassifier(3, min_samples_leaf=3), "multi", "predict_proba", "probability"),
]
BOOSTERS = [
    (GradientBoostingRegressor(n_estimators=8, loss="huber"), "regression", "predict", "output"),
    (GradientBoostingRegressor(n_estimators=4, init="zero"), "regression", "predict", "output"),
    (
        GradientBoostingClassifier(n_estimators=8, subsample=0.6),
        "binary",
        "decision_function",
        "log_odds",
    ),
    (
        GradientBoostingClassifier(n_estimators=4, loss="exponential"),
        "binary",
        "decision_function",
        "margin",
    ),
    (GradientBoostingClassifier(n_estimators=5), "multi", "decision_function", "margin"),
    (
        GradientBoostingRegressor(learning_rate=1, n_iter_no_change=1),
        "regression",
        "predict",
        "output",
    ),
    (HistGradientBoostingRegressor(max_iter=8), "regression", "predict", "output"),
    (HistGradientBoostingClassifier(max_iter=8), "binary", "decision_function", "log_odds"),
    (
        HistGradientBoostingClassifier(learning_rate=1, early_stopping=True, n_iter_no_change=1),
        "multi",
        "decision_function",
        "margin",
    ),
]


def fitted(model, X, y):
    return clone(model).set_params(random_state=0).fit(X, y)


@pytest.mark.parametrize(("model", "task", "method", "scale"), FORESTS + BOOSTERS)
def test_with_a_background_equals_brute_force(
    model, task, method, scale, numeric, gappy, brute_force
):
    X, targets = numeric if type(model).__name__.startswith("Gradient") else gappy
    model = fitted(model, X, targets[task])
    predict = getattr(model, method)
    explanation = tree_shap(model, X[:8], X[8:20])
    assert_allclose(explanation.values, brute_force(predict, X[:8], X[8:20]), **EXACT)
    assert_allclose(explanation.base_values[0], predict(X[8:20]).mean(axis=0), **EXACT)
    assert explanation.predictions.shape == predict(X[:8]).shape
    assert explanation.scale == scale
    assert explanation.stderr.shape == explanation.values.shape
    assert not explanation.stderr.any()


@pytest.mark.parametrize(("model", "task"), [case[:2] for case in FORESTS])
def test_without_a_background_equals_brute_force(model, task, gappy, brute_force_paths):
    X, targets = gappy
    model = fitted(model, X, targets[task])
    expected = np.mean(
        [brute_force_paths(t, X[:3]) for t in getattr(model, "estimators_", [model])], axis=0
    )
    for rows in (X[:3], X):
        assert_allclose(
            tree_shap(model, rows).values[:3].reshape(expected.shape), expected, **EXACT
        )


def test_multi_class_boosting_without_a_background(numeric, brute_force_paths):
    X, targets = numeric
    model = fitted(GradientBoostingClassifier(n_estimators=4), X, targets["multi"])
    by_class = [
        sum(brute_force_paths(tree, X[:4]) for tree in trees) for trees in model.estimators_.T
    ]
    assert_allclose(tree_shap(model, X[:4]).values, 0.1 * np.dstack(by_class), **EXACT)


def test_histogram_boosting_without_a_background_equals_shap(gappy):
    shap = pytest.importorskip("shap")
    X, targets = gappy
    model = fitted(HistGradientBoostingRegressor(max_iter=10), X, targets["regression"])
    assert_allclose(tree_shap(model, X).values, shap.TreeExplainer(model).shap_values(X), **EXACT)


@pytest.mark.parametrize(
    "model", [DecisionTreeRegressor(max_depth=4), HistGradientBoostingRegressor(max_iter=1)]
)
def test_rows_on_and_beside_thresholds(model, numeric, around, brute_force):
    X, targets = numeric
    model = fitted(model, X, targets["regression"])
    if hasattr(model, "tree_"):
        splits = model.tree_.children_left >= 0
        rows = around(X, model.tree_.feature[splits], model.tree_.threshold[splits])
    else:
        nodes = model._predictors[0][0].nodes
        splits = nodes[nodes["is_leaf"] == 0]
        rows = around(X, splits["feature_idx"], splits["num_threshold"])
    expected = brute_force(model.predict, rows, rows[::7])
    assert_allclose(tree_shap(model, rows, rows[::7]).values, expected, **EXACT)


def test_forest_on_iris(brute_force):
    iris = load_iris(as_frame=True)
    X, y = iris.data, iris.target_names[iris.target]
    model = fitted(RandomForestClassifier(10), X, y)
    explanation = tree_shap(model, X, X)
    assert_allclose(explanation.values[::6], brute_force(model.predict_proba, X[::6], X), **EXACT)
    assert explanation.output_names == ["setosa", "versicolor", "virginica"]


def test_histogram_boosting_with_categories(towns, brute_force):
    X, y = towns
    model = fitted(HistGradientBoostingRegressor(max_iter=10), X, y)
    X = X.assign(şəhər=X["şəhər"].cat.rename_categories({"Quba": "Lənkəran"}))
    assert (X["şəhər"][:20] == "Lənkəran").any()
    expected = brute_force(model.predict, X[:20], X[20:40])
    assert_allclose(tree_shap(model, X[:20], X[20:40]).values, expected, **EXACT)
    assert_allclose(tree_shap(model, X.iloc[0], X[20:40]).values, expected[:1], **EXACT)
    assert_allclose(tree_shap(model, X).predictions, model.predict(X), **EXACT)


@pytest.mark.parametrize(
    "model", [DecisionTreeRegressor(), ExtraTreeRegressor(), ExtraTreesRegressor(3)]
)
def test_trees_with_categories(model, towns, brute_force):
    if "categorical_features" not in model.get_params():
        pytest.skip("scikit-learn's trees take categories from version 1.10")
    X, y = towns
    model = fitted(clone(model).set_params(categorical_features="from_dtype"), X, y)
    expected = brute_force(model.predict, X[:20], X[20:40])
    assert_allclose(tree_shap(model, X[:20], X[20:40]).values, expected, **EXACT)


def test_poisson_boosting_is_explained_in_logarithms(numeric):
    X, targets = numeric
    model = fitted(HistGradientBoostingRegressor(loss="poisson", max_iter=5), X, targets["multi"])
    explanation = tree_shap(model, X)
    assert explanation.scale == "margin"
    assert_allclose(np.exp(explanation.predictions), model.predict(X), **EXACT)


def test_several_regression_targets(numeric, brute_force):
    X, targets = numeric
    model = fitted(RandomForestRegressor(2), X, np.column_stack(list(targets.values())))
    expected = brute_force(model.predict, X[:4], X[4:9])
    assert_allclose(tree_shap(model, X[:4], X[4:9]).values, expected, **EXACT)


@pytest.mark.parametrize("constant", [0.0, 7.0])
@pytest.mark.parametrize(
    "model", [DecisionTreeRegressor(), HistGradientBoostingRegressor(max_iter=2)]
)
def test_a_single_leaf(model, constant, numeric):
    X, _ = numeric
    model = fitted(model, X, np.full(len(X), constant))
    for background in (None, X[:5]):
        explanation = tree_shap(model, X[:3], background)
        assert_allclose(explanation.values, np.zeros((3, 5)))
        assert_allclose(explanation.base_values, constant)


def test_one_class_keeps_the_shape_of_predict_proba(numeric):
    X, _ = numeric
    model = fitted(DecisionTreeClassifier(), X, ["a"] * len(X))
    assert_allclose(tree_shap(model, X[:3]).predictions, np.ones((3, 1)), strict=True)


def test_a_two_class_booster_names_the_class_that_it_explains(numeric):
    X, targets = numeric
    labels = np.where(targets["binary"], "xeyr", "bəli")
    model = fitted(GradientBoostingClassifier(n_estimators=3), X, labels)
    explanation = tree_shap(model, X)
    assert explanation.output_names == ["xeyr"]
    assert_allclose(1 / (1 + np.exp(-explanation.predictions)), model.predict_proba(X)[:, 1])
