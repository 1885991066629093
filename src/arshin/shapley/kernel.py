"""Lesson 08: Kernel SHAP. It asks a model for predictions and for nothing else.

`x` is one row of M features, and `background` a table with the same columns.
"""

import math
from itertools import product

import numpy as np

from arshin.shapley.exact import shapley_values
from arshin.shapley.notation import Array, Predict
from arshin.shapley.wls import solve_wls


def product_of_columns(rows: Array) -> Array:
    """A model small enough to follow by hand.

    >>> product_of_columns(np.array([[2, 3], [1, 5]]))
    array([6, 5])
    """
    return rows.prod(axis=1)


def all_masks(M: int) -> Array:
    """Every coalition, one in each row: the empty one first and the full one last.

    >>> all_masks(2).tolist()
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    """
    return np.array(list(product([0, 1], repeat=M)))


def shapley_from_masks(masks: Array, values: Array) -> Array:
    """Lesson 07's shares for a game that is given as every mask's value, to check equations by.

    >>> shapley_from_masks(all_masks(2), np.array([0, 30, 60, 100]))
    array([65., 35.])
    """
    worth = {frozenset(z.nonzero()[0]): value for z, value in zip(masks, values, strict=True)}
    return shapley_values(lambda S: worth[frozenset(S)], range(masks.shape[1]))


def coalition_value(predict: Predict, x: Array, background: Array, mask: Array) -> float:
    """v(z): the mean prediction when the mask's features are x's and the rest the background's.

    >>> x, background = np.array([2, 3]), np.array([[1, 1], [1, 5]])
    >>> print(coalition_value(product_of_columns, x, background, np.array([1, 0])))
    6.0
    """
    mixed = np.where(mask == 1, x, background)
    return predict(mixed).mean()


def kernel_weight(M: int, s: int) -> float:
    """The weight of a coalition of size s, with which least squares gives Shapley values.

    There are C(M, s) such coalitions, and each separates s (M − s) pairs of features. Dividing by
    both gives every size the same say in every comparison of two features, as orders do.

    >>> [kernel_weight(4, s) for s in range(5)]
    [inf, 0.25, 0.125, 0.25, inf]
    """
    if s == 0 or s == M:
        return math.inf
    return (M - 1) / (math.comb(M, s) * s * (M - s))


def kernel_shap(predict: Predict, x: Array, background: Array) -> tuple[float, Array]:
    """The base value and the exact Shapley values, from all 2^M coalitions.

    >>> base, phi = kernel_shap(product_of_columns, np.array([2, 3]), np.array([[1, 1]]))
    >>> print(base, phi)
    1.0 [2. 3.]
    """
    M = len(x)
    masks = all_masks(M)
    values = np.array([coalition_value(predict, x, background, z) for z in masks])
    weights = np.array([kernel_weight(M, z.sum()) for z in masks])
    return solve_wls(masks, values, weights)


def size_chances(M: int) -> Array:
    """How often to draw each size 1 … M − 1, so that a coalition's chance follows its weight.

    >>> size_chances(4) * 11
    array([4., 3., 4.])
    """
    totals = np.array([math.comb(M, s) * kernel_weight(M, s) for s in range(1, M)])
    return totals / totals.sum()


def random_masks(M: int, nsamples: int, rng: np.random.Generator) -> Array:
    """`nsamples` masks drawn by kernel weight, between the empty mask and the full one.

    The draw has used the kernel already, so their equations all get the same weight.

    >>> masks = random_masks(50, 200, np.random.default_rng(0))
    >>> print(masks.shape, masks[0].sum(), masks[-1].sum())
    (202, 50) 0 50
    """
    masks = [np.zeros(M)]
    for s in rng.choice(np.arange(1, M), size=nsamples, p=size_chances(M)):
        z = np.zeros(M)
        z[rng.permutation(M)[:s]] = 1
        masks.append(z)
    masks.append(np.ones(M))
    return np.array(masks).astype(int)
