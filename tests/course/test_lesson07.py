from itertools import permutations

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

import arshin
from arshin.course.lessons import lesson07 as lesson
from arshin.course.lessons.lesson07.games import gloves, stall, vote
from arshin.data.nhanes import load_heights


def mean_over_orders(v, players):
    splits = [lesson.contributions(v, order) for order in permutations(players)]
    return [np.mean([split[player] for split in splits]) for player in players]


@pytest.mark.parametrize(
    "shown",
    [
        "A [60, 60, 70, 130, 90, 130] ortası: 90",
        "B [40, 90, 30, 30, 90, 50] ortası: 55",
        "C [80, 30, 80, 20, 0, 0] ortası: 35",
        "\n[90. 55. 35.]",
        "Dilarə ilə: [90. 55. 35.  0.]",
        "toyla:      [90. 55. 65.]",
        "Aygünün qaydası: [105.0, 52.5, 52.5]",
        "ortası: 87.5\nB [30, 40, 50, 90] ortası: 52.5\nC [0, 30, 20, 80] ortası: 32.5",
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
    for S in lesson.coalitions("ABC"):
        assert stall(S) == sum(part for needed, part in parts.items() if set(needed) <= S)


def test_the_short_solutions_are_shapley_values():
    fares = {"A": 6, "B": 10, "C": 15}
    taxi = mean_over_orders(lambda S: max(map(fares.get, S), default=0), "ABC")
    assert lesson.taxi_shares(6, 10, 15) == pytest.approx(taxi) == [2, 4, 9]
    pair = arshin.exact_shapley(lambda z: np.array([170, 174, 177, 179])[z @ [1, 2]], 2)
    assert lesson.two_shares(170, 174, 177, 179) == pytest.approx(pair)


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
    for coalition, worth in moves.items():
        explorer.controls[coalition].value = worth
    for line, ending in zip(explorer.lines, endings, strict=True):
        assert line.endswith(ending)


def test_parameters_choose_the_person_and_the_background(rerun):
    people, height = load_heights()
    model = GradientBoostingRegressor(random_state=0).fit(people, height)
    expected = arshin.kernel_shap(
        model.predict, people[3000:3001], people.sample(7, random_state=0)
    )
    assert rerun("07", person=3000, background_size=7).results == pytest.approx(
        {
            "baza dəyəri": expected.base_values[0],
            **dict(zip(people, expected.values[0], strict=True)),
            "proqnoz": expected.predictions[0],
        }
    )
