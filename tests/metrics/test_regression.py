import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import arshin
from arshin import ArshinError, compare, interval, intervals, regression_errors

THEIRS = {
    "mae": sk.mean_absolute_error,
    "rmse": sk.root_mean_squared_error,
    "r2": sk.r2_score,
    "mape": sk.mean_absolute_percentage_error,
}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("metric", THEIRS)
def test_values_and_baselines(metric, weighted):
    rng = np.random.default_rng(0)
    y, said = rng.lognormal(size=(2, 40))
    weights = rng.integers(0, 4, 40) / 3 if weighted else None
    errors = regression_errors(pd.Series(y), said.tolist(), sample_weight=weights)

    def theirs(answers):
        return THEIRS[metric](y, answers + 0 * y, sample_weight=weights)

    assert getattr(errors, metric) == pytest.approx(theirs(said), rel=1e-12)
    constants = [theirs(c) for c in [*y, np.average(y, weights=weights)]]
    best = max(constants) if metric == "r2" else min(constants)
    assert errors.baseline(metric) == pytest.approx(best, abs=1e-12)


def test_weighted_classification_agrees_with_scikit_learn():
    rng = np.random.default_rng(1)
    y, said = rng.integers(3, size=(2, 300))
    chances, options = rng.random(300).round(1), {"sample_weight": rng.integers(0, 9, 300) / 7}
    many = arshin.multiclass_confusion(y, said, **options)
    two = arshin.confusion(y == 1, said == 1, **options)
    curve = arshin.threshold_curve(y == 1, chances, **options)
    pairs = [
        (many.macro_f1, sk.f1_score(y, said, average="macro", **options)),
        (many.mcc, sk.matthews_corrcoef(y, said, **options)),
        (many.of(1).mcc, sk.matthews_corrcoef(y == 1, said == 1, **options)),
        (two.fbeta(2), sk.fbeta_score(y == 1, said == 1, beta=2, **options)),
        (curve.roc_auc, sk.roc_auc_score(y == 1, chances, **options)),
        (curve.average_precision, sk.average_precision_score(y == 1, chances, **options)),
        (curve.at(0.5).recall, sk.recall_score(y == 1, chances >= 0.5, **options)),
        (arshin.log_loss(y == 1, chances, **options), sk.log_loss(y == 1, chances, **options)),
        (
            arshin.brier_score(y == 1, chances, **options),
            sk.brier_score_loss(y == 1, chances, **options),
        ),
    ]
    np.testing.assert_allclose(*zip(*pairs, strict=True), rtol=1e-11)
    assert all("nan" not in str(result) for result in (many, two, curve))
    with pytest.raises(ArshinError, match="çəkisiz"):
        interval(two, "recall")


@pytest.mark.parametrize("weights", [[1, -1], [0, 0], [1], [1, math.nan], ["a", "b"]])
def test_bad_weights(weights):
    with pytest.raises(ArshinError, match="sample_weight"):
        arshin.confusion([0, 1], [0, 1], sample_weight=weights)


def test_undefined_metrics_say_why():
    errors = regression_errors([0, 0, 0], [1, 0, 2])
    assert math.isnan(errors.r2) and math.isnan(errors.mape)
    for table in str(errors), str(intervals(errors)):
        assert "hamısı eynidir" in table and "sıfır var" in table


@pytest.mark.parametrize("rows", [1, 2, 5, 300])
def test_a_perfect_model_and_tiny_samples_give_finite_bounds(rows):
    y = np.arange(1.0, rows + 1)
    for said in y, y + 1, 2 * y:
        for found in intervals(regression_errors(y, said), resamples=200).values():
            if (found.metric, rows) == ("r2", 2) and found.value != 1:
                assert math.isnan(found.low)  # with a row left out, no spread is left
            elif not found.why_undefined:
                assert -math.inf < found.low <= found.value <= found.high < math.inf


def test_on_many_normal_rows_the_interval_is_the_textbook_one():
    errors = np.random.default_rng(0).normal(size=50_000)
    found = interval(regression_errors(errors, 0 * errors), "mae")
    half = 1.96 * abs(errors).std() / math.sqrt(len(errors))
    assert [found.value - found.low, found.high - found.value] == pytest.approx(
        [half] * 2, rel=0.06
    )


@pytest.mark.parametrize("metric", THEIRS)
def test_comparison_knows_the_direction_and_ignores_the_order_of_rows(metric):
    rng = np.random.default_rng(0)
    y = rng.normal(100, 10, 400).round()
    columns = np.array([y, np.full(400, 100), y + rng.normal(0, 3, 400).round()])
    gap = compare(*columns, metric=metric, resamples=500)
    again = compare(*columns[:, rng.permutation(400)], metric=metric, resamples=500)
    assert (again.low, again.high) == pytest.approx((gap.low, gap.high), rel=1e-6)
    assert gap.better == "B" and "B üstündür" in str(gap)
    assert not compare(*columns[[0, 2, 2]], metric=metric, resamples=500).is_clear


@pytest.mark.slow
@pytest.mark.parametrize("sigma", [1, 1.5])
def test_intervals_hold_on_a_lognormal_target(sigma):
    """The model answers the median, 1, so the true values have closed forms."""
    mean, square = math.exp(sigma**2 / 2), math.exp(2 * sigma**2)
    truths = {
        "mae": mean * math.erf(sigma / math.sqrt(2)),
        "rmse": math.sqrt(square - 2 * mean + 1),
    }
    samples = np.random.default_rng(0).lognormal(0, sigma, (600, 250))
    for metric, truth in truths.items():
        found = [arshin.measure(y, np.ones(250), metric=metric, resamples=1000) for y in samples]
        assert 0.9 <= np.mean([own.low <= truth <= own.high for own in found]) <= 0.99
