"""Trees seen as paths from the root, and the conditions on each path that a row fails.

A path has one condition for each distinct feature on it, however often it splits on that feature.
Conditions are numbered from the root down; that number is the condition's *slot*. The conditions
that a row fails are kept as the bits of a *mask*, 16 slots to a word.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arshin.engine.trees.splits import Splits
from arshin.engine.trees.tree import Array, Tree, share_of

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

    def take(self, chosen: Array) -> "Leaves":
        """The leaves with these indices, without the slots that none of them uses."""
        size = self.size.take(chosen)
        features, shares = (
            table.take(chosen, axis=0)[:, : size.max()] for table in (self.features, self.shares)
        )
        return Leaves(self.path[chosen], size, features, shares, self.value.take(chosen, axis=0))


class Paths:
    """Every path of some trees that add to the same outputs. Leaves worth 0 are left out."""

    def __init__(self, tree: Tree, roots: Array) -> None:
        self.tree, self.n_roots = tree, len(roots)
        self.levels: list[Level] = []
        self.leaves = _gather(list(self._trace(roots)))
        # Where a mask keeps the condition that each path's last split is part of.
        slots = [level.slot for level in self.levels for _side in ("left", "right")]
        self.word, place = np.divmod(np.concatenate([np.zeros(len(roots), int), *slots]), WORD)
        self.bit = (1 << place).astype(np.uint16)
        self.count, self.n_words = len(self.word), self.word.max() + 1

    def failures(self, rows: Array) -> Array:
        """The mask of failed conditions for each path and row: (words, paths, rows)."""
        splits = Splits(self.tree, rows)
        bits = (self.bit * (self.word == np.arange(self.n_words)[:, None]))[..., None]
        masks = np.empty((self.n_words, self.count, len(rows)), dtype=np.uint16)
        masks[:, : self.n_roots] = 0
        for level in self.levels:
            n = len(level.splits)
            bit, children = bits[:, level.children][:, :n], masks[:, level.children]
            goes_left = splits.rows_go_left(level.splits).astype(np.uint16)
            inherited = masks.take(level.parents, axis=1)
            np.bitwise_or(inherited, goes_left * bit, out=children[:, n:])
            np.bitwise_or(inherited, (goes_left ^ 1) * bit, out=children[:, :n])
        return masks

    def _trace(self, nodes: Array) -> Iterator[Leaves]:
        """Go down all the trees together, noting the levels and yielding the leaves on each."""
        tree, first = self.tree, 0
        matters = (tree.left < 0) & tree.value.any(axis=1)
        # The conditions at the splits above, and which of those splits each node hangs from.
        size, features, shares = np.zeros(1, int), np.full((1, 1), -1, np.int32), np.ones((1, 1))
        above, slot, share = np.zeros(len(nodes), int), np.zeros(1, int), np.ones(len(nodes))

        def conditions(chosen: Array) -> tuple[Array, Array, Array]:
            split = above.take(chosen)
            narrowed = shares.take(split, axis=0)
            narrowed.ravel()[_cells(narrowed, slot.take(split))] *= share.take(chosen)
            return size.take(split), features.take(split, axis=0), narrowed

        while True:
            ends, parents = np.flatnonzero(matters[nodes]), np.flatnonzero(tree.left[nodes] >= 0)
            yield Leaves(first + ends, *conditions(ends), tree.value.take(nodes[ends], axis=0))
            if not len(parents):
                return
            splits = nodes[parents]
            size, features, shares = conditions(parents)
            slot = _slots(features, tree.feature[splits], size)
            size = np.maximum(size, slot + 1)
            if size.max() > features.shape[1]:
                features, shares = _widen(features, -1), _widen(shares, 1)
            features.ravel()[_cells(features, slot)] = tree.feature[splits]

            children = slice(first + len(nodes), first + len(nodes) + 2 * len(splits))
            self.levels.append(Level(first + parents, splits, slot, children))
            first, nodes = children.start, np.concatenate([tree.left[splits], tree.right[splits]])
            above = np.concatenate([np.arange(len(splits))] * 2)
            share = share_of(tree.cover[nodes], tree.cover[splits][above])


def _slots(features: Array, new: Array, size: Array) -> Array:
    """The slot that each path already has for its new feature, or else its first free one."""
    width, slot = features.shape[1], size.copy()
    same = np.flatnonzero(features.ravel() == new.astype(features.dtype).repeat(width))
    path = same // width
    slot[path] = same - path * width
    return slot


def _cells(table: Array, slot: Array) -> Array:
    return np.arange(0, table.size, table.shape[1]) + slot


def _widen(table: Array, filler: int, extra: int = 1) -> Array:
    if not extra:
        return table
    return np.hstack([table, np.full((len(table), extra), filler, dtype=table.dtype)])


def _gather(parts: list[Leaves]) -> Leaves:
    width = parts[-1].features.shape[1]
    return Leaves(
        np.concatenate([part.path for part in parts]),
        np.concatenate([part.size for part in parts]),
        np.vstack([_widen(part.features, -1, width - part.features.shape[1]) for part in parts]),
        np.vstack([_widen(part.shares, 1, width - part.shares.shape[1]) for part in parts]),
        np.vstack([part.value for part in parts]),
    )
