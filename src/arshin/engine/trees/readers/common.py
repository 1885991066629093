"""What the readers share."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Frame, Rows
from arshin.engine.inputs import is_frame

Json = dict[str, Any]

USE_KERNEL_SHAP = "İstənilən modeli explain(model, X, data) və ya kernel_shap ilə izah etmək olar."


def ancestors(model: object) -> set[str]:
    """The model's classes as "library.Class", so that no library is imported to recognise it."""
    return {f"{kind.__module__.partition('.')[0]}.{kind.__name__}" for kind in type(model).__mro__}


def unsupported(what: str) -> ArshinError:
    return ArshinError(f"tree_shap {what} dəstəkləmir. {USE_KERNEL_SHAP}")


def require_fitted(model: object, fitted: bool) -> None:
    if not fitted:
        name = type(model).__name__
        raise ArshinError(f"{name} hələ öyrədilməyib. Əvvəlcə model.fit(X, y) çağırın.")


def class_names(model: object) -> list[str] | None:
    return [str(label) for label in getattr(model, "classes_", ())] or None


def members(bitset: ArrayLike) -> Array:
    """The places of the set bits in a row of 32-bit words.

    >>> members([5, 1])
    array([ 0,  2, 32])
    """
    words = np.array(bitset, dtype="<u4")
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little"))


def numbers(rows: Rows, dtype: DTypeLike) -> Array:
    """A new array of the rows, with NaN for every kind of missing value."""
    if is_frame(rows):
        return rows.to_numpy(dtype=dtype, na_value=np.nan, copy=True)
    return np.array(rows, dtype=dtype)


def restore_types(rows: Rows, knows_categories: bool) -> Rows:
    """A row taken out of a table as a Series loses its columns' types.

    Text becomes a category only for a model that knows its categories by name; any other would
    give it arbitrary codes.
    """
    if not is_frame(rows):
        return rows
    loose = [name for name, kind in rows.dtypes.items() if kind.kind == "O" and kind != "category"]
    is_text = {name: any(isinstance(value, str) for value in rows[name]) for name in loose}
    return rows.astype(
        {name: "category" if knows_categories and is_text[name] else float for name in loose}
    )


def category_columns(rows: Rows) -> list[int]:
    kinds = rows.dtypes if is_frame(rows) else []
    return [column for column, kind in enumerate(kinds) if kind.name == "category"]


def with_codes(rows: Frame, categories: dict[int, list[Hashable]]) -> Rows:
    """Replace each listed column by its values' places among `categories`; NaN if not there."""
    if not categories:
        return rows
    rows = rows.copy()
    for column, known in categories.items():
        codes = rows.iloc[:, column].cat.set_categories(known).cat.codes
        rows.isetitem(column, np.where(codes < 0, np.nan, codes))
    return rows
