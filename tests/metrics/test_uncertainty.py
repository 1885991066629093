import math

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics as sk

from arshin import (
    Confusion,
    MulticlassConfusion,
    compare,
    confusion,
    interval,
    intervals,
    multiclass_confusion,
    threshold_curve,
)
from arshin.metrics.influence import on_macro_f1, on_roc_auc
from arshin.metrics.names import METRICS

QUICK = {"resamples": 400}


def mid_p(hits, rows, level=0.95):
    def end(tail):
        def excess(p):
            return stats.binom.sf(hits, rows, p) + stats.binom.pmf(hits, rows, p) / 2 - tail

        return optimize.brentq(excess, 0, 1)

    return end(0.5 - level / 2) if hits else 0, end(0.5 + level / 2) if hits < rows else 1


def share_covered(pairs):
    return np.mean([found.low <= truth <= found.high for found, truth in pairs])


@pytest.mark.parametrize(("tp", "fn", "level"), [(15, 5, 0.95), (20, 0, 0.95), (0, 7, 0.8)])
def test_a_share_gets_the_mid_p_interval(tp, fn, level):
    found = interval(Confusion(tp=tp, fp=9, fn=fn, tn=50), "recall", level=level, resamples=100_000)
    assert (found.low, found.high) == pytest.approx(mid_p(tp, tp + fn, level), abs=0.003)


def test_f1_and_many_class_accuracy_follow_from_shares():
    f1 = interval(Confusion(tp=15, fp=10, fn=5, tn=70), "f1")
    assert [f1.low, f1.high] == pytest.approx([2 * j / (1 + j) for j in mid_p(15, 30)], abs=0.006)
    accuracy = interval(MulticlassConfusion([[20, 1, 0], [2, 20, 3], [0, 4, 10]]), "accuracy")
    assert (accuracy.low, accuracy.high) == pytest.approx(mid_p(50, 60), abs=0.006)


@pytest.mark.parametrize("cells", [(700, 100, 50, 150), (975, 5, 5, 15), (799, 1, 3, 197)])
def test_binary_intervals_cover(cells):
    def counted(tn, fp, fn, tp):
        return Confusion(tp=tp, fp=fp, fn=fn, tn=tn)

    rows = 1000 if cells[0] > 900 else 100  # 20 positives in each case
    drawn = np.random.default_rng(0).multinomial(rows, np.divide(cells, 1000), 200)
    found = [intervals(counted(*one), seed=seed, **QUICK) for seed, one in enumerate(drawn)]
    for name in METRICS:
        truth = getattr(counted(*cells), name)
        assert share_covered((each[name], truth) for each in found) >= 0.92, name
    assert share_covered((each["recall"], counted(*cells).recall) for each in found) < 1


@pytest.mark.parametrize("aucs", [(0.75, 0.75), (0.97, 0.9)])
def test_auc_and_its_difference_cover_with_20_positives(aucs):
    rng = np.random.default_rng(0)
    y = np.arange(120) < 20
    gaps = np.outer(stats.norm.ppf(aucs) * math.sqrt(2), y)
    samples = gaps + 0.8 * rng.normal(size=(300, 1, 120)) + 0.6 * rng.normal(size=(300, 2, 120))
    found = [compare(y, *scores, metric="roc_auc", **QUICK) for scores in samples]
    assert 0.92 <= share_covered((gap.first, aucs[0]) for gap in found) < 1
    assert 0.92 <= share_covered((gap, aucs[1] - aucs[0]) for gap in found) < 1


@pytest.mark.parametrize("metric", ["accuracy", "macro_f1", "f1"])
def test_differences_cover(metric):
    rng = np.random.default_rng(0)
    shares = [0.8, 0.2] if metric == "f1" else [0.6, 0.3, 0.1]

    def draw(rows):
        y, guess = rng.choice(len(shares), (2, rows), p=shares)
        luck = np.where(rng.random(rows) < 0.5, rng.random(rows), rng.random((2, rows)))
        return compare(y, *np.where(luck < [[0.7], [0.6]], y, guess), metric=metric, **QUICK)

    truth, found = draw(500_000), [draw(100) for _ in range(300)]
    assert 0.92 <= share_covered((gap.first, truth.a) for gap in found) <= 0.99
    assert 0.92 <= share_covered((gap, truth.difference) for gap in found) <= 0.99


