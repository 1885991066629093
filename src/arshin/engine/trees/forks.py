"""Large trees against a background, visiting only the nodes that mixtures of two rows reach.

A row and a background row go down together until a split parts them. There the pair *forks*: in
one copy both take the row's value of that feature, in the other both take the background's. A leaf
that is reached so is a gain for each feature taken from the row and a loss for each of the others.
"""

from functools import cache

import numpy as np

from arshin.engine.trees.formulas import gain_and_loss
from arshin.engine.trees.splits import Splits
from arshin.engine.trees.tree import Array, Tree

# Feature values of the pairs that are handled at a time.
CHUNK = 2**18


def add_forks(phi: Array, tree: Tree, roots: Array, rows: Array, background: Array) -> Array:
    """Add the sum over the background to `phi`; return the outputs for each background row."""
    table = np.ascontiguousarray(np.vstack([rows, background]))
    walk = _Walk(tree, table, len(rows))
    shape = len(roots), len(rows), len(background)
    outputs = np.zeros((len(background), phi.shape[1]))
    for chunk in walk.chunks(np.arange(np.prod(shape))):
        root, row, other = np.unravel_index(chunk, shape)
        pairs = table.take([row, len(rows) + other], axis=0)
        walk.descend(roots[root], pairs, row, np.zeros_like(row), 0)
    # A row that is paired with itself never forks.
    for chunk in walk.chunks(np.arange(len(roots) * len(background))):
        root, other = np.divmod(chunk, len(background))
        leaf = walk.advance(roots[root], table.take([len(rows) + other] * 2, axis=0)) >> 1
        np.add.at(outputs, other, tree.value[leaf])
    phi += walk.totals.reshape(phi.shape[1], len(phi), -1).swapaxes(0, 1)
    return outputs


class _Walk:
    """`pairs` are (2, pairs, features): the row's values, then the background row's.

    A *turn* is twice a node, plus 1 if the row goes left there.
    """

    def __init__(self, tree: Tree, table: Array, n_rows: int) -> None:
        self.tree, self.splits, self.is_split = tree, Splits(tree, table), tree.left >= 0
        self.feature = np.maximum(tree.feature, 0)
        self.child = np.column_stack([tree.right, tree.left]).ravel()
        self.n_rows, self.width = n_rows, table.shape[1]
        self.totals = np.zeros((tree.value.shape[1], self.width * n_rows))

    def chunks(self, items: Array) -> list[Array]:
        return np.array_split(items, -(-len(items) * self.width // CHUNK)) if len(items) else []

    def descend(self, node: Array, pairs: Array, row: Array, from_row: Array, forks: int) -> Array:
        """The gain and the loss of the leaves below each pair: (2, outputs, pairs).

        Each pair has forked `forks` times, `from_row` of them to the side of its `row`.
        """
        turns = self.advance(node, pairs)
        node = turns >> 1
        worth = _weights(forks).take(from_row, axis=2) * self.tree.value.take(node, axis=0).T
        for parted in self.chunks(self.is_split.take(node).nonzero()[0]):
            n, twice, turn = len(parted), np.concatenate([parted, parted]), turns.take(parted)
            feature = self.feature.take(turn >> 1)
            rows, taken = row.take(twice), from_row.take(twice)
            taken[:n] += 1
            children = self.child.take(np.concatenate([turn, turn ^ 1]))
            copies = _settle(pairs.take(twice, axis=1), feature)
            below = self.descend(children, copies, rows, taken, forks + 1)
            cells = feature * self.n_rows + rows[:n]
            for output, (gain, loss) in enumerate(below.swapaxes(0, 1)):
                np.add.at(self.totals[output], cells, gain[:n] - loss[n:])
                worth[0, output][parted] = gain[:n] + gain[n:]
                worth[1, output][parted] = loss[:n] + loss[n:]
        return worth

    def advance(self, node: Array, pairs: Array) -> Array:
        """Each pair's turn at the leaf that it comes to, or at the split that parts it."""
        values, moving, turns = pairs.reshape(2, -1), np.arange(len(node)), np.empty_like(node)
        while len(moving):
            cells = moving * self.width + self.feature.take(node)
            own, other = self.splits.go_left(node, values.take(cells, axis=1).T).T
            turns[moving] = turn = 2 * node + own
            on = ((own == other) & self.is_split.take(node)).nonzero()[0]
            moving, node = moving.take(on), self.child.take(turn.take(on))
        return turns


def _settle(copies: Array, feature: Array) -> Array:
    """The first half of the pairs take the row's value of `feature`, the second the other's."""
    own, other = copies.reshape(2, 2, -1)
    cells = np.arange(0, own.shape[1], copies.shape[2]) + feature
    other[0][cells], own[1][cells] = own[0].take(cells), other[1].take(cells)
    return copies


@cache
def _weights(forks: int) -> Array:
    """The gain and the loss of a leaf worth 1, by the number of forks to the row's side."""
    from_row = np.arange(forks + 1)
    return np.array(gain_and_loss(from_row, forks - from_row))[:, None]
