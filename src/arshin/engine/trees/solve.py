"""Shapley values of a whole ensemble, a batch of trees and a block of rows at a time."""

from collections.abc import Callable
from functools import reduce
from itertools import groupby
from operator import attrgetter

import numpy as np

from arshin.engine.kernel.batches import batches
from arshin.engine.trees.forks import add_forks
from arshin.engine.trees.groups import add_interventional, add_path_dependent
from arshin.engine.trees.pairs import add_live_pairs
from arshin.engine.trees.paths import Leaves, Paths
from arshin.engine.trees.sweeps import add_sweeps
from arshin.engine.trees.tree import Array, Ensemble, Tree, join

# These bound the memory: nodes × rows, rows and nodes that are held at once.
MAX_CELLS = 2**22
MAX_ROWS = 2**12
MAX_NODES = 2**16
# The most conditions whose 2^d patterns are listed against a background.
MAX_LISTED = 10
# Rows × outputs up to which sweeping the trees for each is quicker than tracing the leaves' paths.
MAX_SWEEPS = 4
# A pair of rows may fork once for each feature, and each fork is a level of recursion.
MAX_FORKED = 500

Advance = Callable[[int], object]


def solve(
    ensemble: Ensemble, rows: Array, background: Array | None, advance: Advance
) -> tuple[Array, Array]:
    """The values, (rows, features, outputs), and what the base value is the mean of.

    That is the trees' outputs for each background row or, with no background, one row of outputs
    averaged over the training cover. `advance` is told of each finished number of trees × rows.
    """
    phi = np.zeros((rows.shape[1], len(ensemble.intercept), len(rows)))
    baseline = np.tile(ensemble.intercept, (1 if background is None else len(background), 1))
    most_nodes = min(MAX_NODES, MAX_CELLS // min(max(len(rows), len(baseline)), MAX_ROWS))
    output_of = attrgetter("first_output")
    for first, group in groupby(sorted(ensemble.trees, key=output_of), key=output_of):
        for trees in batches(group, lambda tree: len(tree.left), most_nodes):
            tree, roots = join(trees)
            outputs = slice(first, first + tree.value.shape[1])
            if background is None:
                added = _without_background(phi[:, outputs], tree, roots, rows, advance)
            else:
                added = _with_background(phi[:, outputs], tree, roots, rows, background, advance)
            baseline[:, outputs] += added
    phi /= len(baseline)
    return phi.transpose(2, 0, 1), baseline


def _without_background(
    phi: Array, tree: Tree, roots: Array, rows: Array, advance: Advance
) -> Array:
    """Add to `phi`, (features, outputs, rows); return the outputs averaged over the cover."""
    if len(rows) * phi.shape[1] <= MAX_SWEEPS:
        base = add_sweeps(phi, tree, roots, rows)
        advance(len(roots) * len(rows))
        return base
    paths = Paths(tree, roots)
    for block in _blocks(paths, len(rows)):
        add_path_dependent(phi[..., block], paths.leaves, paths.failures(rows[block]))
        advance(len(roots) * len(rows[block]))
    return reduce(np.multiply, paths.leaves.shares.T) @ paths.leaves.value


def _with_background(
    phi: Array, tree: Tree, roots: Array, rows: Array, background: Array, advance: Advance
) -> Array:
    """Add the sum over the background to `phi`; return the outputs for each background row."""
    if _cheaper_to_fork(len(tree.left) / len(roots), len(rows) * len(background), len(phi)):
        outputs = add_forks(phi, tree, roots, rows, background)
        advance(len(roots) * len(rows) * len(background))
        return outputs
    paths, outputs = Paths(tree, roots), np.zeros((len(background), phi.shape[1]))
    for others in _blocks(paths, len(background)):
        background_masks = paths.failures(background[others])
        _add_outputs(outputs[others], paths.leaves, background_masks)
        for block in _blocks(paths, len(rows)):
            _add_against(phi[..., block], paths, paths.failures(rows[block]), background_masks)
            advance(len(roots) * len(rows[block]) * len(background[others]))
    return outputs


def _cheaper_to_fork(n_nodes: float, n_pairs: int, n_features: int) -> bool:
    """Forking costs nothing for a node that no pair reaches, but more for each pair that does."""
    return n_features <= MAX_FORKED and n_pairs * n_features <= 5 * n_nodes


def _add_outputs(outputs: Array, leaves: Leaves, masks: Array) -> None:
    """A row reaches the leaves where it fails no condition."""
    reached = reduce(np.bitwise_or, masks.take(leaves.path, axis=1)) == 0
    leaf, row = np.divmod(np.flatnonzero(reached), masks.shape[2])
    np.add.at(outputs, row, leaves.value[leaf])


def _add_against(phi: Array, paths: Paths, masks: Array, background_masks: Array) -> None:
    """Add the sum over some background rows, taking the cheaper route for each leaf."""
    listed = _cheaper_to_list(paths.leaves, masks.shape[2], background_masks.shape[2])
    if listed.any():
        add_interventional(phi, paths.leaves.take(np.flatnonzero(listed)), masks, background_masks)
    if not listed.all():
        followed = paths.leaves.take(np.flatnonzero(~listed))
        add_live_pairs(phi, paths, followed, masks, background_masks)


def _cheaper_to_list(leaves: Leaves, n_rows: int, n_background: int) -> Array:
    """For each leaf, whether listing its patterns beats following its live pairs of rows.

    The costs are rough nanoseconds. They choose between two exact routes, so only time is at stake.
    """
    d = np.arange(MAX_LISTED + 1)
    listing = d * (4.0**d / 40 + 3 * 2.0**d + 2 * n_rows + 1) + 4 * n_background * (d > 0)
    alive = reduce(np.multiply, (leaves.shares * (2 - leaves.shares)).T)
    following = n_rows * (150 * n_background * alive + 10)
    return np.append(listing, np.inf).take(leaves.size, mode="clip") < following


def _blocks(paths: Paths, n_rows: int) -> list[slice]:
    """Nearly equal blocks of rows. One large tree may take a few times the usual room."""
    most = np.clip(4 * MAX_CELLS // (paths.count * paths.n_words), 1, MAX_ROWS)
    n_blocks = -(-n_rows // most)
    return [slice(n_rows * k // n_blocks, n_rows * (k + 1) // n_blocks) for k in range(n_blocks)]
