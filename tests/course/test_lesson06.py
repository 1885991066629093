import re

import numpy as np
import pytest
from scipy import stats
from sklearn.feature_selection import f_classif
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import arshin
from arshin.course.lessons import lesson06 as lesson
from arshin.course.lessons.lesson06 import figures
from arshin.course.lessons.lesson06.data import load_diq070
from arshin.data.nhanes import load_diabetes


def welch_interval(a, b):
    gap = b.mean() - a.mean()
    error = gap / stats.ttest_ind(b, a, equal_var=False).statistic
    return gap - 2 * error, gap + 2 * error


def advice_over_the_whole_interval(low, high, needed):
    choices = {"B" if gain >= needed else "A" for gain in np.linspace(low, high, 101)}
    return choices.pop() if len(choices) == 1 else "ölç"


def scipy_paired(y_true, a, b, metric, seed=0):
    def gain(y, a, b):
        return metric(y, b) - metric(y, a)

    options = {"paired": True, "method": "percentile", "n_resamples": 500, "random_state": seed}
    return tuple(stats.bootstrap((y_true, a, b), gain, **options).confidence_interval)


def folds_by_hand(X, y, k):
    scores = []
    for train, test in StratifiedKFold(5).split(X, y):
        best = X[:, np.argsort(f_classif(X[train], y[train])[0])[-k:]]
        scores.append(LogisticRegression().fit(best[train], y[train]).score(best[test], y[test]))
    return np.mean(scores)


INDEPENDENT = {
    "standard_error": stats.sem,
    "gap_interval": welch_interval,
    "paired_bootstrap": scipy_paired,
    "advise": advice_over_the_whole_interval,
    "honest_accuracy": folds_by_hand,
}


def assert_the_prose_holds(text):
    assert "ədədi ortası: 0.02" in text
    cheap, leaky = map(float, re.findall(r"modeli?: +AUC (0.\d+)", text))
    assert leaky > cheap + 0.1
    on_paper, at_work, plain = map(int, re.findall(r": recall (\d+)%", text))
    assert at_work < min(50, plain, on_paper)


def test_the_worked_examples(stored):
    text = stored("06").text
    for n in (1, 4, 16, 64):
        assert f"{n} xəstə: standart xəta {stats.binom.std(n, 0.75) / n:.2f}" in text
    chances = stats.binom.pmf(range(21), 20, 0.75)
    apart = abs(np.subtract.outer(range(21), range(21))) >= 4
    assert f"4 nəfərdir: {chances @ apart @ chances:.0%}" in text
    assert str(stats.binom.ppf([0.025, 0.975], 20, 0.65) / 20) in text
    assert f"fərqin standart xətası:        {(2 * 0.75 * 0.25 / 20) ** 0.5:.3f}" in text
    margin = 200 * ((0.85 * 0.15 + 0.65 * 0.35) / 20) ** 0.5
    assert f"Şəki − Gəncə: {20 - margin:.0f} … {20 + margin:.0f} faiz" in text
    assert "B − A: 9.0 ± 7.5" in text
    assert int(re.search(r"accuracy: (\d+)%", text)[1]) > 80
    assert f"zəncirin içində: {folds_by_hand(*lesson.honest_accuracy.cases[0]):.0%}" in text
    assert f"{folds_by_hand(*lesson.honest_accuracy.cases[0]):.0%}" in lesson.honest_accuracy.why
    assert_the_prose_holds(text)


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_paired_bootstrap_with_other_random_rows_is_right_too(seed):
    assert lesson.paired_bootstrap.check(lambda *case: scipy_paired(*case, seed))


def test_an_exact_test_does_not_prove_the_two_towns_differ_either():
    assert stats.fisher_exact([[17, 3], [13, 7]]).pvalue > 0.05


def test_the_folded_note_on_five_gas_messages():
    ends = arshin.interval(arshin.Confusion(tp=1, fn=4, fp=0, tn=0), "recall")
    assert f"{ends.low:.0%} … {ends.high:.0%}" == "1% … 67%"


def test_the_pills_belong_to_the_diagnosed_rows():
    _, y = load_diabetes()
    assert y[load_diq070() == 1].mean() > 0.8


def test_the_answers_under_the_explorer():
    scene = figures.interval_explorer().scene

    def width_and_hits(ill, recall):
        _, lines = scene.render({"ill": ill, "recall": recall})
        return [int(re.search(r": (\d+)", line)[1]) for line in lines]

    widths, hits = np.transpose([width_and_hits(ill, 0.75) for ill in (20, 80, 320)])
    assert widths[:-1] / widths[1:] == pytest.approx([2, 2], rel=0.1)
    assert hits == pytest.approx([90, 95, 95], abs=2)
    assert width_and_hits(20, 0.95)[1] < 67


def test_parameters_drive_the_comparison_and_the_folds(rerun):
    X, y = load_diabetes()
    train, test, y_train, y_test = train_test_split(X, y, test_size=200, stratify=y, random_state=4)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    no_blood = list(X.drop(columns=["xolesterin", "hdl"]))
    cheap, full = (
        roc_auc_score(y_test, model.fit(train[columns], y_train).predict_proba(test[columns])[:, 1])
        for columns in (no_blood, list(X))
    )
    splitter = StratifiedKFold(3, shuffle=True, random_state=4)
    folded = [
        cross_val_score(model, t, y, cv=splitter, scoring="roc_auc") for t in (X, X[no_blood])
    ]
    shown = rerun("06", test_size=200, folds=3, seed=4)
    assert shown.results["AUC fərqi"] == pytest.approx(full - cheap)
    assert str(np.subtract(*folded).round(3)) in shown.text
    is_open = shown.results["aşağı uc"] < 0.05 <= shown.results["yuxarı uc"]
    assert ("qərar üçün azdır" in shown.text) == is_open
    assert_the_prose_holds(shown.text)


@pytest.mark.slow
@pytest.mark.parametrize(("test_size", "folds"), [(100, 10), (3500, 2)])
def test_the_prose_holds_at_the_parameters_limits(rerun, test_size, folds):
    assert_the_prose_holds(rerun("06", test_size=test_size, folds=folds, seed=1).text)
