import ast
import math
import re
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
import shap
from sklearn.model_selection import train_test_split

from arshin.course.cells import EXPLORER, FIGURE, has_tag
from arshin.course.grading import body_of
from arshin.course.lessons import lesson08 as lesson
from arshin.course.lessons.lesson08 import figures
from arshin.course.lessons.lesson08.data import load_people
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


def counted_once_each(game, masks):
    """Each distinct mask is one equation, as heavy as the number of times that it was drawn."""
    distinct, times = np.unique(masks, axis=0, return_counts=True)
    return with_a_multiplier(distinct, np.array([game(z) for z in distinct]), times)


def summed(predict, x, background):
    return background.sum(axis=1).mean(), x - background.mean(axis=0)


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
    "sampled_shap": counted_once_each,
    "library_shap": lambda *case: (over_orders if len(case[1]) < 6 else summed)(*case),
}


@pytest.mark.parametrize(
    "shown",
    [
        *(f"{z} qazanc: {v}" for z, v in zip(all_masks(3), HEIGHTS, strict=True)),
        "tənliklərdən: 3.00 1.00 6.00\nnövbələrdən:  3.00 1.00 6.00",
        "telefon: 3.75 3.75 3.75 0.75",
        "telefonlu oyun: 4.00 4.00 4.00 0.00",
        "Baza dəyəri 170 sm. Yaşın, gəlirin və kilonun payı: 3.00 1.00 6.00",
    ],
)
def test_the_worked_examples(stored, shown):
    assert shown in stored("08").text


def assert_the_answers_agree(text):
    for labels in ["shap|öz kodumuz", r"təsadüfi oyun, \w+"]:
        first, second = re.findall(rf"(?m)^(?:{labels}): +(.*)", text)
        assert first == second


def test_the_stored_answers_agree(stored):
    assert_the_answers_agree(stored("08").text)


@pytest.mark.parametrize(("seen", "phi"), [([6, 3], [2, 3, 5]), ([4, 6], [5, 3, 2])])
def test_both_height_tables(seen, phi):
    masks, values = all_masks(3)[[0, *seen, 7]], np.array([170, 175, 178, 180])
    assert wls.solve_wls(masks, values, np.ones(4))[1] == pytest.approx(phi)


def test_the_star_is_the_mean_of_each_pair_of_wishes():
    Z = all_masks(3)[1:-1]
    A, y = wls.left_side(Z), wls.right_side(Z, HEIGHTS[1:-1], 170, 10)
    signs = np.sign(A.sum(axis=1))
    for row, wishes in [([1, 0], [2, 4]), ([0, 1], [1, 1]), ([1, 1], [3, 5])]:
        assert sorted((signs * y)[(abs(A) == row).all(axis=1)]) == wishes
        assert wls.least_squares(A, y) @ row == pytest.approx(np.mean(wishes))


def test_the_whole_bag_is_exact_and_raufs_weights_spoil_it():
    task = lesson.sampled_shap
    game, bag = task.cases[0]
    assert np.bincount(bag.sum(axis=1)).tolist() == [1, 8, 6, 8, 1]
    assert task(game, bag)[1] == pytest.approx([4, 4, 4, 0])
    weights = np.array([kernel.kernel_weight(4, z.sum()) for z in bag])
    assert wls.solve_wls(bag, game(bag.T), weights)[1][3] == pytest.approx(-0.6)


@pytest.mark.parametrize("seed", range(20))
def test_a_sample_finds_the_three_features_on_any_seed(seed):
    masks = kernel.random_masks(30, 2400, np.random.default_rng(seed))
    _, phi = wls.solve_wls(masks, 12 * masks[:, :3].prod(axis=1), np.ones(len(masks)))
    assert phi[:3].min() > 2 * abs(phi[3:]).max()


def test_the_sampling_explorer_gives_the_printed_answers():
    scene = figures.sampling_explorer().scene

    def errors(method, nsamples):
        _, lines = scene.render({"nsamples": nsamples, "method": method})
        return [float(line.split()[-2]) for line in lines]

    equations, orders = (np.array([errors(m, n) for n in (150, 600, 2400)]) for m in (0, 1))
    assert equations[:-1, 1] / equations[1:, 1] == pytest.approx([2, 2], abs=0.5)
    assert (equations[:, 0] < orders[:, 0]).all() and not orders[:, 1].any()
    # In an order, all 12 cm go to whichever of the three comes last.
    by_chance = abs(12 * np.random.default_rng(0).binomial(80, 1 / 3, 10_000) / 80 - 4).mean()
    assert orders[-1, 0] == pytest.approx(by_chance, rel=0.25)


