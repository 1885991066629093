import math

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from arshin.course.lessons import lesson07a as lesson
from arshin.data.nhanes import load_heights

HOURS, PAID = np.array([1, 2, 3, 4]), np.array([12, 20, 22, 28])


def regression(A, y, w=None):
    return LinearRegression(fit_intercept=False).fit(A, y, w).coef_


INDEPENDENT = {
    "sum_of_squares": lambda b, k, x, y: math.dist(y, np.polyval([k, b], x)) ** 2,
    "fit_line": lambda x, y: np.polyfit(x, y, 1)[::-1],
    "residuals": lambda A, y, u: [y[i] - sum(A[i] * u) for i in range(len(y))],
    "least_squares": regression,
    "weighted_least_squares": regression,
    "choose_weights": lambda counts, means, night: counts * ~night / counts.sum(),
}


@pytest.mark.parametrize(
    "shown",
    [
        "qalıqlar:      [ 0  0 -6 -8]",
        "qalıqlar: [-1  2 -1  0]  kvadratlar cəmi: 6",
        "b və k: [8. 5.]",
        "b və k:    [9.25 4.75]",
        "b və k: [9.25 4.75]",
        "tənliyi 3-ə vuranda: [10.35  4.53]\nçəki 9 olanda:       [10.35  4.53]",
    ],
)
def test_the_worked_examples(stored, shown):
    assert shown in stored("07a").text


@pytest.mark.parametrize(("b", "k", "total"), [(4, 8, 100), (5, 6, 12), (8, 5, 6)])
def test_the_line_explorer_gives_the_printed_answers(b, k, total):
    _, lines = lesson.line_explorer(HOURS, PAID).scene.render({"b": b, "k": k})
    assert lines[-1].endswith(f"= {total}")


@pytest.mark.parametrize(
    ("receipt", "weight", "miss"), [(2, 1, "2.000"), (2, 1000, "0.007"), (4, 0, "0.000")]
)
def test_the_weight_explorer_gives_the_printed_answers(receipt, weight, miss):
    explorer = lesson.weight_explorer(HOURS, PAID)
    _, lines = explorer.scene.render({"receipt": receipt, "weight": weight})
    assert lines[-1].endswith(miss)


def test_weighted_groups_give_everyones_line(rerun):
    people, height = load_heights()
    people = people.sample(100, random_state=0)
    slope, _ = np.polyfit(np.round(people["kilo"] / 20) * 20, height[people.index], 1)
    results = rerun("07a", people_count=100, kilo_step=20).results
    assert results["k, bütün adamlar"] == pytest.approx(slope)
    assert results["k, çəkili"] == pytest.approx(slope)
    assert results["k, çəkisiz"] != pytest.approx(slope)
