"""Lesson 10: Tree SHAP. A tree is the sum of its leaves, and each leaf is a small game.

A leaf predicts q if a row meets its d conditions, and 0 if not. For condition j, a[j] is 1 if the
explained row meets it and 0 if not, and p[j] is the chance that an unknown row does. As a dict:

    {"q": 240, "features": [0, 2], "low": [70, 0.5], "high": [inf, inf], "p": [0.5, 0.5]}
"""

from typing import Any

import numpy as np

from arshin.shapley.exact import order_share, shapley_values
from arshin.shapley.notation import Array

Leaf = dict[str, Any]


def leaf_game(q: float, a: Array, p: Array, S: set[int]) -> float:
    """v(S): a known feature lets through everything or nothing, an unknown one the part p[j].

    >>> leaf_game(240, [1, 1], [0.5, 0.5], {0})
    120.0
    """
    value = q
    for j in range(len(a)):
        if j in S:
            value *= a[j]
        else:
            value *= p[j]
    return value


def leaf_shap(q: float, a: Array, p: Array) -> Array:
    """The shares of a leaf's d features, from its 2^d coalitions. Other features get nothing.

    >>> leaf_shap(160, [1, 0], [0.5, 0.5])
    array([ 20., -60.])
    """

    def v(S: set[int]) -> float:
        return leaf_game(q, a, p, S)

    return shapley_values(v, range(len(a)))


def fast_leaf_shap(q: float, a: Array, p: Array) -> Array:
    """The same with no list of coalitions: c[s] is the sum over all those of size s.

    >>> fast_leaf_shap(160, [1, 0], [0.5, 0.5])
    array([ 20., -60.])
    """
    d = len(a)
    order_shares = np.array([order_share(d, s) for s in range(d)])
    phi = np.zeros(d)
    for i in range(d):
        c = np.ones(1)
        for j in range(d):
            if j != i:
                c = np.convolve(c, [p[j], a[j]])
        phi[i] = q * (a[i] - p[i]) * (order_shares * c).sum()
    return phi


def leaf_with_background(q: float, a: Array, background: Array) -> Array:
    """The shares against a background, whose rows say with 0 or 1 which conditions they meet.

    >>> leaf_with_background(100, [1, 1], [[0, 0], [0, 1]])
    array([75., 25.])
    """
    shares = [leaf_shap(q, a, row) for row in background]
    return np.array(shares).mean(axis=0)


def meets(leaf: Leaf, x: Array) -> Array:
    """a: 1 for each of the leaf's conditions that the row meets, and 0 for the others.

    >>> meets({"features": [0, 2], "low": [70, -np.inf], "high": [np.inf, 0.5]}, [90, 5, 1])
    array([1, 0])
    """
    values = np.array(x, dtype=np.float32)[leaf["features"]]  # scikit-learn rounds like this
    return np.where((values > leaf["low"]) & (values <= leaf["high"]), 1, 0)


def tree_shap(leaves: list[Leaf], x: Array) -> tuple[float, Array]:
    """A tree's base value and shares, with the chances p that it saw in training.

    >>> big = {"q": 200, "features": [0], "low": [70], "high": [np.inf], "p": [0.5]}
    >>> small = {"q": 100, "features": [0], "low": [-np.inf], "high": [70], "p": [0.5]}
    >>> tree_shap([big, small], [90, 5])
    (150.0, array([50.,  0.]))
    """
    base, phi = 0.0, np.zeros(len(x))
    for leaf in leaves:
        q, a, p = leaf["q"], meets(leaf, x), leaf["p"]
        base += leaf_game(q, a, p, set())
        phi[leaf["features"]] += leaf_shap(q, a, p)
    return base, phi


def tree_shap_with_background(
    leaves: list[Leaf], x: Array, background: Array
) -> tuple[float, Array]:
    """A tree's base value and shares against a background: Kernel SHAP's game, solved exactly.

    >>> big = {"q": 200, "features": [0], "low": [70], "high": [np.inf], "p": [0.5]}
    >>> print(*tree_shap_with_background([big], [90], [[40], [50], [60], [80]]))
    50.0 [150.]
    """
    base, phi = 0.0, np.zeros(len(x))
    for leaf in leaves:
        q, a = leaf["q"], meets(leaf, x)
        met = np.array([meets(leaf, row) for row in background])
        base += np.array([leaf_game(q, a, row, set()) for row in met]).mean()
        phi[leaf["features"]] += leaf_with_background(q, a, met)
    return base, phi


def boosting_shap(start: float, rate: float, bases: Array, phis: Array) -> tuple[float, Array]:
    """The base value and shares of start + rate · (sum of trees). A forest has rate 1 / trees.

    >>> boosting_shap(150, 0.5, np.array([0, 4]), np.array([[40, 10], [20, -6]]))[1]
    array([30.,  2.])
    """
    base = start + rate * sum(bases)
    phi = rate * np.sum(phis, axis=0)
    return base, phi


def read_leaves(model: Any) -> list[Leaf]:
    """The leaves of a scikit-learn regression tree, for rows with no missing values.

    Questions about one feature merge into one condition, low < value ≤ high.

    >>> from sklearn.tree import DecisionTreeRegressor
    >>> read_leaves(DecisionTreeRegressor().fit([[50], [90]], [100, 200]))[1]
    {'q': 200.0, 'features': [0], 'low': [70.0], 'high': [inf], 'p': [0.5]}
    """
    tree, leaves = model.tree_, []
    rows, ones = tree.weighted_n_node_samples, np.ones(tree.n_features)
    waiting = [(0, -np.inf * ones, np.inf * ones, ones)]
    while waiting:
        node, low, high, p = waiting.pop()
        left, right = tree.children_left[node], tree.children_right[node]
        if left < 0:
            asked = np.arange(len(p))[p < 1]
            leaf = {"q": tree.value[node, 0, 0], "features": asked}
            leaf |= {"low": low[asked], "high": high[asked], "p": p[asked]}
            leaves.append({key: value.tolist() for key, value in leaf.items()})
        else:
            here, cut = np.arange(len(p)) == tree.feature[node], tree.threshold[node]
            p_left = np.where(here, p * rows[left] / rows[node], p)
            p_right = np.where(here, p * rows[right] / rows[node], p)
            waiting.append((right, np.where(here, cut, low), high, p_right))
            waiting.append((left, low, np.where(here, cut, high), p_left))
    return leaves
