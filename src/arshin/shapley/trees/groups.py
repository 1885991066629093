"""Shapley values of whole groups of leaves that have the same number d of conditions.

Each function adds to `phi`, an array of (features, outputs, rows).
"""

from collections.abc import Iterator

import numpy as np

from arshin.shapley.trees import formulas
from arshin.shapley.trees.paths import WORD, Leaves
from arshin.shapley.trees.tree import Array

# Numbers in one working array: few enough to stay in the processor's cache.
CHUNK = 2**17


def add_path_dependent(phi: Array, leaves: Leaves, masks: Array) -> None:
    """Where there are fewer patterns than rows, work out each pattern once and look it up."""
    n_rows = masks.shape[2]
    for d, group in leaves.by_size():
        for part in _parts(group, d * min(2**d, n_rows)):
            if 2**d <= n_rows:
                table = formulas.from_shares(part.shares, formulas.all_patterns(d))
                _add_looked_up(phi, part, table, masks[0])
            else:
                _add(phi, part, formulas.from_shares(part.shares, _unpack(masks[:, part.path], d)))


def add_interventional(phi: Array, leaves: Leaves, masks: Array, background_masks: Array) -> None:
    """Add the sum over the background rows, for leaves with few enough patterns to list."""
    for d, group in leaves.by_size():
        for part in _parts(group, max(d * 2**d, background_masks.shape[2])):
            table = formulas.from_background(background_masks[0, part.path], d)
            _add_looked_up(phi, part, table, masks[0])


def _parts(leaves: Leaves, numbers_per_leaf: int) -> Iterator[Leaves]:
    step = max(1, CHUNK // numbers_per_leaf)
    return (leaves[start : start + step] for start in range(0, len(leaves), step))


def _unpack(masks: Array, d: int) -> Array:
    word, place = np.divmod(np.arange(d, dtype=np.uint16), WORD)
    return (masks[word].swapaxes(0, 1) >> place[:, None] & 1).astype(float, order="C")


def _add(phi: Array, leaves: Leaves, unit: Array) -> None:
    """Add `unit`, (leaves, d, rows), times the leaves' values."""
    unit = unit.reshape(-1, unit.shape[2])
    for feature, conditions, leaf in _by_feature(leaves, len(unit)):
        phi[feature] += leaves.value[leaf].T.dot(unit[conditions])


def _add_looked_up(phi: Array, leaves: Leaves, table: Array, patterns: Array) -> None:
    """Add the entry of `table`, (leaves, d, patterns), that each row's pattern picks."""
    for feature, conditions, leaf in _by_feature(leaves, max(1, CHUNK // 4 // patterns.shape[1])):
        cells = patterns[leaves.path[leaf]].astype(np.intp)
        cells += conditions[:, None] * table.shape[2]
        phi[feature] += leaves.value[leaf].T.dot(table.take(cells, mode="wrap"))


def _by_feature(leaves: Leaves, most: int) -> Iterator[tuple[int, Array, Array]]:
    """Each feature with its conditions, `most` at a time, and the leaves that they belong to."""
    features = leaves.features.ravel()
    order = features.argsort()
    leaf = order // leaves.features.shape[1]
    used, starts = np.unique(features[order], return_index=True)
    bounds = [*starts.tolist(), len(order)]
    for feature, start, stop in zip(used.tolist(), bounds, bounds[1:], strict=False):
        for first in range(start, stop, most):
            chosen = slice(first, min(first + most, stop))
            yield feature, order[chosen], leaf[chosen]
