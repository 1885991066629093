"""The cheapest exact route for each leaf, a batch of trees and a block of rows at a time.

`phis` holds the arrays that are added to: the Shapley values, (outputs, players, rows), and if
they are wanted the interactions, (outputs, players, players, rows). Tables are (columns, rows).
Costs are rough nanoseconds. They choose between exact routes, so only time is at stake.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import attrgetter

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.kernel.batches import batches
from arshin.engine.trees.ensemble import Tree
from arshin.engine.trees.forest import Forest, Layout
from arshin.engine.trees.partners import add_partners
from arshin.engine.trees.paths import Leaves, Paths
from arshin.engine.trees.patterns import add_distinct, add_listed, add_path_dependent
from arshin.engine.trees.sweeps import add_sweeps

# These bound the memory: nodes × rows, rows and nodes that are held at once.
MAX_CELLS = 2**22
MAX_ROWS = 2**12
MAX_NODES = 2**16
# The most conditions whose patterns are all listed, and the most that fit one number.
MAX_LISTED, MAX_DISTINCT = 10, 62
# Rows × outputs up to which sweeping the trees for each is quicker than tracing the leaves' paths.
MAX_SWEEPS = 4

Advance = Callable[[int], object]


def add_without_background(
    phis: list[Array], trees: Sequence[Tree], layout: Layout, columns: Array, advance: Advance
) -> Array:
    """Add the path-dependent values; return the trees' outputs averaged over the cover."""
    base = np.zeros(len(phis[0]))
    for outputs, forest in _forests(trees, layout, _room(min(columns.shape[1], MAX_ROWS))):
        if len(phis) == 1 and columns.shape[1] * forest.value.shape[1] <= MAX_SWEEPS:
            base[outputs] += add_sweeps(phis[0][outputs], forest, columns)
            advance(len(forest.roots) * columns.shape[1])
            continue
        paths = Paths(forest)
        for rows in _blocks(paths, columns.shape[1], MAX_ROWS):
            masks = paths.failures(columns[:, rows])
            for phi in phis:
                add_path_dependent(phi[outputs, ..., rows], paths.leaves, masks)
            advance(len(forest.roots) * masks.shape[2])
        base[outputs] += reduce(np.multiply, paths.leaves.shares.T) @ paths.leaves.value
    return base


def add_against(
    phis: list[Array],
    trees: Sequence[Tree],
    layout: Layout,
    columns: Array,
    background: Array,
    advance: Advance,
) -> None:
    """Add the sum of the values against each background row."""
    n_rows, n_background = columns.shape[1], background.shape[1]
    # With so few pairs of rows, walking is over before the paths would be traced.
    only_walk = _few_pairs(trees, n_rows * n_background)
    room = 8 * MAX_NODES if only_walk else _room(max(min(n_rows, MAX_ROWS), n_background))
    for outputs, forest in _forests(trees, layout, room):
        parts, wanted = [phi[outputs] for phi in phis], forest.matters
        if not only_walk:
            wanted = _add_by_patterns(parts, Paths(forest), columns, background)
        if wanted.any():
            add_partners(parts, forest, wanted, columns, background)
        advance(len(forest.roots) * n_rows * n_background)


def seconds(trees: Sequence[Tree], layout: Layout, n_rows: int, n_background: int) -> float:
    """The cost of all the trees, judged by a few of them."""
    sample = trees[:: max(1, min(len(trees), sum(len(tree.left) for tree in trees) // 2**12))]
    total = 0.0
    for _, forest in _forests(sample, layout, _room(max(1, n_rows, n_background))):
        paths = Paths(forest)
        total += paths.count * 200
        if n_background:
            total += _costs(paths, n_rows, n_background).min(axis=0).sum()
        else:
            total += 4.0 * n_rows * paths.leaves.size.sum()
    return 1e-9 * total * len(trees) / max(1, len(sample))


def _add_by_patterns(phis: list[Array], paths: Paths, columns: Array, background: Array) -> Array:
    """Add the leaves for which patterns are cheapest; return the nodes that are left to walk."""
    route = _costs(paths, columns.shape[1], background.shape[1]).argmin(axis=0)
    listed, distinct, walked = (paths.leaves.take(np.flatnonzero(route == k)) for k in range(3))
    for others in _blocks(paths, background.shape[1]) if len(listed) + len(distinct) else []:
        background_masks = paths.failures(background[:, others])
        for rows in _blocks(paths, columns.shape[1], MAX_ROWS):
            masks = paths.failures(columns[:, rows])
            for phi in phis:
                add_listed(phi[..., rows], listed, masks, background_masks)
                add_distinct(phi[..., rows], distinct, masks, background_masks)
    return paths.leading_to(walked)


def _costs(paths: Paths, n_rows: int, n_background: int) -> Array:
    """What each leaf costs if its patterns are listed, if only distinct ones are, and if walked."""
    leaves: Leaves = paths.leaves
    row_blocks, other_blocks = _n_blocks(paths, n_rows, MAX_ROWS), _n_blocks(paths, n_background)
    n, m, d = n_rows / row_blocks, n_background / other_blocks, np.arange(MAX_LISTED + 1)
    listed = np.append(d * (4.0**d / 80 + 2 * 2.0**d + n) + 1.5 * m * (d > 0), np.inf)
    costs = np.full((3, len(leaves)), np.inf)
    costs[0] = listed.take(leaves.size, mode="clip")
    costs[2] = (n + 2) * (60 * m * reduce(np.multiply, (leaves.shares * (2 - leaves.shares)).T) + 1)
    dear = np.flatnonzero((costs.min(axis=0) > 1e5) & (leaves.size <= MAX_DISTINCT))
    variety = (1 + 2 * np.sqrt(np.abs(leaves.shares[dear] * (1 - leaves.shares[dear])))).prod(
        axis=1
    )
    costs[1, dear] = 1e5 + 30 * n + 5 * m + 2 * np.minimum(n, variety) * np.minimum(m, variety)
    # Patterns need the masks of every path, however few leaves use them.
    masks = paths.count * (n + m / row_blocks) / 2
    if costs[2].sum() <= costs.min(axis=0).sum() + masks:
        costs[:2] = np.inf
    else:
        costs += masks / len(leaves)
    return costs * row_blocks * other_blocks


def _few_pairs(trees: Sequence[Tree], n_pairs: int) -> bool:
    return n_pairs * len(trees) <= 2 * sum(len(tree.left) for tree in trees)


def _room(n_rows: int) -> int:
    """The nodes whose masks for so many rows may be held at once."""
    return min(MAX_NODES, MAX_CELLS // n_rows)


def _forests(trees: Sequence[Tree], layout: Layout, room: int) -> Iterator[tuple[slice, Forest]]:
    """Batches of trees of at most `room` nodes, each with the outputs that it adds to."""
    output_of = attrgetter("first_output")
    for first, group in groupby(sorted(trees, key=output_of), key=output_of):
        for batch in batches(group, lambda tree: len(tree.left), room):
            yield slice(first, first + batch[0].value.shape[1]), Forest(batch, layout)


def _n_blocks(paths: Paths, n_rows: int, most: int = MAX_CELLS) -> int:
    """One large tree may take a few times the usual room."""
    return -(-n_rows // int(np.clip(4 * MAX_CELLS // (paths.count * paths.n_words), 1, most)))


def _blocks(paths: Paths, n_rows: int, most: int = MAX_CELLS) -> list[slice]:
    n_blocks = _n_blocks(paths, n_rows, most)
    return [slice(n_rows * k // n_blocks, n_rows * (k + 1) // n_blocks) for k in range(n_blocks)]
