"""Trees seen as paths from the root, and the conditions on each path that a row fails.

A path has one condition for each distinct feature on it, however often it splits on that feature.
Conditions are numbered from the root down; that number is the condition's *slot*. The conditions
that a row fails are kept as the bits of a *mask*, 16 slots to a word.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from arshin.shapley.trees.splits import Splits
from arshin.shapley.trees.tree import Array, Tree, join

WORD = 16


@dataclass(frozen=True)
class Level:
    """One step down from all the nodes that split at one depth.

    Paths are numbered level by level. `parents` are the paths that end at the tree's nodes
    `splits`; `children` are their left children, then their right ones. `slot` is the condition
    that each split adds or narrows.
    """

    parents: Array
    splits: Array
    slot: Array
    children: slice


@dataclass(frozen=True)
class Leaves:
    """Leaves that have `size` conditions each.

    `features` and `shares` are (leaves, slots): each condition's feature, and the share of the
    training cover that meets it. `value` is (leaves, outputs).
    """

    path: Array
    size: Array
    features: Array
    shares: Array
    value: Array

    def __len__(self) -> int:
        return len(self.path)

    def __getitem__(self, chosen: Array | slice) -> "Leaves":
        size = self.size[chosen]
        slots = slice(size.max(initial=0))
        features, shares = self.features[chosen, slots], self.shares[chosen, slots]
        return Leaves(self.path[chosen], size, features, shares, self.value[chosen])

    def by_size(self) -> Iterator[tuple[int, "Leaves"]]:
        """Groups of leaves with equally many conditions. A lone root has none, and is left out."""
        for size in np.unique(self.size[self.size > 0]):
            yield int(size), self[np.flatnonzero(self.size == size)]


class Paths:
    """Every path of some trees that add to the same outputs."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.tree, roots = join(trees)
        self.n_roots = len(roots)
        self.levels: list[Level] = []
        self.leaves = _gather(list(self._trace(roots)))
        self.count = self.levels[-1].children.stop if self.levels else self.n_roots
        self.n_words = (
            max(level.slot.max() // WORD for level in self.levels) + 1 if self.levels else 1
        )

    def failures(self, rows: Array) -> Array:
        """The mask of failed conditions for each path and row: (words, paths, rows)."""
        splits = Splits(self.tree, rows)
        masks = np.empty((self.n_words, self.count, len(rows)), dtype=np.uint16)
        masks[:, : self.n_roots] = 0
        for level in self.levels:
            word, place = np.divmod(level.slot, WORD)
            bit = ((word == np.arange(self.n_words)[:, None]) << place).astype(np.uint16)[..., None]
            fails_right = splits.go_left(level.splits) * bit
            inherited = masks[:, level.parents]
            left, right = np.split(masks[:, level.children], 2, axis=1)
            np.bitwise_or(inherited, fails_right, out=right)
            np.bitwise_or(inherited, fails_right ^ bit, out=left)
        return masks

    def _trace(self, nodes: Array) -> Iterator[Leaves]:
        """Go down all the trees together, noting the levels and yielding the leaves on each."""
        tree, first = self.tree, 0
        size = np.zeros(len(nodes), dtype=np.intp)
        features, shares = np.full((len(nodes), 1), -1, dtype=np.int32), np.ones((len(nodes), 1))
        while True:
            is_leaf = tree.left[nodes] < 0
            ends = np.flatnonzero(is_leaf & tree.value[nodes].any(axis=1))
            yield Leaves(
                first + ends, size[ends], features[ends], shares[ends], tree.value[nodes[ends]]
            )
            parents = np.flatnonzero(~is_leaf)
            if not len(parents):
                return
            if size.max() == features.shape[1]:
                features, shares = _widen(features, 4, -1), _widen(shares, 4, 1)
            splits, features = nodes[parents], features[parents]
            slot = ((features == tree.feature[splits, None]) | (features < 0)).argmax(axis=1)
            features[np.arange(len(splits)), slot] = tree.feature[splits]
            after = first + len(nodes)
            self.levels.append(
                Level(first + parents, splits, slot, slice(after, after + 2 * len(splits)))
            )

            first, nodes = after, np.concatenate([tree.left[splits], tree.right[splits]])
            twice = np.tile(np.arange(len(splits)), 2)
            size = np.maximum(size[parents], slot + 1)[twice]
            features, shares = features[twice], shares[parents[twice]]
            shares[np.arange(len(nodes)), slot[twice]] *= _share(
                tree.cover[nodes], tree.cover[splits][twice]
            )


def _share(cover: Array, parent_cover: Array) -> Array:
    """A node that no training row reached sends half of its weight each way."""
    return np.divide(cover, parent_cover, out=np.full(len(cover), 0.5), where=parent_cover > 0)


def _widen(table: Array, extra: int, filler: int) -> Array:
    return np.hstack([table, np.full((len(table), extra), filler, dtype=table.dtype)])


def _gather(parts: list[Leaves]) -> Leaves:
    width = parts[-1].features.shape[1]
    return Leaves(
        np.concatenate([part.path for part in parts]),
        np.concatenate([part.size for part in parts]),
        np.vstack([_widen(part.features, width - part.features.shape[1], -1) for part in parts]),
        np.vstack([_widen(part.shares, width - part.shares.shape[1], 1) for part in parts]),
        np.vstack([part.value for part in parts]),
    )
