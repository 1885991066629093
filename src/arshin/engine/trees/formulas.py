"""The Shapley values of one leaf whose value is 1.

Let sⱼ be 1 if the row meets the leaf's condition j, else 0, and let pⱼ be the chance that the
condition is met when its feature is unknown. The leaf's game is v(S) = ∏_{j∈S} sⱼ · ∏_{j∉S} pⱼ, and

    φᵢ = (sᵢ − pᵢ) · ∫₀¹ ∏_{j≠i} (pⱼ + t(sⱼ − pⱼ)) dt.

Without a background pⱼ is a share of the training cover. For one background row it is 0 or 1.
A *pattern* is a number whose bit j is set if condition j is failed.
"""

from functools import cache, lru_cache, reduce

import numpy as np

from arshin.engine.trees.tree import Array


def from_shares(shares: Array, fails: Array) -> Array:
    """φ as (leaves, d, rows), from `shares` (leaves, d) and the 0/1 `fails` ([leaves,] d, rows)."""
    t, weights = quadrature((shares.shape[1] + 1) // 2)
    p = np.ascontiguousarray(shares)
    met, failed = p + t * (1 - p), p * (1 - t)  # each factor at each t: (points, leaves, d)
    weights = weights * reduce(np.multiply, met.T).T[..., None]
    # Failing a condition swaps its factor; in logarithms all the swaps are one matrix product.
    product = np.exp(np.log(failed / met + 1e-300).swapaxes(0, 1) @ fails)
    gain = (weights * ((1 - p) / met)).transpose(1, 2, 0) @ product
    loss = (weights / (1 - t)).transpose(1, 2, 0) @ product
    # The gain where the condition is met, and minus the loss where it is failed.
    correction = gain + loss
    correction *= fails
    gain -= correction
    return gain


def from_background(patterns: Array, d: int) -> Array:
    """φ for every pattern, (leaves, d, 2^d), summed over background `patterns` (leaves, rows)."""
    n_leaves = len(patterns)
    cells = patterns + (np.arange(n_leaves)[:, None] << d)
    counts = np.bincount(cells.ravel(), minlength=n_leaves << d).reshape(n_leaves, -1)
    opposite, integrals, in_order = _pairing(d)
    sums = counts.astype(float).take(opposite, axis=1).reshape(-1, len(integrals)) @ integrals
    sums.reshape(n_leaves, d, 2, -1)[:, :, 1] *= -1
    return sums.reshape(n_leaves, -1).take(in_order, axis=1)


def gain_and_loss(a: Array, c: Array) -> tuple[Array, Array]:
    """The gain of each of the a conditions that the partner fails, and the loss of the row's c."""
    shifted = np.pad(beta(int(max(a.max(), c.max()))), (1, 0))
    cell = a * len(shifted) + c
    return shifted.take(cell + 1), shifted.take(cell + len(shifted))


@lru_cache(maxsize=32)
def beta(limit: int) -> Array:
    """∫ tᵃ(1 − t)ᶜ dt = a!·c!/(a + c + 1)! for a and c up to `limit`.

    This is the integral for one background row that fails a of the other conditions, where the
    explained row fails c. If they fail the same condition the integral is 0.

    >>> 1 / beta(2)
    array([[ 1.,  2.,  3.],
           [ 2.,  6., 12.],
           [ 3., 12., 30.]])
    """
    a, c = np.ogrid[: limit + 1, : limit + 1]
    return np.cumprod(np.maximum(c, 1) / (a + c + 1), axis=1)


@cache
def all_patterns(d: int) -> Array:
    """The 0/1 failures of every pattern: (d, 2^d)."""
    return (np.arange(2**d) >> np.arange(d)[:, None] & 1).astype(float)


@cache
def quadrature(n_points: int) -> tuple[Array, Array]:
    """Gauss–Legendre points and weights on [0, 1], as (points, 1, 1), exact below degree 2n."""
    if n_points > 32 and n_points % 8:  # Large rules are slow to find, so depths share them.
        return quadrature(n_points + 1)
    points, weights = np.polynomial.legendre.leggauss(n_points)
    return (points[:, None, None] + 1) / 2, weights[:, None, None] / 2


@cache
def _pairing(d: int) -> tuple[Array, Array, Array]:
    """Only a background row that differs from the row on condition i adds to φᵢ.

    For each i, list the patterns that meet i and then those that fail it. Returns the lists with
    those halves swapped, the integral for every two patterns of the other d − 1 conditions, and
    the index that puts the lists back in order.
    """
    lists = all_patterns(d).argsort(axis=1, kind="stable")
    others = np.arange(2 ** (d - 1))
    n_failed = np.bitwise_count(others)
    integrals = beta(d)[n_failed[:, None], n_failed] * (others[:, None] & others == 0)
    in_order = lists.argsort(axis=1) + (np.arange(d)[:, None] << d)
    return np.roll(lists, len(others), axis=1), integrals, in_order
