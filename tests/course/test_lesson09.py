import re
from statistics import fmean

import numpy as np
import pytest
import shap
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin import exact_shapley
from arshin.course.lessons import lesson09 as lesson
from arshin.course.lessons.lesson09 import figures
from arshin.course.lessons.lesson09.data import (
    coalition_values,
    load_people,
    shares_against_each,
    solvable_masks,
)
from arshin.shapley import sampling
from arshin.shapley.kernel import coalition_value, kernel_shap, product_of_columns, random_masks
from arshin.shapley.wls import solve_wls


def pair_up(masks):
    empty, *drawn, full = masks.tolist()
    return [empty, *drawn, *([int(not known) for known in z] for z in drawn), full]


def by_the_formula(predict, x, background):
    return exact_shapley(lambda Z: [predict(np.where(z, x, background)).mean() for z in Z], len(x))


INDEPENDENT = {
    "linear_shap": lambda a, x, background: kernel_shap(lambda rows: rows @ a, x, background)[1],
    "base_value": lambda predict, background: fmean(predict(row[None])[0] for row in background),
    "whole_background_shap": by_the_formula,
    "pair_up": pair_up,
}


def test_the_banks_table(stored):
    applicants = np.array([[8, 1], [6, 1], [1, 0], [1, 2]])
    each = shares_against_each(lambda rows: 60 + rows @ [5, -10], np.array([4, 2]), applicants)
    assert_allclose(each, [[-20, -10], [-10, -10], [15, -20], [15, 0]])
    assert "kredit alanlara nisbətən: [-15. -10.]" in stored("09").text


def test_the_average_of_two_people():
    assert np.round(100 * expit([-4, 0, -2])).tolist() == [2, 50, 12]


def test_the_quick_forms_equal_lesson_08s():
    rng = np.random.default_rng(0)
    x, *rows = rng.normal(size=(6, 4))
    game, masks = (product_of_columns, x, np.array(rows)), random_masks(4, 30, rng)
    assert_allclose(shares_against_each(*game).mean(axis=0), kernel_shap(*game)[1])
    assert_allclose(coalition_values(*game, masks), [coalition_value(*game, z) for z in masks])


def test_four_times_the_background_halves_the_error():
    scene = figures.size_explorer(np.random.default_rng(0).exponential(size=(3489, 10))).scene
    lines = [scene.render({"size": size, "seed": 0})[1][-1] for size in (25, 100, 400)]
    errors = np.array(re.findall(r"\d\.\d+", " ".join(lines)), float)
    assert errors[:-1] / errors[1:] == pytest.approx([2, 2], abs=0.3)


def test_the_fewest_allowed_pairs_still_tell_the_features_apart():
    for seed in range(100):
        masks = sampling.pair_up(solvable_masks(16, np.random.default_rng(seed)))
        assert np.linalg.matrix_rank(masks) == 10


def test_a_whole_explanation_is_named_as_the_slip():
    def whole_background_shap(predict, x, background):
        return shap.Explanation(by_the_formula(predict, x, background))

    assert "bütöv izahı" in lesson.whole_background_shap.check(whole_background_shap).message


@pytest.mark.slow
def test_the_plan_with_the_largest_background_wins_for_the_first_person_and_for_most():
    people, diabetes = load_people()
    X = people.to_numpy()
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, diabetes)
    scaler, logistic = model

    def risk(rows):
        return expit(
            (rows - scaler.mean_) / scaler.scale_ @ logistic.coef_[0] + logistic.intercept_
        )

    def miss(x, exact, count, size, rng):
        masks = sampling.pair_up(solvable_masks(count // 2, rng))
        values = coalition_values(risk, x, rng.permutation(X)[:size], masks)
        return np.abs(solve_wls(masks, values, np.ones(len(masks)))[1] - exact).mean()

    def wins(x, exact, seed):
        rng, plans = np.random.default_rng(seed), [(640, 10), (128, 50), (32, 200)]
        errors = [fmean(miss(x, exact, *plan, rng) for _ in range(20)) for plan in plans]
        return np.argmin(errors) == 2

    exact = [shares_against_each(risk, x, X).mean(axis=0) for x in X[:10]]
    assert all(wins(X[0], exact[0], seed) for seed in range(5))
    assert sum(map(wins, X, exact, range(10))) >= 8


def assert_the_prose_holds(shown):
    background, plain, paired = map(
        shown.results.get, ["fon xətası", "koalisiya xətası", "cütləyəndə"]
    )
    assert paired < plain
    assert f"fon xətası {background:.3f}" in shown.text
    assert f"koalisiya xətası {plain:.3f}" in shown.text
    assert re.search("işlənən fon: +100 sətir", shown.text)


def test_the_stored_duel_is_a_tie(stored):
    assert_the_prose_holds(stored("09"))
    results = stored("09").results
    assert results["koalisiya xətası"] == pytest.approx(results["fon xətası"], rel=0.25)


def test_parameters_drive_the_duel(rerun):
    shown = rerun("09", person=1000, nsamples=2000, background_size=10)
    assert_the_prose_holds(shown)
    assert shown.results["fon xətası"] > 5 * shown.results["koalisiya xətası"]


@pytest.mark.slow
@pytest.mark.parametrize(("person", "nsamples", "size"), [(651, 32, 200), (3000, 4094, 100)])
def test_the_prose_holds_at_the_ends(rerun, person, nsamples, size):
    assert_the_prose_holds(rerun("09", person=person, nsamples=nsamples, background_size=size))
