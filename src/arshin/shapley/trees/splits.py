"""Which way rows go at the splits of a tree."""

import numpy as np

from arshin.shapley.trees.tree import Array, Tree


class Splits:
    """The decisions of `tree` on `rows`, an array of (rows, features)."""

    def __init__(self, tree: Tree, rows: Array) -> None:
        self.tree = tree
        self.columns = np.ascontiguousarray(rows.T)
        self.threshold = _rounded_down(tree.threshold, rows.dtype)
        self.missing = np.isnan(self.columns)
        self.has_missing = self.missing.any()
        if tree.categories:
            self._index_categories()

    def go_left(self, nodes: Array) -> Array:
        """Whether each row goes left at each of `nodes`: (nodes, rows)."""
        features = self.tree.feature[nodes]
        left = self.columns.take(features, axis=0) <= self.threshold[nodes, None]
        if self.tree.categories:
            listed = np.flatnonzero(self.list_of[nodes] >= 0)
            left[listed] = self.members[
                self.list_of[nodes[listed], None], self.code[features[listed]]
            ]
        if self.has_missing:
            left |= self.missing[features] & self.tree.missing_left[nodes, None]
        return left

    def _index_categories(self) -> None:
        """Number the codes that some node lists; all other values share one more number."""
        nodes, lists = list(self.tree.categories), list(self.tree.categories.values())
        known, numbers = np.unique(np.concatenate(lists), return_inverse=True)
        self.list_of = np.full(len(self.tree.left), -1)
        self.list_of[nodes] = range(len(nodes))
        self.members = np.zeros((len(nodes), len(known) + 1), dtype=bool)
        self.members[np.repeat(range(len(nodes)), list(map(len, lists))), numbers] = True
        features = np.unique(self.tree.feature[nodes])
        values = self.columns[features]
        self.code = np.zeros(self.columns.shape, dtype=np.intp)
        self.code[features] = np.where(
            np.isin(values, known), known.searchsorted(values), len(known)
        )


def _rounded_down(threshold: Array, dtype: np.dtype) -> Array:
    """Thresholds in the rows' own precision, which split the rows in the same way but sooner."""
    nearest = threshold.astype(dtype)
    return np.nextafter(nearest, dtype.type(-np.inf), out=nearest, where=nearest > threshold)
