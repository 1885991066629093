"""An exact route for each leaf, a batch of trees and a block of rows at a time.

`phis` holds the arrays that are added to: the Shapley values, (outputs, players, rows), and if
they are wanted the interactions, (outputs, players, players, rows). Tables are (columns, rows).
All routes give the same values, so a choice between them changes only the time.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import attrgetter

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.kernel.batches import batches
from arshin.engine.progress import Advance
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

# Following one pair of rows down to a leaf is as much work as so many entries of a list's table,
# or so many pairs of distinct patterns. Below the last number, finding those does not pay.
ENTRIES_PER_PAIR, PATTERNS_PER_PAIR, FEWEST_PAIRS = 400, 30, 3000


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


def pairs_followed(trees: Sequence[Tree], layout: Layout, n_rows: int, n_background: int) -> float:
    """The work that grows with rows × background rows, judged by a few of the trees."""
    sample = trees[:: max(1, min(len(trees), sum(len(tree.left) for tree in trees) // 2**12))]
    total = 0.0
    for _, forest in _forests(sample, layout, _room(max(n_rows, n_background))):
        paths = Paths(forest)
        _, distinct, walked = _choose_routes(paths, n_rows, n_background)
        total += _pairs(walked, n_rows, n_background).sum()
        total += _pairs_of_patterns(distinct, n_rows, n_background).sum() / PATTERNS_PER_PAIR
    return total * len(trees) / max(1, len(sample))


def _add_by_patterns(phis: list[Array], paths: Paths, columns: Array, background: Array) -> Array:
    """Add the leaves that go by their patterns; return the nodes that are left to walk."""
    listed, distinct, walked = _choose_routes(paths, columns.shape[1], background.shape[1])
    for others in _blocks(paths, background.shape[1]) if len(listed) + len(distinct) else []:
        background_masks = paths.failures(background[:, others])
        for rows in _blocks(paths, columns.shape[1], MAX_ROWS):
            masks = paths.failures(columns[:, rows])
            for phi in phis:
                add_listed(phi[..., rows], listed, masks, background_masks)
                add_distinct(phi[..., rows], distinct, masks, background_masks)
    return paths.leading_to(walked)


def _choose_routes(paths: Paths, n_rows: int, n_background: int) -> list[Leaves]:
    """The leaves whose patterns are all listed, those that take distinct ones, and the walked.

    Patterns pay where many pairs of rows, in one block of each table, reach the leaf.
    """
    leaves = paths.leaves
    n, m = (
        n_rows / _n_blocks(paths, n_rows, MAX_ROWS),
        n_background / _n_blocks(paths, n_background),
    )
    pairs, size = _pairs(leaves, n, m), leaves.size
    listed = (size <= MAX_LISTED) & (4.0 ** size.clip(0, MAX_LISTED) <= ENTRIES_PER_PAIR * pairs)
    distinct = ~listed & (size <= MAX_DISTINCT) & (pairs >= FEWEST_PAIRS)
    busy = np.flatnonzero(distinct)
    distinct[busy] = _pairs_of_patterns(leaves.take(busy), n, m) <= PATTERNS_PER_PAIR * pairs[busy]
    return [leaves.take(np.flatnonzero(own)) for own in (listed, distinct, ~listed & ~distinct)]


def _pairs(leaves: Leaves, n: float, m: float) -> Array:
    """How many of n × m pairs of rows reach each leaf: one or the other meets every condition."""
    return n * m * reduce(np.multiply, (leaves.shares * (2 - leaves.shares)).T)


def _pairs_of_patterns(leaves: Leaves, n: float, m: float) -> Array:
    """A condition that half of the rows meet doubles the patterns; a one-sided one adds few."""
    patterns = (1 + 2 * np.sqrt(np.abs(leaves.shares * (1 - leaves.shares)))).prod(axis=1)
    return np.minimum(n, patterns) * np.minimum(m, patterns)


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