@pytest.mark.parametrize(("M", "used"), [(10, 1022), (50, 2148)])
def test_shaps_default_number_of_coalitions(M, used):
    explainer = shap.KernelExplainer(lambda rows: rows.sum(axis=1), np.zeros((1, M)))
    phi = explainer.shap_values(np.arange(1.0, M + 1))
    assert (explainer.nsamples, np.count_nonzero(phi)) == (used, 10)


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
        ("08", wls.weighted_least_squares),
        ("08", kernel.all_masks),
        ("08", kernel.size_chances),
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
        ("110 011", "yaş 2.00, gəlir 3.00, kilo 5.00"),
        ("110 011 100 001", "yaş 3.00, gəlir 1.00, kilo 6.00"),
        ("100 010 001 110 101 011", "yaş 3.00, gəlir 1.00, kilo 6.00"),
        ("", "Koalisiya əlavə edin."),
        ("100 011", "Koalisiya əlavə edin."),
    ],
)
def test_the_explorer_gives_the_printed_answers(ticked, ending):
    explorer = figures.coalition_explorer(all_masks(3), HEIGHTS)
    _, lines = explorer.scene.render({code: code in ticked.split() for code in explorer.values})
    assert lines[-1].endswith(ending)


@pytest.mark.parametrize(("weight", "share"), [(6, "0.75"), (4, "0.30"), (3, "0.00"), (2, "-0.38")])
def test_only_half_the_weight_leaves_the_phone_nothing(weight, share):
    _, lines = figures.weight_explorer(all_masks(4), PHONE).scene.render({"weight": weight})
    assert lines[-1].endswith(f"telefon {share}")


# Right, but in lists and fractions, which later cells must take as they take arrays.
UNUSUAL = {
    "left_side": "def left_side(Z): return [[int(a - z[-1]) for a in z[:-1]] for z in Z]",
    "kernel_weight": "from fractions import Fraction\n"
    "def kernel_weight(M, s):\n"
    "    return Fraction(M - 1, math.comb(M, s) * int(s * (M - s))) if 0 < s < M else math.inf",
    # Its table of weights has a row and a column for every equation.
    "solve_wls": "def solve_wls(masks, values, weights):\n"
    "    assert len(masks) < 3000\n"
    "    base, total = values[0], values[-1] - values[0]\n"
    "    Z, W = masks[1:-1], np.diag(weights[1:-1])\n"
    "    A, y = left_side(Z), right_side(Z, values[1:-1], base, total)\n"
    "    others = np.linalg.solve(A.T @ W @ A, A.T @ W @ y)\n"
    "    return [base, [*others, total - others.sum()]]",
}


@pytest.mark.slow
def test_a_finished_lesson_runs_on_the_learners_functions(monkeypatch, capsys):
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    names = {}
    with plt.rc_context():
        for cell in code_of("08"):
            if cell.id.startswith("exercise-"):
                task = getattr(lesson, cell.id.removeprefix("exercise-"))
                monkeypatch.setattr(task, "accepted", None)
                exec(UNUSUAL.get(task.name, task.source), names)
                assert task.check(names[task.name]), task.name
            elif not (has_tag(cell, FIGURE) or has_tag(cell, EXPLORER)):
                exec(cell.source, names)
    printed = capsys.readouterr().out
    assert_the_answers_agree(printed)
    assert "sizin «kernel_shap»" in printed and "kursun həlli" not in printed


def test_parameters_choose_the_person_and_the_background(rerun):
    people, height = load_people()
    X, _, y, _ = train_test_split(people.to_numpy(), height.to_numpy(), random_state=0)

    def predict(row):
        distances = (((X - row) / X.std(axis=0)) ** 2).sum(axis=1)
        return y[distances.argsort()[:30]].mean()

    base, prediction = np.mean([predict(row) for row in X[:7]]), predict(people.to_numpy()[3000])
    shown = rerun("08", person=3000, background_size=7)
    assert_the_answers_agree(shown.text)
    assert shown.results == pytest.approx(
        {"baza dəyəri": base, "payların cəmi": prediction - base, "proqnoz": prediction}
    )
