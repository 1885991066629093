"""Sparse tables, encoded tables, whole tables as background, and the lessons' own Tree SHAP."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from arshin import tree_shap
from arshin.checks import ArshinError
from arshin.engine.trees import routes, values
from arshin.engine.trees.forest import Layout
from arshin.engine.trees.readers import readable
from arshin.engine.trees.values import tree_values
from arshin.shapley import leaf

EXACT = {"rtol": 0, "atol": 1e-11}


@pytest.mark.parametrize("depth", [1, 3, 7])
def test_equals_the_lessons_code(depth, numeric, route):
    X, targets = numeric
    model = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, targets["regression"])
    leaves = leaf.read_leaves(model)
    for found, (base, phi) in [
        (tree_shap(model, X[0]), leaf.tree_shap(leaves, X[0])),
        (tree_shap(model, X[0], X[1:9]), leaf.tree_shap_with_background(leaves, X[0], X[1:9])),
    ]:
        assert_allclose(found.values[0], phi, **EXACT)
        assert_allclose(found.base_values, [base], **EXACT)


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.csc_array, sparse.coo_matrix])
@pytest.mark.parametrize(
    ("library", "name", "options", "absent"),
    [
        ("sklearn.ensemble", "RandomForestRegressor", {"n_estimators": 3}, 0),
        ("sklearn.ensemble", "GradientBoostingRegressor", {"n_estimators": 3}, 0),
        ("xgboost", "XGBRegressor", {"n_estimators": 3, "n_jobs": 1}, np.nan),
        ("lightgbm", "LGBMRegressor", {"n_estimators": 3, "n_jobs": 1, "verbose": -1}, 0),
        ("catboost", "CatBoostRegressor", {"n_estimators": 3, "allow_writing_files": False}, 0),
    ],
)
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_sparse_rows_are_read_as_the_library_reads_them(
    library, name, options, absent, form, numeric, brute_force
):
    X, y = np.where(np.abs(numeric[0]) < 0.6, 0, numeric[0]), numeric[1]["regression"]
    model = getattr(pytest.importorskip(library), name)(**options).fit(sparse.csr_matrix(X), y)
    dense = np.where(X == 0, absent, X)
    found = tree_shap(model, form(X[:6]), form(X[6:20]))
    assert_allclose(found.predictions, model.predict(sparse.csr_matrix(X[:6])), atol=1e-6)
    assert_allclose(found.values, brute_force(model.predict, dense[:6], dense[6:20]), atol=1e-6)
    mixed = tree_shap(model, form(X[:6]), X[6:20])
    assert_allclose(mixed.values, brute_force(model.predict, dense[:6], X[6:20]), atol=1e-6)
    with pytest.raises(ArshinError, match="Fon: model 5 əlamətlə"):
        tree_shap(model, form(X[:6]), form(X[:, :4]))


@pytest.mark.parametrize("is_sparse", [False, True])
def test_one_hot_columns_play_as_the_column_they_came_from(
    is_sparse, route, brute_force, monkeypatch
):
    monkeypatch.setattr(values, "PIECE", 200)
    X = np.random.default_rng(0).integers(0, [3, 5, 4], (200, 3))
    encoder = OneHotEncoder(sparse_output=is_sparse).fit(X)
    model = RandomForestClassifier(4, random_state=0).fit(encoder.transform(X), X.prod(axis=1) % 3)
    players = np.repeat(range(3), [3, 5, 4])
    found = tree_values(readable(model), X[:5], X, players=players, transform=encoder.transform)
    expected = brute_force(lambda rows: model.predict_proba(encoder.transform(rows)), X[:5], X)
    assert_allclose(found.values, expected, **EXACT)


def test_a_million_background_rows_take_little_memory(numeric):
    X, targets = numeric
    model = GradientBoostingRegressor(n_estimators=2, max_depth=5).fit(X, targets["regression"])
    background = np.tile(X, (2500, 1))
    tracemalloc.start()
    found = tree_shap(model, X[:50], background)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    assert_allclose(found.values, tree_shap(model, X[:50], X).values, **EXACT)


def test_a_forest_that_saw_one_class(numeric):
    model = DecisionTreeClassifier().fit(numeric[0], ["bəli"] * 400)
    for background in (None, numeric[0]):
        found = tree_shap(model, numeric[0][:2], background)
        assert (found.values.any(), found.predictions.tolist()) == (False, [[1], [1]])


def test_only_fitted_trees_are_readable(numeric):
    X, y = numeric[0], numeric[1]["regression"]
    assert readable(DecisionTreeRegressor().fit(X, y)).scale == "output"
    assert readable(DecisionTreeRegressor()) is readable(LinearRegression().fit(X, y)) is None


def test_work_grows_with_rows_times_background_only_for_deep_trees():
    X = np.random.default_rng(0).normal(size=(3000, 30))

    def work(depth, n):
        trees = readable(DecisionTreeRegressor(max_depth=depth).fit(X, X.sum(axis=1)))
        return routes.pairs_followed(trees.trees, Layout.of(trees, None), n, n)

    assert work(4, 2000) == 0
    assert work(None, 2000) > 10 * work(None, 200) > 0
