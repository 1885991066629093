import ast
import re
from itertools import product
from pathlib import Path

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

import arshin
from arshin.course.lessons import lesson10 as lesson
from arshin.course.lessons.lesson10 import figures
from arshin.course.lessons.lesson10.data import broker_tree
from arshin.data.nhanes import load_diabetes
from arshin.shapley.kernel import kernel_shap
from arshin.shapley.leaf import read_leaves, tree_shap_with_background

NOTEBOOK = Path(__file__).parents[2] / "notebooks/10_tree_shap.ipynb"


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


def rescaled_row_by_row(model, x, background):
    """Each background row's log-odds shares, stretched to add up to the gap in probability."""
    shares = []
    for row in background:
        _, phi = kernel_shap(model.decision_function, x, np.array([row]))
        theirs, own = model.predict_proba([row, x])[:, 1]
        shares.append(phi * (own - theirs) / (phi.sum() or 1))
    return np.mean(shares, axis=0)


INDEPENDENT = {
    "leaf_game": lambda q, a, p, S: q * np.where(np.isin(range(len(a)), list(S)), a, p).prod(),
    "leaf_shap": lambda q, a, p: enumerated(q, a, [p]),
    "tree_shap": whole_tree,
    "boosting_shap": whole_ensemble,
    "probability_shares": rescaled_row_by_row,
    "leaf_with_background": enumerated,
}


def test_leylas_shares_are_the_same_against_the_ledger():
    ledger = np.array(list(product([50, 90], [5, 15], [0, 1])))
    _, phi = tree_shap_with_background(read_leaves(broker_tree()), [90, 5, 1], ledger)
    assert_allclose(phi, [55, 5, 30])


def test_the_streets_gains():
    street = np.array([[1, 1]] * 4 + [[1, 0], [0, 1]] + [[0, 0]] * 4)
    known = [set(), {0}, {1}, {0, 1}]
    for p, gains in [([0.5, 0.8], [40, 80, 50, 100]), ([0.8, 0.5], [40, 50, 80, 100])]:
        assert [lesson.leaf_game(100, [1, 1], p, S) for S in known] == pytest.approx(gains)
    mixed = [np.where([0 in S, 1 in S], 1, street) for S in known]
    assert [100 * rows.all(axis=1).mean() for rows in mixed] == pytest.approx([40, 50, 50, 100])


def test_the_written_leaves_are_the_brokers():
    cells = nbformat.read(NOTEBOOK, as_version=4).cells
    (source,) = [cell.source for cell in cells if cell.source.startswith("leaves = ")]
    written = ast.unparse(ast.parse(source).body[0].value)
    assert eval(written, {"inf": np.inf}) == read_leaves(broker_tree())


@pytest.mark.parametrize(
    ("area", "minutes", "line"),
    [
        (71, 5, "+ 55 (sahə) + 5 (metro) + 30 (təmir) = 240"),
        (90, 20, "+ 65 (sahə) − 5 (metro) + 30 (təmir) = 240"),
        (70, 5, "− 55 (sahə) + 15 (metro) + 10 (təmir) = 120"),
    ],
)
def test_the_answers_under_the_explorer(area, minutes, line):
    scene = figures.flat_explorer().scene
    assert line in scene.render({"area": area, "minutes": minutes, "renovated": True})[1][0]


@pytest.mark.parametrize(
    ("answers", "base", "share"),
    [([0, 0, 0, 1], 0.25, 0.375), ([0, 1, 1, 1], 0.75, 0.125), ([0, 1, 1, 0], 0.5, -0.25)],
)
def test_and_or_xor(answers, base, share):
    tree = DecisionTreeRegressor().fit(list(product([0, 1], repeat=2)), answers)
    found, phi = lesson.tree_shap(read_leaves(tree), [1, 1])
    assert [found, *phi] == pytest.approx([base, share, share])


def assert_the_prose_holds(shown):
    rows = re.findall(r"(?m)^\S+ +([+-]\d\.\d{4}) +([+-]\d\.\d{4})$", shown.text)
    assert len(rows) == 6 and all(ours == theirs for ours, theirs in rows)
    assert shown.results["baza dəyəri"] < 0
    assert f"modelin öz ehtimalı: {shown.results['ehtimal']:.3f}" in shown.text


def test_the_stored_run_shows_what_the_prose_says(stored):
    shown = stored("10")
    assert_the_prose_holds(shown)
    for shares in [
        "[90. 90.]",
        "[ 20. -60.]",
        "[55.  5. 30.]",
    ]:
        assert shares in shown.text
    assert re.findall(r"sahənin və təmirin payı: (.*)", shown.text) == ["[45. 15.]", "[15. 45.]"]
    assert shown.text.count("[30. 30.]") == 3


def test_reruns_with_other_parameters(rerun):
    shown = rerun("10", person=4000, n_trees=5, max_depth=8)
    people, diabetes = load_diabetes()
    model = GradientBoostingClassifier(
        n_estimators=5, max_depth=8, min_samples_leaf=100, random_state=0
    )
    chance = model.fit(people, diabetes).predict_proba(people.iloc[[4000]])[0, 1]
    assert shown.results["ehtimal"] == pytest.approx(chance)
    assert shown.results["baza dəyəri"] == pytest.approx(model.decision_function(people).mean())
    assert_the_prose_holds(shown)


def test_the_boosting_check_hands_over_arrays_as_the_lesson_does():
    def boosting_shap(start, rate, bases, phis):
        return start + rate * bases.sum(), rate * phis.sum(axis=0)

    assert "✓" in str(lesson.boosting_shap.check(boosting_shap))
