"""Lessons 07a and 08: least squares, and Kernel SHAP's solver on top of it.

A system A u ≈ y has a row of `A` for each equation and a column for each unknown. Kernel SHAP
writes one equation for each mask z:

    v(z) ≈ base + z₁ φ₁ + … + z_M φ_M

The empty and the full mask must hold exactly. The first gives `base`. The second says that the
shares add up to `total`, so φ_M is what the others leave, and putting that in its place gives

    (z₁ − z_M) φ₁ + … + (z_{M−1} − z_M) φ_{M−1} ≈ v(z) − base − z_M · total
"""

import numpy as np

from arshin.shapley.notation import Array


def residuals(A: Array, y: Array, u: Array) -> Array:
    """By how much each equation misses when the unknowns are `u`.

    >>> residuals(np.array([[1, 1], [1, 2]]), np.array([12, 20]), np.array([8, 5]))
    array([-1,  2])
    """
    return y - A @ u


def least_squares(A: Array, y: Array) -> Array:
    """The unknowns with the least sum of squared residuals, from the normal equations.

    >>> least_squares(np.array([[1, 1], [1, 2], [1, 3], [1, 4]]), np.array([12, 20, 22, 28]))
    array([8., 5.])
    """
    left = A.T @ A
    right = A.T @ y
    return np.linalg.solve(left, right)


def weighted_least_squares(A: Array, y: Array, w: Array) -> Array:
    """Least squares in which equation i counts w[i] times.

    >>> weighted_least_squares(np.array([[1], [1]]), np.array([4, 2]), np.array([3, 1]))
    array([3.5])
    """
    B = A.T * w
    return np.linalg.solve(B @ A, B @ y)


def left_side(Z: Array) -> Array:
    """The other shares' coefficients once the last is eliminated. `Z` has a mask in each row.

    >>> left_side(np.array([[1, 1, 0], [0, 1, 1]]))
    array([[ 1,  1],
           [-1,  0]])
    """
    last = Z[:, -1]
    return Z[:, :-1] - last[:, None]


def right_side(Z: Array, v: Array, base: float, total: float) -> Array:
    """What is left of each mask's value `v` once the known numbers move to its side.

    >>> right_side(np.array([[1, 1, 0], [0, 1, 1]]), np.array([175, 178]), 170, 10)
    array([ 5, -2])
    """
    last = Z[:, -1]
    return v - base - last * total


def solve_wls(masks: Array, values: Array, weights: Array) -> tuple[float, Array]:
    """The base value and the shares that fit the masks' values best.

    The first mask must be the empty one and the last the full one; their weights are not read.
    Those between must be varied enough to tell the features apart, or numpy finds the system
    singular.

    >>> masks = np.array([[0, 0, 0], [1, 1, 0], [0, 1, 1], [1, 1, 1]])
    >>> base, phi = solve_wls(masks, np.array([170, 175, 178, 180]), np.ones(4))
    >>> print(base, phi)
    170 [2. 3. 5.]
    """
    base = values[0]
    total = values[-1] - base
    Z, v, w = masks[1:-1], values[1:-1], weights[1:-1]
    A = left_side(Z)
    y = right_side(Z, v, base, total)
    others = weighted_least_squares(A, y, w)
    last = total - others.sum()
    return base, np.concatenate([others, [last]])
