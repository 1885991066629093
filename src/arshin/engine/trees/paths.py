"""Trees seen as paths from the root, and the conditions on each path that a row fails.

A path has one condition for each player on it, however often it splits on that player's features.
Conditions are numbered from the root down; that number is the condition's *slot*. The conditions
that a row fails are kept as the bits of a *mask*, 16 slots to a word.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.trees.forest import Forest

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

    `players` and `shares` are (leaves, slots): each condition's player, and the share of the
    training cover that meets it. `value` is (leaves, outputs).
    """

    path: Array
    size: Array
    players: Array
    shares: Array
    value: Array

    def __len__(self) -> int:
        return len(self.path)

    def take(self, chosen: Array) -> "Leaves":
        """The leaves with these indices, without the slots that none of them uses."""
        size = self.size.take(chosen)
        players, shares = (
            table.take(chosen, axis=0)[:, : size.max(initial=1)]
            for table in (self.players, self.shares)
        )
        return Leaves(self.path[chosen], size, players, shares, self.value.take(chosen, axis=0))


class Paths:
    """Every path of some trees that add to the same outputs. Leaves worth 0 are left out."""

    def __init__(self, forest: Forest) -> None:
        self.forest, self.n_roots = forest, len(forest.roots)
        self.levels: list[Level] = []
        self.leaves = _gather(list(self._trace(forest.roots)))
        # Where a mask keeps the condition that each path's last split is part of.
        slots = [level.slot for level in self.levels for _side in ("left", "right")]
        self.word, place = np.divmod(np.concatenate([np.zeros_like(forest.roots), *slots]), WORD)
        self.bit = (1 << place).astype(np.uint16)
        self.count, self.n_words = len(self.word), self.word.max() + 1

    def failures(self, columns: Array) -> Array:
        """The mask of failed conditions for each path and row: (words, paths, rows)."""
        bits = (self.bit * (self.word == np.arange(self.n_words)[:, None]))[..., None]
        masks = np.empty((self.n_words, self.count, columns.shape[1]), dtype=np.uint16)
        masks[:, : self.n_roots] = 0
        for level in self.levels:
            n = len(level.splits)
            bit, children = bits[:, level.children][:, :n], masks[:, level.children]
            values = columns[self.forest.feature.take(level.splits)]
            goes_left = self.forest.go_left(level.splits, values).astype(np.uint16)
            inherited = masks.take(level.parents, axis=1)
            np.bitwise_or(inherited, goes_left * bit, out=children[:, n:])
            np.bitwise_or(inherited, (goes_left ^ 1) * bit, out=children[:, :n])
        return masks

    def leading_to(self, leaves: Leaves) -> Array:
        """Whether each node of the forest is one of `leaves` or lies above one."""
        on_path, wanted = np.zeros(self.count, bool), np.zeros(len(self.forest.left), bool)
        on_path[leaves.path] = True
        for level in reversed(self.levels):
            left, right = on_path[level.children].reshape(2, -1)
            wanted[self.forest.left[level.splits]] = left
            wanted[self.forest.right[level.splits]] = right
            wanted[level.splits] = on_path[level.parents] = left | right
        return wanted

    def _trace(self, nodes: Array) -> Iterator[Leaves]:
        """Go down all the trees together, noting the levels and yielding the leaves on each."""
        forest, first = self.forest, 0
        matters = (forest.left < 0) & forest.matters
        # The conditions at the splits above, and which of those splits each node hangs from.
        size, players, shares = np.zeros(1, int), np.full((1, 1), -1, np.int32), np.ones((1, 1))
        above, slot, share = np.zeros(len(nodes), int), np.zeros(1, int), np.ones(len(nodes))

        def conditions(chosen: Array) -> tuple[Array, Array, Array]:
            split = above.take(chosen)
            narrowed = shares.take(split, axis=0)
            narrowed.ravel()[_cells(narrowed, slot.take(split))] *= share.take(chosen)
            return size.take(split), players.take(split, axis=0), narrowed

        while True:
            ends, parents = np.flatnonzero(matters[nodes]), np.flatnonzero(forest.left[nodes] >= 0)
            yield Leaves(first + ends, *conditions(ends), forest.value.take(nodes[ends], axis=0))
            if not len(parents):
                return
            splits = nodes[parents]
            size, players, shares = conditions(parents)
            slot, size, players = assign_slots(forest.player[splits], size, players)
            shares = _widen(shares, 1, players.shape[1])

            children = slice(first + len(nodes), first + len(nodes) + 2 * len(splits))
            self.levels.append(Level(first + parents, splits, slot, children))
            first, nodes = (
                children.start,
                np.concatenate([forest.left[splits], forest.right[splits]]),
            )
            above = np.concatenate([np.arange(len(splits))] * 2)
            share = share_of(forest.cover[nodes], forest.cover[splits][above])


def assign_slots(new: Array, size: Array, players: Array) -> tuple[Array, Array, Array]:
    """Give each path's `new` player the slot that it already has there, or the first free one.

    Returns those slots, and the paths' sizes and players with the new one in.
    """
    width, slot = players.shape[1], size.copy()
    same = np.flatnonzero(players.ravel() == new.astype(players.dtype).repeat(width))
    path = same // width
    slot[path] = same - path * width
    players = _widen(players, -1, slot.max() + 1)
    players.ravel()[_cells(players, slot)] = new
    return slot, np.maximum(size, slot + 1), players


def share_of(cover: Array, parent_cover: Array) -> Array:
    """A node that no training row reached sends half of its weight each way."""
    return np.divide(cover, parent_cover, out=np.full(len(cover), 0.5), where=parent_cover > 0)


def _cells(table: Array, slot: Array) -> Array:
    return np.arange(0, table.size, table.shape[1]) + slot


def _widen(table: Array, filler: int, width: int) -> Array:
    if width <= table.shape[1]:
        return table
    return np.hstack([table, np.full((len(table), width - table.shape[1]), filler, table.dtype)])


def _gather(parts: list[Leaves]) -> Leaves:
    width = parts[-1].players.shape[1]
    return Leaves(
        np.concatenate([part.path for part in parts]),
        np.concatenate([part.size for part in parts]),
        np.vstack([_widen(part.players, -1, width) for part in parts]),
        np.vstack([_widen(part.shares, 1, width) for part in parts]),
        np.vstack([part.value for part in parts]),
    )
