"""The rows to explain and the background, brought to the same columns and types."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Frame, Ints, Rows, Series, Sparse

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Inputs:
    """Two 2-D arrays or CSR matrices of one dtype, or two DataFrames with the same columns."""

    X: Rows
    background: Rows

    @property
    def feature_names(self) -> list[str]:
        if is_frame(self.X):
            return [str(name) for name in self.X.columns]
        return [f"x{column}" for column in range(self.X.shape[1])]

    @property
    def index(self) -> "pd.Index | None":
        """The labels of X's rows, if it has any."""
        return self.X.index if is_frame(self.X) else None

    @property
    def data(self) -> Array:
        """A copy of the rows for `Explanation.data`: objects unless every column is a number."""
        if is_sparse(self.X):
            return self.X.astype(float).toarray()
        if not is_frame(self.X):
            return self.X.astype(float if self.X.dtype.kind in "biuf" else object)
        if all(dtype.kind in "iuf" for dtype in self.X.dtypes.tolist()):
            return self.X.to_numpy(dtype=float, na_value=np.nan, copy=True)
        return self.X.astype(object).to_numpy(copy=True)


def read_inputs(
    X: Any, background: Any = None, columns: Sequence[Hashable] | None = None
) -> Inputs:
    """Read lists, arrays, Series, dicts, DataFrames or sparse matrices; 1-D input is one row.

    If either has column names, both become DataFrames, matched by name. They take the background's
    order and dtypes, or X's if only X came as a DataFrame. `columns` (the model's) sets the order
    where those are the same names.

    >>> read_inputs([0.9, 1], [[0, 0], [0, 1]]).background.dtype
    dtype('float64')
    """
    x_leads = hasattr(X, "columns") and not hasattr(background, "columns")
    X = read_rows(X, "X")
    if background is None:
        return Inputs(_in_order(X, columns), None)
    background = read_rows(background, "Fon (background)")
    if is_frame(X) and is_frame(background):
        _check_same_names(X, background)
    elif X.shape[1] != background.shape[1]:
        raise ArshinError(
            f"X-də {X.shape[1]}, fonda isə {background.shape[1]} sütun var. "
            "İkisinə də eyni əlamətləri verin."
        )
    if is_sparse(X) or is_sparse(background):
        return Inputs(*_common_sparse(X, background))
    if is_frame(X) or is_frame(background):
        if x_leads:
            background, X = _common_frames(background, X)
        else:
            X, background = _common_frames(X, background)
        return Inputs(_in_order(X, columns), _in_order(background, columns))
    numeric = X.dtype.kind in "biuf" and background.dtype.kind in "biuf"
    dtype = np.result_type(X, background) if numeric or X.dtype == background.dtype else object
    return Inputs(X.astype(dtype, copy=False), background.astype(dtype, copy=False))


def check_form(predict: Callable[[Rows], ArrayLike], X: Any, inputs: Inputs) -> None:
    """Refuse an X whose predictions changed as it was made sparse or dense.

    XGBoost reads a sparse table's absent cell as missing, and a dense table's 0 as 0.
    """
    if is_sparse(X) == is_sparse(inputs.X):
        return
    if not np.allclose(predict(read_rows(X, "X").copy()), predict(inputs.X.copy())):
        raise ArshinError(
            "Cədvəllərdən biri seyrək matrisdir, o biri yox, model isə seyrək matrisdəki boşluğu "
            "sıfır saymır. İkisini də modelin öyrəndiyi formada verin."
        )


def is_frame(table: object) -> TypeGuard[Frame]:
    return hasattr(table, "iloc")


def is_sparse(table: object) -> TypeGuard[Sparse]:
    return hasattr(table, "tocsr") and not is_frame(table)


def take(table: Rows, rows: Ints | list[int]) -> Rows:
    """A new table of the rows at these positions, numbered from 0."""
    return table.take(rows).reset_index(drop=True) if is_frame(table) else table[rows]


def stack(*tables: Rows) -> Rows:
    """One new table of these tables' rows, numbered from 0."""
    if is_frame(tables[0]):
        import pandas as pd

        return pd.concat(tables, ignore_index=True)
    if is_sparse(tables[0]):
        from scipy import sparse

        return sparse.vstack(tables, format="csr")
    return np.concatenate(tables)


def read_rows(rows: Any, name: str) -> Rows:
    """A 2-D array, a CSR matrix or a DataFrame, not empty. `name` is for messages."""
    first = rows[0] if isinstance(rows, list | tuple) and rows else rows
    if is_sparse(rows):
        table = (rows if rows.ndim == 2 else rows.reshape(1, -1)).tocsr()
    else:
        table = _frame(rows, name) if _has_names(first) else _array(rows, name)
    if 0 in table.shape:
        raise ArshinError(f"{name} boşdur. Ən azı bir sətir və bir sütun verin.")
    return table


def _has_names(rows: object) -> bool:
    return is_frame(rows) or isinstance(rows, Mapping)


