"""Shapley values of whole groups of leaves that have the same number d of conditions.

Each function adds to `phi`, an array of (features, outputs, rows).
"""

from collections.abc import Callable, Iterator

import numpy as np

from arshin.engine.trees import formulas
from arshin.engine.trees.paths import WORD, Leaves
from arshin.engine.trees.tree import Array

# Numbers in one working array: few enough to stay in the processor's cache.
CHUNK = 2**17


def add_path_dependent(phi: Array, leaves: Leaves, masks: Array) -> None:
    """Where there are fewer patterns than rows, work out each pattern once and look it up."""
    n_rows = masks.shape[2]
    for d, group in _groups(leaves, lambda d: d * max(min(2**d, n_rows), d)):
        if 2**d <= n_rows:
            table = formulas.from_shares(group.shares, formulas.all_patterns(d))
            _add_looked_up(phi, group, table, masks[0])
        else:
            fails = _unpack(masks.take(group.path, axis=1), d)
            _add(phi, group, formulas.from_shares(group.shares, fails))


def add_interventional(phi: Array, leaves: Leaves, masks: Array, background_masks: Array) -> None:
    """Add the sum over the background rows, for leaves with few enough patterns to list."""
    for d, group in _groups(leaves, lambda d: max(d * 2**d, background_masks.shape[2])):
        table = formulas.from_background(background_masks[0].take(group.path, axis=0), d)
        _add_looked_up(phi, group, table, masks[0])


def _groups(leaves: Leaves, numbers_per_leaf: Callable[[int], int]) -> Iterator[tuple[int, Leaves]]:
    """Chunks of leaves with the same d. A tree that is one leaf has d = 0 and explains nothing."""
    for d in np.flatnonzero(np.bincount(leaves.size)).tolist():
        if d > 0:
            group, step = np.flatnonzero(leaves.size == d), max(1, CHUNK // numbers_per_leaf(d))
            for start in range(0, len(group), step):
                yield d, leaves.take(group[start : start + step])


def _unpack(masks: Array, d: int) -> Array:
    word, place = np.divmod(np.arange(d, dtype=np.uint16), WORD)
    return (masks[word].swapaxes(0, 1) >> place[:, None] & 1).astype(float, order="C")


def _add(phi: Array, leaves: Leaves, unit: Array) -> None:
    """Add `unit`, (leaves, d, rows), times the leaves' values."""
    if len(leaves) < unit.shape[1]:  # A few very deep leaves: the loop over them is the shorter.
        for features, value, of_leaf in zip(leaves.features, leaves.value, unit, strict=True):
            for output in np.flatnonzero(value):
                phi[features, output] += value[output] * of_leaf
        return
    unit = unit.reshape(-1, unit.shape[2])
    for feature, conditions, value, _ in _by_feature(leaves, len(unit)):
        phi[feature] += value.dot(unit.take(conditions, axis=0))


def _add_looked_up(phi: Array, leaves: Leaves, table: Array, patterns: Array) -> None:
    """Add the entry of `table`, (leaves, d, patterns), that each row's pattern picks."""
    most = max(1, CHUNK // 4 // patterns.shape[1])
    for feature, conditions, value, path in _by_feature(leaves, most):
        # Adding in 32 bits and then widening is quicker than numpy's mixed-type sum.
        cells = patterns.take(path, axis=0).astype(np.int32)
        cells += conditions[:, None].astype(np.int32) * table.shape[2]
        phi[feature] += value.dot(table.take(cells, mode="wrap"))


def _by_feature(leaves: Leaves, most: int) -> Iterator[tuple[int, Array, Array, Array]]:
    """Each feature with its conditions, `most` at a time, and their leaves' values and paths."""
    features = leaves.features.ravel()
    counts = np.bincount(features)
    order = features.astype(np.min_scalar_type(len(counts))).argsort(kind="stable")
    leaf = order // leaves.features.shape[1]
    value, path = leaves.value.take(leaf, axis=0).T, leaves.path.take(leaf)
    stop = 0
    for feature in np.flatnonzero(counts).tolist():
        start, stop = stop, stop + int(counts[feature])
        for first in range(start, stop, most):
            chosen = slice(first, min(first + most, stop))
            yield feature, order[chosen], value[:, chosen], path[chosen]
