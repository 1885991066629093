import math

import numpy as np
import pytest
from sklearn import calibration
from sklearn import metrics as sk

from arshin import brier_score, calibration_curve, confusion, threshold_curve


def sample(seed, decimals, rows=300):
    rng = np.random.default_rng(seed)
    y = rng.random(rows) < rng.uniform(0.1, 0.7)
    return y, (1 / (1 + np.exp(1 - rng.normal(y)))).round(decimals)


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("decimals", [0, 1, 2, 15])
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn_with_and_without_ties(seed, decimals):
    y, scores = sample(seed, decimals)
    curve = threshold_curve(y, scores)
    precision, recall, thresholds = sk.precision_recall_curve(y, scores)
    close(
        [curve.thresholds, curve.precision, curve.recall], [thresholds, precision[:-1], recall[:-1]]
    )
    close(curve.false_positive_rate, sk.roc_curve(y, scores, drop_intermediate=False)[0][:0:-1])
    close(curve.roc_auc, sk.roc_auc_score(y, scores))
    close(curve.average_precision, sk.average_precision_score(y, scores))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_at_counts_scores_that_reach_the_threshold(dtype):
    y, scores = sample(0, 1)
    scores = scores.astype(dtype)
    curve = threshold_curve(y, scores)
    for t in [-math.inf, 0, 0.1, 0.25, 0.3, 0.7, 1, math.inf, *curve.thresholds]:
        assert curve.at(t) == confusion(y, scores >= t)
    for name in ("f1", "mcc", "accuracy", "balanced_accuracy"):
        close(getattr(curve, name), [getattr(curve.at(t), name) for t in curve.thresholds])


@pytest.mark.parametrize("seed", range(10))
def test_chosen_thresholds_against_trying_each(seed):
    y, scores = sample(seed, 1, rows=40)
    curve = threshold_curve(y, scores)
    tried = {t: confusion(y, scores >= t) for t in [math.inf, *np.unique(scores)[::-1]]}
    for beta in (0.5, 1, 2):
        assert curve.best_threshold(beta) == max(tried, key=lambda t: tried[t].fbeta(beta))
    for fp, fn in [(1, 1), (1, 3), (100, 1), (0, 1), (1, 0)]:
        cheapest = min(tried, key=lambda t: fp * tried[t].fp + fn * tried[t].fn)
        assert curve.cheapest_threshold(fp=fp, fn=fn) == cheapest
        assert curve.cheapest_threshold(fp=fp / 10, fn=fn / 10) == cheapest


def test_flagging_nobody_can_be_cheapest():
    assert threshold_curve([0, 1, 0], [3, 2, 1]).cheapest_threshold(fp=5, fn=1) == math.inf


def test_text_labels_need_positive():
    labels, scores = ["cancer", "cancer", "healthy"], [0.9, 0.8, 0.1]
    assert threshold_curve(labels, scores, positive="cancer").roc_auc == 1
    with pytest.raises(ValueError, match="positive="):
        threshold_curve(labels, scores)


def test_one_class_has_no_area_and_says_why():
    curve = threshold_curve([0, 0], [0.2, 0.7])
    assert np.isnan([curve.roc_auc, curve.average_precision]).all()
    assert "həqiqətdə müsbət hal yoxdur" in str(curve)
    assert curve.best_threshold() == math.inf
    assert threshold_curve([1, 1], [0.2, 0.7]).average_precision == 1


def test_bad_threshold_and_price():
    curve = threshold_curve([0, 1], [0.2, 0.7])
    with pytest.raises(ValueError, match="Qərar həddi"):
        curve.at(math.nan)
    with pytest.raises(ValueError, match=r"«fn».*-5"):
        curve.cheapest_threshold(fp=1, fn=-5)


@pytest.mark.parametrize("strategy", ["quantile", "uniform"])
@pytest.mark.parametrize("decimals", [0, 1, 15])
def test_calibration_agrees_with_scikit_learn(strategy, decimals):
    y, chances = sample(1, decimals)
    found = calibration_curve(y, chances, strategy=strategy)
    expected = calibration.calibration_curve(y, chances, n_bins=10, strategy=strategy)
    close([found.observed, found.predicted], expected)
    close([found.brier, brier_score(y, chances)], sk.brier_score_loss(y, chances))
    close(found.baseline_brier, sk.brier_score_loss(y, np.full(len(y), y.mean())))
    assert ((found.low <= found.observed) & (found.observed <= found.high)).all()
    assert f"{found.brier:.3f}" in str(found)


@pytest.mark.parametrize(
    ("chances", "options", "message"),
    [
        ([20, 70], {}, "20 … 70"),
        ([0, 1], {"bins": 0}, "«bins»"),
        ([0, 1], {"strategy": "x"}, "'x'"),
    ],
)
def test_bad_calibration_input(chances, options, message):
    with pytest.raises(ValueError, match=message):
        calibration_curve([0, 1], chances, **options)
