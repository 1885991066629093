import ast
import math
import sys
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from arshin.course.grading import body_of
from arshin.course.lessons import lesson08 as lesson
from arshin.shapley import exact, kernel, wls
from arshin.shapley.kernel import all_masks

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
HEIGHTS = np.array([170, 177, 171, 178, 174, 179, 175, 180])
PHONE = np.array([170] * 14 + [182] * 2)


def code_of(number):
    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def row_by_row(predict, x, background, mask):
    rows = [[x[j] if mask[j] else row[j] for j in range(len(x))] for row in background]
    return sum(predict(np.array([row]))[0] for row in rows) / len(rows)


def over_orders(predict, x, background):
    M, phi = len(x), np.zeros(len(x))
    for order in permutations(range(M)):
        path = [row_by_row(predict, x, background, np.argsort(order) < k) for k in range(M + 1)]
        phi[list(order)] += np.diff(path) / math.factorial(M)
    return path[0], phi


def one_say_for_each_size(M, s):
    """A pair's comparisons of one size, counted one by one, weigh 1/M together."""
    comparisons = sum(1 for z in all_masks(M) if z.sum() == s and z[0] > z[1])
    return Fraction(1, M * comparisons) if comparisons else math.inf


def with_a_multiplier(masks, values, weights):
    Z, w, ones = masks[1:-1], weights[1:-1], np.ones((1, masks.shape[1]))
    system = np.block([[Z.T * w @ Z, ones.T], [ones, np.zeros((1, 1))]])
    gains = values - values[0]
    return values[0], np.linalg.solve(system, [*(Z.T * w @ gains[1:-1]), gains[-1]])[:-1]


def by_substitution(Z):
    M = Z.shape[1]
    return Z @ np.vstack([np.eye(M - 1), -np.ones(M - 1)])


def kernel_over_chance(friend, M):
    weights = np.array([one_say_for_each_size(M, s) for s in range(1, M)])
    counts = np.bincount(all_masks(M).sum(axis=1))[1:-1]
    chances = {"Aygün": 0.5**M, "Babək": weights / (weights @ counts), "Cavid": 1 / counts}
    return weights / chances[friend]


def harmonic_chances(M):
    amounts = [Fraction(1, s) + Fraction(1, M - s) for s in range(1, M)]
    return [amount / sum(amounts) for amount in amounts]


INDEPENDENT = {
    "solve_four": lambda empty, kilo, age_kilo, full: [
        empty,
        age_kilo - kilo,
        full - age_kilo,
        kilo - empty,
    ],
    "coalition_value": row_by_row,
    "left_side": by_substitution,
    "right_side": lambda Z, v, base, total: [
        value - base - (total if z[-1] else 0) for z, value in zip(Z, v, strict=True)
    ],
    "solve_wls": with_a_multiplier,
    "kernel_weight": one_say_for_each_size,
    "kernel_shap": over_orders,
    "size_chances": harmonic_chances,
    "equation_weights": kernel_over_chance,
}


@pytest.mark.parametrize(
    "shown",
    [
        "[170.   2.   3.   5.]",
        "[170.   5.   3.   2.]",
        *(f"{z} qazanc: {v}" for z, v in zip(all_masks(3), HEIGHTS, strict=True)),
        "baza dəyəri: 170.5\nizahın sonu, yəni baza ilə payların cəmi: 180.5",
        "0 1 1     178      [-1, 0]  -2",
        "[[4 2]\n [2 4]]\n[14. 10.]",
        "tənliklərdən: 3.00 1.00 6.00\nnövbələrdən:  3.00 1.00 6.00",
        "kilo, gəlir, yaş: 6.00 1.00 3.00",
        "telefon: 3.75 3.75 3.75 0.75",
        "saya böləndə: 3.90 3.90 3.90 0.30",
        "M = 3: [inf, 0.333, 0.333, inf]\nM = 4: [inf, 0.25, 0.125, 0.25, inf]",
        "kernel çəkiləri ilə: 4.00 4.00 4.00 0.00",
        "hamısına 1:  4.00 4.02 3.99 0.00\nyenə kernel: 4.22 4.23 4.18 -0.63",
        "ən böyük xəta: 0.8 sm",
        "orta proqnozun dəyişməsi: +",
        "M = 10: düsturla 2068, mövcud 1022, işlənən 1022",
        "M = 50: düsturla 2148, mövcud 1125899906842622, işlənən 2148",
    ],
)
def test_the_worked_examples(stored, shown):
    assert shown in stored("08").text


