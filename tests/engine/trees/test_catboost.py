import json
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from arshin import tree_shap

catboost = pytest.importorskip("catboost")

EXACT = {"rtol": 0, "atol": 1e-9}
TRAINING = {
    "iterations": 8,
    "learning_rate": 0.3,
    "thread_count": 1,
    "verbose": 0,
    "allow_writing_files": False,
}


def regressor(**options):
    return catboost.CatBoostRegressor(**TRAINING | options)


def classifier(**options):
    return catboost.CatBoostClassifier(**TRAINING | options)


def assert_right(model, X, brute_force):
    explanation = tree_shap(model, X)
    pool = catboost.Pool(X, cat_features=model.get_cat_feature_indices())
    native = np.moveaxis(model.get_feature_importance(pool, type="ShapValues"), -1, 1)
    assert_allclose(explanation.values, native[:, :-1], **EXACT)
    assert_allclose(explanation.base_values, native[:, -1], **EXACT)
    expected = brute_force(
        partial(model.predict, prediction_type="RawFormulaVal"), X[:10], X[10:25]
    )
    assert_allclose(tree_shap(model, X[:10], X[10:25]).values, expected, **EXACT)
    return explanation


@pytest.mark.parametrize(
    ("model", "task", "scale"),
    [
        (regressor(), "regression", "output"),
        (regressor(nan_mode="Max", depth=9), "regression", "output"),
        (regressor(loss_function="Poisson"), "multi", "margin"),
        (classifier(), "binary", "log_odds"),
        (classifier(auto_class_weights="Balanced"), "multi", "margin"),
        (classifier(grow_policy="Depthwise", depth=3), "multi", "margin"),
    ],
)
def test_equals_native_values_and_brute_force(model, task, scale, gappy, brute_force):
    X, targets = gappy
    assert assert_right(model.fit(X, targets[task]), X, brute_force).scale == scale


def test_early_stopping_scale_and_bias(numeric, gappy, brute_force):
    X, y = numeric[0], numeric[1]["regression"]
    model = regressor(iterations=60, learning_rate=1, early_stopping_rounds=2)
    model.fit(X[:300], y[:300], eval_set=(X[300:], y[300:]))
    model.set_scale_and_bias(2, [5])
    assert model.tree_count_ < 60
    expected = brute_force(model.predict, gappy[0][:9], X[:9])
    assert_allclose(tree_shap(model, gappy[0][:9], X[:9]).values, expected, **EXACT)


def test_rows_on_and_beside_thresholds(numeric, around, brute_force):
    X, targets = numeric
    model = regressor().fit(X, targets["regression"])
    splits = [(j, border) for j, borders in model.get_borders().items() for border in borders]
    assert_right(model, around(X, *zip(*splits, strict=True)), brute_force)


def test_lopsided_trees(numeric, tmp_path, brute_force, brute_force_paths):
    """CatBoost's own values for such trees do not add up, so they are no oracle."""
    X, targets = numeric
    model = regressor(iterations=1, grow_policy="Lossguide").fit(X, targets["regression"])
    expected = brute_force(model.predict, X[:9], X[9:30])
    assert_allclose(tree_shap(model, X[:9], X[9:30]).values, expected, **EXACT)

    model.save_model(str(tmp_path / "model.json"), format="json")
    nodes = []

    def flatten(node):
        if "split" in node:
            left, right = flatten(node["left"]), flatten(node["right"])
            split, cover = node["split"], nodes[left][4] + nodes[right][4]
            nodes.append((left, right, split["float_feature_index"], split["border"], cover, 0))
        else:
            nodes.append((-1, -1, 0, 0, node["weight"], node["value"]))
        return len(nodes) - 1

    root = flatten(json.loads((tmp_path / "model.json").read_bytes())["trees"][0])
    names = ["children_left", "children_right", "feature", "threshold"]
    names += ["weighted_n_node_samples", "value"]
    tree = SimpleNamespace(**dict(zip(names, map(np.array, zip(*nodes, strict=True)), strict=True)))
    expected = brute_force_paths(SimpleNamespace(tree_=tree), X[:9], root)
    assert_allclose(tree_shap(model, X[:9]).values, expected[..., 0], **EXACT)


@pytest.fixture(scope="module")
def houses(towns):
    X, y = towns
    X = X.assign(şəhər=X["şəhər"].astype(object).fillna("?"))
    return X, y + 3 * ((X["şəhər"] == "Bakı") ^ (X["mərtəbə"].astype(int) % 4 == 1))


@pytest.mark.parametrize("options", [{}, {"one_hot_max_size": 100}, {"max_ctr_complexity": 4}])
@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_categories(options, n_classes, houses, brute_force):
    X, y = houses
    labels = np.array(["az", "orta", "çox"])[np.digitize(y, [2, 4][: n_classes - 1])]
    model = (classifier if n_classes else regressor)(cat_features=[1, 3], **options)
    model.fit(X, labels if n_classes else y)
    assert_right(model, X[:40], brute_force)
    for background in (None, X[:1]):
        alone = tree_shap(model, X.iloc[7], background).values
        assert_allclose(alone[0], tree_shap(model, X[:9], background).values[7], **EXACT)


def test_categories_in_lopsided_trees_need_a_background(houses, brute_force):
    X, y = houses
    model = regressor(cat_features=[1, 3], grow_policy="Depthwise").fit(X, y)
    expected = brute_force(model.predict, X[:3], X[3:9])
    assert_allclose(tree_shap(model, X[:3], X[3:9]).values, expected, **EXACT)
    with pytest.raises(ValueError, match=r"grow_policy.*kernel_shap"):
        tree_shap(model, X)


def test_combined_categories_in_a_wide_table_are_refused_with_a_background(houses):
    X, y = houses
    X = X.assign(**{f"boş{j}": 0.0 for j in range(9)})
    model = regressor(cat_features=[1, 3], max_ctr_complexity=4).fit(X, y)
    with pytest.raises(ValueError, match=r"max_ctr_complexity=1.*kernel_shap"):
        tree_shap(model, X[:3], X[3:9])


def test_leaves_no_file_behind(numeric, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    X, targets = numeric
    tree_shap(regressor().fit(X, targets["regression"]), X)
    assert list(tmp_path.iterdir()) == []


def test_unfitted():
    with pytest.raises(ValueError, match="öyrədilməyib"):
        tree_shap(regressor(), [[1.0]])


def test_a_sum_of_models(numeric):
    X, targets = numeric
    parts = [regressor().fit(X, y) for y in targets.values()]
    expected = sum(tree_shap(part, X).values for part in parts)
    assert_allclose(tree_shap(catboost.sum_models(parts), X).values, expected, **EXACT)


def test_a_border_at_minus_infinity_is_named(numeric):
    X = np.where(numeric[0] < -1, -np.inf, numeric[0])
    model = catboost.CatBoostRegressor(3, verbose=0, allow_writing_files=False, thread_count=1)
    with pytest.raises(ValueError, match=r"\(-inf\).*explain"):
        tree_shap(model.fit(X, np.isinf(X).sum(axis=1)), X)
