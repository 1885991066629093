from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from arshin import exact_shapley
from arshin.shapley.kernel import kernel_shap
from arshin.shapley.leaf import (
    boosting_shap,
    fast_leaf_shap,
    leaf_game,
    leaf_shap,
    meets,
    read_leaves,
    tree_shap,
    tree_shap_with_background,
)


def table(seed):
    """Rounded, so that rows fall on thresholds; two columns are correlated."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, 4))
    X[:, 1] += X[:, 0]
    X = X.round(1)
    return X, X[:, 0] * X[:, 1] + np.sin(3 * X[:, 2]) + rng.normal(size=80)


def walk(tree, node, x, z):
    """The mean prediction when unknown features go both ways, as the training rows did."""
    left, right, j = tree.children_left[node], tree.children_right[node], tree.feature[node]
    if left < 0:
        return tree.value[node].item()
    if z[j]:
        return walk(tree, left if np.float32(x[j]) <= tree.threshold[node] else right, x, z)
    rows = tree.weighted_n_node_samples[[left, right]]
    return np.average([walk(tree, left, x, z), walk(tree, right, x, z)], weights=rows)


def test_a_leafs_game_in_exact_fractions():
    p = [Fraction(1, 2), Fraction(4, 5)]
    assert [leaf_game(100, [1, 0], p, S) for S in (set(), {0}, {1}, {0, 1})] == [40, 80, 0, 0]


@pytest.mark.parametrize("d", range(1, 8))
@pytest.mark.parametrize("method", [leaf_shap, fast_leaf_shap])
def test_one_leaf_equals_enumeration(method, d):
    rng = np.random.default_rng(d)
    a, p = rng.integers(0, 2, d), rng.random(d)
    expected = exact_shapley(lambda masks: 7 * np.where(masks, a, p).prod(axis=1), d)
    assert_allclose(method(7, a, p), expected, atol=1e-12)


def test_forty_like_conditions_share_equally():
    assert_allclose(fast_leaf_shap(1, [1] * 40, [0.9] * 40), (1 - 0.9**40) / 40)


def test_each_row_meets_one_leaf_which_holds_its_prediction():
    X, y = table(0)
    model = DecisionTreeRegressor(random_state=0).fit(X[:30], y[:30])
    leaves = read_leaves(model)
    reached = [[leaf["q"] for leaf in leaves if meets(leaf, x).all()] for x in X]
    assert reached == model.predict(X)[:, None].tolist()


@pytest.mark.parametrize("seed", range(4))
def test_a_tree_equals_the_game_walked_down_it(seed):
    X, y = table(seed)
    model = DecisionTreeRegressor(max_depth=6, random_state=0).fit(X, y)
    base, phi = tree_shap(read_leaves(model), X[0])
    assert base == pytest.approx(y.mean())
    expected = exact_shapley(lambda masks: [walk(model.tree_, 0, X[0], z) for z in masks], 4)
    assert_allclose(phi, expected, atol=1e-12)


@pytest.mark.parametrize("depth", [1, 3, 7])
def test_with_a_background_it_plays_kernel_shaps_game(depth):
    X, y = table(depth)
    model = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X[:50], y[:50])
    base, phi = tree_shap_with_background(read_leaves(model), X[60], X[70:])
    assert_allclose([base, *phi], np.hstack(kernel_shap(model.predict, X[60], X[70:])), atol=1e-12)


def test_a_tree_with_no_question_gives_no_shares():
    leaves = read_leaves(DecisionTreeRegressor().fit([[1], [2]], [5, 5]))
    assert np.hstack(tree_shap(leaves, [1])).tolist() == [5, 0]
    assert np.hstack(tree_shap_with_background(leaves, [1], [[2]])).tolist() == [5, 0]


def test_ensembles_equal_the_shap_librarys():
    shap = pytest.importorskip("shap")
    X, y = table(5)
    boosting = GradientBoostingRegressor(n_estimators=8, random_state=0).fit(X, y)
    forest = RandomForestRegressor(5, max_depth=4, random_state=0).fit(X, y)
    for model, start, rate in [(boosting, y.mean(), 0.1), (forest, 0, 1 / 5)]:
        found = [tree_shap(read_leaves(tree), X[3]) for tree in np.ravel(model.estimators_)]
        base, phi = boosting_shap(start, rate, *zip(*found, strict=True))
        assert_allclose(phi, shap.TreeExplainer(model).shap_values(X[3]), atol=1e-12)
        assert base + phi.sum() == pytest.approx(model.predict(X[[3]])[0])