def test_auc_variance_is_delongs():
    rng = np.random.default_rng(0)
    y = np.arange(60) < 20
    scores = rng.normal(y).round()
    wins = (np.sign(np.subtract.outer(scores[y], scores[~y])) + 1) / 2
    expected = wins.mean(axis=1).var(ddof=1) / 20 + wins.mean(axis=0).var(ddof=1) / 40
    assert on_roc_auc(threshold_curve(y, scores)).variance == pytest.approx(expected)


def test_macro_f1_variance_is_the_jackknifes():
    y, said = np.random.default_rng(0).integers(3, size=(2, 30))
    left = [sk.f1_score(np.delete(y, i), np.delete(said, i), average="macro") for i in range(30)]
    assert on_macro_f1(multiclass_confusion(y, said)).variance == pytest.approx(30 * np.var(left))


@pytest.mark.parametrize(("only_a", "only_b"), [(2, 12), (4, 9), (0, 6), (0, 3), (15, 4)])
def test_the_accuracy_verdict_is_mcnemars_mid_p_test(only_a, only_b):
    a, b = np.repeat([[1, 0, 1, 0], [0, 1, 1, 0]], [only_a, only_b, 70, 10], axis=1)
    low, high = mid_p(only_b, only_a + only_b)
    assert compare(np.ones_like(a), a, b, metric="accuracy").is_clear == (not low < 0.5 < high)


def test_pairing_sees_a_gap_that_separate_intervals_hide():
    rows = np.arange(200)
    gap = compare(rows >= 0, rows < 140, rows < 150, metric="recall")
    assert gap.first.high > gap.second.low
    assert gap.low > 0
    assert "B üstündür" in str(gap)


@pytest.mark.parametrize("metric", [*METRICS, "macro_f1", "roc_auc"])
def test_a_model_is_no_better_than_itself_and_swapping_mirrors(metric):
    y, a, b = np.random.default_rng(0).random((3, 200)) < 0.4
    assert not compare(y, a, a, metric=metric).is_clear
    forth, back = compare(y, a, b, metric=metric), compare(y, b, a, metric=metric)
    assert (forth.low, forth.high) == pytest.approx((-back.high, -back.low), abs=0.012)
    if metric in METRICS:
        assert forth.first == interval(confusion(y, a), metric)


def test_a_perfect_result_keeps_some_doubt():
    y = np.arange(40) < 20
    for result in (confusion(y, y), multiclass_confusion(y, y), threshold_curve(y, y)):
        for found in intervals(result).values():
            assert 0.8 < found.low < 0.97
            assert found.high == 1


def test_an_undefined_metric_has_no_interval_and_says_why():
    found = intervals(Confusion(tp=0, fp=0, fn=20, tn=80))
    assert np.isnan([found["precision"].low, found["precision"].high]).all()
    assert "müsbət proqnoz yoxdur" in found._repr_html_()
    for metric, truth in [("precision", [0, 1]), ("roc_auc", [1, 1])]:
        gap = compare(truth, [0, 0], [0, 1], metric=metric)
        assert math.isnan(gap.low)
        assert not gap.is_clear
        assert "təyin olunmayıb: " in str(gap)


def test_the_seed_decides_the_draws():
    weak = Confusion(tp=5, fp=10, fn=15, tn=70)
    assert interval(weak, "mcc") == interval(weak, "mcc") != interval(weak, "mcc", seed=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "F1"}, "«f1».*'F1'"),
        ({"level": 95}, "«level».*95"),
        ({"resamples": 5}, "«resamples»"),
        ({"seed": -1}, "«seed»"),
        ({"result": 0.5}, "verilən: float"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        interval(**{"result": Confusion(tp=1, fp=1, fn=1, tn=1), "metric": "f1", **options})
