import os
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

from arshin import exact_shapley, tree_shap
from arshin.course.lessons import lesson10 as lesson
from arshin.course.lessons.lesson10.tree import leaf_values
from arshin.data.nhanes import load_diabetes

HALF = Fraction(1, 2)


@pytest.fixture(scope="module")
def broker():
    flats = pd.MultiIndex.from_product(
        [[50, 90], [5, 15], [0, 1]], names=["sahə", "metro", "təmir"]
    )
    prices = [120, 120, 80, 80, 160, 240, 160, 240]
    return DecisionTreeRegressor(random_state=0).fit(flats.to_frame(), prices)


def test_and_or_xor_by_hand_and_by_the_package(stored):
    def leaf(a1, a2):
        return np.array(lesson.two_conditions(1, a1, a2, HALF, HALF))

    assert leaf(1, 1).tolist() == [Fraction(3, 8)] * 2
    assert leaf(0, 1).tolist() == [Fraction(-3, 8), Fraction(1, 8)]
    assert (leaf(0, 1) + leaf(1, 0)).tolist() == [Fraction(-1, 4)] * 2
    text = stored("10").text
    assert "baza: 0.25  paylar: [0.375 0.375]" in text
    assert "baza: 0.75  paylar: [0.125 0.125]" in text
    assert "baza: 0.50  paylar: [-0.25 -0.25]" in text


def test_the_brokers_notes_as_a_background_change_nothing(broker):
    flats = list(product([50, 90], [5, 15], [0, 1]))
    assert_allclose(tree_shap(broker, [90, 5, 1], flats).values[0], [55, 5, 30])


def test_leylas_leaves(broker, stored):
    leaves = np.array(list(leaf_values(broker, [90, 5, 1]).values()))
    assert_allclose(leaves[:2, 1], [15, -10])
    by_hand = exact_shapley(lambda masks: 60 * 2.0 ** masks.sum(axis=1), 2)  # 60, 120, 120, 240
    assert_allclose(leaves[3, [0, 2]], by_hand)
    assert_allclose(np.nansum(leaves, axis=0), [55, 5, 30])
    assert "150 (baza) + 55 (sahə) + 5 (metro) + 30 (təmir) = 240" in stored("10").text


@pytest.mark.parametrize(
    ("flat", "phi"),
    [([71, 5, 1], [55, 5, 30]), ([90, 20, 1], [65, -5, 30]), ([70, 5, 1], [-55, 15, 10])],
)
def test_the_answers_under_the_explorer(flat, phi, broker):
    assert_allclose(tree_shap(broker, flat).values[0], phi)


@pytest.mark.parametrize("d", range(1, 8))
def test_the_leaf_formula_equals_enumeration(d):
    rng = np.random.default_rng(d)
    a, p = rng.integers(0, 2, d), rng.random(d)
    expected = exact_shapley(lambda masks: 7 * np.where(masks, a, p).prod(axis=1), d)
    assert_allclose(lesson.leaf_shap(7, a, p), expected, atol=1e-12)


def test_the_street_with_and_without_a_background(stored):
    lines = [" ".join(line.split()) for line in stored("10").text.splitlines()]
    assert "fonsuz, ilk sual: böyük 40 +45 +15 100" in lines
    assert "fonsuz, ilk sual: təmir 40 +15 +45 100" in lines
    assert sum(line.endswith("40 +30 +30 100") for line in lines) == 2
    street = lesson.leaf_with_background.cases[0]
    assert_allclose(lesson.leaf_with_background(*street), [30, 30])
    assert_allclose(lesson.leaf_with_background.planted(*street), [37.5, 37.5])


def test_methods_and_libraries_agree_where_the_lesson_says_so(stored):
    lines = stored("10").text.splitlines()

    def numbers(label):
        (line,) = [line for line in lines if line.startswith(label)]
        return line.removeprefix(label).split()

    assert numbers("Tree SHAP, fonlu") == numbers("Kernel SHAP, log-odds")
    assert numbers("Tree SHAP, fonlu") != numbers("Tree SHAP, fonsuz")
    assert numbers("LightGBM:") == numbers("arshin:")
    assert all(len(numbers(library)) == 8 for library in ("XGBoost ", "LightGBM ", "CatBoost "))


def test_parameters_drive_the_model_and_catboost_writes_nothing(rerun, tmp_path):
    people, diabetes = load_diabetes()
    model = GradientBoostingClassifier(n_estimators=5, max_depth=2, random_state=0)
    chance = model.fit(people, diabetes).predict_proba(people.iloc[[4000]])[0, 1]
    results = rerun("10", person=4000, n_trees=5, max_depth=2).results
    assert results["ehtimal"] == pytest.approx(chance)
    assert [path.name for path in tmp_path.iterdir()] == ["lesson.ipynb"]


def test_runs_through_without_the_boosting_libraries(rerun, tmp_path, monkeypatch):
    for library in ("xgboost", "lightgbm", "catboost"):
        (tmp_path / f"{library}.py").write_text("raise ModuleNotFoundError(__name__)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    text = rerun("10", n_trees=5).text
    assert "%pip install xgboost lightgbm catboost" in text
    assert "LightGBM:" not in text
