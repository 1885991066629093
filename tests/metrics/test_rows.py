import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.metrics import r2_score

import arshin
from arshin import ArshinError, by_subgroup, compare, interval, measure
from arshin.metrics.influence import on_average_precision
from arshin.metrics.names import TITLES

SETTINGS = {"fbeta": {"beta": 2}, "cost": {"fp": 1, "fn": 9}, "mean_cost": {"fp": 1, "fn": 9}}


def sample(metric, rows=200, seed=0):
    """The truth, a good model and a weak one, in the form that the metric takes."""
    rng = np.random.default_rng(seed)
    y = rng.normal(size=rows)
    good, weak = y + [[0.3], [2]] * rng.normal(size=(2, rows))
    if metric in ("mae", "rmse", "r2", "mape"):
        return 20 + np.array([y, good, weak])
    if metric in ("roc_auc", "average_precision", "log_loss", "brier"):
        return np.array([y > 0, *(1 / (1 + np.exp(-3 * np.array([good, weak]))))])
    return np.array([y, good, weak]) > 0


@pytest.mark.parametrize("metric", TITLES)
def test_every_metric_is_measured_and_compared(metric):
    y, good, weak = sample(metric)
    options = {"metric": metric, "resamples": 2000, **SETTINGS.get(metric, {})}
    gap = compare(y, good, weak, **options)
    assert gap.better == "A"
    assert gap.first == measure(y, good, **options)
    assert gap.first == measure(y, good, groups=np.arange(200), **options)


@pytest.mark.parametrize("metric", sorted({*TITLES} - {"cost"}))
def test_copies_of_a_row_add_nothing_once_they_are_grouped(metric):
    columns = sample(metric)
    options = {"metric": metric, "resamples": 2000, **SETTINGS.get(metric, {})}
    owners = [f"P{n}" for n in np.repeat(np.arange(200), 5)]
    once = compare(*columns, **options)
    copied = compare(*np.repeat(columns, 5, axis=1), groups=owners, **options)
    for a, b in (once, copied), (once.second, copied.second):
        assert b.high - b.low == pytest.approx(a.high - a.low, rel=0.15)


def test_groups_of_strangers_cost_little():
    y, good, _ = sample("f1", 2000)
    alone, grouped = (measure(y, good, metric="f1", groups=g) for g in (None, np.arange(2000) // 5))
    assert 1 <= (grouped.high - grouped.low) / (alone.high - alone.low) < 1.15


def test_cost_and_fbeta_from_counts():
    counts = arshin.Confusion(tp=30, fp=20, fn=10, tn=140)
    cost, errors = interval(counts, "cost", fp=1, fn=1), interval(counts, "accuracy")
    assert (cost.low, cost.high) == pytest.approx(
        [200 * (1 - errors.high), 200 * (1 - errors.low)], rel=0.02
    )
    assert interval(counts, "fbeta", beta=1).low == pytest.approx(interval(counts, "f1").low)
    with pytest.raises(ArshinError, match="fn=…"):
        interval(counts, "cost", fp=1)
    with pytest.raises(ArshinError, match="«fbeta»"):
        interval(counts, "f1", beta=2)


def test_the_variance_of_average_precision_is_the_jackknife_s():
    y, _, scores = sample("average_precision", 80)
    left_out = [
        sk.average_precision_score(np.delete(y, k), np.delete(scores, k)) for k in range(80)
    ]
    found = on_average_precision(arshin.threshold_curve(y, scores))
    assert found.variance == pytest.approx(80 * np.var(left_out), rel=1e-9)


@pytest.mark.parametrize(
    "metric", ["recall", "macro_f1", "roc_auc", "log_loss", "mae", "mean_cost"]
)
def test_only_the_clearly_worse_subgroup_is_marked(metric):
    y, good, weak = sample(metric, 900)
    by = np.repeat(["Bakı", "Quba", "Şəki", None], [600, 290, 4, 6])
    said = np.where(by == "Quba", weak, good)
    options = {"metric": metric, "resamples": 1000, **SETTINGS.get(metric, {})}
    found = by_subgroup(y, said, by, **options)
    assert list(found) == ["Bakı", "Quba", "Şəki", "(boş)"]
    assert found.worse == ["Quba"] and found["Bakı"].is_better
    assert found["Quba"].low == measure(y[600:890], weak[600:890], **options).low
    assert "aşkar pisdir" in str(found)


def test_a_small_bad_looking_subgroup_raises_no_alarm():
    said = [1, 0, 0] + [1] * 140 + [0] * 60
    assert not by_subgroup([1] * 203, said, ["az"] * 3 + ["çox"] * 200, metric="recall").worse


def test_subgroups_keep_the_order_of_bands_and_say_what_is_undefined():
    bands = pd.cut(pd.Series([70, 30, 70, 30]), [0, 45, 65, 99], labels=["gənc", "orta", "ahıl"])
    found = by_subgroup([1, 0, 1, 0], [1, 0, 0, 0], bands, metric="recall")
    assert list(found) == ["gənc", "ahıl"]
    assert "müsbət hal yoxdur" in str(found)


def test_bad_subgroups_and_groups():
    y = [0, 1] * 150
    with pytest.raises(ArshinError, match="300 fərqli"):
        by_subgroup(y, y, np.arange(300) / 7, metric="f1")
    with pytest.raises(ArshinError, match="mean_cost"):
        by_subgroup(y, y, y, metric="cost", fp=1, fn=1)
    with pytest.raises(ArshinError, match="groups içində buraxılmış"):
        measure(y, y, metric="f1", groups=["a", None] * 150)


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), (2, 1), (1, -1)])
def test_booleans_flag_the_positive_class(yes, no):
    counts = arshin.confusion([yes, yes, no], np.array([0.9, 0.1, 0.2]) >= 0.5, positive=yes)
    assert counts == arshin.Confusion(tp=1, fp=0, fn=1, tn=1)


