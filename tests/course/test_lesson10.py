import os
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.ensemble import GradientBoostingClassifier

import arshin
from arshin.course.lessons import lesson10 as lesson
from arshin.data.nhanes import load_diabetes


def enumerated(q, a, rows):
    """The leaf's shares by brute force, an unknown feature coming from each of `rows`."""

    def game(masks):
        return [q * np.where(z, a, rows).prod(axis=1).mean() for z in masks]

    return arshin.exact_shapley(game, len(a))


def whole_tree(leaves, x):
    """One game on all the features, with no sum of shares."""

    def worth(z):
        total = 0
        for leaf in leaves:
            gates = zip(leaf["features"], leaf["low"], leaf["high"], leaf["p"], strict=True)
            total += leaf["q"] * np.prod([lo < x[j] <= hi if z[j] else p for j, lo, hi, p in gates])
        return total

    return worth([0] * len(x)), arshin.exact_shapley(lambda Z: list(map(worth, Z)), len(x))


def whole_ensemble(start, rate, bases, phis):
    def game(masks):
        return start + rate * (bases + masks @ np.transpose(phis)).sum(axis=1)

    return game(np.zeros((1, len(phis[0]))))[0], arshin.exact_shapley(game, len(phis[0]))


def diagnose(same_scale, same_background, gap, stderr):
    low, high = np.array(norm.interval(0.95)) * stderr
    if (same_scale, same_background) != (True, True):
        return "başqa sual"
    return "təsadüf" if low <= gap <= high else "araşdır"


INDEPENDENT = {
    "leaf_game": lambda q, a, p, S: q * np.where(np.isin(range(len(a)), list(S)), a, p).prod(),
    "two_conditions": lambda q, a1, a2, p1, p2: enumerated(q, [a1, a2], [[p1, p2]]),
    "leaf_shap": lambda q, a, p: enumerated(q, a, [p]),
    "tree_shap": whole_tree,
    "boosting_shap": whole_ensemble,
    "leaf_with_background": enumerated,
    "diagnose": diagnose,
}


def test_the_two_drawn_leaves_in_exact_fractions():
    half = Fraction(1, 2)
    assert lesson.two_conditions(240, 1, 1, half, half) == (90, 90)
    assert lesson.two_conditions(160, 1, 0, half, half) == (20, -60)


def test_leylas_leaves_add_up_with_and_without_the_ledger():
    broker, leyla = lesson.broker_tree(), [90, 5, 1]
    leaves = np.array(list(lesson.leaf_values(broker, leyla).values()))
    assert_allclose(leaves[:2, 1], [15, -10])
    assert_allclose(np.nansum(leaves, axis=0), [55, 5, 30])
    ledger = list(product([50, 90], [5, 15], [0, 1]))
    assert_allclose(arshin.tree_shap(broker, leyla, ledger).values[0], [55, 5, 30])


@pytest.mark.parametrize(
    ("area", "minutes", "line"),
    [
        (71, 5, "+ 55 (sahə) + 5 (metro) + 30 (təmir) = 240"),
        (90, 20, "+ 65 (sahə) − 5 (metro) + 30 (təmir) = 240"),
        (70, 5, "− 55 (sahə) + 15 (metro) + 10 (təmir) = 120"),
    ],
)
def test_the_answers_under_the_explorer(area, minutes, line):
    scene = lesson.flat_explorer(lesson.broker_tree()).scene
    assert line in scene.render({"area": area, "minutes": minutes, "renovated": True})[1][0]


def test_the_street_against_each_kind_of_flat():
    shares = [lesson.leaf_shap(100, [1, 1], row) for row in product([0, 1], repeat=2)]
    assert_allclose(shares, [[50, 50], [100, 0], [0, 100], [0, 0]])
    street = lesson.leaf_with_background.cases[0]
    assert_allclose(lesson.leaf_with_background(*street), [30, 30])
    assert_allclose(lesson.leaf_with_background.planted(*street), [37.5, 37.5])


def numbers(text, label):
    (line,) = [line for line in text.splitlines() if line.startswith(f"{label}  ")][-1:]
    return line.removeprefix(label).split()


def assert_the_methods_agree(text):
    assert numbers(text, "bu dərsin kodu") == numbers(text, "arshin")
    assert numbers(text, "yarpaq-yarpaq") == numbers(text, "arshin.tree_shap")
    assert numbers(text, "yarpaq-yarpaq") == numbers(text, "arshin.kernel_shap")
    assert numbers(text, "Tree SHAP, fonlu") == numbers(text, "Kernel SHAP, log-odds")
    assert numbers(text, "Tree SHAP, fonlu") != numbers(text, "Tree SHAP, fonsuz")


def test_the_stored_run_shows_what_the_prose_says(stored):
    text = stored("10").text
    assert_the_methods_agree(text)
    assert numbers(text, "bu dərsin kodu") == numbers(text, "shap")
    assert "VƏ: baza 0.25, paylar [0.375 0.375]" in text
    assert "VƏ YA: baza 0.75, paylar [0.125 0.125]" in text
    assert "[45. 15.]" in text and "[15. 45.]" in text
    assert text.count("[ 2.  2. -7.]") == 2


def test_reruns_with_other_parameters_and_broken_libraries(rerun, tmp_path, monkeypatch):
    broken = tmp_path / "broken"
    broken.mkdir()
    for name, error in [("xgboost", ValueError), ("lightgbm", OSError), ("shap", ImportError)]:
        (broken / f"{name}.py").write_text(f"raise {error.__name__}")
    monkeypatch.setenv("PYTHONPATH", str(broken), prepend=os.pathsep)
    shown = rerun("10", person=4000, n_trees=5, max_depth=2)

    people, diabetes = load_diabetes()
    model = GradientBoostingClassifier(n_estimators=5, max_depth=2, random_state=0)
    chance = model.fit(people, diabetes).predict_proba(people.iloc[[4000]])[0, 1]
    assert shown.results["ehtimal"] == pytest.approx(chance)
    assert_the_methods_agree(shown.text)
    assert "Açılmayan kitabxanalar: XGBoost, LightGBM." in shown.text
    assert "%pip install shap" in shown.text
    assert not (tmp_path / "catboost_info").exists()


def test_the_boosting_check_hands_over_arrays_as_the_lesson_does():
    def boosting_shap(start, rate, bases, phis):
        return start + rate * bases.sum(), rate * phis.sum(axis=0)

    assert "✓" in str(lesson.boosting_shap.check(boosting_shap))
