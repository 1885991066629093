"""Which coalitions to evaluate.

Coalitions come in pairs, S and its complement, and a pair is written as its smaller half.
"""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from arshin.shapley.checks import Floats

Bools = NDArray[np.bool_]


def draw_pairs(M: int, n_pairs: int, rng: np.random.Generator) -> tuple[Bools, Floats, Floats]:
    """Distinct pairs, their regression weights, and the share of their size that was not drawn."""
    sizes = range(1, M // 2 + 1)
    existing = [math.comb(M, s) // (2 if 2 * s == M else 1) for s in sizes]
    counts = share_out(n_pairs, existing)
    masks, weights, undrawn = [], [], []
    for s, count, out_of in zip(sizes, counts, existing, strict=True):
        masks.append(_pairs_of_size(M, s, count, out_of, rng))
        # The kernel weight of all pairs of this size, split among those that were drawn.
        mass = (M - 1) / (s * (M - s)) / (2 if 2 * s == M else 1)
        weights += [mass / count] * count
        undrawn += [1 - count / out_of] * count
    return np.vstack(masks), np.array(weights), np.array(undrawn)


def share_out(budget: int, limits: list[int]) -> list[int]:
    """Equal shares of a budget; what one cannot use goes to the others.

    >>> share_out(20, [2, 50, 30])
    [2, 9, 9]
    """
    shares = [0] * len(limits)
    for served, i in enumerate(sorted(range(len(limits)), key=limits.__getitem__)):
        shares[i] = min(limits[i], budget // (len(limits) - served))
        budget -= shares[i]
    return shares


def _pairs_of_size(M: int, s: int, count: int, out_of: int, rng: np.random.Generator) -> Bools:
    # Of two equal halves, the one without the last feature stands for the pair.
    pool = M - 1 if 2 * s == M else M
    if out_of <= 4 * count:
        members = rng.permutation(list(combinations(range(pool), s)))[:count]
    else:
        distinct: dict[bytes, NDArray[np.intp]] = {}
        while len(distinct) < count:
            drawn = np.sort(rng.random((count - len(distinct), pool)).argsort()[:, :s])
            distinct.update((row.tobytes(), row) for row in drawn)
        members = np.array(list(distinct.values()))
    masks = np.zeros((count, M), bool)
    np.put_along_axis(masks, members, True, axis=1)
    return masks
