import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.course.lessons.lesson05 import figures
from arshin.data.nhanes import DIABETES_FEATURES, load_nhanes


def messages(matrix):
    """The truth and the prediction of each message that a matrix counts."""
    return np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))


def one_vs_rest(matrix, k):
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(*messages(matrix))[k]
    return tp, fp, fn, tn


def weakest_by_counting(truth, said, names):
    return min(names, key=lambda name: np.mean(np.array(said)[np.array(truth) == name] == name))


INDEPENDENT = {
    "one_vs_rest": one_vs_rest,
    "macro_f1": lambda matrix: metrics.f1_score(*messages(matrix), average="macro"),
    "weakest_class": weakest_by_counting,
    "cheapest_class": lambda chances, prices: np.average(prices, 0, chances).argmin(),
}
JOURNAL = np.array([[72, 3, 0], [2, 17, 1], [4, 0, 1]])


def test_the_journal_by_hand(stored):
    text = stored("05").text
    assert "su: precision 72/78, recall 72/75, F1 0.94" in text
    assert "lift: precision 17/20, recall 17/20, F1 0.85" in text
    assert "qaz: precision 1/2, recall 1/5, F1 0.29" in text
    for average, f1 in {"macro": 0.69, "weighted": 0.89, "micro": 0.9}.items():
        assert round(metrics.f1_score(*messages(JOURNAL), average=average), 2) == f1


def test_the_mended_bot_is_less_accurate_and_ten_times_cheaper(stored):
    text = stored("05").text
    assert f"köhnə botun ziyanı: {3 * 5 + 3 * 10 + 4 * 200} manat" in text
    assert f"yeni botun ziyanı:  {9 * 5 + 3 * 10} manat" in text
    mended = messages(np.array([[66, 3, 6], [2, 17, 1], [0, 0, 5]]))
    assert round(metrics.f1_score(*mended, average="macro"), 2) == 0.79


def test_the_answers_under_the_explorer():
    scene = figures.rare_class_explorer(["su", "lift", "qaz"], JOURNAL).scene

    def averages(recall, size):
        _, lines = scene.render({"recall": recall, "size": size})
        return [float(line.split()[-1].rstrip("%")) for line in lines]

    assert averages(0, 50)[::2] == [59.5, 89]
    assert averages(100, 50)[::2] == [90.9, 94]
    assert [round(averages(recall, 10)[2]) for recall in (0, 100)] == [93, 94]


def test_parameters_drive_the_split(rerun):
    people = load_nhanes()[[*DIABETES_FEATURES, "diabet"]].dropna()
    X, y = people[DIABETES_FEATURES], people["diabet"]
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.25, stratify=y, random_state=7
    )
    model = make_pipeline(StandardScaler(), LogisticRegression())
    said = model.fit(X_train, y_train).predict(X_test)
    expected = [np.mean(y_test == said), metrics.f1_score(y_test, said, average="macro")]
    shown = rerun("05", test_share=0.25, seed=7)
    assert list(shown.results.values()) == pytest.approx(expected)
    assert re.search(r"sərhəddə +0.00 +0.00", shown.text)
    # With one price a row, the cheapest class has the largest chance times price.
    cheapest = model.classes_[(model.predict_proba(X_test) * [5, 20, 1]).argmax(axis=1)]
    before, after = (metrics.recall_score(y_test, p, average=None) for p in (said, cheapest))
    assert str(after.round(2)) in shown.text
    assert after[0] > before[0] and after[1] < 0.5 and after[2] < before[2]
    price_of_a_miss = y_test.map({"bəli": 5, "sərhəddə": 20, "xeyr": 1}).astype(int)
    saved = price_of_a_miss[y_test != said].sum() - price_of_a_miss[y_test != cheapest].sum()
    assert saved > 0
    assert re.search(rf"qənaət: +{saved} manat", shown.text)
