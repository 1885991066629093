"""The one validator of labels: a column becomes its classes and integer codes."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.metrics.columns import column, is_missing, is_number, missing_value, same_length
from arshin.text import listed


class Labels(NamedTuple):
    """The distinct labels, and for each row the position of its label among them."""

    classes: list[Any]
    codes: NDArray[Any]


def read_labels(**columns: Any) -> tuple[list[Any], list[Labels]]:
    """Check the named columns of labels; give all their classes, sorted, and each column."""
    read = {name: _encode(values, name) for name, values in columns.items()}
    same_length({name: labels.codes for name, labels in read.items()})
    classes = list(dict.fromkeys(label for labels in read.values() for label in labels.classes))
    try:
        return sorted(classes), list(read.values())
    except TypeError:
        raise ArshinError(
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


def _positive_class(positive: Any, classes: list[Any]) -> object:
    if len(classes) > 2:
        raise ArshinError(
            f"İki sinif gözlənilirdi, {len(classes)} sinif tapıldı: {listed(classes)}. Yazılışı "
            "yoxlayın; siniflər doğrudan da çoxdursa, multiclass_confusion işlədin."
        )
    if positive is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ArshinError(
            f"Hansı sinfin müsbət olduğu bilinmir: {listed(classes)}. "
            "Axtardığınız sinfi positive=... arqumenti ilə göstərin."
        )
    if np.ndim(positive) or is_missing(positive):
        raise ArshinError(f"positive bir etiket olmalıdır; verilən dəyər: {positive!r:.60}.")
    # Data may hold negatives only, but a positive that cannot be their opposite is a slip.
    only = classes[0]
    is_absent_class = (
        len(classes) == 1
        and isinstance(positive, str) == isinstance(only, str)
        and str(positive).strip().casefold() != str(only).strip().casefold()
    )
    if positive not in classes and not is_absent_class:
        raise ArshinError(
            f"positive={positive!r} etiketlər arasında yoxdur. "
            f"Bunlardan birini seçin: {listed(classes)}."
        )
    return positive


def _encode(values: Any, name: str) -> Labels:
    array = column(values, name)
    distinct, codes = _factorize(array, name)
    classes = [label.item() if isinstance(label, np.generic) else label for label in distinct]
    for code, label in enumerate(classes):
        if is_missing(label):
            raise missing_value(name, np.argmax(codes == code))
        if is_number(type(label)) and label % 1 != 0:
            raise ArshinError(
                f"{name} etiket yox, bal və ya ehtimal saxlayır (məsələn, {label}). Əvvəlcə qərar "
                "həddi tətbiq edin (scores >= 0.5) və ya threshold_curve(y_true, scores) işlədin."
            )
    return Labels([int(label) if isinstance(label, float) else label for label in classes], codes)


def _factorize(array: NDArray[Any], name: str) -> tuple[list[Any], NDArray[Any]]:
    # One or two classes need no sorting: a row is like the first one or like the first other.
    with suppress(TypeError, ValueError):  # pandas' NA and nested lists are diagnosed below
        differs = array != array[0]
        others = array.compress(differs)
        if not differs[0] and (others == others[:1]).all():
            return list(dict.fromkeys([array[0], *others[:1]])), differs.view(np.uint8)
    if array.dtype.kind in "iu" and array.min() >= 0 and array.max() < len(array):
        occurs = np.bincount(array.astype(np.intp, copy=False)) > 0
        return np.flatnonzero(occurs).tolist(), (occurs.cumsum() - 1)[array]
    if array.dtype.kind not in "OT":
        distinct = np.unique(array)
        return distinct.tolist(), distinct.searchsorted(array)
    items = array.tolist()
    try:
        position = {label: code for code, label in enumerate(dict.fromkeys(items))}
    except TypeError:
        raise ArshinError(f"{name} hər sətirdə bir etiket saxlamalıdır, siyahı yox.") from None
    return list(position), np.fromiter(map(position.__getitem__, items), np.intp, len(items))
