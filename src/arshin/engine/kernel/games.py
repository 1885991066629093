"""The game of one explained row against one background row.

A coalition's features come from the explained row and the rest from the background row; the
coalition is worth whatever the model says about that mixed row.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.engine import arrays
from arshin.engine.arrays import Bools, Floats, Ints
from arshin.engine.inputs import is_frame


@dataclass(frozen=True)
class Coalitions:
    """Coalitions of one row of the table against some others, its background rows."""

    row: int
    others: Ints
    masks: Bools  # (features, games, coalitions)

    def __len__(self) -> int:
        return self.masks[0].size


def stack(background: Any, X: Any) -> Any:
    """One new table: the background rows, then the rows to explain."""
    if not is_frame(X):
        return np.concatenate([background, X])
    import pandas as pd

    return pd.concat([background, X], ignore_index=True)


class Mixer:
    """Builds the model's input, a row for each coalition, in the table's own form and dtypes.

    `cells` is the table as one array, and `codes` are equal exactly where a column's values are.
    """

    def __init__(self, table: Any) -> None:
        self.names = table.columns if is_frame(table) else None
        dtypes = set(table.dtypes.tolist()) if is_frame(table) else set()
        if not dtypes or (len(dtypes) == 1 and _has_bits(*dtypes)):
            self.columns, self.cells = [], np.asarray(table)
            self.codes = _codes(self.cells)
        else:
            self.columns = [_values(column) for _, column in table.items()]
            self.cells = np.column_stack([_to_cells(column) for column in self.columns])
            self.codes = np.column_stack([_codes(column) for column in self.columns])

    def __call__(self, batch: list[Coalitions]) -> Any:
        mixed = _mix(self.cells, batch)
        if self.names is None:
            return mixed
        import pandas as pd

        if not self.columns:
            return pd.DataFrame(mixed, columns=self.names, copy=False)
        frame = pd.DataFrame(dict(enumerate(map(_from_cells, mixed.T, self.columns))), copy=False)
        frame.columns = self.names
        return frame


def read_output(answer: Any, count: int, like: Floats | None = None) -> Floats:
    """Check what the model said about `count` rows; `like` is what it said about other rows."""
    what = "Modelin nəticəsi"
    remedy = "Təsnifat modelində predict əvəzinə predict_proba verin."
    output = arrays.one_each(arrays.finite_numbers(answer, what, remedy), count, what)
    if like is not None and output[0].size != like[0].size:
        raise ArshinError(
            f"Model bir sətir üçün əvvəl {like[0].size}, sonra {output[0].size} ədəd qaytardı. "
            "Çıxışların sayı hər çağırışda eyni olmalıdır."
        )
    return output


def _values(column: Any) -> Any:
    numbers_or_objects = _has_bits(column.dtype) or column.dtype.name == "object"
    return column.to_numpy() if numbers_or_objects else column.array


def _codes(values: Any) -> NDArray[np.unsignedinteger[Any]]:
    """Equal codes for equal values, with NaN equal to NaN and −0.0 to 0.0."""
    if _has_bits(values.dtype):
        is_float = values.dtype.kind == "f"
        return _bits(np.where(np.isnan(values), np.nan, values + 0.0) if is_float else values)
    import pandas as pd

    if isinstance(values, np.ndarray):
        keys = np.frompyfunc(_key, 1, 1)(values)
        return _bits(pd.factorize(keys.ravel())[0].reshape(values.shape))
    return _bits(values.factorize()[0])


def _key(cell: Any) -> Any:
    """What to compare an object by. An encoder tells None from NaN, and a list has no hash."""
    return cell if cell is not None and isinstance(cell, Hashable) else (object, id(cell))


def _to_cells(column: Any) -> NDArray[np.uint64]:
    """Eight bytes for each value, so that all dtypes mix as one: its bits, or its row's number."""
    if _fills_a_cell(column.dtype):
        return _bits(column)
    return np.arange(len(column), dtype=np.uint64)


def _from_cells(cells: NDArray[np.uint64], column: Any) -> Any:
    import pandas as pd

    if _fills_a_cell(column.dtype):
        return cells.view(column.dtype)
    return pd.Series(column.take(cells.view(np.int64)), dtype=column.dtype, copy=False)


def _fills_a_cell(dtype: Any) -> bool:
    return _has_bits(dtype) and dtype.itemsize == 8


def _mix(table: Any, batch: list[Coalitions]) -> NDArray[Any]:
    mixed = np.empty((table.shape[1], sum(map(len, batch))), table.dtype)
    start = 0
    for part in batch:
        out = mixed[:, start : start + len(part)].reshape(part.masks.shape)
        x, b = table[part.row][:, None, None], table[part.others].T[:, :, None]
        if _has_bits(table.dtype):
            # np.where on the numbers' bits, with no branch for random masks to mispredict.
            for cells, masks, flip, b_bits in zip(
                _bits(out), part.masks, _bits(x) ^ _bits(b), _bits(b), strict=True
            ):
                np.multiply(masks, flip, out=cells)
                cells ^= b_bits
        else:
            out[...] = np.where(part.masks, x, b)
        start += len(part)
    return mixed.T


def _has_bits(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf" and dtype.itemsize <= 8


def _bits(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers.view(f"u{numbers.itemsize}")
