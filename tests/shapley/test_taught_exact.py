from fractions import Fraction
from itertools import permutations
from math import comb

import numpy as np
import pytest

from arshin.shapley.exact import coalitions, contributions, order_share, shapley_values


def random_game(M):
    rng = np.random.default_rng(M)
    worth = {frozenset(S): int(rng.integers(-50, 50)) for S in coalitions(range(M))}
    return lambda S: worth[frozenset(S)]


@pytest.mark.parametrize("M", range(1, 7))
def test_the_formula_is_the_mean_over_orders(M):
    v, orders = random_game(M), list(permutations(range(M)))
    totals = [0] * M
    for order in orders:
        gains = {i: v(order[: k + 1]) - v(order[:k]) for k, i in enumerate(order)}
        assert contributions(v, order) == gains
        totals = [total + gains[i] for i, total in enumerate(totals)]
    means = [Fraction(total, len(orders)) for total in totals]
    assert shapley_values(v, range(M)) == pytest.approx(np.array(means, float))


@pytest.mark.parametrize("M", [1, 2, 5, 40])
def test_every_place_in_the_order_is_as_likely(M):
    assert [comb(M - 1, s) * order_share(M, s) for s in range(M)] == pytest.approx([1 / M] * M)


def test_each_coalition_is_listed_once():
    found = coalitions("ABCDE")
    assert len(found) == len(set(map(frozenset, found))) == 32
