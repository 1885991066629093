import re
from fractions import Fraction
from statistics import fmean, stdev

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.course.lessons import lesson09 as lesson
from arshin.shapley.kernel import all_masks, coalition_value, kernel_shap, product_of_columns


def pair_up(masks):
    empty, *drawn, full = masks.tolist()
    return [empty, *drawn, *([int(not known) for known in z] for z in drawn), full]


def needed_nsamples(nsamples, error, wanted):
    return brentq(lambda n: error * (nsamples / n) ** 0.5 - wanted, 1, 1e9)


INDEPENDENT = {
    "linear_shap": lambda a, x, background: kernel_shap(lambda rows: rows @ a, x, background)[1],
    "base_value": lambda predict, background: fmean(predict(row[None])[0] for row in background),
    "what_to_grow": lambda seeds, samples: "fon" if stdev(samples) > stdev(seeds) else "nsamples",
    "needed_nsamples": needed_nsamples,
    "pair_up": pair_up,
}


def test_the_taxi():
    trips = np.array([[2, 4], [10, 1], [3, 1]])
    each = lesson.shares_against_each(lambda rows: rows @ [2, 1], np.array([6, 4]), trips)
    assert each.tolist() == [[8, 0], [-8, 3], [6, 3]]
    assert lesson.linear_shap(np.array([2, 1]), np.array([6, 4]), trips * Fraction(1)).tolist() == [
        2,
        2,
    ]


def test_the_average_of_two_people():
    assert np.round(100 * expit([-4, 0, -2])).tolist() == [2, 50, 12]


def test_the_quick_forms_equal_lesson_08s():
    x, *rows = np.random.default_rng(0).normal(size=(6, 4))
    game, masks = (product_of_columns, x, np.array(rows)), all_masks(4)
    assert_allclose(lesson.shares_against_each(*game).mean(axis=0), kernel_shap(*game)[1])
    assert_allclose(
        lesson.coalition_values(*game, masks), [coalition_value(*game, z) for z in masks]
    )


def assert_the_prose_holds(text):
    def found(pattern):
        return np.array(re.findall(pattern, text), float)

    by_size, by_count = found(r"nəfər: xəta (\S+)"), found(r"nsamples = \d+: xəta (\S+)")
    assert by_size[:-1] / by_size[1:] == pytest.approx([2, 2], abs=0.4)
    assert by_count[:2] / by_count[2:] == pytest.approx([2, 2], abs=0.5)
    coalition_error = found(r"koalisiya xətası: (\S+) bənd")
    assert found(r"fon xətası: +(\S+)") > 10 * coalition_error
    assert by_count[0] > 3 * coalition_error
    assert found(r"cütlənmiş (\S+) bənd") < by_count[0] / 2
    assert found(r"bu fonun payı düşən intervallar: +(\d+)") >= 85
    assert found(r"bütöv cədvəlin payı düşən intervallar: (\d+)") <= 65
    repeated, reported = found(r"standart kənarlaşma: (\S+)"), found(r"stderr: (\S+);")
    assert repeated == pytest.approx(reported, rel=0.5, abs=0.002)
    own = found(r"öz maskaları (\S+)")
    assert own[-1] < own[0] / 3
    assert found(r"bütün koalisiyalar: xəta (\S+)") > 10 * found(r"az koalisiya: +xəta (\S+)")


def test_the_stored_run_shows_what_the_prose_says(stored):
    text = stored("09").text
    assert_the_prose_holds(text)
    assert "shap, susmaya görə: cəm 465, sıfır payların sayı 20" in text


def test_parameters_drive_the_explanation(rerun):
    people, diabetes = lesson.load_people()
    model = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-9)).fit(people, diabetes)
    background = people.iloc[np.random.default_rng(0).permutation(len(people))[:10]]
    shown = rerun("09", person=1000, nsamples=4094, background_size=10)
    base = 100 * model.predict_proba(background)[:, 1].mean()
    assert shown.results["baza dəyəri"] == pytest.approx(base, rel=1e-3)
    assert shown.results["orta xəta"] < 1e-9
    assert shown.results["ən böyük standart xəta"] == 0
    assert_the_prose_holds(shown.text)


@pytest.mark.slow
@pytest.mark.parametrize(("person", "size"), [(1, 200), (11, 50), (3000, 100)])
def test_the_prose_holds_for_other_people(rerun, person, size):
    assert_the_prose_holds(rerun("09", person=person, nsamples=32, background_size=size).text)
