import re
from fractions import Fraction

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from arshin import threshold_curve
from arshin.course.lessons import lesson04 as lesson
from arshin.course.lessons.lesson04 import marks
from arshin.data.nhanes import load_diabetes

UNRIPE = np.array([1, 0, 1, 0, 1, 0, 0, 0])
DOUBT = np.array([0.9, 0.8, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1])


def three_sets(y, seed):
    train, rest = train_test_split(y.index, test_size=0.5, stratify=y, random_state=seed)
    return train, *train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=seed)


def cost_by_matrix(y, scores, t, fp_price, fn_price):
    _, fp, fn, _ = metrics.confusion_matrix(y, scores >= t).ravel()
    return fp * fp_price + fn * fn_price


def cheapest_by_matrices(y, scores, *prices):
    return min(
        [np.inf, *np.sort(scores)[::-1]], key=lambda t: cost_by_matrix(y, scores, t, *prices)
    )


INDEPENDENT = {
    "threshold_sweep": lambda y, s: [v[:-1] for v in metrics.precision_recall_curve(y, s)[:2]],
    "auc_by_pairs": metrics.roc_auc_score,
    "cheapest_threshold": cheapest_by_matrices,
    "keep_promise": lambda ts, _, recalls, promised: max(
        t for t, recall in zip(ts, recalls, strict=True) if recall >= promised
    ),
    "reported_cost": lambda y, p, *test: cost_by_matrix(
        *test, cheapest_by_matrices(y, p, 1, 5), 1, 5
    ),
    "brier_score": metrics.brier_score_loss,
}


def test_the_eight_melons_by_hand(stored):
    rows = [line.split() for line in stored("04").text.splitlines()]
    assert ["0.6", "2", "1", "1", "2/3", "2/3"] in rows
    assert ["0.3", "3", "2", "0", "3/5", "1"] in rows
    average_precision = float((1 + Fraction(2, 3) + Fraction(3, 5)) / 3)
    for library in ("arshin:", "scikit-learn:"):
        assert [library, f"{12 / 15:.3f}", f"{average_precision:.3f}"] in rows
    assert lesson.cheapest_threshold(UNRIPE, DOUBT, 2, 6) == 0.3


def test_text_labels_turn_a_perfect_auc_into_zero(stored):
    assert "ROC AUC = 0.0\n" in stored("04").text


@pytest.mark.parametrize("seed", range(5))
def test_solutions_agree_with_scikit_learn_on_tied_scores(seed):
    rng = np.random.default_rng(seed)
    truth, scores = rng.integers(0, 2, 60), rng.random(60).round(1)
    precision, recall, _ = metrics.precision_recall_curve(truth, scores)
    np.testing.assert_allclose(lesson.threshold_sweep(truth, scores), [precision[:-1], recall[:-1]])
    assert lesson.auc_by_pairs(truth, scores) == pytest.approx(metrics.roc_auc_score(truth, scores))
    brier = metrics.brier_score_loss(truth, scores)
    assert lesson.brier_score(truth, scores) == pytest.approx(brier)


def test_each_cheapest_threshold_case_has_one_answer():
    for truth, scores, fp, fn in lesson.cheapest_threshold.cases:
        curve = threshold_curve(truth, scores)
        costs = [*curve.cost(fp=fp, fn=fn), fn * truth.sum()]
        assert costs.count(min(costs)) == 1


def test_a_comparison_without_brackets_is_named():
    def cheapest(y_true, scores, fp_price, fn_price):
        candidates = [*np.unique(scores), np.inf]
        fp = np.array([np.sum((scores >= t) & y_true == 0) for t in candidates])
        fn = np.array([np.sum((scores < t) & y_true == 1) for t in candidates])
        return candidates[np.argmin(fp_price * fp + fn_price * fn)]

    assert "mötərizəyə alın" in lesson.cheapest_threshold.check(cheapest).message


def test_a_threshold_chosen_on_pooled_rows_is_named():
    def pooled(y_valid, p_valid, y_test, p_test):
        t = cheapest_by_matrices(np.r_[y_valid, y_test], np.r_[p_valid, p_test], 1, 5)
        return cost_by_matrix(y_test, p_test, t, 1, 5)

    assert "birləşdirmisiniz" in lesson.reported_cost.check(pooled).message


