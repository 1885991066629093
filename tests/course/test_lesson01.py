import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from sklearn import metrics

from arshin.course.cells import SET_UP, has_tag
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


INDEPENDENT = {
    "count_outcomes": four_counts,
    "payment_outcome": lambda fraud, allowed: ["TP", "FP", "FN", "TN"][
        four_counts([int(fraud)], [int(not allowed)]).index(1)
    ],
    "three_metrics": three_metrics,
    "recall_from_matrix": lambda m: metrics.recall_score(*rows(m[1][1], m[0][1], m[1][0], m[0][0])),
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


@pytest.mark.slow
def test_the_set_up_loads_neither_the_engine_nor_its_plots():
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks/01_metrikler.ipynb", 4)
    cells = [c.source for c in notebook.cells if has_tag(c, "parameters") or has_tag(c, SET_UP)]
    code = "\n".join([*cells, "import sys; print(*sys.modules)"])
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name for name in loaded if name.startswith(("arshin.engine", "arshin.plots."))} == {
        "arshin.plots.style"
    }


def test_the_seller_and_the_students_are_both_right(stored):
    text = " ".join(stored("01").text.split())
    assert "recall: 75.0%" in text and "precision: 20.0%" in text
    assert "accuracy = (3 + 84) / 100 = 87.0%" in text


def test_the_most_accurate_alarm_is_the_dangerous_one(stored):
    assert (
        "Sakit | accuracy 97.8% | təhlükəli\n"
        "Ayıq | accuracy 80.0% | zəhlətökən\n"
        "Keşikçi | accuracy 97.4% | yararlı"
    ) in stored("01").text


@pytest.mark.slow
def test_precision_is_undefined_when_nobody_is_flagged(rerun):
    results = rerun("01", waist_limit=200, min_age=80).results
    assert (results["precision"], results["recall"]) == (None, 0)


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
