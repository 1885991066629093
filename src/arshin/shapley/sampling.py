"""Lesson 09: Kernel SHAP on a sample of coalitions, drawn in pairs."""

import numpy as np

from arshin.shapley.kernel import coalition_value, random_masks
from arshin.shapley.notation import Array, Predict
from arshin.shapley.wls import solve_wls


def pair_up(masks: Array) -> Array:
    """The drawn masks and their complements, still between the empty mask and the full one.

    The errors that two features' interaction causes cancel within each pair.

    >>> pair_up(np.array([[0, 0, 0], [1, 0, 0], [1, 1, 1]])).tolist()
    [[0, 0, 0], [1, 0, 0], [0, 1, 1], [1, 1, 1]]
    """
    drawn = masks[1:-1]
    complements = 1 - drawn
    return np.vstack([masks[0], drawn, complements, masks[-1]])


def sampled_shap(
    predict: Predict, x: Array, background: Array, nsamples: int, rng: np.random.Generator
) -> tuple[float, Array]:
    """The base value and estimated shares, from `nsamples` coalitions: several for each feature.

    >>> from arshin.shapley.kernel import product_of_columns
    >>> rng = np.random.default_rng(0)
    >>> sampled_shap(product_of_columns, np.array([2, 3]), np.array([[1, 1]]), 4, rng)[1]
    array([2., 3.])
    """
    masks = pair_up(random_masks(len(x), nsamples // 2, rng))
    values = np.array([coalition_value(predict, x, background, z) for z in masks])
    return solve_wls(masks, values, np.ones(len(masks)))
