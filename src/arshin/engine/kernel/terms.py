"""The columns of the regression: small games whose Shapley values are known.

Shapley values depend only on the differences v(S) − v(not S). With uᵢ = +1 for a feature in S and
−1 for the others, an additive game has v(S) − v(not S) = Σ φᵢuᵢ, so the uᵢ are the first columns.
Whatever they cannot fit becomes sampling error, and further columns soak some of it up. Every
column is 1 for the full coalition, so the coefficients still add up to the total.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from arshin.engine.arrays import Bools, Floats

# Each term uses up a pair's worth of information, so it must have enough pairs behind it.
PAIRS_PER_TRIPLE = 2.5
PAIRS_PER_FEATURE_TERM = 5
PAIRS_PER_SIZE_TERM = 10
MAX_TRIPLES = 600  # beyond this the regression costs more time than the model


class Terms(NamedTuple):
    columns: Floats  # (pairs, terms)
    credit: Floats  # (M, terms): the share of each coefficient that goes to each feature


def regression_terms(masks: Bools) -> Terms:
    """As many kinds of term as this number of pairs can pay for."""
    n_pairs, M = masks.shape
    u = 2.0 * masks - 1
    terms = [Terms(u, np.eye(M))]
    if n_pairs == 2 ** (M - 1) - 1:
        return terms[0]  # on all pairs the plain regression is exact

    # Each kind of term spans the later kinds up to its own degree, so they start above it.
    # There are only so many sizes to draw a curve through, which bounds the degree.
    degree, highest = 1, 2 * ((M - 1) // 2) - 1
    if math.comb(M, 3) <= min(n_pairs / PAIRS_PER_TRIPLE - M, MAX_TRIPLES):
        terms.append(triples(u))
        degree = 3
    while degree + 2 <= min(5, highest - 2) and n_pairs >= PAIRS_PER_FEATURE_TERM * (
        _count(terms) + M
    ):
        terms.append(feature_by_size(u, degree + 1))
        degree += 2
    affordable = min(3, (n_pairs - _count(terms)) // PAIRS_PER_SIZE_TERM)
    terms.append(size_alone(u, list(range(degree + 2, highest + 1, 2))[:affordable]))
    return Terms(*map(np.hstack, zip(*terms, strict=True)))


def triples(u: Floats) -> Terms:
    """uᵢuⱼuₖ: an interaction of three features, which share it equally."""
    M = u.shape[1]
    i, j, k = np.array(list(combinations(range(M), 3))).T
    one, signs = np.eye(M), u.astype(np.int8)  # bytes multiply several times faster
    return Terms(signs[:, i] * signs[:, j] * signs[:, k], (one[:, i] + one[:, j] + one[:, k]) / 3)


def feature_by_size(u: Floats, degree: int) -> Terms:
    """uᵢ · g(size), g even: an effect that grows or fades as the coalition fills up.

    Feature i earns the mean of g over the sizes at which it can join; the others share the rest.
    """
    M = u.shape[1]
    g = legvander(np.linspace(-1, 1, M + 1), degree)[:, degree]
    own = (g[:-1] + g[1:]).mean() / 2
    credit = np.where(np.eye(M, dtype=bool), own, (1 - own) / (M - 1))
    return Terms(u * g[(u > 0).sum(axis=1), None], credit)


def size_alone(u: Floats, degrees: list[int]) -> Terms:
    """g(size), g odd: a curve such as the sigmoid's, to which all features add alike."""
    M = u.shape[1]
    columns = legvander(u.mean(axis=1), max(degrees, default=0))[:, degrees]
    return Terms(columns, np.full((M, len(degrees)), 1 / M))


def _count(terms: list[Terms]) -> int:
    return sum(columns.shape[1] for columns, _ in terms)
