import re

import numpy as np
import pytest
from scipy import optimize
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, train_test_split

from arshin.course.lessons import lesson14 as lesson
from arshin.data.nhanes import load_diabetes


def rate_by_search(ill, healthy, recall, precision):
    tp = ill * recall
    return optimize.brentq(lambda rate: tp / (tp + rate * healthy) - precision, 0, 1)


def threshold_from_the_roc_curve(y_true, scores, target):
    _, recalls, thresholds = metrics.roc_curve(y_true, scores, drop_intermediate=False)
    return thresholds[recalls >= target][0]


def split_by_the_calendar(months, today, delay):
    known = [row for row, month in enumerate(months) if month + delay in range(today)]
    return known, [row for row, month in enumerate(months) if month not in range(today)]


INDEPENDENT = {
    "group_recall": lambda y, said, groups, name: metrics.recall_score(
        y, said, sample_weight=groups == name
    ),
    "forced_rate": rate_by_search,
    "threshold_for": threshold_from_the_roc_curve,
    "split_by_person": lambda person, k: next(LeaveOneGroupOut().split(person, groups=person % k)),
    "split_by_time": split_by_the_calendar,
    "choose_split": {"səs": "adam", "market": "zaman", "arxiv": "sətir"}.get,
}


@pytest.fixture(scope="module")
def sets():
    """Truth, score and age group of lesson 04's validation and test rows."""
    X, y = load_diabetes()
    train, rest = train_test_split(X.index, test_size=0.5, stratify=y, random_state=0)
    parts = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=0)
    model = LogisticRegression(solver="newton-cholesky").fit(X.loc[train], y[train])
    ages = np.array(["20–44", "45–64", "65+"])[np.digitize(X["yaş"], [45, 65])]
    return [(y[rows].to_numpy(), model.predict_proba(X)[rows, 1], ages[rows]) for rows in parts]


def assert_the_future_is_harder(text):
    (mixed, fair), (timed, cheap) = np.array(re.findall(r"MAE (\d+), orta qalıq (\S+)", text), int)
    assert timed > mixed and cheap > 60 and abs(fair) < 20


def test_the_numbers_in_the_prose(stored):
    text = stored("14").text
    assert "20–44: xəstə 16, tapılan 5" in text and "65+: xəstə 79, tapılan 76" in text
    assert re.search("20–44 .* 31.3% .* aydın pisdir", text)
    assert re.search("qadın .* aydın pisdir", text)
    specificity_of_the_old = re.search(r"spesifiklik.*?65\+ +\d+ +([\d.]+)%", text, re.DOTALL)
    assert float(specificity_of_the_old[1]) < 50
    assert "bürclərin sayı: 0" in text
    assert "305 nəfər, HbA1c yüksəkdir: 28" in text and "yüksəkdir: 8 " in text
    by_row, by_person = map(int, re.findall(r"bölgü: +recall (\d+)%", text))
    assert by_row > 95 and by_person < 50
    assert_the_future_is_harder(text)


def test_the_survey_describes_the_same_people():
    rows = load_diabetes()[0].sample(50, random_state=0)
    assert lesson.survey(rows)[rows.columns].equals(rows)


def test_the_answers_under_the_explorer(sets):
    svg, lines = lesson.threshold_explorer(*sets[0]).scene.render({"young": 0.04, "old": 0.3})
    assert {"73%", "76%", "5%", "40%"} <= set(re.findall(r">(\d+%)<", svg))
    assert "çağırılan 166, tapılan 8" in lines[0]


def test_parameters_drive_the_thresholds_and_the_year(rerun, sets):
    (truth, scores, ages), (y, p, test_ages) = sets
    own = {
        age: threshold_from_the_roc_curve(truth[ages == age], scores[ages == age], 0.6)
        for age in set(ages)
    }
    (_, fp), (fn, _) = metrics.confusion_matrix(y, p >= [own[age] for age in test_ages])
    shown = rerun("14", target_recall=0.6, test_year=2022)
    assert shown.results["ziyan, qrup hədləri"] == 10 * fp + 50 * fn
    assert_the_future_is_harder(shown.text)
