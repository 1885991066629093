"""The solver and the weights that lesson 08 builds, behind checks on their input."""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import ArshinError, whole_number
from arshin.engine import arrays
from arshin.engine.arrays import Floats
from arshin.shapley import kernel, wls

MOST_REFINEMENTS = 20


def kernel_weight(n_features: int, size: int) -> float:
    """The weight (M − 1) / (C(M, s) · s · (M − s)) of a coalition of s features out of M.

    >>> kernel_weight(4, 1), kernel_weight(4, 2), kernel_weight(4, 4)
    (0.25, 0.125, inf)
    """
    M = whole_number("n_features", n_features, 1)
    s = whole_number("size", size, 0)
    if s > M:
        raise ArshinError(f"Koalisiyanın ölçüsü ({s}) əlamətlərin sayından ({M}) böyük ola bilməz.")
    return kernel.kernel_weight(M, s)


def solve_wls(
    masks: ArrayLike, values: ArrayLike, weights: ArrayLike | None = None
) -> tuple[float | Floats, Floats]:
    """Fit v(z) ≈ base + z · phi and return (base, phi).

    `masks` has a row of zeros and ones for each coalition, the empty and the full one included.
    The fit passes exactly through those two; the others get `weights`, or the kernel weights.

    >>> base, phi = solve_wls([[0, 0, 0], [1, 1, 0], [0, 1, 1], [1, 1, 1]], [170, 175, 178, 180])
    >>> print(base, phi)
    170.0 [2. 3. 5.]
    """
    Z = arrays.read_masks(masks)
    v = arrays.one_each(arrays.finite_numbers(values, "values"), len(Z), "values")
    M, sizes = Z.shape[1], Z.sum(axis=1)

    base = arrays.agreed_value(v[sizes == 0], "Boş")
    full = arrays.agreed_value(v[sizes == M], "Tam")
    inner = (sizes > 0) & (sizes < M)
    if weights is None:
        w = np.array([kernel_weight(M, s) for s in range(M + 1)])[sizes[inner]]
    else:
        w = arrays.read_weights(weights, inner)
    arrays.enough_coalitions(Z[inner][w > 0])

    # The taught solver wants the empty coalition first and the full one last.
    ordered, w = np.vstack([np.zeros(M), Z[inner], np.ones(M)]), np.pad(w, 1)
    _check_solvable(ordered, w)
    gains = np.concatenate([[base], v[inner], [full]]) - base
    phi = np.apply_along_axis(_refined, 0, gains, ordered, w)
    return (float(base) if v.ndim == 1 else base), phi


def _refined(gains: Floats, masks: Floats, w: Floats) -> Floats:
    """Solve, then solve for what is left: very unequal weights cost the first answer digits."""
    phi = np.zeros(masks.shape[1])
    for _ in range(MOST_REFINEMENTS):
        _, step = wls.solve_wls(masks, gains - masks @ phi, w)
        if np.abs(step).max() <= 1e-12 * np.abs(phi).max():
            break
        phi = phi + step
    return phi


def _check_solvable(masks: Floats, w: Floats) -> None:
    """An additive game must give back the shares that made it."""
    known = np.sqrt(np.arange(2, masks.shape[1] + 2))
    with suppress(np.linalg.LinAlgError), np.errstate(all="ignore"):
        if np.allclose(_refined(masks @ known, masks, w), known, rtol=1e-6):
            return
    raise ArshinError(
        "Çəkilər bir-birindən o qədər fərqlidir ki, tənliklər dəqiq həll olunmur. "
        "Ölçüsü 1 olan bütün koalisiyaları əlavə edin və ya weights ilə yaxın çəkilər verin."
    )
