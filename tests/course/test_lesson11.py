import re
from statistics import fmean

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
    "joint_importance": lambda values, columns: fmean(
        abs(sum(row[j] for j in columns)) for row in values
    ),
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
    assert "\nbel: 0.033" in text and "\nxolesterin: 0.033" in text
    auc = {name: float(value) for name, value in re.findall(r"(\w+): ROC AUC (\S+)", text)}
    assert auc["Xolesterinsiz"] < auc["əlamətlə"] <= auc["Belsiz"]


def test_bmi_takes_over_most_from_the_waist():
    before, after = (shares_on(t).abs().mean() for t in (PEOPLE, PEOPLE.drop(columns="bel")))
    assert before.idxmin() == (after - before).idxmax() == "bki"
    assert round(after["bki"] / before["bki"]) == 3


def test_the_four_shuffled_waists():
    waists = np.array([[110], [105], [85], [90]])

    def accuracy(X):
        return np.mean((X[:, 0] > 100) == [1, 1, 0, 0])

    assert waists[[2, 0, 3, 1], 0].tolist() == [85, 110, 90, 105]
    assert lesson.permutation_drop(accuracy, waists, 0, [2, 0, 3, 1]) == 0.5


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
def test_on_any_split_shuffling_hurts_both_columns_and_only_cholesterol_is_missed():
    losses = []
    for seed in range(20):
        train, valid = train_test_split(PEOPLE.index, stratify=DIABETES, random_state=seed)
        sets = forest_on(PEOPLE, train), PEOPLE.loc[valid], DIABETES[valid]
        drops = permutation_importance(*sets, scoring="roc_auc", random_state=0).importances_mean
        assert (pd.Series(drops, PEOPLE.columns)[["bel", "xolesterin"]] > 0.02).all()
        whole, *short = (
            roc_auc_score(sets[2], forest_on(table, train).predict_proba(table.loc[valid])[:, 1])
            for table in (PEOPLE, PEOPLE.drop(columns="bel"), PEOPLE.drop(columns="xolesterin"))
        )
        losses.append(whole - np.array(short))
    waist, cholesterol = np.transpose(losses)
    assert (cholesterol > waist.clip(0)).all()
    assert waist.min() < 0 < waist.max() and abs(waist.mean()) < 0.005


@pytest.mark.slow
def test_over_other_splits_the_leak_finds_two_or_three_more():
    tables = PEOPLE, with_clinic_columns(PEOPLE, DIABETES)
    gains = []
    for seed in range(20):
        train, valid = train_test_split(PEOPLE.index, stratify=DIABETES, random_state=seed)
        ill = DIABETES[valid].to_numpy()
        plain, leaky = (
            forest_on(table, train).predict_proba(table.loc[valid])[:, 1] for table in tables
        )
        gains.append(ill[leaky.argsort()[-20:]].sum() - ill[plain.argsort()[-20:]].sum())
    assert 2 <= np.mean(gains) <= 3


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
