import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from sklearn import metrics as sk

from arshin import Confusion, confusion
from arshin.metrics.names import METRICS

NAN = math.nan


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((5, 10, 15, 70), (3 / 4, 1 / 3, 1 / 4, 2 / 7)),
        ((15, 10, 5, 70), (17 / 20, 3 / 5, 3 / 4, 2 / 3)),
        ((0, 0, 20, 80), (4 / 5, NAN, 0, 0)),
        ((20, 80, 0, 0), (1 / 5, 1 / 5, 1, 1 / 3)),
        ((0, 0, 0, 0), (NAN, NAN, NAN, NAN)),
    ],
)
def test_the_covid_tests(counts, expected):
    found = Confusion(**dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True)))
    np.testing.assert_array_equal(
        [found.accuracy, found.precision, found.recall, found.f1], expected
    )


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, said = rng.random((2, 200)) < rng.uniform(0.1, 0.9, (2, 1))
    found = confusion(y, said)
    assert found.matrix.tolist() == sk.confusion_matrix(y, said).tolist()
    expected = {
        "accuracy": sk.accuracy_score(y, said),
        "precision": sk.precision_score(y, said),
        "recall": sk.recall_score(y, said),
        "specificity": sk.recall_score(~y, ~said),
        "f1": sk.f1_score(y, said),
        "balanced_accuracy": sk.balanced_accuracy_score(y, said),
        "mcc": sk.matthews_corrcoef(y, said),
    }
    assert {name: getattr(found, name) for name in METRICS} == pytest.approx(expected, abs=1e-12)
    for beta in (0, 0.5, 2):
        assert found.fbeta(beta) == pytest.approx(sk.fbeta_score(y, said, beta=beta), abs=1e-12)


def test_a_metric_has_a_reason_exactly_when_it_is_undefined():
    for tp, fp, fn, tn in product((0, 2), repeat=4):
        found = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
        for name in METRICS:
            assert math.isnan(getattr(found, name)) == bool(found.why_undefined(name))


@pytest.mark.parametrize("scale", [np.int64(10**17), 10**400])
def test_huge_counts_do_not_overflow(scale):
    huge = Confusion(tp=15 * scale, fp=10 * scale, fn=5 * scale, tn=70 * scale)
    assert huge.mcc == pytest.approx((15 * 70 - 10 * 5) / math.sqrt(25 * 20 * 80 * 75), abs=1e-15)
    assert (huge.f1, huge.fbeta(2)) == (2 / 3, 5 / 7)


def test_fbeta_runs_from_precision_to_recall():
    weak = Confusion(tp=5, fp=10, fn=15, tn=70)
    assert [weak.fbeta(b) for b in (1e-200, Fraction(1), 1e200)] == [1 / 3, 2 / 7, 1 / 4]
    assert Confusion(tp=0, fp=0, fn=3, tn=1).fbeta(1e-200) == 0


def test_cost_prices_each_error():
    assert Confusion(tp=5, fp=10, fn=15, tn=70).cost(fp=2, fn=100) == 1520


@pytest.mark.parametrize("value", [-1, 2.5, NAN, math.inf, "5", None, True])
def test_a_count_is_a_whole_number(value):
    with pytest.raises((TypeError, ValueError), match=f"«fn».*{value}"):
        Confusion(tp=1, fp=1, fn=value, tn=1)


def test_whole_floats_and_numpy_integers_are_counts():
    found = Confusion(tp=5.0, fp=np.uint8(200), fn=np.uint8(200), tn=0)
    assert repr(found) == "Confusion(tp=5, fp=200, fn=200, tn=0)"
    assert found.total == 405


@pytest.mark.parametrize("beta", [-1, NAN, math.inf, "2"])
def test_bad_beta(beta):
    with pytest.raises((TypeError, ValueError), match="«beta»"):
        Confusion(tp=1, fp=1, fn=1, tn=1).fbeta(beta)


def test_a_notebook_shows_the_table_and_the_reason():
    bundle, _ = DisplayFormatter().format(Confusion(tp=0, fp=0, fn=20, tn=80))
    for kind in ("text/plain", "text/html"):
        assert "80.0%" in bundle[kind]
        assert "precision təyin olunmayıb: müsbət proqnoz yoxdur (TP + FP = 0)" in bundle[kind]
