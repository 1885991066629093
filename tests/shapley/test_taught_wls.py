import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from arshin.shapley.kernel import all_masks
from arshin.shapley.wls import least_squares, residuals, solve_wls, weighted_least_squares


@pytest.mark.parametrize("seed", range(5))
def test_least_squares_is_linear_regression(seed):
    rng = np.random.default_rng(seed)
    A, y, w = rng.normal(size=(12, seed + 1)), rng.normal(size=12), rng.random(12)
    peer = LinearRegression(fit_intercept=False)
    assert least_squares(A, y) == pytest.approx(peer.fit(A, y).coef_)
    assert residuals(A, y, peer.coef_) == pytest.approx(y - peer.predict(A))
    assert weighted_least_squares(A, y, w) == pytest.approx(peer.fit(A, y, w).coef_)


@pytest.mark.parametrize("M", range(2, 7))
def test_elimination_agrees_with_a_lagrange_multiplier(M):
    rng = np.random.default_rng(M)
    Z, v, w = all_masks(M), rng.normal(size=2**M), rng.random(2**M)
    ones = np.ones((1, M))
    system = np.block([[Z.T * w @ Z, ones.T], [ones, np.zeros((1, 1))]])
    expected = np.linalg.solve(system, [*(Z.T * w @ (v - v[0])), v[-1] - v[0]])[:M]
    base, phi = solve_wls(Z, v, w)
    assert base == v[0]
    assert phi == pytest.approx(expected)
    assert solve_wls(Z[:, ::-1], v, w)[1][::-1] == pytest.approx(expected)
