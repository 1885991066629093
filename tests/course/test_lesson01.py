import pandas as pd
import pytest
from sklearn import metrics

from arshin.course.lessons import lesson01 as lesson
from arshin.data.nhanes import load_diabetes


def test_the_ten_trials_by_hand(stored):
    text = stored("01").text
    assert "TP = 3, FP = 2, FN = 1, TN = 4" in text
    assert "precision = 3/5\nrecall    = 3/4\naccuracy  = 7/10" in text


def test_the_figure_quoted_with_the_last_exercise():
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
