import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from arshin import default_nsamples, exact_shapley, kernel_weight, solve_wls

ENDS = [[0, 0, 0], [1, 1, 1]]
FOUR = [*ENDS, [1, 1, 0], [0, 1, 1]]


def all_masks(M):
    return np.array(list(product([0, 1], repeat=M)))


def test_kernel_weights():
    assert [kernel_weight(3, s) for s in range(4)] == [math.inf, 1 / 3, 1 / 3, math.inf]
    assert kernel_weight(np.int64(10), np.int64(4)) == float(Fraction(9, 210 * 4 * 6))
    assert kernel_weight(5000, 2500) == 0


@pytest.mark.parametrize(
    ("M", "size", "message"),
    [(3, 4, "böyük ola bilməz"), (3, -1, "ən azı 0"), (0, 0, "ən azı 1"), (3, 1.5, "tam ədəd")],
)
def test_impossible_coalition(M, size, message):
    with pytest.raises((ValueError, TypeError), match=message):
        kernel_weight(M, size)


def test_default_nsamples():
    assert [default_nsamples(M) for M in (1, 10, 11, 12, 50)] == [0, 1022, 2046, 2072, 2148]


@pytest.mark.parametrize(
    ("seen", "phi"), [([[1, 1, 0], [0, 1, 1]], [2, 3, 5]), ([[1, 0, 0], [1, 1, 0]], [5, 3, 2])]
)
def test_the_height_example(seen, phi):
    base, found = solve_wls([*seen, *ENDS], [175, 178, 170, 180])
    assert base == 170
    assert found == pytest.approx(phi)


@pytest.mark.parametrize("M", range(1, 9))
def test_all_coalitions_give_the_shapley_values(M):
    table = np.random.default_rng(M).normal(size=(2**M, 2))

    def game(masks):
        return table[masks @ 2 ** np.arange(M)]

    base, phi = solve_wls(all_masks(M), game(all_masks(M)))
    np.testing.assert_array_equal(base, table[0])
    np.testing.assert_allclose(phi, exact_shapley(game, M), atol=1e-12)


def test_equal_weights_pay_a_dummy_from_four_features():
    masks = all_masks(4)
    assert solve_wls(masks, 12 * masks[:, :3].all(axis=1), np.ones(16))[1][3] == pytest.approx(0.75)


def test_given_weights_agree_with_lagrange_multipliers():
    rng = np.random.default_rng(0)
    Z, v, w = all_masks(5), rng.normal(size=32), rng.random(32)
    system = np.block([[Z.T * w @ Z, np.ones((5, 1))], [np.ones(5), 0]])
    expected = np.linalg.solve(system, [*(Z.T * w @ (v - v[0])), v[-1] - v[0]])[:5]
    w[[0, -1]] = np.inf
    np.testing.assert_allclose(solve_wls(Z, v, w)[1], expected)


def test_kernel_weights_that_span_many_orders_of_magnitude():
    rng = np.random.default_rng(0)
    masks = np.vstack([np.zeros(50), np.ones(50), np.eye(50)[:5], rng.random((200, 50)) < 0.5])
    phi = rng.normal(size=50)
    np.testing.assert_allclose(solve_wls(masks, masks @ phi)[1], phi, atol=1e-7)


@pytest.mark.parametrize(
    ("masks", "values", "weights", "message"),
    [
        (ENDS, [1, 2], None, "2 asılı olmayan koalisiya lazımdır, 0 var"),
        ([*ENDS, [1, 0, 0], [0, 1, 1]], [1, 2, 3, 4], None, "asılıdır"),
        (FOUR, [1, 2, 3, 4], [1, 1, 1, 0], "azdır"),
        (FOUR, [1, 2, 3, 4], [1, 1, 1, 1e-40], "o qədər fərqlidir"),
        (FOUR[1:], [1, 2, 3], None, "boş koalisiya yoxdur"),
        ([ENDS[0], *FOUR[2:]], [1, 2, 3], None, "tam koalisiya yoxdur"),
        ([*FOUR, ENDS[0]], [1, 2, 3, 4, 5], None, "təkrarlanır"),
        ([*FOUR, [0, 2, 0]], [1, 2, 3, 4, 5], None, "yalnız 0 və 1"),
        ([*FOUR, [0, 1]], [1, 2, 3, 4, 5], None, "uzunluğu"),
        ([], [], None, "cədvəl olmalıdır"),
        (FOUR, [1, 2, 3], None, r"\(4,\)"),
        (FOUR, [1, 2, 3, np.nan], None, "nan"),
        (FOUR, [1, 2, 3, None], None, "None"),
        (FOUR, [1, 2, 3, 4], [1, 1], "4 maska"),
        (FOUR, [1, 2, 3, 4], [1, 1, 1, -1], "mənfi"),
    ],
)
def test_bad_equations(masks, values, weights, message):
    with pytest.raises((ValueError, TypeError), match=message):
        solve_wls(masks, values, weights)
