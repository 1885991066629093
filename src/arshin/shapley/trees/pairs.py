"""Leaves with many conditions, explained against a background.

A row and a background row can reach a leaf together only if they fail no condition in common.
Deep in a tree few such pairs are alive, so they are found first, 64 background rows to a number,
and only they are worked on.
"""

from collections.abc import Iterator

import numpy as np

from arshin.shapley.trees.formulas import beta
from arshin.shapley.trees.paths import WORD, Leaves, Paths
from arshin.shapley.trees.tree import Array

# Sets of background rows handled at a time; each holds 1 to 64 pairs.
CHUNK = 2**13


def add_live_pairs(
    phi: Array, paths: Paths, leaves: Leaves, masks: Array, background_masks: Array
) -> None:
    """Add the sum over the background rows to `phi`, an array of (features, outputs, rows)."""
    # From here on a leaf adds to one output: one that adds to several is listed once for each.
    listed, output = np.nonzero(leaves.value)
    leaves, value = leaves[listed], leaves.value[listed, output]
    n_rows, width = masks.shape[2], leaves.features.shape[1]
    starts = (leaves.features * np.intp(phi.shape[1]) + output[:, None]) * n_rows
    integral = np.pad(beta(width), (1, 0))
    gains, losses = integral[:-1, 1:].ravel(), -integral[1:, :-1].ravel()
    total = np.zeros(phi.size)

    def share_out(amount: Array, failed: Array, leaf: Array, row: Array) -> None:
        """Give `amount` to the feature of each condition in the masks `failed`."""
        for word, bits in enumerate(failed):
            first_slot = leaf * width + word * WORD
            for which, place in _set_bits(bits):
                cells = starts.take(first_slot.take(which) + place) + row.take(which)
                np.add.at(total, cells, amount.take(which))

    meets = _meets_last_condition(paths, masks)
    for first in range(0, background_masks.shape[2], 64):
        others = np.ascontiguousarray(background_masks[:, :, first : first + 64])
        for leaf, row, partners in _alive(
            paths, leaves, meets, _meets_last_condition(paths, others)
        ):
            owner, other = map(np.concatenate, zip(*_set_bits(partners), strict=True))
            path = leaves.path.take(leaf)
            row_failed = _pick(masks, path * n_rows + row)
            other_failed = _pick(others, (path * others.shape[2]).take(owner) + other)
            sizes = _count(other_failed) * (width + 1) + _count(row_failed).take(owner)
            worth = value.take(leaf)
            gain = gains.take(sizes) * worth.take(owner)
            share_out(gain, other_failed, leaf.take(owner), row.take(owner))
            share_out(np.bincount(owner, losses.take(sizes)) * worth, row_failed, leaf, row)
    phi += total.reshape(phi.shape)


def _alive(
    paths: Paths, leaves: Leaves, meets: Array, others_meet: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """Chunks of (leaf, row, the set of background rows that are alive with that row there)."""
    others = np.zeros((paths.count, 8), dtype=np.uint8)
    others[:, : (others_meet.shape[1] + 7) // 8] = np.packbits(
        others_meet, axis=1, bitorder="little"
    )
    others = others.view("<i8")
    everyone = -meets.view(np.int8)
    alive = np.empty(meets.shape, dtype=np.int64)
    alive[: paths.n_roots] = others[: paths.n_roots]
    for level in paths.levels:
        # Where the row fails the condition, only the background rows that meet it stay.
        children = alive[level.children]
        children[:] = everyone[level.children]
        children |= others[level.children]
        children.reshape(2, len(level.parents), -1)[:] &= alive[level.parents]
    step = max(1, 32 * CHUNK // meets.shape[1])
    for first in range(0, len(leaves), step):
        sets = alive[leaves.path[first : first + step]].view(np.uint64)
        found = np.flatnonzero(sets != 0)
        for start in range(0, len(found), CHUNK):
            cells = found[start : start + CHUNK]
            leaf = cells // meets.shape[1]
            yield first + leaf, cells - leaf * meets.shape[1], sets.take(cells)


def _meets_last_condition(paths: Paths, masks: Array) -> Array:
    """Whether each row meets the condition that each path's last split is part of."""
    slots = [np.zeros(paths.n_roots, int), *(np.tile(level.slot, 2) for level in paths.levels)]
    word, place = np.divmod(np.concatenate(slots), WORD)
    return masks[word, np.arange(paths.count)] & (1 << place[:, None]).astype(np.uint16) == 0


def _set_bits(numbers: Array) -> Iterator[tuple[Array, Array]]:
    """The index and the place of every set bit: each number's lowest, then its next, and so on."""
    which = np.flatnonzero(numbers != 0)
    numbers = numbers.take(which)
    while len(which):
        below = numbers - 1
        yield which, np.bitwise_count(below & ~numbers)
        numbers &= below
        remaining = (numbers != 0).nonzero()[0]
        which, numbers = which.take(remaining), numbers.take(remaining)


def _pick(masks: Array, cells: Array) -> Array:
    return masks.reshape(len(masks), -1).take(cells, axis=1)


def _count(masks: Array) -> Array:
    return np.bitwise_count(masks).sum(axis=0, dtype=np.intp)
