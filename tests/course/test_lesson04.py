from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from arshin import threshold_curve
from arshin.course.lessons import lesson04 as lesson
from arshin.data.nhanes import load_diabetes

UNRIPE = np.array([1, 0, 1, 0, 1, 0, 0, 0])
DOUBT = np.array([0.9, 0.8, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1])


def test_the_eight_melons_by_hand(stored):
    rows = [line.split() for line in stored("04").text.splitlines()]
    assert ["0.60", "2", "1", "1", "2/3", "2/3", "8"] in rows
    assert ["0.30", "3", "2", "0", "3/5", "1", "4"] in rows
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


def test_the_answers_under_the_threshold_explorer():
    explorer = lesson.threshold_explorer()
    explorer.controls["t"].value = 0.2
    assert explorer.lines[1].startswith("recall = 11 / ")
    explorer.controls["t"].value = 3 * 0.05
    assert explorer.lines[:2] == [
        "precision = 12 / (12 + 18) = 40.0%",
        "recall = 12 / (12 + 0) = 100.0%",
    ]
    explorer.controls["t"].value = 1
    assert "təyin olunmayıb" in explorer.lines[0]


def test_the_cost_explorer_counts_the_melons_losses():
    explorer = lesson.cost_explorer(threshold_curve(UNRIPE, DOUBT), 2, 6)
    assert explorer.lines == [
        "Ən sərfəli hədd: 0.300. Düsturla: 2 / (2 + 6) = 0.250",
        "Ziyan: 2 · 2 + 6 · 0 = 4 manat. Modelsiz: 10 manat",
    ]


def test_the_threshold_is_chosen_on_validation_rows_and_scored_on_test_rows(rerun):
    X, y = load_diabetes()
    train, rest = train_test_split(y.index, test_size=0.5, stratify=y, random_state=3)
    valid, test = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=3)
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
