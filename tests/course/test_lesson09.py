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


@pytest.fixture(scope="module")
def trial():
    """`errors(person, seed, plans)`: each plan's mean miss on the same twenty shuffles."""
    people, diabetes = load_people()
    X = people.to_numpy()
    scaler, logistic = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, diabetes)

    def risk(rows):
        return expit(
            (rows - scaler.mean_) / scaler.scale_ @ logistic.coef_[0] + logistic.intercept_
        )

    exact = [shares_against_each(risk, x, X).mean(axis=0) for x in X[:10]]

    def miss(person, masks, background):
        values = coalition_values(risk, X[person], background, masks)
        return np.abs(solve_wls(masks, values, np.ones(len(masks)))[1] - exact[person]).mean()

    def errors(person, seed, plans):
        rng = np.random.default_rng(seed)
        tables = [rng.permutation(X) for _ in range(20)]
        return [
            fmean(miss(person, choose(count, rng), table[:size]) for table in tables)
            for choose, count, size in plans
        ]

    return errors


def paired(count, rng):
    return sampling.pair_up(solvable_masks(count // 2, rng))


@pytest.mark.slow
def test_the_plan_with_the_largest_background_wins_for_the_first_person_and_for_most(trial):
    plans = [(paired, 640, 10), (paired, 128, 50), (paired, 32, 200)]
    assert all(np.argmin(trial(0, seed, plans)) == 2 for seed in range(20))
    assert sum(np.argmin(trial(person, person, plans)) == 2 for person in range(10)) >= 8


@pytest.mark.slow
def test_32_paired_masks_do_the_work_of_hundreds_and_more_masks_leave_the_floor(trial):
    plans = [(paired, 32, 100), *((solvable_masks, count, 100) for count in (32, 200, 512))]
    for seed in range(20):
        few_paired, few, hundreds, most = trial(0, seed, plans)
        assert few_paired < hundreds < few
        assert most > 0.9 * few_paired


def assert_the_prose_holds(shown):
    floor, pairs, plain = map(shown.results.get, ["fon xətası", "cütlənmiş seçmə", "adi seçmə"])
    assert 0.95 * floor < pairs < 1.02 * plain  # at the floor, only noise parts the three
    assert re.search("işlənən fon: +100 sətir", shown.text)
    assert 2 <= int(re.search(r"qırmızı yazı alanlar: (\d+)%", shown.text)[1]) < 10


def test_the_stored_results_bear_out_the_prose(stored):
    shown = stored("09")
    assert_the_prose_holds(shown)
    assert shown.results["cütlənmiş seçmə"] == pytest.approx(shown.results["fon xətası"], rel=0.05)
    assert shown.results["adi seçmə"] > 1.3 * shown.results["cütlənmiş seçmə"]
    plans = list(map(float, re.findall(r"nəfər: xəta (\S+)", shown.text)))
    assert len(plans) == 3 and plans == sorted(plans, reverse=True)


def test_parameters_drive_the_duel(rerun):
    shown = rerun("09", person=1000, nsamples=2000, background_size=10)
    assert_the_prose_holds(shown)
    assert shown.results["adi seçmə"] == pytest.approx(shown.results["fon xətası"], rel=0.05)


@pytest.mark.slow
def test_the_prose_holds_at_the_ends(rerun):
    assert_the_prose_holds(rerun("09", person=3000, nsamples=4094, background_size=100))


@pytest.mark.slow
def test_a_few_pairs_do_not_reach_the_floor_for_person_651(rerun):
    shown = rerun("09", person=651, nsamples=32, background_size=200)
    assert_the_prose_holds(shown)
    assert shown.results["cütlənmiş seçmə"] > 2 * shown.results["fon xətası"]
