import re

import numpy as np
import pandas as pd
import pytest
import shap
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

import arshin
from arshin.course.lessons import lesson11 as lesson
from arshin.course.lessons.lesson11.data import with_clinic_columns
from arshin.data.nhanes import load_diabetes

PEOPLE, DIABETES = load_diabetes()
TRAIN, VALID = train_test_split(PEOPLE.index, stratify=DIABETES, random_state=0)


def permutation_drop(score, X, column, order):
    rows = [[*X[i, :column], X[at, column], *X[i, column + 1 :]] for i, at in enumerate(order)]
    return score(X) - score(np.array(rows))


def risk_shares(model, table):
    """The other class's shares, with their signs turned."""
    return -shap.TreeExplainer(model).shap_values(table)[..., 0]


INDEPENDENT = {
    "risk_shares": risk_shares,
    "global_importance": lambda values: [sum(map(abs, phi)) / len(phi) for phi in values.T],
    "loudest_column": lambda model, table: (
        pd.DataFrame(risk_shares(model, table), columns=table.columns).stack().abs().idxmax()[1]
    ),
    "permutation_drop": permutation_drop,
    "beats_dice": lambda drops, dice: all(a > b for a in drops for b in dice.flat),
}


def forest_on(table, rows=TRAIN):
    forest = RandomForestClassifier(n_estimators=50, max_depth=6, random_state=0)
    return forest.fit(table.loc[rows], DIABETES[rows])


def shares_on(table):
    values = risk_shares(forest_on(table), table.loc[VALID])
    return pd.DataFrame(values, index=VALID, columns=table.columns)


def test_what_the_prose_reads_off_the_plots():
    phi, people = shares_on(PEOPLE), PEOPLE.loc[VALID]
    assert (people["xolesterin"].iloc[1], round(phi["xolesterin"].iloc[1], 2)) == (139, 0.14)
    assert (phi.iloc[1] > 0).all() and round(DIABETES[TRAIN].mean(), 2) == 0.16
    assert list(phi.abs().mean().nlargest(3).index) == ["yaş", "bel", "xolesterin"]
    low = phi["xolesterin"][people["xolesterin"] < 150]
    assert low[people["yaş"] > 60].mean() > 2 * low[people["yaş"] < 40].mean() > 0


def test_the_stored_results_bear_out_the_prose(stored):
    text = stored("11").text
    old, new = map(int, re.findall(r"20 nəfərdən (\d+)", text))
    assert new >= old + 5
    before, after = map(int, re.findall(r"Pitidən \w+: (\d+)%", text))
    assert after < before - 15
    assert "otağa gələnlərdə diabet: 100%" in text
    assert int(re.search(r"otağa gələnlər: (\d+)", text)[1]) >= new - old
    assert re.findall(r"(\w+) — xeyri sübut olunmadı", text) == ["bki", "növbə", "kart"]
    first, *_, without_waist = map(float, re.findall(r"ROC AUC: (\S+)", text))
    assert without_waist >= first == 0.81
    assert "|φ|-si: 0.01\nBel olmayanda: 0.03" in text


def test_the_leak_sinks_in_the_mean():
    table = with_clinic_columns(PEOPLE, DIABETES)
    assert DIABETES[table["otaq"] == 130].all()
    assert set(shares_on(table).abs().mean().nsmallest(3).index) == {"növbə", "kart", "otaq"}


@pytest.mark.slow
def test_the_leak_shows_in_the_peak_and_not_in_the_mean_whatever_the_seed():
    for seed in range(20):
        phi = shares_on(with_clinic_columns(PEOPLE, DIABETES, seed)).abs()
        assert phi.max().idxmax() == "otaq" and "otaq" not in phi.mean().nlargest(4)


@pytest.mark.slow
def test_the_dice_stop_noise_columns_that_zero_lets_through():
    by_dice = by_zero = 0
    for seed in range(20):
        table = with_clinic_columns(PEOPLE, DIABETES, seed).drop(columns="otaq")
        table[list("abcde")] = np.random.default_rng(100 + seed).random((len(table), 5))
        sets = forest_on(table), table.loc[VALID], DIABETES[VALID]
        drops = permutation_importance(*sets, scoring="roc_auc", random_state=0).importances
        assert lesson.beats_dice(drops[0], drops[-5:])
        by_dice += sum(lesson.beats_dice(noise, drops[-5:]) for noise in drops[6:8])
        by_zero += sum(noise.min() > 0 for noise in drops[6:8])
    assert by_dice <= 1 and by_zero >= 4


@pytest.mark.slow
def test_over_other_splits_the_leak_finds_two_or_three_more_and_the_waist_is_not_missed():
    tables = PEOPLE, with_clinic_columns(PEOPLE, DIABETES), PEOPLE.drop(columns="bel")
    gains, losses = [], []
    for seed in range(20):
        train, valid = train_test_split(PEOPLE.index, stratify=DIABETES, random_state=seed)
        ill = DIABETES[valid].to_numpy()
        plain, leaky, short = (
            forest_on(table, train).predict_proba(table.loc[valid])[:, 1] for table in tables
        )
        gains.append(ill[leaky.argsort()[-20:]].sum() - ill[plain.argsort()[-20:]].sum())
        losses.append(roc_auc_score(ill, plain) - roc_auc_score(ill, short))
    assert 2 <= np.mean(gains) <= 3
    assert abs(np.mean(losses)) < 0.005


def test_a_whole_explanation_is_named_as_the_slip():
    def risk_shares(model, table):
        return shap.TreeExplainer(model)(table)[:, :, 1]

    assert "bütöv izahı" in lesson.risk_shares.check(risk_shares).message


def test_the_step_quoted_in_the_quiz():
    assert expit(np.log([1 / 99, 1]) + 0.7).round(2).tolist() == [0.02, 0.67]


def test_parameters_choose_the_person(rerun):
    short = PEOPLE.drop(columns="bel")
    found = arshin.explain(forest_on(short), short.loc[VALID[[820]]], short.loc[TRAIN]).output(1)
    assert rerun("11", person=820, suspect="kart").results == {
        "əsas əlamət": "xolesterin",
        "onun payı": pytest.approx(found.values.max()),
    }
