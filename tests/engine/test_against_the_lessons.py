"""The fast forms give what the lessons' plain code gives."""

import numpy as np
import pytest

import arshin
from arshin.shapley import exact, kernel, wls


def curved(rows):
    return np.sin(rows).prod(axis=1) + rows.max(axis=1)


@pytest.mark.parametrize("M", range(1, 7))
def test_the_definition(M):
    worth = np.random.default_rng(M).normal(size=2**M)
    taught = exact.shapley_values(lambda S: worth[sum(2**i for i in S)], range(M))
    fast = arshin.exact_shapley(lambda z: worth[z @ 2 ** np.arange(M)], M)
    np.testing.assert_allclose(fast, taught, atol=1e-12)


@pytest.mark.parametrize("M", [2, 5, 20])
def test_the_regression_on_sampled_masks(M):
    rng = np.random.default_rng(M)
    masks = kernel.random_masks(M, 10 * M, rng)
    values, weights = rng.normal(size=len(masks)), rng.uniform(0.1, 1, len(masks))
    taught, fast = (solve(masks, values, weights) for solve in (wls.solve_wls, arshin.solve_wls))
    np.testing.assert_allclose(np.hstack(fast), np.hstack(taught), atol=1e-10)


@pytest.mark.parametrize("explainer", [arshin.kernel_shap, arshin.explain])
@pytest.mark.parametrize("M", [2, 4, 8])
def test_kernel_shap(M, explainer):
    x, *background = np.random.default_rng(M).normal(size=(12, M)).round()
    base, phi = kernel.kernel_shap(curved, x, np.array(background))
    found = explainer(curved, x, background)
    np.testing.assert_allclose([*found.base_values, *found.values[0]], [base, *phi], atol=1e-10)
