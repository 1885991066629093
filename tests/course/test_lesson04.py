import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin import threshold_curve
from arshin.course.lessons import lesson04 as lesson
from arshin.course.lessons.lesson04 import explorers, figures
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


def recall_by_search(y, scores, limit):
    allowed = [t for t in [*scores, np.inf] if np.mean(scores[y == 0] >= t) <= limit]
    return np.mean(scores[y == 1] >= min(allowed))


def cheaper_to_flag(y, scores, fp_price, fn_price):
    counts = pd.crosstab(scores, y)
    return counts.index[fp_price * counts[0] <= fn_price * counts[1]].tolist()


INDEPENDENT = {
    "threshold_sweep": lambda y, s: [v[:-1] for v in metrics.precision_recall_curve(y, s)[:2]],
    "auc_by_pairs": metrics.roc_auc_score,
    "recall_within": recall_by_search,
    "cheapest_threshold": cheapest_by_matrices,
    "worth_flagging": cheaper_to_flag,
}


def test_the_melons_by_hand():
    assert metrics.roc_auc_score(UNRIPE, DOUBT) == pytest.approx(12 / 15)
    assert round(metrics.average_precision_score(UNRIPE, DOUBT), 3) == 0.756
    assert lesson.cheapest_threshold(UNRIPE, DOUBT, 2, 6) == 0.3
    assert cost_by_matrix(UNRIPE, DOUBT, 0.3, 2, 6) == 4
    grandson = lesson.worth_flagging.cases[0][:2]
    assert lesson.worth_flagging(*grandson, 2, 6) == [0.8]
    assert [cost_by_matrix(*grandson, t, 2, 6) for t in (0.25, 0.8)] == [44, 28]


@pytest.mark.parametrize("seed", range(20))
def test_the_prose_on_the_diabetes_models_holds_on_twenty_splits(seed):
    X, y = load_diabetes()
    train, valid, test = three_sets(y, seed)
    truth = y.to_numpy()
    ours, raufs = (
        make_pipeline(StandardScaler(), LogisticRegression(class_weight=weight))
        .fit(X.loc[train], y[train])
        .predict_proba(X)[:, 1]
        for weight in (None, "balanced")
    )

    def cost(p, t):
        return cost_by_matrix(truth[test], p[test], t, 10, 50)

    precisions, recalls, _ = metrics.precision_recall_curve(truth[valid], ours[valid])
    assert recalls[precisions >= 0.5].max() < 0.5
    assert lesson.recall_within(truth[valid], ours[valid], 0.2) > 0.5
    assert metrics.average_precision_score(truth[valid], ours[valid]) > 2 * truth[valid].mean()
    searched = cost(ours, lesson.cheapest_threshold(truth[valid], ours[valid], 10, 50))
    assert searched / cost(ours, 0.5) == pytest.approx(2 / 3, abs=0.12)
    assert cost(ours, 1 / 6) == pytest.approx(searched, rel=0.1)
    assert cost(raufs, 1 / 6) > 1.15 * cost(ours, 1 / 6)
    our_auc, raufs_auc = (metrics.roc_auc_score(truth[valid], p[valid]) for p in (ours, raufs))
    assert our_auc == pytest.approx(raufs_auc, abs=0.01)
    assert raufs[valid].mean() > 2 * truth[valid].mean()


def test_the_cost_explorer_draws_each_thresholds_cost():
    ax = Figure().subplots()
    lines = explorers.costs(ax, 6, fp=2, curve=threshold_curve(UNRIPE, DOUBT))
    thresholds, heights = ax.lines[0].get_xydata()[::10].T
    assert heights == pytest.approx([cost_by_matrix(UNRIPE, DOUBT, t, 2, 6) for t in thresholds])
    assert lines[0] == "Ən sərfəli hədd: 0.30"


@pytest.mark.parametrize("seed", range(5))
def test_solutions_agree_with_scikit_learn_on_tied_scores(seed):
    rng = np.random.default_rng(seed)
    truth, scores = rng.integers(0, 2, 60), rng.random(60).round(1)
    precision, recall, _ = metrics.precision_recall_curve(truth, scores)
    np.testing.assert_allclose(lesson.threshold_sweep(truth, scores), [precision[:-1], recall[:-1]])
    assert lesson.auc_by_pairs(truth, scores) == pytest.approx(metrics.roc_auc_score(truth, scores))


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


def test_the_answers_under_the_threshold_explorer():
    scene = figures.threshold_explorer().scene
    assert 0.15 in scene.controls["t"].options
    assert scene.render({"t": 0.2})[1][1].startswith("recall = 11 / ")
    assert scene.render({"t": 0.15})[1][:2] == [
        "precision = 12 / (12 + 18) = 40.0%",
        "recall = 12 / (12 + 0) = 100.0%",
    ]
    assert "təyin olunmayıb" in scene.render({"t": 1})[1][0]


def test_the_threshold_is_chosen_on_validation_rows_and_scored_on_test_rows(rerun):
    X, y = load_diabetes()
    train, valid, test = three_sets(y, 3)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X.loc[train], y[train])
    truth, p = y.to_numpy(), model.predict_proba(X)[:, 1]

    def cost(rows, t):
        flagged, ill = p[rows] >= t, truth[rows] == 1
        return 12.5 * np.sum(flagged & ~ill) + 200 * np.sum(~flagged & ill)

    t = min(np.unique(p[valid]), key=lambda t: cost(valid, t))
    assert rerun("04", fp_price=12.5, fn_price=200, seed=3).results == pytest.approx(
        {
            "hədd": t,
            "düsturla hədd": 12.5 / 212.5,
            "ziyan": round(cost(test, t)),
        }
    )


@pytest.mark.slow
@pytest.mark.parametrize(("fp_price", "fn_price"), [(100_000, 1), (1, 100_000)])
def test_it_runs_at_the_prices_limits(rerun, fp_price, fn_price):
    shown = rerun("04", fp_price=fp_price, fn_price=fn_price, seed=1)
    assert (shown.results["hədd"] > 0.5) == (fp_price > fn_price)
