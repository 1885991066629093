"""Leaves explained through the patterns of conditions that rows fail, each pattern once.

Each function adds to `phi`, an array of (outputs, players, rows) or, for interactions, of
(outputs, players, players, rows). An interaction goes to either of its two cells.
"""

from collections.abc import Callable, Iterator
from math import comb

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.trees import formulas
from arshin.engine.trees.paths import WORD, Leaves

# Numbers in one working array: few enough to stay in the processor's cache.
CHUNK = 2**17


def add_path_dependent(phi: Array, leaves: Leaves, masks: Array) -> None:
    """Where there are fewer patterns than rows, work out each pattern once and look it up."""
    order, n_rows = phi.ndim - 2, masks.shape[2]
    for d, group in _groups(leaves, order, lambda d: max(min(2**d, n_rows), d)):
        if 2**d <= n_rows:
            table = formulas.from_shares(group.shares, formulas.all_patterns(d), order)
            _add_looked_up(phi, group, table, masks[0])
        else:
            fails = _unpack(masks.take(group.path, axis=1), d)
            _add(phi, group, formulas.from_shares(group.shares, fails, order))


def add_listed(phi: Array, leaves: Leaves, masks: Array, background_masks: Array) -> None:
    """Add the sum over the background rows, for leaves with few enough patterns to list."""
    order = phi.ndim - 2
    for d, group in _groups(leaves, order, lambda d: 2**d):
        table = formulas.from_counts(_count(background_masks[0], group.path, d), order)
        _add_looked_up(phi, group, table, masks[0])


def add_distinct(phi: Array, leaves: Leaves, masks: Array, background_masks: Array) -> None:
    """The same for leaves with too many patterns to list: take those that occur, leaf by leaf."""
    order, shifts = phi.ndim - 2, WORD * np.arange(len(masks))[:, None]
    for index in np.flatnonzero(leaves.size >= order):
        leaf = leaves.take(np.array([index]))
        path, d = leaf.path[0], int(leaf.size[0])
        own, row = np.unique((masks[:, path] << shifts).sum(axis=0), return_inverse=True)
        others = np.unique((background_masks[:, path] << shifts).sum(axis=0), return_counts=True)
        parts = np.array_split(own, min(len(own), 1 + len(own) * len(others[0]) // (4 * CHUNK)))
        table = np.hstack([formulas.from_patterns(part, *others, d, order) for part in parts])
        _add(phi, leaf, table.take(row, axis=1)[None])


def _count(patterns: Array, paths: Array, d: int) -> Array:
    """How many rows have each pattern on each of `paths`: (paths, 2^d)."""
    counts, step = np.zeros((len(paths), 2**d)), max(1, CHUNK // 2 // patterns.shape[1])
    for start in range(0, len(paths), step):
        cells = patterns.take(paths[start : start + step], axis=0).astype(np.intp)
        cells += np.arange(start, start + len(cells))[:, None] << d
        np.add.at(counts.ravel(), cells.ravel(), 1.0)
    return counts


def _groups(
    leaves: Leaves, order: int, numbers_per_term: Callable[[int], int]
) -> Iterator[tuple[int, Leaves]]:
    """Chunks of leaves with the same number d of conditions, where that is enough for a term."""
    for d in np.flatnonzero(np.bincount(leaves.size)).tolist():
        if d >= order:
            group = np.flatnonzero(leaves.size == d)
            step = max(1, CHUNK * order**2 // (comb(d, order) * numbers_per_term(d)))
            for start in range(0, len(group), step):
                yield d, leaves.take(group[start : start + step])


def _unpack(masks: Array, d: int) -> Array:
    word, place = np.divmod(np.arange(d, dtype=np.uint16), WORD)
    return (masks[word].swapaxes(0, 1) >> place[:, None] & 1).astype(float, order="C")


def _cells(phi: Array, leaves: Leaves) -> tuple[Array, Array]:
    """`phi` as (outputs, cells, rows), and the cell of each leaf's terms."""
    players = [leaves.players[:, i] for i in formulas.terms(leaves.players.shape[1], phi.ndim - 2)]
    cells = (
        np.minimum(*players) * phi.shape[1] + np.maximum(*players) if players[1:] else players[0]
    )
    return phi.reshape(len(phi), -1, phi.shape[-1]), cells


def _add(phi: Array, leaves: Leaves, unit: Array) -> None:
    """Add `unit`, (leaves, terms, rows), times the leaves' values."""
    phi, cells = _cells(phi, leaves)
    if len(leaves) < unit.shape[1]:  # A few very deep leaves: the loop over them is the shorter.
        for own_cells, value, of_leaf in zip(cells, leaves.value, unit, strict=True):
            for output in np.flatnonzero(value):
                phi[output, own_cells] += value[output] * of_leaf
        return
    unit = unit.reshape(-1, unit.shape[2])
    for cell, terms, value, _ in _by_cell(leaves, cells, len(unit)):
        phi[:, cell] += value.dot(unit.take(terms, axis=0))


def _add_looked_up(phi: Array, leaves: Leaves, table: Array, patterns: Array) -> None:
    """Add the entry of `table`, (leaves, terms, patterns), that each row's pattern picks."""
    phi, cells = _cells(phi, leaves)
    for cell, terms, value, path in _by_cell(leaves, cells, max(1, CHUNK // 4 // phi.shape[2])):
        # Adding in 32 bits and then widening is quicker than numpy's mixed-type sum.
        entries = patterns.take(path, axis=0).astype(np.int32)
        entries += terms[:, None].astype(np.int32) * table.shape[2]
        phi[:, cell] += value.dot(table.take(entries, mode="wrap"))


def _by_cell(leaves: Leaves, cells: Array, most: int) -> Iterator[tuple[int, Array, Array, Array]]:
    """Each cell with its terms, `most` at a time, and their leaves' values and paths."""
    counts = np.bincount(cells.ravel())
    order = cells.ravel().astype(np.min_scalar_type(len(counts))).argsort(kind="stable")
    leaf = order // cells.shape[1]
    value, path = leaves.value.take(leaf, axis=0).T, leaves.path.take(leaf)
    stop = 0
    for cell in np.flatnonzero(counts).tolist():
        start, stop = stop, stop + int(counts[cell])
        for first in range(start, stop, most):
            chosen = slice(first, min(first + most, stop))
            yield cell, order[chosen], value[:, chosen], path[chosen]
