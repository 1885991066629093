"""Kernel SHAP's regression: weighted least squares whose coefficients add up to a known total."""

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import ArshinError, whole_number
from arshin.engine import arrays
from arshin.engine.arrays import Floats
from arshin.shapley import kernel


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

    # The two infinite weights are constraints: they fix the base and the sum of phi.
    base = arrays.agreed_value(v[sizes == 0], "Boş")
    total = arrays.agreed_value(v[sizes == M], "Tam") - base

    inner = (sizes > 0) & (sizes < M)
    if weights is None:
        w = np.array([kernel_weight(M, s) for s in range(M + 1)])[sizes[inner]]
    else:
        w = arrays.read_weights(weights, inner)
    arrays.enough_coalitions(Z[inner][w > 0])

    phi = wls_solution(Z[inner].astype(float), w) @ np.concatenate([v[inner] - base, [total]])
    return (float(base) if v.ndim == 1 else base), phi


def wls_solution(Z: Floats, w: Floats) -> Floats:
    """Minimise Σ w · (y − Z · phi)² subject to Σ phi = total, for every y and total at once.

    The answer is linear in both: phi = solution @ [*y, total].
    """
    # Put phi_last = total − (the others). That leaves y − last · total ≈ A · (the others).
    last, root = Z[:, -1], np.sqrt(w)
    A = Z[:, :-1] - last[:, None]
    A *= root[:, None]  # rows times √w turn weighted least squares into the plain kind

    solution = np.empty((Z.shape[1], len(Z) + 1))
    others = solution[:-1, :-1]
    if w.size and w.max() > 1e6 * w.min():  # AᵀA would round the light rows away
        others[:] = np.linalg.pinv(A)
    else:
        np.matmul(np.linalg.inv(A.T @ A), A.T, out=others)
    _check_inverse(others, A)
    others *= root

    solution[:-1, -1] = -(others @ last)
    solution[-1] = -solution[:-1].sum(axis=0)
    solution[-1, -1] += 1
    return solution


def _check_inverse(inverse: Floats, A: Floats) -> None:
    """An exact y must give back the coefficients that made it."""
    known = np.sqrt(np.arange(2, A.shape[1] + 2))
    if not (abs(inverse @ (A @ known) - known) <= 1e-6 * known).all():
        raise np.linalg.LinAlgError(
            "Çəkilər bir-birindən o qədər fərqlidir ki, tənliklər dəqiq həll olunmur. "
            "Ölçüsü 1 olan bütün koalisiyaları əlavə edin və ya weights ilə yaxın çəkilər verin."
        )