def test_the_stored_comparison_agrees_with_shap(stored):
    lines = [line.split() for line in stored("08").text.splitlines()]
    header = lines.index(["əlamət", "bu", "dərsin", "kodu", "arshin", "shap"])
    _, taught, ours, theirs = zip(*lines[header + 1 : header + 9], strict=True)
    assert taught == ours == theirs


@pytest.mark.parametrize("M", range(2, 7))
def test_a_difference_of_shares_is_the_weighted_mean_of_its_comparisons(M):
    rng, masks = np.random.default_rng(M), all_masks(M)
    values, weights = rng.normal(size=2**M), rng.random(M + 1)[masks.sum(axis=1)]
    first, second = masks[:, 0] > masks[:, 1], masks[:, 0] < masks[:, 1]
    _, phi = wls.solve_wls(masks, values, weights)
    wishes = values[first] - values[second]
    assert phi[0] - phi[1] == pytest.approx(np.average(wishes, weights=weights[first]))


@pytest.mark.parametrize(
    ("number", "function"),
    [
        ("07", exact.coalitions),
        ("07", exact.shapley_values),
        ("08", wls.weighted_least_squares),
        ("08", kernel.all_masks),
        ("08", kernel.random_masks),
    ],
)
def test_a_function_that_a_lesson_writes_out_is_the_packages(number, function):
    nodes = [node for cell in code_of(number) for node in ast.parse(cell.source).body]
    (written,) = [node for node in nodes if getattr(node, "name", "") == function.__name__]
    assert list(map(ast.dump, written.body)) == list(map(ast.dump, body_of(function)[1:]))


@pytest.mark.parametrize(
    ("ticked", "ending"),
    [
        ("110 011", "2.00 sm"),
        ("110 011 100", "1.00 sm"),
        ("110 011 100 001", "0.00 sm"),
        ("100 011 010 101", "0.00 sm"),
        ("110 011 010 101", "0.40 sm"),
        ("110 011 010 101 100", "0.50 sm"),
        ("100 010 001 110 101 011", "0.00 sm"),
        ("", "Koalisiya əlavə edin."),
        ("100 011", "Koalisiya əlavə edin."),
    ],
)
def test_the_explorer_gives_the_printed_answers(ticked, ending):
    explorer = lesson.coalition_explorer(all_masks(3), HEIGHTS)
    _, lines = explorer.scene.render({code: code in ticked.split() for code in explorer.values})
    assert lines[-1].endswith(ending)


@pytest.mark.parametrize(("weight", "share"), [(6, "0.75"), (4, "0.30"), (3, "0.00"), (2, "-0.38")])
def test_only_half_the_weight_leaves_the_phone_nothing(weight, share):
    _, lines = lesson.weight_explorer(all_masks(4), PHONE).scene.render({"weight": weight})
    assert lines[-1].endswith(f"telefon {share}")


# Right, but in lists and fractions, which later cells must take as they take arrays.
UNUSUAL = {
    "left_side": "def left_side(Z): return [[int(a - z[-1]) for a in z[:-1]] for z in Z]",
    "kernel_weight": "from fractions import Fraction\n"
    "def kernel_weight(M, s):\n"
    "    return Fraction(M - 1, math.comb(M, s) * int(s * (M - s))) if 0 < s < M else math.inf",
    "solve_wls": "def solve_wls(*given):\n"
    "    base, phi = arshin.shapley.wls.solve_wls(*given)\n"
    "    return [base, phi.tolist()]",
}


def test_a_finished_lesson_without_shap_runs_on_the_learners_functions(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "shap", None)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    names = {}
    with plt.rc_context():
        for cell in code_of("08"):
            if cell.id.startswith("exercise-"):
                task = getattr(lesson, cell.id.removeprefix("exercise-"))
                monkeypatch.setattr(task, "accepted", None)
                exec(UNUSUAL.get(task.name, task.source), names)
                assert task.check(names[task.name]), task.name
            else:
                exec(cell.source, names)
    taught, ours = names["answers"].values()
    assert taught == pytest.approx(ours)
    printed = capsys.readouterr().out
    assert "%pip install shap" in printed
    assert "sizin «kernel_shap»" in printed and "kursun həlli" not in printed


def test_parameters_choose_the_person_and_the_background(rerun):
    people, height = lesson.load_people()
    model = GradientBoostingRegressor(random_state=0).fit(people, height)
    base = model.predict(people.sample(7, random_state=0)).mean()
    prediction = model.predict(people[3000:3001])[0]
    assert rerun("08", person=3000, background_size=7).results == pytest.approx(
        {"baza dəyəri": base, "payların cəmi": prediction - base, "proqnoz": prediction}
    )
