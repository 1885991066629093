import re
from fractions import Fraction
from itertools import permutations
from math import comb

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

import arshin
from arshin.course.lessons import lesson07 as lesson
from arshin.course.lessons.lesson07.games import stall, vote
from arshin.data.nhanes import load_heights
from arshin.shapley.exact import coalitions, gloves


def arrivals(v, order):
    return dict(
        zip(order, np.diff([v(set(order[:k])) for k in range(len(order) + 1)]), strict=True)
    )


def mean_over_orders(v, players):
    splits = [arrivals(v, order) for order in permutations(players)]
    return [np.mean([split[player] for split in splits]) for player in players]


INDEPENDENT = {
    "contributions": arrivals,
    "order_share": lambda M, s: Fraction(1, M * comb(M - 1, s)),
    "shapley_value": lambda v, players, i: mean_over_orders(v, players)[players.index(i)],
    "taxi_shares": lambda *fares: mean_over_orders(
        lambda S: max((fares[i] for i in S), default=0), range(3)
    ),
    "two_shares": lambda *worth: mean_over_orders(lambda S: worth[sum(S)], [1, 2]),
}


@pytest.mark.parametrize(
    "shown",
    [
        "A [60, 60, 70, 130, 90, 130] orta qiymət: 90",
        "B [40, 90, 30, 30, 90, 50] orta qiymət: 55",
        "C [80, 30, 80, 20, 0, 0] orta qiymət: 35",
        "düsturla: [90. 55. 35.]\narshin:   [90. 55. 35.]",
        "Dilarə ilə: [90. 55. 35.  0.]",
        "toyla:      [90. 55. 65.]",
        "Aygünün qaydası: [105.0, 52.5, 52.5]",
        "orta qiymət: 87.5",
        "B [30, 40, 50, 90] orta qiymət: 52.5\nC [0, 30, 20, 80] orta qiymət: 32.5",
        "1125899906842624 koalisiya, təxminən 35702 il",
    ],
)
def test_the_worked_examples(stored, shown):
    assert shown in stored("07").text


@pytest.mark.parametrize(
    ("v", "players", "shares"),
    [
        (stall, "ABC", [90, 55, 35]),
        (gloves, "ABC", [8, 2, 2]),
        (vote, "ABCD", [25, 15, 15, 5]),
    ],
)
def test_the_formula_is_the_mean_over_orders(v, players, shares):
    assert mean_over_orders(v, players) == pytest.approx(shares)
    assert [lesson.shapley_value(v, players, player) for player in players] == pytest.approx(shares)


def test_the_table_of_interactions_rebuilds_the_game():
    parts = {"A": 60, "B": 30, "C": 0, "AB": 10, "AC": 30, "BC": 20, "ABC": 30}
    for S in coalitions("ABC"):
        assert stall(S) == sum(part for needed, part in parts.items() if set(needed) <= S)


@pytest.mark.parametrize(
    ("moves", "endings"),
    [
        ({"AB": 160}, ["= 100.0", "= 65.0", "= 15.0", "180 (tam koalisiya 180, boş koalisiya 0)"]),
        (
            {"AC": 60, "BC": 30, "ABC": 100},
            ["= 65.0", "= 35.0", "= 0.0", "100 (tam koalisiya 100, boş koalisiya 0)"],
        ),
        ({"": 30}, ["= 80.0", "= 45.0", "= 25.0", "150 (tam koalisiya 180, boş koalisiya 30)"]),
    ],
)
def test_the_explorer_gives_the_printed_answers(moves, endings):
    explorer = lesson.stall_explorer(stall)
    _, lines = explorer.scene.render(explorer.values | moves)
    for line, ending in zip(lines, endings, strict=True):
        assert line.endswith(ending)


def test_parameters_choose_the_person_and_the_background(rerun):
    people, height = load_heights()
    model = GradientBoostingRegressor(random_state=0).fit(people, height)
    expected = arshin.kernel_shap(model.predict, people[:1], people.sample(7, random_state=0))
    shown = rerun("07", person=0, background_size=7)
    sentence = re.search(r"Baza dəyəri (\S+) sm, .* proqnoz (\S+) sm-dir. Fərq \((\S+)", shown.text)
    base, prediction, gap = map(Fraction, sentence.groups())
    assert prediction - base == gap
    assert shown.results == pytest.approx(
        {
            "baza dəyəri": expected.base_values[0],
            **dict(zip(people, expected.values[0], strict=True)),
            "proqnoz": expected.predictions[0],
        }
    )
