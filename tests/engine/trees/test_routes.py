"""Every route through the algorithm, at sizes that choose it and with small blocks."""

import tracemalloc
from contextlib import nullcontext
from fractions import Fraction
from math import factorial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import ExtraTreesClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from arshin import kernel_shap, tree_shap
from arshin.engine.trees import partners, patterns, routes, sweeps, values
from arshin.engine.trees.readers import read_model
from arshin.engine.trees.values import tree_values

EXACT = {"rtol": 0, "atol": 1e-11}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("chosen", ["listed", "distinct", "walked", "mixed"])
def test_routes_blocks_and_players_give_the_values_of_brute_force(seed, chosen, monkeypatch, games):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (120, rng.integers(2, 9))).astype(float)
    model = ExtraTreesClassifier(2, min_samples_leaf=1 + seed % 2, random_state=seed)
    model.fit(X, rng.integers(0, 3, len(X)))
    n_players = X.shape[1]
    players = rng.integers(0, n_players, n_players) if seed % 4 > 1 else np.arange(n_players)

    def choose(paths, *sizes):
        names = ["listed", "distinct", "walked"]
        route = rng.choice(names if chosen == "mixed" else [chosen], len(paths.leaves))
        return [paths.leaves.take(np.flatnonzero(route == name)) for name in names]

    monkeypatch.setattr(routes, "_few_pairs", lambda *sizes: False)
    monkeypatch.setattr(routes, "_choose_routes", choose)
    if seed < 4:
        monkeypatch.setattr(routes, "MAX_CELLS", 200)
        monkeypatch.setattr(patterns, "CHUNK", 8 if chosen == "distinct" else 500)
        monkeypatch.setattr(partners, "CHUNK", 100)
        monkeypatch.setattr(sweeps, "CHUNK", 100)
        monkeypatch.setattr(values, "BLOCK", 300)
        monkeypatch.setattr(values, "PIECE", 30)
    rows, background = X[:9], X[-rng.integers(1, 120 if seed > 3 else 14) :]
    expected = [(background, games.interventional(model.predict_proba, rows, background))]
    if chosen == "listed":
        forest = np.mean([games.path_dependent(tree, rows) for tree in model.estimators_], axis=0)
        expected.append((None, forest))
    for others, worth in expected:
        found = tree_values(
            read_model(model), rows, others, players=players, n_players=n_players, pairs=True
        )
        worth = [games.of_players(game, players, n_players) for game in worth]
        assert_allclose(found.values, [games.shapley(game) for game in worth], **EXACT)
        assert_allclose(found.pairs, [games.interactions(game) for game in worth], **EXACT)
        assert_allclose(found.base, worth[0][0], **EXACT)
        alone = tree_values(
            read_model(model), rows[:1], others, players=players, n_players=n_players
        )
        assert_allclose(alone.values, found.values[:1], **EXACT)


def test_uses_all_of_1000_background_rows(numeric, route, brute_force):
    X, targets = numeric
    model = RandomForestRegressor(2, random_state=0).fit(X, targets["regression"])
    background = np.random.default_rng(5).normal(size=(1000, 5))
    expected = brute_force(model.predict, X[:2], background)
    for rows in (X[:2], X):
        assert_allclose(tree_shap(model, rows, background).values[:2], expected, **EXACT)
    assert_allclose(kernel_shap(model.predict, X[:2], background).values, expected, **EXACT)


@pytest.fixture(scope="module")
def chain():
    """Each row has one feature of its own, so the tree peels off a row at each of 130 levels."""
    X = np.vstack([np.eye(130), np.zeros(130)])
    model = DecisionTreeRegressor(random_state=0).fit(X, np.append(1 + np.arange(130) / 50, 0))
    assert model.get_depth() == 130
    return model, X


def test_deep_tree_with_a_background(chain, route, brute_force):
    model, X = chain
    differing = np.arange(3, 130, 14)
    rng = np.random.default_rng(0)
    rows, background = rng.integers(0, 2, (2, 4, len(differing)))

    def widen(narrow):
        wide = np.zeros((len(narrow), X.shape[1]))
        wide[:, differing] = narrow
        return wide

    expected = widen(brute_force(lambda narrow: model.predict(widen(narrow)), rows, background))
    assert_allclose(tree_shap(model, widen(rows), widen(background)).values, expected, **EXACT)


def test_deep_tree_without_a_background_equals_exact_fractions(chain, route):
    model, X = chain
    tree, x = model.tree_, X[5] + X[77]
    cover = tree.n_node_samples.tolist()

    def exact(node, feature, others=(1,), own=0):
        """`others[s]` sums the other conditions' factors over the coalitions of s of them."""
        if tree.children_left[node] < 0:
            d = len(others)
            weights = (
                Fraction(factorial(s) * factorial(d - s - 1), factorial(d)) for s in range(d)
            )
            return tree.value[node].item() * float(own * np.dot(list(weights), others))
        total, j = 0, tree.feature[node]
        for side, child in enumerate([tree.children_left[node], tree.children_right[node]]):
            met, share = int(x[j] == side), Fraction(cover[child], cover[node])
            if j == feature:
                total += exact(child, feature, others, met - share)
            else:
                total += exact(child, feature, np.convolve(others, [share, Fraction(met)]), own)
        return total

    features = [5, 77, 129]
    expected = [exact(0, feature) for feature in features]
    assert_allclose(tree_shap(model, x).values[0, features], expected, **EXACT)


def test_one_row_of_a_large_forest_traces_no_paths(numeric, monkeypatch):
    X, targets = numeric
    model = RandomForestRegressor(3, random_state=0).fit(X, targets["regression"])
    among_many = tree_shap(model, X, X[-10:])
    monkeypatch.delattr(routes, "Paths")
    alone = tree_shap(model, X[0], X[-10:])
    assert_allclose(alone.values, among_many.values[:1], **EXACT)
    assert_allclose(alone.base_values, among_many.base_values[:1], **EXACT)


@pytest.mark.parametrize("n_background", [0, 20])
def test_memory_is_bounded_and_progress_is_complete(n_background, numeric, monkeypatch):
    X, targets = numeric
    model = RandomForestRegressor(3, random_state=0).fit(X, targets["regression"])
    rows, done = np.tile(X, (50, 1)), []

    def bar(total, label):
        done.append(-total)
        return nullcontext(done.append)

    monkeypatch.setattr(values, "progress_bar", bar)
    tracemalloc.start()
    phi = tree_shap(model, rows, X[:n_background] if n_background else None).values
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
    assert len(done) > 2
    assert sum(done) == 0
    assert_allclose(phi[-400:], phi[:400], **EXACT)
