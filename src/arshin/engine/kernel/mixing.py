"""The rows that a model is asked about: some players from one row, the rest from another.

A player is a column, or several columns that change together.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Union

import numpy as np
from numpy.typing import NDArray

from arshin.engine.arrays import Array, Bools, Frame, Ints, Rows, Series, Sparse
from arshin.engine.inputs import is_frame, is_sparse
from arshin.engine.players import Players

if TYPE_CHECKING:
    import pandas as pd


Cells = Union[Array, "pd.api.extensions.ExtensionArray"]


@dataclass(frozen=True)
class Coalitions:
    """One row of the table against each of some others: a game each, all on the same masks."""

    row: int
    others: Ints
    masks: Bools  # (places, coalitions): True takes the value of `row`
    places: Ints  # (players, games). A player on which the two rows agree may have any number.

    def __len__(self) -> int:
        return len(self.others) * self.masks.shape[1]


def mixer(table: Rows, players: Players | None = None) -> "Mixer":
    """By default each column is a player."""
    kind = SparseMixer if is_sparse(table) else DenseMixer
    return kind(table, players or Players.each_column(table.shape[1]))


class DenseMixer:
    """Builds the model's input, a row for each coalition, in the table's own form and dtypes.

    `cells` is the table as one array, and `codes` are equal exactly where a column's values are.
    """

    def __init__(self, table: Rows, players: Players) -> None:
        self.players, self.cells_per_row = players, table.shape[1]
        self.names = table.columns if is_frame(table) else None
        self.columns: list[Cells] = []
        if is_frame(table) and not _is_one_block(table):
            self.columns = [_values(column) for _, column in table.items()]
            self.cells = np.column_stack([_to_cells(column) for column in self.columns])
            self.codes = np.column_stack([_codes(column) for column in self.columns])
        else:
            self.cells = np.asarray(table)
            self.codes = _codes(self.cells)

    def differs(self, rows: slice | list[int], others: slice) -> Bools:
        """(rows, others, players): whether the two rows differ in any of the player's columns."""
        return self.players.gather(np.logical_or, self.codes[rows, None] != self.codes[others])

    def __call__(self, batch: list[Coalitions]) -> Rows:
        mixed = self._mix(batch)
        if self.names is None:
            return mixed
        import pandas as pd

        if not self.columns:
            return pd.DataFrame(mixed, columns=self.names, copy=False)
        frame = pd.DataFrame(dict(enumerate(map(_from_cells, mixed.T, self.columns))), copy=False)
        frame.columns = self.names
        return frame

    def _mix(self, batch: list[Coalitions]) -> Array:
        table, start = self.cells, 0
        mixed = np.empty((table.shape[1], sum(map(len, batch))), table.dtype)
        for part in batch:
            masks = part.masks.take(part.places[self.players.of_column], axis=0, mode="clip")
            out = mixed[:, start : start + len(part)].reshape(masks.shape)
            x, b = table[part.row][:, None, None], table[part.others].T[:, :, None]
            if _has_bits(table.dtype):
                _choose_bits(masks, _bits(x), _bits(b), _bits(out))
            else:
                out[...] = np.where(masks, x, b)
            start += len(part)
        return mixed.T


class SparseMixer:
    """The same for a CSR matrix, at the cost of its stored cells.

    A stored zero stays stored: XGBoost reads only an absent cell as missing.
    """

    def __init__(self, table: Sparse, players: Players) -> None:
        self.table, self.players = table, players
        self.cells_per_row = 2 * int(np.diff(table.indptr).max()) + 1
        self.codes = table.copy()
        self.codes.data = np.unique(table.data, return_inverse=True)[1] + 1

    def differs(self, rows: slice | list[int], others: slice) -> Bools:
        these, those = self.codes[rows], self.codes[others]
        shape = these.shape[0], those.shape[0]
        first, second = np.indices(shape).reshape(2, -1)
        pair, column = (these[first] != those[second]).nonzero()
        found = np.zeros((len(first), self.players.count), bool)
        found[pair, self.players.of_column[column]] = True
        return found.reshape(*shape, -1)

    def __call__(self, batch: list[Coalitions]) -> Rows:
        parts, start = [], 0
        for part in batch:
            n_games = len(part.others)
            both = self.table[np.r_[[part.row] * n_games, part.others]].tocoo()
            from_other, game = np.divmod(both.row, n_games)
            place = part.places[self.players.of_column[both.col], game]
            cell, mask = np.nonzero(part.masks.take(place, 0, mode="clip") != from_other[:, None])
            row = (start + game[cell] * part.masks.shape[1] + mask).astype(np.int32)
            parts.append((both.data[cell], row, both.col[cell].astype(np.int32)))
            start += len(part)
        data, rows, columns = map(np.concatenate, zip(*parts, strict=True))
        return type(self.table)((data, (rows, columns)), shape=(start, self.table.shape[1]))


Mixer = DenseMixer | SparseMixer


def _choose_bits(masks: Bools, x: Array, b: Array, out: Array) -> None:
    """np.where(masks, x, b), with no branch for random masks to mispredict."""
    step = max(1, 2**15 // max(1, masks[0].size))  # columns that fit the cache together
    flips = x ^ b
    for start in range(0, len(out), step):
        some = slice(start, start + step)
        np.multiply(masks[some], flips[some], out=out[some])
        out[some] ^= b[some]


def _is_one_block(table: Frame) -> bool:
    dtypes = set(table.dtypes.tolist())
    return len(dtypes) == 1 and _has_bits(*dtypes)


def _values(column: Series) -> Cells:
    numbers_or_objects = _has_bits(column.dtype) or column.dtype.name == "object"
    return column.to_numpy() if numbers_or_objects else column.array


def _codes(values: Cells) -> NDArray[np.unsignedinteger]:
    """Equal codes for equal values, with NaN equal to NaN and −0.0 to 0.0."""
    if _has_bits(values.dtype):
        is_float = values.dtype.kind == "f"
        return _bits(np.where(np.isnan(values), np.nan, values + 0.0) if is_float else values)
    import pandas as pd

    if isinstance(values, np.ndarray):
        keys = np.frompyfunc(_key, 1, 1)(values.ravel())
        return _bits(pd.factorize(keys)[0].reshape(values.shape))
    return _bits(values.factorize()[0])


def _key(cell: object) -> Hashable:
    """What to compare an object by. An encoder tells None from NaN, and a list has no hash."""
    return cell if cell is not None and isinstance(cell, Hashable) else (object, id(cell))


def _to_cells(column: Cells) -> NDArray[np.uint64]:
    """Eight bytes for each value, so that all dtypes mix as one: its bits, or its row's number."""
    if _fills_a_cell(column.dtype):
        return _bits(column)
    return np.arange(len(column), dtype=np.uint64)


def _from_cells(cells: NDArray[np.uint64], column: Cells) -> "Array | pd.Series":
    import pandas as pd

    if _fills_a_cell(column.dtype):
        return cells.view(column.dtype)
    return pd.Series(column.take(cells.view(np.int64)), dtype=column.dtype, copy=False)


def _fills_a_cell(dtype: np.dtype) -> bool:
    return _has_bits(dtype) and dtype.itemsize == 8


def _has_bits(dtype: np.dtype) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf" and dtype.itemsize <= 8


def _bits(numbers: Array) -> Array:
    return numbers.view(f"u{numbers.itemsize}")
