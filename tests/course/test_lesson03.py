from fractions import Fraction
from functools import partial
from itertools import count

import pytest
from sklearn import metrics

from arshin.course.lessons import lesson03 as lesson
from arshin.course.lessons.lesson03 import figures
from arshin.data.nhanes import load_diabetes

SCORERS = {
    "accuracy": metrics.accuracy_score,
    "F1": metrics.f1_score,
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


def by_odds(prevalence, sensitivity, specificity, goal):
    odds, ratio = prevalence / (1 - prevalence), sensitivity / (1 - specificity)
    return next(n for n in count() if odds * ratio**n >= goal / (1 - goal))


INDEPENDENT = {
    "baseline_accuracy": partial(best_constant, "accuracy"),
    "baseline_f1": partial(best_constant, "F1"),
    "precision_at": precision_in_a_million,
    "balanced_accuracy": partial(scored, metrics.balanced_accuracy_score),
    "positives_needed": by_odds,
}


@pytest.mark.parametrize(
    ("name", "shares"),
    [
        ("zəif test", "3/4 1/3 1/4 2/7 9/16"),
        ("yaxşı test", "17/20 3/5 3/4 2/3 13/16"),
        ("«hamı sağlamdır»", "4/5 0 0 0 1/2"),
        ("«hamı xəstədir»", "1/5 1/5 1 1/3 1/2"),
    ],
)
def test_the_covid_table(name, shares):
    counts = figures.MODELS[name]
    precision = partial(metrics.precision_score, zero_division=0)
    scorers = [metrics.accuracy_score, precision, metrics.recall_score, metrics.f1_score]
    scores = [
        scored(scorer, counts.tp, counts.fp, counts.fn, counts.tn)
        for scorer in [*scorers, metrics.balanced_accuracy_score]
    ]
    assert scores == pytest.approx([float(Fraction(share)) for share in shares.split()])


def test_the_tape_is_ten_times_less_precise_among_the_young(stored):
    people, diabetes = load_diabetes()
    flagged = people["bel"] >= 100
    young, old = (
        diabetes[flagged & ages].mean() for ages in (people["yaş"] < 40, people["yaş"] >= 60)
    )
    assert 8 < old / young < 12
    text = " ".join(stored("03").text.split())
    assert f"precision: {young:.1%}" in text and f"precision: {old:.1%}" in text


def test_each_positive_answer_raises_the_chance(stored):
    lines = [line for line in stored("03").text.splitlines() if "müsbət cavabdan sonra" in line]
    assert [line.split()[-1] for line in lines] == ["20.0%", "60.0%", "90.0%"]


def test_figures_quoted_in_the_practice():
    assert [lesson.positives_needed(0.04, found, 7 / 8, 0.8) for found in (3 / 4, 1 / 4)] == [3, 7]
    assert lesson.precision_at(0.01, 0.99, 0.99) == pytest.approx(0.5)
    assert lesson.precision_at(0.295, 0.577, 0.632) == pytest.approx(0.4, abs=0.005)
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
    _, lines = figures.prevalence_explorer().scene.render(values)
    assert f"precision = {working}" in lines


def test_counts_drive_the_verdict_even_when_precision_is_undefined(rerun):
    shown = rerun("03", tp=0, fp=0, fn=3, tn=9)
    assert shown.results == {"accuracy": 0.75, "precision": None, "recall": 0, "F1": 0}
    assert "test 0.0% | baza 40.0%" in shown.text
