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
from arshin.shapley.checks import Bools, Floats, Ints
from arshin.shapley.inputs import is_frame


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


def value_codes(table: Any) -> NDArray[Any]:
    """Integers that are equal exactly where a column's values are; NaN counts as equal to NaN."""
    if not is_frame(table) and _has_bits(table.dtype):
        return _bits(
            np.where(np.isnan(table), np.nan, table + 0.0) if table.dtype.kind == "f" else table
        )
    import pandas as pd

    return np.column_stack([pd.factorize(column)[0] for _, column in pd.DataFrame(table).items()])


class Mixer:
    """Builds the model's input, a row for each coalition, in the table's own form and dtypes."""

    def __init__(self, table: Any) -> None:
        self.names = table.columns if is_frame(table) else None
        plain = self.names is None or (
            table.dtypes.nunique() == 1 and _has_bits(table.dtypes.iloc[0])
        )
        self.array = np.asarray(table) if plain else None
        self.columns = [] if plain else [column for _, column in table.items()]

    def __call__(self, batch: list[Coalitions]) -> Any:
        if self.names is None:
            return _mix(self.array, batch)
        import pandas as pd

        if self.array is not None:
            return pd.DataFrame(_mix(self.array, batch), columns=self.names, copy=False)
        # Mix row numbers instead of values; each column then picks its own, whatever its dtype.
        numbers = np.arange(len(self.columns[0]))[:, None]
        sources = _mix(np.broadcast_to(numbers, (len(numbers), len(self.columns))), batch)
        mixed = {
            j: pd.Series(column.array.take(sources[:, j]), dtype=column.dtype, copy=False)
            for j, column in enumerate(self.columns)
        }
        frame = pd.DataFrame(mixed, copy=False)
        frame.columns = self.names
        return frame


def model_output(predict: Callable[[Any], Any], rows: Any, like: Floats | None = None) -> Floats:
    """Call the model and check what it returns; `like` is what it returned for other rows."""
    what, count = "Modelin nəticəsi", len(rows)
    remedy = "Təsnifat modelində predict əvəzinə predict_proba verin."
    output = checks.one_each(checks.finite_numbers(predict(rows), what, remedy), count, what)
    if like is not None and output[0].size != like[0].size:
        raise ValueError(
            f"Model bir sətir üçün əvvəl {like[0].size}, sonra {output[0].size} ədəd qaytardı. "
            "Çıxışların sayı hər çağırışda eyni olmalıdır."
        )
    return output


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
