"""Which way rows go at the splits of a tree."""

import numpy as np

from arshin.engine.trees.tree import Array, Tree


class Splits:
    """The decisions of `tree` on values out of `rows`, an array of (rows, features)."""

    def __init__(self, tree: Tree, rows: Array) -> None:
        self.tree = tree
        self.columns = np.ascontiguousarray(rows.T)
        self.threshold = _rounded_down(tree.threshold, rows.dtype)
        self.has_missing = np.isnan(self.columns).any()
        if tree.categories:
            self._index_categories()

    def rows_go_left(self, nodes: Array) -> Array:
        """Whether each row goes left at each of `nodes`: (nodes, rows)."""
        return self.go_left(nodes, self.columns.take(self.tree.feature.take(nodes), axis=0))

    def go_left(self, nodes: Array, values: Array) -> Array:
        """Whether `values`, (nodes, any number), of the nodes' features go left there."""
        left = values <= self.threshold.take(nodes)[:, None]
        if self.tree.categories:
            listed = np.flatnonzero(self.list_of[nodes] >= 0)
            codes = np.fmin(np.fmax(values[listed], -1), len(self.number) - 1).astype(np.intp)
            left[listed] = self.members[self.list_of[nodes[listed], None], self.number[codes]]
        if self.has_missing:
            left |= np.isnan(values) & self.tree.missing_left.take(nodes)[:, None]
        return left

    def _index_categories(self) -> None:
        """Number the codes that some node lists; all other values share one more number."""
        nodes, lists = list(self.tree.categories), list(self.tree.categories.values())
        known, numbers = np.unique(np.concatenate(lists).astype(int), return_inverse=True)
        self.list_of = np.full(len(self.tree.left), -1)
        self.list_of[nodes] = range(len(nodes))
        self.members = np.zeros((len(nodes), len(known) + 1), dtype=bool)
        self.members[np.repeat(range(len(nodes)), list(map(len, lists))), numbers] = True
        self.number = np.full(known.max(initial=0) + 2, len(known), np.min_scalar_type(len(known)))
        self.number[known] = range(len(known))


def _rounded_down(threshold: Array, dtype: np.dtype) -> Array:
    """Thresholds in the rows' own precision, which split the rows in the same way but sooner."""
    nearest = threshold.astype(dtype)
    return np.nextafter(nearest, dtype.type(-np.inf), out=nearest, where=nearest > threshold)
