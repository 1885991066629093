"""The Shapley values and interactions of one leaf whose value is 1.

Let sⱼ be 1 if the row meets the leaf's condition j, else 0, and let pⱼ be the chance that the
condition is met when its player is unknown. The leaf's game is v(S) = ∏_{j∈S} sⱼ · ∏_{j∉S} pⱼ. A
*term* T is one condition (order 1: its Shapley value) or two (order 2: their interaction), and

    φ_T = ∏_{i∈T} (sᵢ − pᵢ) · ∫₀¹ ∏_{j∉T} (pⱼ + t(sⱼ − pⱼ)) dt.

Without a background pⱼ is a share of the training cover. For one background row it is 0 or 1.
A *pattern* is a number whose bit j is set if condition j is failed.
"""

from functools import cache, lru_cache, reduce
from itertools import product
from math import prod

import numpy as np

from arshin.engine.arrays import Array

Term = tuple[slice | Array, ...]


@lru_cache(maxsize=64)
def terms(d: int, order: int) -> Term:
    """An index of each term's first condition and, for order 2, one of its second."""
    return (slice(None),) if order == 1 else np.triu_indices(d, 1)


def from_shares(shares: Array, fails: Array, order: int) -> Array:
    """φ as (leaves, terms, rows), from `shares` (leaves, d) and 0/1 `fails` ([leaves,] d, rows)."""
    t, weights = quadrature((shares.shape[1] + 1) // 2)
    p = np.ascontiguousarray(shares)
    met, failed = p + t * (1 - p), p * (1 - t)  # each factor at each t: (points, leaves, d)
    # Failing a condition swaps its factor; in logarithms all the swaps are one matrix product.
    swaps = np.exp(np.log(failed / met + 1e-300).swapaxes(0, 1) @ fails)
    gain = (1 - p) / met  # (s − p) / factor where the condition is met; if not, it is −1 / (1 − t)
    weights = weights * reduce(np.multiply, met.T).T[..., None]
    return _expand(weights, (gain, gain + 1 / (1 - t)), fails, swaps, terms(p.shape[1], order))


def _expand(
    weights: Array, lines: tuple[Array, Array], fails: Array, swaps: Array, term: Term
) -> Array:
    """Integrate `swaps` times (gain − drop · fails) for each of the term's conditions."""
    if not term:
        return weights.transpose(1, 2, 0) @ swaps
    gain, drop = (_expand(weights * x[..., term[0]], lines, fails, swaps, term[1:]) for x in lines)
    drop *= fails[..., term[0], :]
    gain -= drop
    return gain


def from_counts(counts: Array, order: int) -> Array:
    """φ of every pattern, (leaves, terms, 2^d), against background `counts` (leaves, 2^d)."""
    opposite, integrals, signs, in_order = _pairing(counts.shape[1].bit_length() - 1, order)
    sums = counts.take(opposite, axis=1).reshape(-1, len(integrals)) @ integrals
    sums = sums.reshape(len(counts), -1, len(signs))
    sums *= signs
    return sums.reshape(len(counts), -1).take(in_order, axis=1)


def from_patterns(own: Array, others: Array, counts: Array, d: int, order: int) -> Array:
    """φ of one leaf's `own` patterns, (terms, own), against `counts` of the patterns `others`."""
    alive = own[:, None] & others == 0
    c, a = np.bitwise_count(own), np.bitwise_count(others).astype(np.intp)
    own_fails, others_fail = bits(own, d), bits(others, d)
    phi = np.zeros(1)
    # Each of a term's conditions must be failed by the row or by the background row.
    for by_row in product([False, True], repeat=order):
        sides = list(zip(terms(d, order), by_row, strict=True))
        integrals = beta(a - by_row.count(False), np.arange(d + 1)[:, None] - sum(by_row)) * counts
        integrals = integrals.take(c, axis=0)
        integrals *= alive
        gains = prod((others_fail[i] for i, side in sides if not side), start=np.ones(len(others)))
        phi = phi + prod(-own_fails[i] for i, side in sides if side) * (gains @ integrals.T)
    return phi


def beta(a: Array, c: Array) -> Array:
    """∫ tᵃ(1 − t)ᶜ dt = a!·c!/(a + c + 1)!, or 0 where a or c is −1 or −2.

    This is the integral for one background row that fails a of the conditions outside the term,
    where the explained row fails c. If they fail the same condition the integral is 0.

    >>> 1 / beta(np.array([0, 1, 2]), np.array([2, 2, 2]))
    array([ 3., 12., 30.])
    """
    table = _betas(int(max(a.max(), c.max())) // 32 * 32 + 32)
    return table.take(a * len(table) + (c + 2 * len(table) + 2))


@lru_cache(maxsize=8)
def _betas(size: int) -> Array:
    a, c = np.ogrid[:size, :size]
    return np.pad(np.cumprod(np.maximum(c, 1) / (a + c + 1), axis=1), (2, 0))


def bits(patterns: Array, d: int) -> Array:
    """The 0/1 failures of each pattern: (d, patterns)."""
    return (patterns >> np.arange(d)[:, None] & 1).astype(float)


@cache
def all_patterns(d: int) -> Array:
    return bits(np.arange(2**d), d)


@cache
def quadrature(n_points: int) -> tuple[Array, Array]:
    """Gauss–Legendre points and weights on [0, 1], as (points, 1, 1), exact below degree 2n."""
    if n_points > 32 and n_points % 8:  # Large rules are slow to find, so depths share them.
        return quadrature(n_points + 1)
    points, weights = np.polynomial.legendre.leggauss(n_points)
    return (points[:, None, None] + 1) / 2, weights[:, None, None] / 2


@cache
def _pairing(d: int, order: int) -> tuple[Array, Array, Array, Array]:
    """Only a background row that differs from the row on all of a term's conditions adds to it.

    For each term, list the patterns in groups by what they do on its conditions. Returns the lists
    with the groups reversed, the integral for every two patterns of the other conditions, the sign
    at each place in a list, and the index that puts the lists back in order.
    """
    group = reduce(np.add, (all_patterns(d)[i] * 2**k for k, i in enumerate(terms(d, order))))
    lists, others = group.argsort(axis=1, kind="stable"), np.arange(2 ** (d - order))
    n_failed = np.bitwise_count(others).astype(np.intp)
    integrals = beta(n_failed[:, None], n_failed) * (others[:, None] & others == 0)
    signs = (-1.0) ** np.bitwise_count(np.arange(2**order)).repeat(len(others))
    in_order = lists.argsort(axis=1) + (np.arange(len(lists))[:, None] << d)
    return lists.reshape(len(lists), 2**order, -1)[:, ::-1].copy(), integrals, signs, in_order
