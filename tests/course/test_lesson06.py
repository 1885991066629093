import re

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split

from arshin.course.lessons import lesson06 as lesson
from arshin.data.nhanes import load_diabetes


def test_the_worked_examples(stored):
    text = stored("06").text
    assert "recall 3/4, ehtimalı 27/64\nölçülən recall 4/4, ehtimalı 81/256" in text
    chances = stats.binom.pmf(range(21), 20, 0.75)
    apart = abs(np.subtract.outer(range(21), range(21))) >= 4
    assert f"4 xəstədir: {chances @ apart @ chances:.0%}" in text
    assert "20/20  SciPy: 100% … 100%  arshin: 86% … 100%" in text
    assert "20.0%  1.0% … 66.9%" in text
    assert f"9/256 ≈ {stats.binomtest(3, 15).pvalue:.1%}" in text
    assert "bu metrikada B üstündür" in text
    assert "sonra bölgü: accuracy 86.0%\nəvvəl bölgü, sonra seçim: accuracy 47.0%" in text
    assert lesson.people_needed(0.75, 0.05, 0.2) == pytest.approx(1500)


@pytest.mark.parametrize("seed", range(3))
def test_a_bootstrap_with_other_random_rows_is_right_too(seed):
    def all_at_once(y_true, y_pred):
        rows = np.random.default_rng(seed + 5).integers(len(y_true), size=(2000, len(y_true)))
        y, said = y_true[rows], y_pred[rows]
        return np.quantile(2 * (y & said).sum(axis=1) / (y + said).sum(axis=1), [0.025, 0.975])

    assert lesson.bootstrap_f1.check(all_at_once)


def test_the_answers_under_the_explorer():
    explorer = lesson.interval_explorer()

    def width_and_hits(**values):
        for name, value in values.items():
            explorer.controls[name].value = value
        return [int(re.search(r": (\d+)", line)[1]) for line in explorer.lines[1:]]

    widths, hits = np.transpose([width_and_hits(ill=ill) for ill in (20, 80, 320)])
    assert widths[:-1] / widths[1:] == pytest.approx([2, 2], rel=0.1)
    assert hits == pytest.approx([95, 95, 95], abs=2)
    assert width_and_hits(ill=20, recall=0.95)[1] >= 95
    assert width_and_hits(is_plain=True)[1] < 67


def test_parameters_drive_the_comparison_and_the_folds(rerun):
    X, y = load_diabetes()
    train, test, y_train, y_test = train_test_split(X, y, test_size=200, stratify=y, random_state=4)
    model = LogisticRegression(solver="newton-cholesky")
    cheap, full = (
        roc_auc_score(y_test, model.fit(train[columns], y_train).predict_proba(test[columns])[:, 1])
        for columns in (list(X.drop(columns=["xolesterin", "hdl"])), list(X))
    )
    splitter = StratifiedKFold(3, shuffle=True, random_state=4)
    folded = cross_val_score(model, X, y, cv=splitter, scoring="roc_auc").mean()
    shown = rerun("06", test_size=200, folds=3, seed=4)
    assert shown.results["AUC fərqi"] == pytest.approx(full - cheap)
    assert f"altı əlamətlə {folded:.3f}" in shown.text
    is_open = shown.results["aşağı uc"] <= 0 <= shown.results["yuxarı uc"]
    assert ("fərq sübut olunmayıb" in shown.text) == is_open
