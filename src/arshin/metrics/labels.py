"""The one validator of labels: a column becomes its classes and integer codes."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.metrics.arrays import column, is_missing, is_number, missing_value, same_length
from arshin.text import MISSING, listed


class Labels(NamedTuple):
    """The distinct labels, and for each row the position of its label among them."""

    classes: list[Any]
    codes: NDArray[Any]


def read_labels(**columns: Any) -> tuple[list[Any], list[Labels]]:
    """Check the named columns of labels; give all their classes, sorted, and each column."""
    read = _encode_all(columns)
    return _classes(read), read


def mark_positives(positive: object, **columns: Any) -> list[NDArray[np.bool_]]:
    """For each named column of two-class labels, the truth first, where it is positive.

    Beside a truth that is not 0/1, booleans such as `scores >= 0.5` say just that themselves.
    """
    read = _encode_all(columns)
    is_named = not all(label in (0, 1, None) for label in [*read[0].classes, _one(positive)])
    flags = [is_named and all(type(label) is bool for label in own) for own, _ in read]
    flags[0] = False
    named = [labels for labels, is_flag in zip(read, flags, strict=True) if not is_flag]
    positive = _positive_class(positive, _classes(named))
    return [_where(own, is_flag or positive) for own, is_flag in zip(read, flags, strict=True)]


def read_subgroups(values: Any, name: str) -> Labels:
    """A column that sorts rows into kinds, in their natural order. Gaps are a kind too."""
    distinct, codes = _factorize(column(values, name), name)
    kinds = [MISSING if is_missing(kind) else _plain(kind) for kind in distinct]
    present = set(kinds)
    order = [kind for kind in dict.fromkeys(kinds) if kind != MISSING]
    with suppress(TypeError):
        order = sorted(order)
    order = [*getattr(getattr(values, "dtype", None), "categories", order), MISSING]
    position = {
        kind: k for k, kind in enumerate(dict.fromkeys(filter(present.__contains__, order)))
    }
    return Labels(list(position), np.array([position[kind] for kind in kinds])[codes])


def read_ids(values: Any, name: str) -> NDArray[np.intp]:
    """A column of identifiers, numbered from 0."""
    array = column(values, name)
    distinct, codes = _factorize(array, name)
    if array.dtype.kind not in "biu":
        for code in (code for code, label in enumerate(distinct) if is_missing(label)):
            raise missing_value(name, np.argmax(codes == code))
    return codes.astype(np.intp, copy=False)


def spelled(classes: list[Any]) -> str:
    """Labels for a message, in which the text '0' can be told from the number 0.

    >>> spelled([0, "0", "1"]), spelled(["a", "b"])
    ('«0»; mətn kimi yazılmış «0», «1»', '«a», «b»')
    """
    texts = [label for label in classes if isinstance(label, str)]
    others = [label for label in classes if not isinstance(label, str)]
    if not (texts and (others or any(text.lstrip("-").isdigit() for text in texts))):
        return listed(classes)
    return f"{listed(others)}; mətn kimi yazılmış {listed(texts)}".removeprefix("; ")


def _encode_all(columns: dict[str, Any]) -> list[Labels]:
    read = {name: _encode(values, name) for name, values in columns.items()}
    same_length({name: labels.codes for name, labels in read.items()})
    return list(read.values())


def _classes(read: list[Labels]) -> list[Any]:
    classes = list(dict.fromkeys(label for labels in read for label in labels.classes))
    try:
        return sorted(classes)
    except TypeError:
        raise ArshinError(
            f"Etiketlərin növləri qarışıb: {spelled(classes)}. "
            "Hamısını eyni növə (ya mətnə, ya ədədə) çevirin."
        ) from None


def _where(labels: Labels, label: object) -> NDArray[np.bool_]:
    own, codes = labels
    return codes == own.index(label) if label in own else np.zeros(len(codes), dtype=bool)


def _one(positive: Any) -> object:
    if positive is not None and (np.ndim(positive) or is_missing(positive)):
        raise ArshinError(f"positive bir etiket olmalıdır; verilən dəyər: {positive!r:.60}.")
    return positive


def _plain(label: Any) -> Any:
    label = label.item() if isinstance(label, np.generic) else label
    return int(label) if isinstance(label, float) and label.is_integer() else label


def _positive_class(positive: Any, classes: list[Any]) -> object:
    if len(classes) > 2:
        raise ArshinError(
            f"İki sinif gözlənilirdi, {len(classes)} sinif tapıldı: {spelled(classes)}. Yazılışı "
            "yoxlayın; siniflər doğrudan da çoxdursa, multiclass_confusion işlədin."
        )
    if positive is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ArshinError(
            f"Hansı sinfin müsbət olduğu bilinmir: {spelled(classes)}. "
            "Axtardığınız sinfi positive=... arqumenti ilə göstərin."
        )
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
            f"Bunlardan birini seçin: {spelled(classes)}."
        )
    return positive


def _encode(values: Any, name: str) -> Labels:
    array = column(values, name)
    distinct, codes = _factorize(array, name)
    classes = list(map(_plain, distinct))
    for code, label in enumerate(classes):
        if is_missing(label):
            raise missing_value(name, np.argmax(codes == code))
        if is_number(type(label)) and label % 1 != 0:
            raise ArshinError(
                f"{name} etiket yox, bal və ya ehtimal saxlayır (məsələn, {label}). Əvvəlcə qərar "
                "həddi tətbiq edin (scores >= 0.5) və ya threshold_curve(y_true, scores) işlədin."
            )
    return Labels(classes, codes)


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
        if array.dtype.kind != "U":  # searching is quicker than sorting only for text
            distinct, codes = np.unique(array, return_inverse=True)
            return distinct.tolist(), codes
        distinct = np.unique(array)
        return distinct.tolist(), distinct.searchsorted(array)
    items = array.tolist()
    try:
        position = {label: code for code, label in enumerate(dict.fromkeys(items))}
    except TypeError:
        raise ArshinError(f"{name} hər sətirdə bir etiket saxlamalıdır, siyahı yox.") from None
    return list(position), np.fromiter(map(position.__getitem__, items), np.intp, len(items))
