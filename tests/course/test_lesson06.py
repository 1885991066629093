import re

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import (
    PredefinedSplit,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)

from arshin.course.lessons import lesson06 as lesson
from arshin.course.lessons.lesson06 import marks
from arshin.data.nhanes import load_diabetes


def scipy_bootstrap(y_true, y_pred):
    def f1(y, said, axis):
        return 2 * (y & said).sum(axis) / (y + said).sum(axis)

    found = stats.bootstrap((y_true, y_pred), f1, paired=True, method="percentile", random_state=0)
    return tuple(found.confidence_interval)


def people_by_search(recall, margin, prevalence):
    spread = stats.bernoulli.std(recall)
    return optimize.brentq(lambda n: 2 * spread / (n * prevalence) ** 0.5 - margin, 1, 1e9)


def disputes_by_matrix(y_true, a, b):
    (_, only_b), (only_a, _) = confusion_matrix(a == y_true, b == y_true)
    return only_a, only_b


def advice_over_the_whole_interval(low, high, needed):
    choices = {"B" if gain >= needed else "A" for gain in np.linspace(low, high, 101)}
    return choices.pop() if len(choices) == 1 else "ölç"


def imputed(train, test):
    imputer = SimpleImputer().fit(train[:, None])
    return [imputer.transform(part[:, None])[:, 0] for part in (train, test)]


INDEPENDENT = {
    "standard_error": lambda values: stats.sem(values, ddof=0),
    "bootstrap_f1": scipy_bootstrap,
    "people_needed": people_by_search,
    "disputes": disputes_by_matrix,
    "advise": advice_over_the_whole_interval,
    "split_fold": lambda n, k, fold: [*PredefinedSplit(np.resize(range(k), n)).split()][fold],
    "fill_gaps": imputed,
}


def test_the_worked_examples(stored):
    text = stored("06").text
    assert f"100 000 poliklinika: {100 * stats.binom.std(20, 0.75) / 20:.1f}" in text
    for n in (1, 4, 16, 64):
        assert f"xəstə: {n}, standart xəta: {100 * stats.binom.std(n, 0.75) / n:.0f} " in text
    chances = stats.binom.pmf(range(21), 20, 0.75)
    apart = abs(np.subtract.outer(range(21), range(21))) >= 4
    assert f"4 xəstədir: {chances @ apart @ chances:.0%}" in text
    wary = stats.binom.ppf(0.025, 21, 20 / 21) / 21
    assert f"xəyali kağızla: {wary:.0%}\narshin:         86%" in text
    assert "20.0%  1.0% … 66.9%" in text
    assert f"9/256 ≈ {stats.binomtest(3, 15).pvalue:.1%}" in text
    assert "bu metrikada B üstündür" in text
    leaky, honest = map(int, re.findall(r"sonra \w+: accuracy (\d+)%", text))
    assert leaky > 80 and abs(honest - 50) <= 10
    assert lesson.people_needed(0.75, 0.05, 0.2) == pytest.approx(1500)


@pytest.mark.parametrize("seed", range(3))
def test_a_bootstrap_with_other_random_rows_is_right_too(seed):
    def all_at_once(y_true, y_pred):
        rows = np.random.default_rng(seed + 5).integers(len(y_true), size=(2000, len(y_true)))
        y, said = y_true[rows], y_pred[rows]
        return np.quantile(2 * (y & said).sum(axis=1) / (y + said).sum(axis=1), [0.025, 0.975])

    assert lesson.bootstrap_f1.check(all_at_once)


@pytest.mark.parametrize(("n", "p"), [(5, 0), (20, 0.75), (320, 0.99), (320, 1)])
def test_binomial_chances_are_scipys(n, p):
    assert marks.binomial_chances(n, p) == pytest.approx(stats.binom.pmf(range(n + 1), n, p))


def test_the_pills_belong_to_the_diagnosed_rows():
    _, y = load_diabetes()
    assert y[lesson.takes_pills() == 1].mean() > 0.8


def test_the_answers_under_the_explorer():
    explorer = lesson.interval_explorer()

    def width_and_hits(**values):
        explorer.values |= values
        _, lines = explorer.scene.render(explorer.values)
        return [int(re.search(r": (\d+)", line)[1]) for line in lines[1:]]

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


@pytest.mark.slow
@pytest.mark.parametrize(("test_size", "folds"), [(100, 10), (3500, 2)])
def test_the_leak_flatters_at_the_parameters_limits(rerun, test_size, folds):
    text = rerun("06", test_size=test_size, folds=folds, seed=1).text
    honest, leaky = re.search(r"əlamətlə (0.\d+), dərman sütunu ilə (0.\d+)", text).groups()
    assert float(leaky) > float(honest) + 0.1