def _array(rows: Any, name: str) -> Array:
    try:
        array = np.asarray(rows)
    except ValueError:
        raise ArshinError(f"{name}: sətirlərin uzunluğu eyni olmalıdır.") from None
    if array.ndim not in (1, 2):
        raise ArshinError(
            f"{name} bir sətir və ya (sətirlər, əlamətlər) cədvəli olmalıdır; "
            f"{array.shape} formalı {type(rows).__name__} verilib."
        )
    if array.dtype.kind in "US":  # numpy would turn the numbers beside a text into text
        array = np.asarray(rows, dtype=object)
    return np.atleast_2d(array)


def _frame(rows: Any, name: str) -> Rows:
    import pandas as pd

    if isinstance(rows, Mapping):
        rows = pd.DataFrame(rows if any(map(np.ndim, rows.values())) else [rows])
    elif isinstance(rows, list | tuple):  # of named rows, each matched by its own names
        parts = [read_rows(row, name) for row in rows]
        if not any(map(is_frame, parts)):
            return _array(rows, name)
        if len({frozenset(getattr(part, "columns", ())) for part in parts}) > 1:
            raise ArshinError(f"{name}: bütün sətirlərdə eyni sütun adları olmalıdır.")
        rows = pd.concat([part.astype(object) for part in parts]).infer_objects()
    elif rows.ndim == 1 and isinstance(rows.index, pd.RangeIndex):  # positions, not names
        return rows.to_numpy()[None]
    elif rows.ndim == 1:
        rows = rows.to_frame().T.infer_objects()
    if rows.columns.has_duplicates:
        repeated = rows.columns[rows.columns.duplicated()].unique().tolist()
        raise ArshinError(f"{name}: sütun adları təkrarlanır: {repeated}. Hərəsinə ayrı ad verin.")
    return rows


def _in_order(table: Rows, columns: Sequence[Hashable] | None) -> Rows:
    if columns is None or not is_frame(table) or list(columns) == table.columns.tolist():
        return table
    return table[list(columns)] if set(columns) == set(table.columns) else table


def _check_same_names(X: Frame, background: Frame) -> None:
    missing = [name for name in background.columns if name not in X.columns]
    extra = [name for name in X.columns if name not in background.columns]
    if missing or extra:
        raise ArshinError(
            "X ilə fonun sütunları uyğun gəlmir. "
            + (f"X-də çatışmır: {missing}. " if missing else "")
            + (f"Fonda çatışmır: {extra}. " if extra else "")
            + "İkisinə də eyni əlamətləri verin."
        )


def _common_sparse(X: Sparse, background: Rows) -> tuple[Rows, Rows]:
    """Both in the background's form, which is the one that the model was trained on."""
    if not is_sparse(background):
        inputs = read_inputs(X.toarray(), background)
        return inputs.X, inputs.background
    X = type(background)(X if is_sparse(X) else np.asarray(X, dtype=float))
    dtype = np.result_type(X.dtype, background.dtype)
    return X.astype(dtype, copy=False), background.astype(dtype, copy=False)


def _common_frames(table: Frame, leader: Frame) -> tuple[Frame, Frame]:
    """Both as DataFrames, with the leader's order of columns and, where possible, its dtypes."""
    import pandas as pd

    if not is_frame(leader):
        leader = pd.DataFrame(leader, columns=table.columns).infer_objects()
    if not is_frame(table):
        table = pd.DataFrame(table, columns=leader.columns).infer_objects()
    table = _in_order(table, leader.columns.tolist())
    unlike = table.dtypes.to_numpy() != leader.dtypes.to_numpy()
    if unlike.any():
        table, leader = table.copy(deep=False), leader.copy(deep=False)
        for name in leader.columns[unlike]:
            table[name], leader[name] = _common_columns(table[name], leader[name])
    return table, leader


def _common_columns(column: Series, theirs: Series) -> tuple[Series, Series]:
    """Give a column the leader's dtype if that changes no value; otherwise widen both."""
    if column.isna().all():  # a gap alone says nothing about its column's type
        column = column.astype(object)
    if theirs.dtype == "category":
        unseen = [value for value in column.dropna().unique() if value not in theirs.cat.categories]
        theirs = theirs.cat.add_categories(unseen) if unseen else theirs
        return column.astype(object).astype(theirs.dtype), theirs
    if (cast := _cast_unchanged(column, theirs.dtype)) is not None:
        return cast, theirs
    column = column.infer_objects()
    if (cast := _cast_unchanged(theirs, column.dtype)) is not None and column.dtype != object:
        return column, cast
    only_gaps_differ = _cast_unchanged(column.dropna(), theirs.dtype) is not None
    if only_gaps_differ or {column.dtype.kind, theirs.dtype.kind} <= set("biuf"):
        dtype = object if only_gaps_differ and theirs.dtype.kind == "b" else float
        return column.astype(dtype), theirs.astype(dtype)
    raise ArshinError(
        f"{theirs.name!r} sütunu X-də və fonda fərqli tiplidir: {column.dtype} və {theirs.dtype}. "
        "İkisini də eyni tipə gətirin."
    )


def _cast_unchanged(column: Series, dtype: object) -> "pd.Series | None":
    try:
        cast = column.astype(dtype)
    except (ValueError, TypeError, OverflowError):
        return None
    known = column.notna()
    same = cast.notna().equals(known) and cast[known].tolist() == column[known].tolist()
    return cast if same else None
