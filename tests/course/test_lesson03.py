from functools import partial

import pytest
from sklearn import metrics

from arshin.course.lessons import lesson03 as lesson
from arshin.data.nhanes import load_nhanes

SCORERS = {
    "accuracy": metrics.accuracy_score,
    "F1": metrics.f1_score,
    "recall": metrics.recall_score,
    "balanslı accuracy": metrics.balanced_accuracy_score,
}


def scored(scorer, tp, fp, fn, tn):
    return scorer([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])


def best_constant(metric, ill, healthy):
    truth = [1] * ill + [0] * healthy
    return max(SCORERS[metric](truth, [answer] * len(truth)) for answer in (0, 1))


def precision_in_a_million(prevalence, sensitivity, specificity):
    ill = round(10**6 * prevalence)
    tp, tn = round(ill * sensitivity), round((10**6 - ill) * specificity)
    return scored(metrics.precision_score, tp, 10**6 - ill - tn, ill - tp, tn)


INDEPENDENT = {
    "baseline_accuracy": partial(best_constant, "accuracy"),
    "baseline_f1": partial(best_constant, "F1"),
    "precision_at": precision_in_a_million,
    "fbeta": lambda tp, fp, fn, beta: scored(
        partial(metrics.fbeta_score, beta=beta), tp, fp, fn, 9
    ),
    "balanced_accuracy": partial(scored, metrics.balanced_accuracy_score),
    "beats_baseline": lambda metric, score, *group: score > best_constant(metric, *group),
}


def test_the_figures_worked_by_hand():
    better, weak = (15, 10, 5, 70), (5, 10, 15, 70)
    assert scored(partial(metrics.fbeta_score, beta=2), *better) == pytest.approx(5 / 7)
    assert scored(metrics.balanced_accuracy_score, *better) == 13 / 16
    assert lesson.precision_at(0.04, 3 / 4, 7 / 8) == pytest.approx(300 / (300 + 1200))
    mcc = [scored(metrics.matthews_corrcoef, *counts) for counts in (better, weak)]
    assert mcc == pytest.approx([0.577, 0.140], abs=0.0005)


def test_most_of_those_whom_the_blood_test_misses_take_pills(stored):
    assert " 140 226 " in " ".join(stored("03").text.split())
    missed = load_nhanes().dropna(subset="bel").query("diabet == 'bəli' and hba1c < 6.5")
    assert len(missed) == 226
    assert (missed["diabet_dərmanı"] == "bəli").mean() > 0.5


@pytest.mark.parametrize(
    "row",
    [
        "zəif test 5 10 15 70 75.0% 33.3% 25.0% 28.6%",
        "yaxşı test 15 10 5 70 85.0% 60.0% 75.0% 66.7%",
        "«hamı sağlamdır» 0 0 20 80 80.0% təyin olunmayıb 0.0% 0.0%",
        "«hamı xəstədir» 20 80 0 0 20.0% 20.0% 100.0% 33.3%",
        "accuracy = 3/4 precision = 1/3 recall = 1/4 F1 = 2/7",
    ],
)
def test_the_covid_table(stored, row):
    assert row in " ".join(stored("03").text.split())


def test_figures_quoted_in_the_practice():
    assert lesson.precision_at(0.01, 0.99, 0.99) == pytest.approx(0.5)
    assert lesson.baseline_f1(50, 50) == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("sensitivity", "specificity", "working"),
    [
        (99, 99, "99 / (99 + 99) = 50.0%"),
        (90, 99, "90 / (90 + 99) = 47.6%"),
        (99, 90, "99 / (99 + 990) = 9.1%"),
    ],
)
def test_the_explorer_gives_the_printed_answers(sensitivity, specificity, working):
    values = {"prevalence": 1, "sensitivity": sensitivity, "specificity": specificity}
    _, lines = lesson.prevalence_explorer().scene.render(values)
    assert f"precision = {working}" in lines


def test_counts_drive_the_verdict_even_when_precision_is_undefined(rerun):
    shown = rerun("03", tp=0, fp=0, fn=3, tn=9)
    assert shown.results == {"accuracy": 0.75, "precision": None, "recall": 0, "F1": 0}
    assert "F1 üzrə ən yaxşı baza modeli 40.0% alır. Bu test onu ötmür." in shown.text
