"""Whatever holds a user's values becomes one checked 1-D array."""

import struct
from collections.abc import Mapping, Sized
from contextlib import suppress
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.checks import ArshinError


def column(values: Any, name: str) -> NDArray[Any]:
    """`values` as a non-empty 1-D array. A list stays objects, so NaN never turns into text."""
    array = _array(values)
    if array.ndim == 0:
        raise ArshinError(
            f"{name} siyahı, massiv və ya cədvəl sütunu olmalıdır; verilən: {values!r:.60}."
        )
    if array.size == 0:
        raise ArshinError(f"{name} boşdur. Ən azı bir dəyər verin.")
    if array.size != len(array):
        raise ArshinError(
            f"{name} bir sütun olmalıdır, ölçüsü isə belədir: {array.shape}. Lazım olan sütunu "
            "seçin; məsələn, müsbət sinfin ehtimalı predict_proba(X)[:, 1] sütunundadır."
        )
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        raise missing_value(name, np.ma.getmaskarray(values).argmax())
    return array.reshape(-1)


def numbers(values: Any, name: str) -> NDArray[np.floating]:
    """`values` as a column of floats. Text is refused, even text that spells a number."""
    array = column(values, name)
    if array.dtype.kind not in "biuf":
        items = array.tolist() if array.dtype.kind in "OUT" else list(array[:1])
        strange = {kind for kind in set(map(type, items)) if not is_number(kind)}
        if strange:
            row = next(row for row, item in enumerate(items) if type(item) in strange)
            if is_missing(items[row]):
                raise missing_value(name, row)
            raise ArshinError(
                f"{name} ədədlərdən ibarət olmalıdır, amma {name}[{row}] = {items[row]!r:.40}. "
                "Dəyərləri ədədə çevirin."
            )
    return array if array.dtype.kind == "f" else array.astype(float)


def finite_numbers(values: Any, name: str) -> NDArray[np.floating]:
    """`values` as a column of floats with no gap and no infinity."""
    array = numbers(values, name)
    if not np.isfinite(array).all():
        row = np.argmin(np.isfinite(array))
        if np.isnan(array[row]):
            raise missing_value(name, row)
        raise ArshinError(f"{name}[{row}] = {array[row]}. Sonsuzluğu sonlu ədədlə əvəz edin.")
    return array


def read_scores(values: Any, name: str, actual: Sized) -> NDArray[np.floating]:
    """One finite number for each of the rows of `actual`."""
    scores = finite_numbers(values, name)
    same_length({"y_true": actual, name: scores})
    return scores


def read_probabilities(values: Any, name: str, actual: Sized) -> NDArray[np.floating]:
    """One number from 0 to 1 for each of the rows of `actual`."""
    chances = read_scores(values, name, actual).astype(float, copy=False)
    if chances.min() < 0 or chances.max() > 1:
        raise ArshinError(
            f"Ehtimallar 0 ilə 1 arasında olmalıdır; verilənlər: {chances.min():g} … "
            f"{chances.max():g}. Faizləri 100-ə bölün; xam bal yerinə predict_proba işlədin."
        )
    return chances


def read_weights(values: Any, actual: Sized) -> NDArray[np.floating] | None:
    """The rows' weights, if any were given."""
    if values is None:
        return None
    weights = read_scores(values, "sample_weight", actual).astype(float, copy=False)
    if weights.min() < 0 or not weights.any():
        raise ArshinError(
            "sample_weight içində çəkilər mənfi ola bilməz və ən azı biri sıfırdan böyük "
            f"olmalıdır; ən kiçik çəki: {weights.min():g}."
        )
    return weights


def missing_value(name: str, row: Any) -> ArshinError:
    """The error for a gap in a column."""
    return ArshinError(
        f"{name} içində buraxılmış dəyər (None, NaN və ya boş mətn) var; ilkinin nömrəsi: {row}. "
        "Belə sətirləri doldurun və ya bütün sütunlardan birlikdə çıxarın."
    )


def same_length(columns: Mapping[str, Sized]) -> None:
    """Refuse columns that cannot describe the same rows."""
    if len(set(map(len, columns.values()))) > 1:
        lengths = ", ".join(f"{name}: {len(values)}" for name, values in columns.items())
        raise ArshinError(
            f"Uzunluqlar fərqlidir ({lengths}). Hər sətrin hər sütunda bir dəyəri olmalıdır."
        )


def same_order(**columns: Any) -> None:
    """Refuse pandas columns whose indexes name the same rows in different orders."""
    indexes = [(name, values.index) for name, values in columns.items() if hasattr(values, "iloc")]
    for (first, ours), (second, theirs) in combinations(indexes, 2):
        if len(ours) != len(theirs) or ours.equals(theirs) or ours.nlevels != theirs.nlevels:
            continue
        if ours.isin(theirs).all() and theirs.isin(ours).all():
            raise ArshinError(
                f"{first} və {second} eyni indeksi fərqli sırada saxlayır, sətirlər isə sıra ilə "
                f"tutuşdurulur. İndeks düzdürsə, {second}.loc[{first}.index] verin; sıra düzdürsə, "
                f"{second}.to_numpy() verin."
            )


def is_number(kind: type) -> bool:
    """Whether values of this type are real numbers."""
    return issubclass(kind, Real | np.bool_) or kind.__name__ == "Decimal"


def is_missing(label: Any) -> bool:
    """Whether a value stands for a gap."""
    if isinstance(label, str):
        return label.strip() in ("", "nan")  # "nan" is what numpy makes of NaN among text
    equals_itself = label == label  # False for NaN and NaT; not even a bool for pandas' NA
    return label is None or not (isinstance(equals_itself, bool | np.bool_) and equals_itself)


def _array(values: Any) -> NDArray[Any]:
    if hasattr(values, "shape"):
        return np.asarray(values)
    if not (isinstance(values, list | tuple) and values and np.isscalar(values[0])):
        return np.asarray(values, dtype=object)
    # A list of numbers converts several times faster as bytes than through numpy.
    with suppress(TypeError, ValueError):
        small = np.frombuffer(bytearray(values), np.uint8)
        return small.view(bool) if isinstance(values[0], bool) and small.max() <= 1 else small
    code = "d" if isinstance(values[0], float) else "q"
    with suppress(struct.error, TypeError):
        return np.frombuffer(struct.Struct(f"{len(values)}{code}").pack(*values), code)
    return np.fromiter(values, object, len(values))
