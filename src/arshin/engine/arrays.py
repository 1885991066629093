"""Checks on the numbers that users and their functions supply."""

from typing import TYPE_CHECKING, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_matrix

Array = np.ndarray
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Frame: TypeAlias = "pd.DataFrame"
Series: TypeAlias = "pd.Series"
Sparse: TypeAlias = "csr_matrix"
Rows = Union[Array, "pd.DataFrame", "csr_matrix"]  # a table, once it has been read


def finite_numbers(values: ArrayLike, what: str, remedy: str = "") -> Floats:
    """A float64 copy of `values`, with no text, NaN or infinity in it."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ArshinError(f"{what}: sətirlərin uzunluğu eyni olmalıdır.") from None
    if array.dtype.kind not in "biuf":
        for item in array.ravel().tolist():
            if not hasattr(item, "__float__"):
                raise ArshinError(
                    f"{what}: ədəd gözlənilirdi, {item!r:.60} gəldi. {remedy}".strip()
                )
    array = array.astype(float)
    if not np.isfinite(array).all():
        raise ArshinError(
            f"{what}: sonlu ədəd gözlənilirdi, {array[~np.isfinite(array)][0]} gəldi. "
            "Boş dəyərləri (NaN), sıfra bölməni və sıfrın loqarifmini yoxlayın."
        )
    return array


def read_masks(masks: ArrayLike) -> Bools:
    """One row of zeros and ones for each coalition, the empty and the full one among them."""
    array = finite_numbers(masks, "masks")
    if array.ndim != 2 or array.size == 0:
        raise ArshinError(
            f"masks (koalisiyalar, əlamətlər) formalı cədvəl olmalıdır, {array.shape} verilib."
        )
    if (other := array[(array != 0) & (array != 1)]).size:
        raise ArshinError(f"Maskada yalnız 0 və 1 ola bilər, {other[0]:g} verilib.")
    for name, digit in [("boş", 0), ("tam", 1)]:
        if not (array == digit).all(axis=1).any():
            raise ArshinError(
                f"Maskalar arasında {name} koalisiya yoxdur. "
                f"Yalnız {digit} rəqəmindən ibarət sətri və onun dəyərini əlavə edin."
            )
    return array.astype(bool)


def one_each(values: Floats, count: int, what: str) -> Floats:
    """`values`, which must hold a number or a row of numbers for each of `count` inputs."""
    if values.ndim not in (1, 2) or len(values) != count or values.size == 0:
        raise ArshinError(
            f"{what}: forma ({count},) və ya ({count}, çıxışlar) olmalıdır, {values.shape} gəldi. "
            "Hər sətrə bir nəticə düşməlidir."
        )
    return values


def agreed_value(values: Floats, name: str) -> Floats:
    """The value of a coalition that may be listed more than once."""
    if not np.allclose(values, values[0], rtol=1e-9, atol=0):
        raise ArshinError(
            f"{name} koalisiya fərqli dəyərlərlə təkrarlanır: {values.tolist()}. Birini saxlayın."
        )
    return values[0]


def read_weights(weights: ArrayLike, inner: Bools) -> Floats:
    """The weights of the `inner` coalitions. Those of the empty and full ones are not read."""
    array = np.asarray(weights)
    if array.shape != inner.shape:
        raise ArshinError(
            f"Hər maskaya bir çəki düşməlidir: {len(inner)} maska var, "
            f"weights isə {array.shape} formasındadır."
        )
    array = finite_numbers(array[inner], "weights")
    if (array < 0).any():
        raise ArshinError(f"Çəki mənfi ola bilməz, {array.min():g} verilib.")
    return array


def enough_coalitions(masks: Bools) -> None:
    """With the full coalition, the masks must give as many independent equations as features."""
    M = masks.shape[1]
    found = np.linalg.matrix_rank(np.vstack([masks, np.ones(M)])) - 1
    if found < M - 1:
        raise ArshinError(
            f"Koalisiyalar azdır və ya bir-birindən asılıdır: {M} əlamət üçün boş və tam "
            f"koalisiyadan başqa {M - 1} asılı olmayan koalisiya lazımdır, {found} var. "
            "Yeni koalisiya əlavə edin."
        )
