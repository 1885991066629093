import re

import numpy as np
import pandas as pd
import pytest
from scipy import optimize
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.course.lessons.lesson14 import figures
from arshin.course.lessons.lesson14.data import load_visits
from arshin.data.nhanes import load_diabetes


def rate_by_search(ill, healthy, recall, precision):
    tp = ill * recall
    return optimize.brentq(lambda rate: tp / (tp + rate * healthy) - precision, 0, 1)


def threshold_from_the_roc_curve(y_true, scores, target):
    _, recalls, thresholds = metrics.roc_curve(y_true, scores, drop_intermediate=False)
    return thresholds[recalls >= target][0]


def split_by_the_calendar(years, test_year):
    return np.isin(years, range(test_year)), np.isin(years, [test_year])


def aucs_by_counting_pairs(table):
    pairs = table[table["xəstə"] == 1].merge(table[table["xəstə"] == 0], on="qrup")
    return (pairs["xal_x"] > pairs["xal_y"]).groupby(pairs["qrup"]).mean().to_dict()


def folds_by_hand(X, y, person, k):
    aucs = []
    for train, test in GroupKFold(k).split(X, groups=person):
        model = LogisticRegression().fit(X[train], y[train])
        aucs.append(metrics.roc_auc_score(y[test], model.predict_proba(X[test])[:, 1]))
    return np.mean(aucs)


INDEPENDENT = {
    "group_recall": lambda y, said, groups, name: metrics.recall_score(
        y, said, sample_weight=groups == name
    ),
    "auc_by_group": aucs_by_counting_pairs,
    "forced_rate": rate_by_search,
    "threshold_for": threshold_from_the_roc_curve,
    "auc_on_new_people": folds_by_hand,
    "split_by_year": split_by_the_calendar,
}


@pytest.fixture(scope="module")
def sets():
    """Truth, score and age group of lesson 04's validation and test rows."""
    X, y = load_diabetes()
    train, rest = train_test_split(X.index, test_size=0.5, stratify=y, random_state=0)
    parts = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=0)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X.loc[train], y[train])
    ages = np.array(["20–44", "45–64", "65+"])[np.digitize(X["yaş"], [45, 65])]
    return [(y[rows].to_numpy(), model.predict_proba(X)[rows, 1], ages[rows]) for rows in parts]


def added_by_own_thresholds(sets, target):
    """The ill and the healthy whom only their age group's threshold calls."""
    (truth, scores, ages), (y, p, test_ages) = sets
    own = {
        age: threshold_from_the_roc_curve(truth[ages == age], scores[ages == age], target)
        for age in set(ages)
    }
    added = y[(p >= [own[age] for age in test_ages]) & (p < 1 / 6)]
    return added.sum(), len(added) - added.sum()


def assert_the_future_is_harder(text):
    promised, delivered = map(float, re.findall(r"AUC: +([.\d]+)", text))
    assert delivered < promised - 0.025
    rates = re.findall(r"recall (\d+)%, yanlış müsbət faizi (\d+)%", text)
    (one, one_needless), (own, own_needless) = np.array(rates, int)
    assert 50 < one < 62 and own > one + 5 and own_needless > one_needless + 5
    everybody, young = np.array(re.findall(r"(\d+) yox, (\d+) manatdır", text), int)
    assert everybody[1] < everybody[0] and young[1] < young[0]


def test_the_numbers_in_the_prose(stored, sets):
    y, p, ages = sets[1]
    found = [p[(y == 1) & (ages == age)] >= 1 / 6 for age in ("20–44", "65+")]
    assert [(group.sum(), len(group)) for group in found] == [(3, 16), (75, 79)]
    assert np.mean(p[y == 1] >= 1 / 6) == pytest.approx(0.75, abs=0.02)
    text = stored("14").text
    aucs = aucs_by_counting_pairs(pd.DataFrame({"xəstə": y, "xal": p, "qrup": ages}))
    assert np.ptp(list(aucs.values())) < 0.05
    overall = metrics.roc_auc_score(y, p)
    assert overall > max(aucs.values()) and f"test dəstində AUC {overall:.2f}" in text
    by_row, by_person = map(float, re.findall(r"bölgü: +recall ([.\d]+)", text))
    assert by_row >= 90 and by_person <= 40
    assert_the_future_is_harder(text)


def test_at_every_allowed_target_an_added_patient_costs_over_50_manats(sets):
    for target in np.linspace(0.5, 0.95, 46):
        found, needless = added_by_own_thresholds(sets, target)
        assert found > 0 and 10 * needless / found > 50, target


def test_no_person_spans_two_years_and_the_ill_get_younger():
    visits = load_visits().assign(year=lambda table: table["tarix"].dt.year)
    assert (visits.groupby("adam")["year"].nunique() == 1).all()
    ill = visits[visits["xəstə"] == 1]
    assert (ill["yaş"] < 45).groupby(ill["year"]).mean().is_monotonic_increasing


def test_the_answers_under_the_explorer(sets):
    people = pd.DataFrame(dict(zip(["xəstə", "xal", "qrup"], sets[0], strict=True)))
    svg, _ = figures.threshold_explorer(people).scene.render({"young": 0.04, "old": 0.3})
    young, old = np.reshape(re.findall(r">(\d+)%<", svg), (2, 3)).astype(int)
    assert (young[2], old[2]) == (5, 40) and abs(young - old).argmax() == 2


def test_parameters_drive_the_thresholds_and_the_year(rerun, sets):
    shown = rerun("14", target_recall=0.5, test_year=2022)
    assert tuple(shown.results.values()) == added_by_own_thresholds(sets, 0.5)
    assert_the_future_is_harder(shown.text)


@pytest.mark.slow
def test_the_year_between_is_harder_too(rerun):
    assert_the_future_is_harder(rerun("14", target_recall=0.95, test_year=2023).text)
