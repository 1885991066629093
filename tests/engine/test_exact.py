from itertools import permutations

import numpy as np
import pytest

from arshin import exact_shapley


@pytest.mark.parametrize("M", range(1, 7))
def test_agrees_with_the_mean_over_all_orders(M):
    table = np.random.default_rng(M).normal(size=2**M)
    orders = np.array(list(permutations(range(M))))
    gains = np.diff(table[np.cumsum(2**orders, axis=1)], prepend=table[0])
    expected = np.bincount(orders.ravel(), gains.ravel()) / len(orders)
    found = exact_shapley(lambda masks: table[masks @ 2 ** np.arange(M)], M)
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_the_security_council_over_several_calls():
    power = exact_shapley(lambda z: z[:, :5].all(axis=1) & (z.sum(axis=1) >= 9), 15)
    assert power == pytest.approx([421 / 2145] * 5 + [4 / 2145] * 10)


@pytest.mark.parametrize(
    ("value", "n_players", "message"),
    [
        (lambda z: 1 / 0, 26, "kernel_shap"),
        (lambda z: 1 / 0, 0, "ən azı 1"),
        (lambda z: z.sum(), 3, "forma"),
        (lambda z: np.full(len(z), np.inf), 3, "inf"),
        ({}, 3, "funksiya"),
    ],
)
def test_bad_games(value, n_players, message):
    with pytest.raises((ValueError, TypeError), match=message):
        exact_shapley(value, n_players)
