import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from arshin import MulticlassConfusion
from arshin.course.lessons import lesson05 as lesson
from arshin.data.nhanes import DIABETES_FEATURES, load_nhanes


def test_the_journal_by_hand(stored):
    text = stored("05").text
    rows = [line.split() for line in text.splitlines()]
    assert ["su", "75", "12/13", "24/25", "16/17"] in rows
    assert ["lift", "20", "17/20", "17/20", "17/20"] in rows
    assert ["qaz", "5", "1/2", "1/5", "2/7"] in rows
    assert "makro F1:  69.2%\nçəkili F1: 89.0%" in text
    assert "mikro F1 = 9/10" in text


def test_macro_f1_is_not_the_f1_of_the_averages(stored):
    assert "F1-lərin ortası: 18.2%\nortaların F1-i:  55.0%" in stored("05").text


@pytest.mark.parametrize("seed", range(5))
def test_solutions_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, said = rng.choice(4, 200, p=[0.1, 0.6, 0.2, 0.1]), rng.integers(0, 3, 200)
    matrix, prices = metrics.confusion_matrix(truth, said), rng.random((4, 4))
    for k, ((tn, fp), (fn, tp)) in enumerate(metrics.multilabel_confusion_matrix(truth, said)):
        assert lesson.one_vs_rest(matrix, k) == (tp, fp, fn, tn)
    for average, solution in {"macro": lesson.macro_f1, "weighted": lesson.weighted_f1}.items():
        assert solution(matrix) == pytest.approx(metrics.f1_score(truth, said, average=average))
    lazy = metrics.f1_score(truth, np.ones_like(truth), average="macro")
    assert lesson.baseline_macro_f1(np.bincount(truth)) == pytest.approx(lazy)
    assert lesson.mean_cost(matrix, prices) == pytest.approx(prices[truth, said].mean())


def test_the_answers_under_the_explorer():
    journal = MulticlassConfusion([[72, 3, 0], [2, 17, 1], [4, 0, 1]], ["su", "lift", "qaz"])
    explorer = lesson.rare_class_explorer(journal)

    def averages(recall, size):
        explorer.controls["recall"].value, explorer.controls["size"].value = recall, size
        return [float(line.split()[-1].rstrip("%")) for line in explorer.lines]

    assert averages(0, 50)[::2] == [59.5, 89]
    assert averages(100, 50)[::2] == [90.9, 94]
    assert averages(100, 10)[2] - averages(0, 10)[2] == pytest.approx(1, abs=0.15)
    macro, *others = averages(20, 1000)
    assert macro > max(others)


def test_parameters_drive_the_split(rerun):
    people = load_nhanes()[[*DIABETES_FEATURES, "diabet"]].dropna()
    X, y = people[DIABETES_FEATURES], people["diabet"]
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.25, stratify=y, random_state=7
    )
    expected = {}
    for name, weights in {"adi model": None, "balanslı model": "balanced"}.items():
        model = LogisticRegression(solver="newton-cholesky", class_weight=weights)
        said = model.fit(X_train, y_train).predict(X_test)
        expected[f"{name}: accuracy"] = metrics.accuracy_score(y_test, said)
        expected[f"{name}: makro F1"] = metrics.f1_score(y_test, said, average="macro")
    assert rerun("05", test_share=0.25, seed=7).results == pytest.approx(expected)
