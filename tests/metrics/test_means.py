import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from arshin import arithmetic_mean, geometric_mean, harmonic_mean

MEANS = [arithmetic_mean, geometric_mean, harmonic_mean]


def three(values):
    return [mean(values) for mean in MEANS]


def test_worked_examples():
    assert three([0.1, 0.9]) == pytest.approx([0.5, 0.3, 0.18], abs=1e-15)
    assert three([4, 4, 4]) == [4, 4, 4]
    assert harmonic_mean([Fraction(1, 3), Fraction(1, 4)]) == pytest.approx(2 / 7, abs=1e-15)


def test_agree_with_scipy_and_keep_their_order():
    rng = np.random.default_rng(0)
    for size in (2, 3, 10, 2000):
        xs = rng.lognormal(size=size)
        found = three(xs)
        assert found == pytest.approx([xs.mean(), stats.gmean(xs), stats.hmean(xs)], rel=1e-13)
        assert found == sorted(found, reverse=True)


@pytest.mark.parametrize("value", [5e-324, 1e-300, 1.7e308])
def test_extreme_values_neither_overflow_nor_vanish(value):
    assert three([value] * 5) == [value] * 3


def test_values_far_apart():
    assert three([1e-300, 1e300]) == pytest.approx([5e299, 1, 2e-300], rel=1e-15, abs=0)
    assert arithmetic_mean([1e100, 3, -1e100]) == 1


def test_zero_gives_zero_and_nan_gives_nan():
    assert three([0, 8]) == [4, 0, 0]
    assert np.isnan([three([math.nan, 0]), three([1, math.nan])]).all()


@pytest.mark.parametrize("hold", [tuple, iter, set, np.array, pd.Series])
def test_any_container(hold):
    assert harmonic_mean(hold([40, 60])) == 48


@pytest.mark.parametrize("mean", [geometric_mean, harmonic_mean])
def test_a_negative_is_refused_even_beside_a_zero(mean):
    with pytest.raises(ValueError, match=r"mənfi.*-2"):
        mean([0, -2])


@pytest.mark.parametrize("mean", MEANS)
@pytest.mark.parametrize("values", [[], 3, "12", ["1"], [1, None], [1, math.inf], [[1, 2], [3, 4]]])
def test_bad_values(mean, values):
    with pytest.raises((TypeError, ValueError), match="values"):
        mean(values)
