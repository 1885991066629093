import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from arshin import MulticlassConfusion
from arshin.course.lessons import lesson05 as lesson
from arshin.data.nhanes import DIABETES_FEATURES, load_nhanes


def messages(matrix):
    """The truth and the prediction of each message that a matrix counts."""
    return np.divmod(np.repeat(np.arange(matrix.size), matrix.ravel()), len(matrix))


def one_vs_rest(matrix, k):
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(*messages(matrix))[k]
    return tp, fp, fn, tn


def lazy_macro_f1(support):
    truth = np.repeat(np.arange(len(support)), support)
    return metrics.f1_score(truth, np.full_like(truth, support.argmax()), average="macro")


def score_for(matrix, who):
    truth, said = messages(matrix)
    asked_about = {"müdir": truth >= 0, "Sevil xala": truth == 2, "qaz ustası": said == 2}
    return (truth == said)[asked_about[who]].mean()


INDEPENDENT = {
    "one_vs_rest": one_vs_rest,
    "macro_f1": lambda matrix: metrics.f1_score(*messages(matrix), average="macro"),
    "weighted_f1": lambda matrix: metrics.f1_score(*messages(matrix), average="weighted"),
    "baseline_macro_f1": lazy_macro_f1,
    "mean_cost": lambda matrix, prices: prices[messages(matrix)].mean(),
    "score_for": score_for,
}


def test_the_journal_by_hand(stored):
    text = stored("05").text
    assert "su: precision 12/13, recall 24/25, F1 16/17" in text
    assert "lift: precision 17/20, recall 17/20, F1 17/20" in text
    assert "qaz: precision 1/2, recall 1/5, F1 2/7" in text
    assert "makro F1:  69.2%\nçəkili F1: 89.0%" in text
    assert "mikro F1 = 9/10" in text


def test_macro_f1_is_not_the_f1_of_the_averages(stored):
    assert "F1-lərin ortası: 18.2%\nortaların F1-i:  55.0%" in stored("05").text


def test_the_answers_under_the_explorer():
    journal = MulticlassConfusion([[72, 3, 0], [2, 17, 1], [4, 0, 1]], ["su", "lift", "qaz"])
    explorer = lesson.rare_class_explorer(journal)

    def averages(recall, size):
        _, lines = explorer.scene.render({"recall": recall, "size": size})
        return [float(line.split()[-1].rstrip("%")) for line in lines]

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
