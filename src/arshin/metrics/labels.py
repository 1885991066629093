"""The one validator: whatever holds the labels becomes classes and integer codes."""

from collections.abc import Mapping, Sequence, Sized
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Labels(NamedTuple):
    """The distinct labels, and for each row the position of its label among them."""

    classes: list[Any]
    codes: NDArray[Any]


def column(values: Any, name: str) -> NDArray[Any]:
    """`values` as a non-empty 1-D array. A list stays objects, so NaN never turns into text."""
    array = np.asarray(values, dtype=None if hasattr(values, "shape") else object)
    if array.ndim == 0:
        raise TypeError(
            f"{name} siyahı, massiv və ya cədvəl sütunu olmalıdır; verilən: {values!r:.60}."
        )
    if array.size == 0:
        raise ValueError(f"{name} boşdur. Ən azı bir dəyər verin.")
    if array.size != len(array):
        raise ValueError(
            f"{name} bir sütun olmalıdır, ölçüsü isə belədir: {array.shape}. Lazım olan sütunu "
            "seçin; məsələn, müsbət sinfin ehtimalı predict_proba(X)[:, 1] sütunundadır."
        )
    return array.reshape(-1)


def numbers(values: Any, name: str) -> NDArray[np.floating]:
    """`values` as a column of floats. Text is refused, even text that spells a number."""
    array = column(values, name)
    if array.dtype.kind not in "biuf":
        items = array.tolist() if array.dtype.kind in "OUT" else list(array[:1])
        strange = {kind for kind in set(map(type, items)) if not _is_number(kind)}
        if strange:
            row = next(row for row, item in enumerate(items) if type(item) in strange)
            if _is_missing(items[row]):
                raise missing_value(name, row)
            raise TypeError(
                f"{name} ədədlərdən ibarət olmalıdır, amma {name}[{row}] = {items[row]!r:.40}. "
                "Dəyərləri ədədə çevirin."
            )
    return array if array.dtype.kind == "f" else array.astype(float)


def read_scores(values: Any, name: str, actual: Sized) -> NDArray[np.floating]:
    """One finite number for each of the rows of `actual`."""
    scores = numbers(values, name)
    same_length({"y_true": actual, name: scores})
    if not np.isfinite(scores).all():
        row = np.argmin(np.isfinite(scores))
        if np.isnan(scores[row]):
            raise missing_value(name, row)
        raise ValueError(f"{name}[{row}] = {scores[row]}. Sonsuzluğu sonlu ədədlə əvəz edin.")
    return scores


def missing_value(name: str, row: Any) -> ValueError:
    """The error for a gap in a column."""
    return ValueError(
        f"{name} içində buraxılmış dəyər (None, NaN və ya boş mətn) var; ilk mövqe: {row}. "
        "Belə sətirləri doldurun və ya bütün sütunlardan birlikdə çıxarın."
    )


def same_length(columns: Mapping[str, Sized]) -> None:
    """Refuse columns that cannot describe the same rows."""
    if len(set(map(len, columns.values()))) > 1:
        lengths = ", ".join(f"{name}: {len(values)}" for name, values in columns.items())
        raise ValueError(
            f"Uzunluqlar fərqlidir ({lengths}). Hər sətrin hər sütunda bir dəyəri olmalıdır."
        )


def read_labels(**columns: Any) -> tuple[list[Any], list[Labels]]:
    """Check the named columns of labels; give all their classes, sorted, and each column."""
    read = {name: _encode(values, name) for name, values in columns.items()}
    same_length({name: labels.codes for name, labels in read.items()})
    classes = list(dict.fromkeys(label for labels in read.values() for label in labels.classes))
    try:
        return sorted(classes), list(read.values())
    except TypeError:
        raise TypeError(
            f"Etiketlərin növləri qarışıb: {listed(classes)}. "
            "Hamısını eyni növə (ya mətnə, ya ədədə) çevirin."
        ) from None


