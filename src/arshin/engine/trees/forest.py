"""Several trees as one set of arrays, and which way rows go at their splits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.trees.ensemble import Ensemble, Tree


@dataclass(frozen=True)
class Layout:
    """How the rows are held: as (columns, rows) of `dtype`, without the features that no tree uses.

    `column` and `player` have an entry for each of the model's features. Of `n_players`, only
    those `playing` in some tree are numbered there.
    """

    column: Array
    player: Array
    playing: Array
    n_players: int
    dtype: type[np.floating] = np.float64
    has_missing: bool = False

    @classmethod
    def of(cls, ensemble: Ensemble, players: Array | None) -> Self:
        used, features = ensemble.used_features, np.arange(ensemble.n_features)
        players = features if players is None else np.asarray(players)
        playing = np.unique(players[used])
        return cls(
            used.searchsorted(features), playing.searchsorted(players), playing, players.max() + 1
        )

    def holding(self, *tables: Array) -> Self:
        has_missing = any(np.isnan(table).any() for table in tables)
        return replace(self, dtype=np.result_type(*tables).type, has_missing=has_missing)


class Forest:
    """Trees that add to the same outputs, joined. `roots` are the nodes at which they begin."""

    def __init__(self, trees: Sequence[Tree], layout: Layout) -> None:
        def joined(name: str) -> Array:
            return np.concatenate([getattr(tree, name) for tree in trees])

        sizes = [len(tree.left) for tree in trees]
        self.roots = np.cumsum([0, *sizes[:-1]])
        shift, left, feature = self.roots.repeat(sizes), joined("left"), joined("feature")
        self.left, self.right = np.where(left < 0, -1, left + shift), joined("right") + shift
        self.feature = layout.column.take(feature, mode="clip")
        self.player = layout.player.take(feature, mode="clip")
        self.cover, self.value = joined("cover"), joined("value")
        self.matters = (left >= 0) | self.value.any(axis=1)
        self.threshold = _rounded_down(joined("threshold"), layout.dtype)
        self.missing_left = joined("missing_left").astype(bool) if layout.has_missing else None
        self.categories = {
            root + node: codes
            for root, tree in zip(self.roots, trees, strict=True)
            for node, codes in tree.categories.items()
        }
        if self.categories:
            self._index_categories()

    def go_left(self, nodes: Array, values: Array) -> Array:
        """Whether `values`, (nodes, any number), of the nodes' features go left there."""
        left = values <= self.threshold.take(nodes)[:, None]
        if self.categories:
            listed = np.flatnonzero(self.list_of[nodes] >= 0)
            codes = np.fmin(np.fmax(values[listed], -1), len(self.number) - 1).astype(np.intp)
            left[listed] = self.members[self.list_of[nodes[listed], None], self.number[codes]]
        if self.missing_left is not None:
            left |= np.isnan(values) & self.missing_left.take(nodes)[:, None]
        return left

    def _index_categories(self) -> None:
        """Number the codes that some node lists; all other values share one more number."""
        nodes, lists = list(self.categories), list(self.categories.values())
        known, numbers = np.unique(np.concatenate(lists).astype(int), return_inverse=True)
        self.list_of = np.full(len(self.left), -1)
        self.list_of[nodes] = range(len(nodes))
        self.members = np.zeros((len(nodes), len(known) + 1), dtype=bool)
        self.members[np.repeat(range(len(nodes)), list(map(len, lists))), numbers] = True
        self.number = np.full(known.max(initial=0) + 2, len(known), np.min_scalar_type(len(known)))
        self.number[known] = range(len(known))


def _rounded_down(threshold: Array, dtype: type[np.floating]) -> Array:
    """Thresholds in the rows' own precision, which split the rows in the same way but sooner."""
    nearest = threshold.astype(dtype)
    return np.nextafter(nearest, dtype(-np.inf), out=nearest, where=nearest > threshold)
