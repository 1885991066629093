from itertools import combinations

import numpy as np
import pytest

from arshin import exact_shapley
from arshin.engine.kernel.design import make_design
from arshin.engine.kernel.sampling import draw_pairs
from arshin.engine.kernel.terms import feature_by_size, size_alone, triples


@pytest.mark.parametrize(("M", "n_pairs"), [(2, 1), (6, 31), (6, 20), (12, 300), (70, 200)])
def test_pairs_are_distinct_and_carry_the_whole_kernel_weight(M, n_pairs):
    masks, weights, _ = draw_pairs(M, n_pairs, np.random.default_rng(0))
    assert len(np.unique(np.vstack([masks, ~masks]), axis=0)) == 2 * n_pairs
    assert 2 * weights.sum() == pytest.approx(sum((M - 1) / (s * (M - s)) for s in range(1, M)))


@pytest.mark.parametrize(
    "terms", [triples, lambda u: feature_by_size(u, 4), lambda u: size_alone(u, [3, 5])]
)
def test_a_terms_credit_is_its_shapley_value(terms):
    exact = exact_shapley(lambda masks: terms(2.0 * masks - 1).columns / 2, 7)
    np.testing.assert_allclose(terms(np.ones((1, 7))).credit, exact, atol=1e-12)


@pytest.mark.parametrize(("M", "nsamples", "order"), [(5, 18, 2), (20, 48, 2), (12, 2072, 4)])
def test_low_order_interactions_leave_no_error(M, nsamples, order):
    groups = np.array(list(combinations(range(M), order)))
    worth = np.random.default_rng(0).normal(size=len(groups))
    design = make_design(M, nsamples, seed=0)
    v = worth @ design.masks[groups].all(axis=1)
    phi, _ = design.solve(v[:, None], worth.sum(keepdims=True))
    expected = np.bincount(groups.ravel(), worth.repeat(order)) / order
    np.testing.assert_allclose(phi[:, 0], expected, atol=1e-9)


def test_the_error_averages_out_over_many_orders_of_the_players():
    M, rng = 13, np.random.default_rng(0)
    design = make_design(M, 2074, seed=0)
    # Features 0 and 1 count only in coalitions of three, which a plain regression overrates.
    worth = np.array([1.0, -1] + [0] * 11)
    exact = exact_shapley(lambda z: z @ worth * (z.sum(axis=1) == 3), M)
    orders = rng.random((2000, M)).argsort().T
    v = design.masks.T @ worth[orders] * (design.masks.sum(axis=0) == 3)[:, None]
    phi, _ = design.solve(v, np.zeros(2000))
    mean = np.bincount(orders.ravel(), phi.ravel()) / 2000
    assert mean[:2] == pytest.approx(exact[:2], rel=0.025)