def mark_positives(positive: object, **columns: Any) -> list[NDArray[np.bool_]]:
    """For each named column of two-class labels, where it holds the positive class."""
    classes, read = read_labels(**columns)
    positive = _positive_class(positive, classes)
    return [
        codes == own.index(positive) if positive in own else np.zeros(len(codes), dtype=bool)
        for own, codes in read
    ]


def listed(classes: Sequence[Any], most: int = 6) -> str:
    """The first few labels, for a message."""
    shown = ", ".join(f"{label!r:.40}" for label in classes[:most])
    return shown + (", …" if len(classes) > most else "")


def _positive_class(positive: Any, classes: list[Any]) -> object:
    if len(classes) > 2:
        raise ValueError(
            f"İki sinif gözlənilirdi, {len(classes)} sinif tapıldı: {listed(classes)}. Yazılışı "
            "yoxlayın; siniflər doğrudan da çoxdursa, multiclass_confusion işlədin."
        )
    if positive is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ValueError(
            f"Hansı sinfin müsbət olduğu bilinmir: {listed(classes)}. "
            f"Axtardığınız sinfi göstərin, məsələn: positive={classes[-1]!r:.40}."
        )
    if np.ndim(positive) or _is_missing(positive):
        raise TypeError(f"positive bir etiket olmalıdır; verilən dəyər: {positive!r:.60}.")
    # Data may hold negatives only, but a positive that cannot be their opposite is a slip.
    only = classes[0]
    is_absent_class = (
        len(classes) == 1
        and isinstance(positive, str) == isinstance(only, str)
        and str(positive).strip().casefold() != str(only).strip().casefold()
    )
    if positive not in classes and not is_absent_class:
        raise ValueError(
            f"positive={positive!r} etiketlər arasında yoxdur. "
            f"Bunlardan birini seçin: {listed(classes)}."
        )
    return positive


def _encode(values: Any, name: str) -> Labels:
    array = column(values, name)
    distinct, codes = _factorize(array, name)
    classes = [label.item() if isinstance(label, np.generic) else label for label in distinct]
    for code, label in enumerate(classes):
        if _is_missing(label):
            raise missing_value(name, np.argmax(codes == code))
        if _is_number(type(label)) and label % 1 != 0:
            raise ValueError(
                f"{name} etiket yox, bal və ya ehtimal saxlayır (məsələn, {label}). Əvvəlcə qərar "
                "həddi tətbiq edin (scores >= 0.5) və ya threshold_curve(y_true, scores) işlədin."
            )
    return Labels([int(label) if isinstance(label, float) else label for label in classes], codes)


def _factorize(array: NDArray[Any], name: str) -> tuple[list[Any], NDArray[Any]]:
    if array.dtype.kind in "OT":
        items = array.tolist()
        try:
            position = {label: code for code, label in enumerate(dict.fromkeys(items))}
        except TypeError:
            raise TypeError(f"{name} hər sətirdə bir etiket saxlamalıdır, siyahı yox.") from None
        return list(position), np.fromiter(map(position.__getitem__, items), np.intp, len(items))
    # One or two classes need no sorting: a row is like the first one or like the first other.
    differs = array != array[0]
    other = array[differs.argmax()]
    if not differs.any():
        return [array[0]], differs.view(np.uint8)
    if not differs[0] and np.array_equal(differs, array == other):
        return [array[0], other], differs.view(np.uint8)
    distinct = np.unique(array)
    return distinct.tolist(), distinct.searchsorted(array)


def _is_number(kind: type) -> bool:
    return issubclass(kind, Real | np.bool_) or kind.__name__ == "Decimal"


def _is_missing(label: Any) -> bool:
    if isinstance(label, str):
        return label.strip() in ("", "nan")  # "nan" is what numpy makes of NaN among text
    equals_itself = label == label  # False for NaN and NaT; not even a bool for pandas' NA
    return label is None or not (isinstance(equals_itself, bool | np.bool_) and equals_itself)
