"""Interaction values as users ask for them: against `shap`, the libraries and brute force."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.tree import DecisionTreeRegressor

from arshin import tree_interactions, tree_shap
from arshin.checks import ArshinError

EXACT = {"rtol": 0, "atol": 1e-11}


@pytest.fixture(scope="module")
def table(numeric):
    X = pd.DataFrame(numeric[0], columns=["boy", "kilo", "yaş", "gəlir", "yuxu"])
    model = GradientBoostingRegressor(
        n_estimators=20, max_depth=5, learning_rate=0.3, random_state=0
    )
    return model.fit(X, numeric[1]["regression"]), X


@pytest.fixture(scope="module")
def forest(numeric):
    labels = np.array(["az", "orta", "çox"])[numeric[1]["multi"]]
    return RandomForestClassifier(3, random_state=0).fit(numeric[0], labels), numeric[0]


@pytest.mark.parametrize("n_rows", [1, 60])
@pytest.mark.parametrize("case", ["table", "forest"])
def test_equals_shap(case, n_rows, request):
    model, X = request.getfixturevalue(case)
    expected = pytest.importorskip("shap").TreeExplainer(model).shap_interaction_values(X[:n_rows])
    assert_allclose(tree_interactions(model, X[:n_rows]).values, expected, **EXACT)


def test_equals_xgboost_with_gaps_and_categories(towns):
    xgboost = pytest.importorskip("xgboost")
    X, y = towns
    model = xgboost.XGBRegressor(n_estimators=5, enable_categorical=True, n_jobs=1).fit(X, y)
    rows = xgboost.DMatrix(X[:50], enable_categorical=True)
    expected = model.get_booster().predict(rows, pred_interactions=True)[:, :-1, :-1]
    assert_allclose(tree_interactions(model, X[:50]).values, expected, atol=5e-6)


def test_groups_play_as_one(table, route, games):
    model, X = table
    found = tree_interactions(model, X[:4], X[-30:], groups={"bədən": ["boy", "gəlir"]})
    worth = games.interventional(model.predict, X[:4], X[-30:])
    expected = [games.interactions(games.of_players(game, [0, 1, 2, 0, 3], 4)) for game in worth]
    assert found.feature_names == ["bədən", "kilo", "yaş", "yuxu"]
    assert_allclose(found.values, expected, **EXACT)


def test_a_path_of_more_conditions_than_fit_one_word(route, games):
    X = np.vstack([np.eye(40), np.zeros(40)])
    model = DecisionTreeRegressor(random_state=0).fit(X, np.append(1 + np.arange(40) / 9, 0))
    differing = np.arange(1, 40, 6)
    rows, background = np.random.default_rng(0).integers(0, 2, (2, 4, len(differing)))

    def widen(narrow):
        return narrow @ np.eye(40)[differing]

    worth = games.interventional(lambda narrow: model.predict(widen(narrow)), rows, background)
    found = tree_interactions(model, widen(rows), widen(background)).values
    assert_allclose(
        found[:, differing][..., differing], list(map(games.interactions, worth)), **EXACT
    )


def test_ranks_the_pair_that_the_target_multiplies(table):
    model, X = table
    found = tree_interactions(model, X, X)
    (first, second, size), runner_up = found.ranking(2)
    assert (first, second) == ("boy", "kilo")
    assert size == pytest.approx(np.abs(found.pair("KİLO", "boy")).mean())
    assert size > runner_up[2] > 0
    assert_allclose(found.pair("boy", "kilo"), found.values[:, 0, 1] + found.values[:, 1, 0])
    assert_allclose(found.explanation.values, tree_shap(model, X, X).values, **EXACT)
    assert repr(found).splitlines()[1].startswith("boy × kilo")
    assert f"{found.pair('boy', 'kilo')[7]:+.2f}"[:3] in repr(found[7])


def test_stumps_have_no_interactions(numeric):
    X, targets = numeric
    model = GradientBoostingRegressor(n_estimators=9, max_depth=1).fit(X, targets["regression"])
    assert {size for *_, size in tree_interactions(model, X, X).ranking()} == {0}


def test_several_classes_are_taken_one_at_a_time(forest):
    model, X = forest
    found = tree_interactions(model, X[:5], X)
    assert_allclose(found.output("orta").values, found.values[..., 1])
    assert "orta" in repr(found.output("orta"))
    assert "Bir çıxış seçin" in repr(found)
    with pytest.raises(ArshinError, match="Bir çıxış seçin"):
        found.ranking()


def test_one_feature_has_no_pairs():
    model = DecisionTreeRegressor().fit([[0], [1]], [0, 4])
    found = tree_interactions(model, [1])
    assert (found.values.tolist(), found.ranking()) == ([[[2]]], [])
    assert "Şkala" in repr(found)


@pytest.mark.parametrize(
    ("names", "message"), [(("boy", "kil"), "«kilo»"), (("boy",) * 2, "fərqli")]
)
def test_a_bad_pair_is_named(names, message, table):
    with pytest.raises(ArshinError, match=message):
        tree_interactions(table[0], table[1][:1]).pair(*names)