def test_the_answers_under_the_threshold_explorer():
    scene = lesson.threshold_explorer().scene
    assert 0.15 in scene.controls["t"].options
    assert scene.render({"t": 0.2})[1][1].startswith("recall = 11 / ")
    assert scene.render({"t": 0.15})[1][:2] == [
        "precision = 12 / (12 + 18) = 40.0%",
        "recall = 12 / (12 + 0) = 100.0%",
    ]
    assert "təyin olunmayıb" in scene.render({"t": 1})[1][0]


def test_the_cost_explorer_counts_the_melons_losses():
    explorer = lesson.cost_explorer(threshold_curve(UNRIPE, DOUBT), 2, 6)
    assert explorer.scene.render(explorer.values)[1] == [
        "Ən sərfəli hədd: 0.300. Düsturla: 2 / (2 + 6) = 0.250",
        "Ziyan: 2 · 2 + 6 · 0 = 4 manat. Modelsiz: 10 manat",
    ]


@pytest.mark.parametrize(("fp", "fn"), [(1, 100_000), (100_000, 1), (2, 6)])
def test_the_cost_curve_is_right_and_stays_in_its_axes(fp, fn):
    ax = Figure().subplots()
    marks.costs(ax, fp, fn, curve=threshold_curve(UNRIPE, DOUBT))
    thresholds, heights = ax.lines[0].get_xydata()[::10].T
    expected = [cost_by_matrix(UNRIPE, DOUBT, t, fp, fn) / (5 * fp + 3 * fn) for t in thresholds]
    assert heights == pytest.approx(expected)
    assert all(0 <= y <= 1 for line in ax.lines for y in line.get_ydata())


def test_lesson_14_quotes_this_models_recall_by_age(stored):
    X, y = load_diabetes()
    train, _, test = three_sets(y, 0)
    model = LogisticRegression(solver="newton-cholesky").fit(X.loc[train], y[train])
    ill = X.loc[test][y[test] == 1]
    found = model.predict_proba(ill)[:, 1] >= stored("04").results["hədd"]
    groups = found[ill["yaş"] < 45], found[ill["yaş"] >= 65]
    assert [(group.sum(), len(group)) for group in groups] == [(5, 16), (76, 79)]
    assert found.mean() == pytest.approx(stored("04").results["recall"])


def test_the_threshold_is_chosen_on_validation_rows_and_scored_on_test_rows(rerun):
    X, y = load_diabetes()
    train, valid, test = three_sets(y, 3)
    model = LogisticRegression(solver="newton-cholesky").fit(X.loc[train], y[train])
    truth, p = y.to_numpy(), model.predict_proba(X)[:, 1]

    def cost(rows, t):
        flagged, ill = p[rows] >= t, truth[rows] == 1
        return 12.5 * np.sum(flagged & ~ill) + 200 * np.sum(~flagged & ill)

    t = min(np.unique(p[valid])[::-1], key=lambda t: cost(valid, t))
    assert rerun("04", fp_price=12.5, fn_price=200, seed=3).results == pytest.approx(
        {
            "hədd": t,
            "recall": metrics.recall_score(truth[test], p[test] >= t),
            "ziyan": round(cost(test, t)),
            "ROC AUC": metrics.roc_auc_score(truth[test], p[test]),
        }
    )


@pytest.mark.slow
@pytest.mark.parametrize(("fp_price", "fn_price", "seed"), [(100_000, 1, 1), (1, 100_000, 2)])
def test_the_prose_holds_at_the_prices_limits(rerun, fp_price, fn_price, seed):
    shown = rerun("04", fp_price=fp_price, fn_price=fn_price, seed=seed)
    assert shown.results["recall"] == pytest.approx(float(fn_price > fp_price), abs=0.05)
    ours, fussy, constant = map(float, re.findall(r"Brier = ([.\d]+)", shown.text))
    assert ours < min(fussy, constant)
