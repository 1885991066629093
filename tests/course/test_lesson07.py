import re
from fractions import Fraction
from itertools import permutations
from math import comb

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.course.lessons import lesson07 as lesson
from arshin.course.lessons.lesson07 import figures
from arshin.course.lessons.lesson07.data import load_patients
from arshin.course.lessons.lesson07.games import pieces, stall, vote
from arshin.shapley.exact import gloves
from arshin.shapley.kernel import coalition_value, kernel_shap


def fitted_risk(X, y, seed):
    X_train, _, y_train, _ = train_test_split(X, y, random_state=seed)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
    return lambda rows: 100 * model.predict_proba(rows)[:, 1]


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
    "model_worth": lambda predict, x, background, S: coalition_value(
        predict, x, background, np.isin(range(len(x)), list(S))
    ),
    "main_reasons": lambda fare, trips, rows: ([2, 1] * (rows - trips.mean(0))).argmax(1),
}


def test_the_stored_run_shows_what_the_prose_says(stored):
    text = stored("07").text
    assert "A 90.0\nB 55.0\nC 35.0" in text
    ours, raufs, mended = map(float, re.findall(r"F1 balı: (\S+)", text))
    assert 1.7 < raufs / ours < 2
    assert mended == pytest.approx(ours, abs=0.05)
    patients, ours, raufs = map(int, re.findall(r"(?:xəstələr|tapır): (\d+)", text))
    assert ours > patients / 2 > raufs
    people, diabetes = load_patients()
    _, tested = train_test_split(people.assign(ill=diabetes), random_state=0)
    assert patients == len(tested.query("ill == 1 and dərman == 0"))
    assert_shap_agrees(text)


def assert_shap_agrees(text):
    theirs, ours = re.findall(r"(?m)^(?:shap|öz kodumuz): +(.*)", text)
    assert theirs == ours


@pytest.mark.parametrize("seed", range(20))
def test_the_pills_give_raufs_model_away_on_any_split(seed):
    people, diabetes = load_patients()
    X = people.to_numpy()
    patient = X[(X[:, 3] == 1) & (diabetes == 1)][0]
    ours, raufs = fitted_risk(X[:, :3], diabetes, seed), fitted_risk(X, diabetes, seed)
    _, phi = kernel_shap(raufs, patient, X)
    assert phi[3] > 3 * abs(phi[:3]).sum()
    _, X_test, _, y_test = train_test_split(X, diabetes, random_state=seed)
    no_pills = X_test[(X_test[:, 3] == 0) & (y_test == 1)]
    assert (ours(no_pills[:, :3]) >= 20).mean() > 0.5 > 2 * (raufs(no_pills) >= 20).mean()


def test_the_wall():
    days = 2 ** np.array([30, 50]) / 1000 / 86400
    assert (round(days[0]), days[1] // 365_000) == (12, 35)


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


def test_the_stalls_pieces():
    assert pieces(stall, "ABC") == dict(
        zip(
            ["", "A", "B", "C", "AB", "AC", "BC", "ABC"],
            [0, 60, 30, 0, 10, 30, 20, 30],
            strict=True,
        )
    )


@pytest.mark.parametrize(("v", "players"), [(stall, "ABC"), (gloves, "ABC"), (vote, "ABCD")])
def test_pieces_split_equally_give_the_mean_over_orders(v, players):
    found = pieces(v, players).items()
    shares = [sum(piece / len(makers) for makers, piece in found if i in makers) for i in players]
    assert shares == pytest.approx(mean_over_orders(v, players))


@pytest.mark.parametrize(
    ("moves", "endings"),
    [
        ({"AB": 160}, ["= 100.0", "= 65.0", "= 15.0", "180 manatdır."]),
        ({"": 30}, ["= 80.0", "= 45.0", "= 25.0", "150 manatdır."]),
    ],
)
def test_the_explorer_gives_the_printed_answers(moves, endings):
    explorer = figures.stall_explorer(stall)
    _, lines = explorer.scene.render(explorer.values | moves)
    for line, ending in zip(lines, endings, strict=True):
        assert line.endswith(ending)


def test_parameters_choose_the_person_and_the_background(rerun):
    people, diabetes = load_patients()
    table = people.drop(columns="dərman")
    risk = fitted_risk(table.to_numpy(), diabetes, 0)
    base = risk(table.sample(300, random_state=0).to_numpy()).mean()
    prediction = risk(table.to_numpy())[3000]
    shown = rerun("07", person=3000, background_size=300)
    assert_shap_agrees(shown.text)
    assert shown.results == pytest.approx(
        {"baza dəyəri": base, "payların cəmi": prediction - base, "proqnoz": prediction}
    )
