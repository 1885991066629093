import math
from fractions import Fraction

import pandas as pd
import pytest
from sklearn import metrics

from arshin.course.lessons import lesson01 as lesson
from arshin.data.nhanes import load_diabetes


def rows(tp, fp, fn, tn):
    return [1] * tp + [0] * fp + [1] * fn + [0] * tn, [1] * (tp + fp) + [0] * (fn + tn)


def four_counts(y_true, y_pred):
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y_true, y_pred, labels=[0, 1])
    return tp, fp, fn, tn


def three_metrics(*counts):
    scorers = metrics.precision_score, metrics.recall_score, metrics.accuracy_score
    return [score(*rows(*counts)) for score in scorers]


def alarm_verdict(*counts):
    precision, recall, _ = three_metrics(*counts)
    faults = ["təhlükəli"] * int(recall < 0.9) + ["zəhlətökən"] * int(precision < 0.5)
    return [*faults, "yararlı"][0]


def false_alarms(fires, precision, recall):
    tp = round(fires * recall)
    return next(fp for fp in range(1000) if Fraction(tp, tp + fp) == Fraction(str(precision)))


INDEPENDENT = {
    "count_outcomes": four_counts,
    "payment_outcome": lambda fraud, allowed: ["TP", "FP", "FN", "TN"][
        four_counts([int(fraud)], [int(not allowed)]).index(1)
    ],
    "three_metrics": three_metrics,
    "safe_precision": lambda tp, fp: metrics.precision_score(
        *rows(tp, fp, 1, 1), zero_division=math.nan
    ),
    "recall_from_matrix": lambda m: metrics.recall_score(*rows(m[1][1], m[0][1], m[1][0], m[0][0])),
    "false_alarms": false_alarms,
    "alarm_verdict": alarm_verdict,
}


@pytest.mark.parametrize(
    "answer",
    [
        lambda tp, fp, fn, tn: (tp / tp + fp, tp / tp + fn, (tp + tn) / (tp + fp + fn + tn)),
        lambda tp, fp, fn, tn: (tp / (tp + fp), tp / tp + fn, tp + tn / tp + fp + fn + tn),
        lambda tp, fp, fn, tn: (tp / (tp + fp), tp / (tp + fn), (tp + tn) / tp + fp + fn + tn),
    ],
)
def test_missing_brackets_are_named_in_any_line(answer):
    assert "Mötərizə çatmır" in lesson.three_metrics.check(answer).message


def test_the_ten_trials_by_hand(stored):
    text = stored("01").text
    assert "TP, FP, FN, TN: 3 2 1 4" in text
    assert "precision = 3/5\nrecall    = 3/4\naccuracy  = 7/10" in text


def test_figures_quoted_in_the_practice():
    assert three_metrics(2, 8, 8, 982)[2] == pytest.approx(0.984)
    assert lesson.false_alarms(40, 0.25, 0.9) == pytest.approx(108)


def test_parameters_drive_the_screening(rerun):
    people, diabetes = load_diabetes()
    older = pd.concat([people, diabetes], axis=1).query("yaş >= 50")
    truth, flagged = older["diabet"], older["bel"] >= 115.5
    assert rerun("01", waist_limit=115.5, min_age=50).results == pytest.approx(
        {
            "precision": metrics.precision_score(truth, flagged),
            "recall": metrics.recall_score(truth, flagged),
            "accuracy": metrics.accuracy_score(truth, flagged),
        }
    )
