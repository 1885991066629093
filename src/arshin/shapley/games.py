"""The game of one explained row against one background row.

A coalition's features come from the explained row and the rest from the background row; the
coalition is worth whatever the model says about that mixed row.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.shapley import checks
from arshin.shapley.checks import Floats
from arshin.shapley.inputs import is_frame

Bools = NDArray[np.bool_]
Ints = NDArray[np.intp]


@dataclass(frozen=True)
class Coalitions:
    """For each of some games, its two rows of the table and its (coalitions, features) masks."""

    rows: Ints
    background_rows: Ints
    masks: Bools

    def __len__(self) -> int:
        return self.masks.shape[0] * self.masks.shape[1]


def stack(background: Any, X: Any) -> Any:
    """One new table: the background rows, then the rows to explain."""
    if not is_frame(X):
        return np.concatenate([background, X])
    import pandas as pd

    return pd.concat([background, X], ignore_index=True)


def value_codes(table: Any) -> NDArray[Any]:
    """Numbers that are equal exactly where a column's values are; NaN counts as equal to NaN."""
    if not is_frame(table) and _has_bits(table.dtype):
        return _bits(table)
    import pandas as pd

    return np.column_stack([pd.factorize(column)[0] for _, column in pd.DataFrame(table).items()])


def mixed_rows(table: Any, batch: list[Coalitions]) -> Any:
    """The model's input: a row for each coalition, in the table's own form and dtypes."""
    if not is_frame(table):
        return _mix_array(table, batch)
    import pandas as pd

    if table.dtypes.nunique() == 1 and _has_bits(table.dtypes.iloc[0]):
        return pd.DataFrame(_mix_array(table.to_numpy(), batch), columns=table.columns, copy=False)
    columns = {}
    for j, (name, column) in enumerate(table.items()):
        sources = [
            _choose(part.masks[:, :, j], part.rows[:, None], part.background_rows[:, None]).ravel()
            for part in batch
        ]
        mixed = column.array.take(np.concatenate(sources))
        columns[name] = pd.Series(mixed, dtype=column.dtype, copy=False)
    return pd.DataFrame(columns, copy=False)


def model_output(predict: Callable[[Any], Any], rows: Any) -> Floats:
    """Call the model and check what it returns."""
    what, count = "Modelin nəticəsi", len(rows)
    remedy = "Təsnifat modelində predict əvəzinə predict_proba verin."
    return checks.one_each(checks.finite_numbers(predict(rows), what, remedy), count, what)


def _mix_array(table: NDArray[Any], batch: list[Coalitions]) -> NDArray[Any]:
    mixed = np.empty((sum(map(len, batch)), table.shape[1]), table.dtype)
    start = 0
    for part in batch:
        out = mixed[start : start + len(part)].reshape(part.masks.shape)
        x, b = table[part.rows, None], table[part.background_rows, None]
        if _has_bits(table.dtype):
            _choose(part.masks, _bits(x), _bits(b), out=_bits(out))
        else:
            out[...] = np.where(part.masks, x, b)
        start += len(part)
    return mixed


def _choose(masks: Bools, x: NDArray[Any], b: NDArray[Any], out: Any = None) -> NDArray[Any]:
    """np.where(masks, x, b) for integers, and faster: random masks defeat branch prediction."""
    out = np.multiply(masks, x ^ b, out=out)
    out ^= b
    return out


def _has_bits(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf" and dtype.itemsize <= 8


def _bits(numbers: NDArray[Any]) -> NDArray[Any]:
    return numbers.view(f"u{numbers.itemsize}")
