"""Which coalitions to evaluate.

Coalitions come in pairs, S and its complement, and a pair is written as one of its halves. Every
size gets the same number of pairs, and no pair is drawn twice.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from arshin.engine.arrays import Bools, Floats, Ints
from arshin.shapley.kernel import kernel_weight


class Pairs(NamedTuple):
    masks: Bools  # (pairs, M)
    weights: Floats  # the kernel weight of all pairs of a size, split among those that were drawn
    undrawn: Floats  # the share of that size's pairs that was not drawn


def all_pairs(M: int) -> Pairs:
    """Every pair, in the order of the Gray code: each differs from the last in one feature."""
    numbers = np.arange(1, 2 ** (M - 1))
    masks = ((numbers ^ (numbers >> 1))[:, None] & (1 << np.arange(M))) > 0
    weights = np.array([kernel_weight(M, s) for s in range(M)])
    return Pairs(masks, weights[masks.sum(axis=1)], np.zeros(len(masks)))


def draw_pairs(M: int, n_pairs: int, rng: np.random.Generator) -> Pairs:
    """Draw `n_pairs` of the 2^(M−1) − 1 pairs; there must be one at least for each size."""
    sizes = np.arange(1, M // 2 + 1)
    existing = [math.comb(M, s) // (2 if 2 * s == M else 1) for s in sizes.tolist()]
    counts = np.array(share_out(n_pairs, existing))
    drawn = np.array(
        [count / out_of for count, out_of in zip(counts.tolist(), existing, strict=True)]
    )

    # Drawing until all differ is slow where most are needed, so those sizes are listed instead.
    listed = drawn > 0.2
    masks = [_from_list(M, s, n, rng) for s, n in zip(sizes[listed], counts[listed], strict=True)]
    masks.append(_at_random(M, np.repeat(sizes[~listed], counts[~listed]), rng))
    all_masks = np.vstack(masks)

    mass = (M - 1) / (sizes * (M - sizes)) / np.where(2 * sizes == M, 2, 1)
    size_index = all_masks.sum(axis=1) - 1
    return Pairs(all_masks, (mass / counts)[size_index], 1 - drawn[size_index])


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


def _from_list(M: int, size: int, count: int, rng: np.random.Generator) -> Bools:
    # Of two equal halves, the one without the last feature stands for the pair.
    every = np.fromiter(combinations(range(M - (2 * size == M)), size), (np.intp, (size,)))
    masks = np.zeros((count, M), bool)
    masks[np.arange(count)[:, None], every[rng.permutation(len(every))[:count]]] = True
    return masks


def _at_random(M: int, sizes: Ints, rng: np.random.Generator) -> Bools:
    masks = np.zeros((len(sizes), M), bool)
    to_draw = np.ones(len(sizes), bool)
    while to_draw.any():
        masks[to_draw] = rng.random((to_draw.sum(), M)).argsort() < sizes[to_draw, None]
        packed = np.packbits(masks ^ masks[:, -1:], axis=1)  # the same for S and its complement
        _, first_seen = np.unique(packed.view(f"V{packed.shape[1]}"), return_index=True)
        to_draw[:] = True
        to_draw[first_seen] = False
    return masks
