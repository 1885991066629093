import math
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from arshin.course.lessons.lesson07a import figures
from arshin.data.nhanes import load_heights


def regression(A, y, w=None):
    return LinearRegression(fit_intercept=False).fit(A, y, w).coef_


def order_by_order(ledger):
    orders = ledger.loc[ledger.index.repeat(ledger["say"])].query("not gecə")
    return np.polyfit(orders["saat"], orders["ödəniş"], 1)[::-1]


INDEPENDENT = {
    "sum_of_squares": lambda b, k, x, y: math.dist(y, np.polyval([k, b], x)) ** 2,
    "hourly_rate": lambda x, y: regression(x[:, None], y)[0],
    "residuals": lambda A, y, u: [y[i] - sum(A[i] * u) for i in range(len(y))],
    "least_squares": regression,
    "weighted_least_squares": regression,
    "day_tariff": order_by_order,
}


@pytest.mark.parametrize(
    "shown",
    [
        "[90. 55. 35.]",
        "b və k: [8. 5.]\ntarazlığın iki cəmi: [0. 0.]\nscikit-learn: 8.0 [5.]",
        "paylar: [87.5 52.5 32.5]   cəmi: 172.5",
        "b və k:    [9.25 4.75]",
        "çəki 1: paylar [87.5 52.5 32.5], cəmi 172.5",
        "çəki 1000000: paylar [90. 55. 35.], cəmi 180.0",
    ],
)
def test_the_worked_examples(stored, shown):
    assert shown in stored("07a").text


@pytest.mark.parametrize(("heavy", "votes"), [(1, [1, 1, 1, 1]), (1e8, [2, 1, 1, 2])])
def test_the_trick_averages_the_last_players_contributions_in_any_game(heavy, votes):
    masks = list(product([0, 1], repeat=3))
    for earned in np.random.default_rng(0).normal(size=(20, 8)):
        model = LinearRegression().fit(masks, earned, [heavy, *[1] * 6, heavy])
        mean = np.average(earned[1::2] - earned[::2], weights=votes)
        assert model.coef_[2] == pytest.approx(mean, abs=1e-5)


@pytest.mark.parametrize(
    ("b", "k", "sums"), [(4, 8, "100 −14 −50"), (5, 6, "12 2 0"), (8, 5, "6 0 0")]
)
def test_the_line_explorer_gives_the_printed_answers(b, k, sums):
    _, lines = figures.line_explorer().scene.render({"b": b, "k": k})
    assert [line.split()[-1] for line in lines] == sums.split()


@pytest.mark.parametrize(("weight", "shown"), [(3, "9.25, saat haqqı k = 4.75"), (1000, "0.007")])
def test_the_weight_explorer_gives_the_printed_answers(weight, shown):
    _, lines = figures.weight_explorer().scene.render({"weight": weight})
    assert shown in " ".join(lines)


def test_weighted_groups_give_everyones_line(rerun):
    people, height = load_heights()
    people = people.sample(100, random_state=0)
    slope, _ = np.polyfit(np.round(people["kilo"] / 20) * 20, height[people.index], 1)
    results = rerun("07a", people_count=100, kilo_step=20).results
    assert results == pytest.approx({"k, bütün adamlar": slope, "k, çəkili": slope})