def test_a_gap_between_shares_is_written_in_points():
    gap = compare([1] * 100, [1] * 50 + [0] * 50, [1] * 59 + [0] * 41, metric="recall")
    assert "+9.0 faiz bəndi" in str(gap)


ORDERED_CALLS = [
    lambda y, p: arshin.measure(y, p, metric="roc_auc"),
    lambda y, p: arshin.measure(y, p.sort_index(), metric="roc_auc", groups=(10 * p).round()),
    lambda y, p: arshin.compare(y.to_numpy(), p.sort_index(), p, metric="brier"),
    lambda y, p: arshin.by_subgroup(y, p.sort_index(), p > 0.5, metric="brier"),
    lambda y, p: arshin.confusion(y, p > 0.5),
    lambda y, p: arshin.confusion(y, y, sample_weight=p),
    lambda y, p: arshin.multiclass_confusion(y, p.round()),
    lambda y, p: arshin.regression_errors(y, p.to_frame()),
    arshin.threshold_curve,
    arshin.calibration_curve,
    arshin.log_loss,
]


@pytest.mark.parametrize("call", ORDERED_CALLS)
def test_the_same_index_in_another_order_is_refused(call):
    y, p = pd.Series([0, 1, 0, 1, 1, 0]), pd.Series([0.2, 0.9, 0.4, 0.3, 0.8, 0.1])
    call(y, p)
    with pytest.raises(arshin.ArshinError, match="eyni indeksi fərqli sırada"):
        call(y, p.sort_values())


def test_unrelated_indexes_are_matched_by_position():
    y = pd.Series([1, 0, 1], index=[7, 0, 2])  # a test set, beside freshly numbered predictions
    assert arshin.confusion(y, pd.Series([1, 0, 1])).accuracy == 1


@pytest.mark.parametrize("size", [1, 4])
def test_r2_has_the_jackknife_s_interval(size):
    rng = np.random.default_rng(0)
    y, groups = rng.random(240), np.arange(240) // size
    said = y + rng.normal(0, 0.2, 240 // size)[groups]
    logs = [np.log(1 - r2_score(y[groups != g], said[groups != g])) for g in set(groups)]
    reach = 1.96 * np.sqrt((len(logs) - 1) * np.var(logs))
    found = arshin.measure(y, said, metric="r2", groups=groups if size > 1 else None)
    reached = np.log((1 - np.array([found.low, found.high])) / (1 - found.value))
    assert reach * 0.98 < reached[0] < reach * 1.2  # Student's t is a little wider
    assert -reached[1] == pytest.approx(reached[0], rel=0.05)


def test_one_odd_row_does_not_make_strangers_into_copies():
    """The positive row with the lowest score makes most of the variance, in the largest group."""
    rng = np.random.default_rng(0)
    y, groups = np.arange(450) % 10 == 0, np.r_[np.zeros(70, int), rng.integers(1, 23, 380)]
    scores = np.r_[-9, (rng.normal(size=450) + 3 * y)[1:]]
    alone, grouped = (measure(y, scores, metric="roc_auc", groups=g) for g in (None, groups))
    assert alone.low - 0.15 < grouped.low <= alone.low


@pytest.mark.parametrize("metric", ["recall", "balanced_accuracy", "roc_auc", "macro_f1"])
def test_with_no_errors_the_groups_that_hold_the_rare_class_count(metric):
    groups = np.arange(1000) // 50
    spread, packed = (np.arange(1000) % 50 == 0) * 1, (np.arange(1000) < 20) * 1
    in_twenty, in_one = (measure(y, y, metric=metric, groups=groups).low for y in (spread, packed))
    assert in_twenty > 0.6 and in_one < 0.55


def test_with_no_errors_recall_has_the_interval_of_one_row_from_each_group():
    y, groups = np.arange(1000) % 50 < 3, np.arange(1000) // 50
    once = interval(arshin.Confusion(tp=20, fp=0, fn=0, tn=0), "recall")
    assert measure(y, y, metric="recall", groups=groups).low == pytest.approx(once.low, abs=0.005)
