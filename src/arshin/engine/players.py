"""Who plays: each column alone, or several as one."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Self

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Ints
from arshin.spelling import find_column
from arshin.text import cell_text, quoted, shortened

Groups = Mapping[str, Iterable[Hashable]] | Iterable[Iterable[Hashable]] | None


@dataclass(frozen=True, eq=False)
class Players:
    """Column j belongs to player `of_column[j]`. A player may have no column."""

    of_column: Ints
    count: int

    @classmethod
    def each_column(cls, count: int) -> Self:
        return cls(np.arange(count), count)

    @cached_property
    def are_columns(self) -> bool:
        return np.array_equal(self.of_column, np.arange(self.count))

    def columns(self, player: int) -> Ints:
        return np.flatnonzero(self.of_column == player)

    def gather(self, join: np.ufunc, cells: Array) -> Array:
        """Turn a last axis of columns into one of players.

        >>> Players(np.array([2, 0, 2]), 3).gather(np.add, np.array([1, 10, 100]))
        array([ 10,   0, 101])
        """
        if self.are_columns:
            return cells
        order = self.of_column.argsort(kind="stable")
        present, starts = np.unique(self.of_column[order], return_index=True)
        joined = np.zeros((*cells.shape[:-1], self.count), cells.dtype)
        joined[..., present] = join.reduceat(cells.take(order, axis=-1), starts, axis=-1)
        return joined

    def shown(self, data: Array) -> Array:
        """Each player's value in each row. A group's is the text of its columns' values."""
        if self.are_columns:
            return data
        _, first, sizes = np.unique(self.of_column, return_index=True, return_counts=True)
        shown = data[:, first].astype(object)
        for player in np.flatnonzero(sizes > 1).tolist():
            rows = data[:, self.columns(player)]
            shown[:, player] = [", ".join(map(cell_text, row)) for row in rows]
        return shown


def read_groups(groups: Groups, columns: Sequence[str]) -> tuple[Players, list[str]]:
    """The players and their names. A group stands where its first column stood.

    `groups` maps names to lists of columns, given by name or, where that is no name, by position.
    Groups in a plain list are named after their columns.

    >>> players, names = read_groups({"bədən": ["boy", "kilo"]}, ["boy", "yaş", "kilo"])
    >>> players.of_column, names
    (array([0, 1, 0]), ['bədən', 'yaş'])
    """
    leader, names, taken = np.arange(len(columns)), list(columns), set[int]()
    for name, members in _listed_groups(groups):
        places = [_place(member, columns) for member in members]
        for place in places:
            if place in taken:
                raise ArshinError(
                    f"{quoted(columns[place])} sütunu groups-da iki dəfə yazılıb. "
                    "Hər sütun yalnız bir qrupda ola bilər."
                )
            taken.add(place)
        leader[places] = min(places)
        names[min(places)] = " + ".join(columns[i] for i in places) if name is None else str(name)
    leaders, of_column = np.unique(leader, return_inverse=True)
    names = [names[i] for i in leaders]
    if taken and len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise ArshinError(f"{quoted(twice)} adı artıq var. Qrupa başqa ad verin.")
    return Players(of_column, len(names)), names


def _listed_groups(groups: Groups) -> list[tuple[Hashable, list[Hashable]]]:
    def members(group: object) -> list[Hashable]:
        found = list(group) if isinstance(group, Iterable) and not isinstance(group, str) else []
        if not found:
            raise ArshinError(
                'groups hər qrupun sütunlarını sadalamalıdır, məsələn {"bədən": ["boy", "kilo"]}; '
                f"verilən: {shortened(repr(groups), 80)}."
            )
        return found

    if isinstance(groups, Mapping):
        return [(name, members(group)) for name, group in groups.items()]
    if groups is None or (isinstance(groups, list) and not groups):
        return []
    return [(None, members(group)) for group in members(groups)]


def _place(member: Hashable, columns: Sequence[str]) -> int:
    if str(member) in columns:
        return columns.index(str(member))
    if isinstance(member, Integral) and 0 <= int(member) < len(columns):
        return int(member)
    return columns.index(find_column(str(member), columns))
