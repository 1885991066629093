"""Leaves with many conditions, explained against a background.

A row and a background row reach a leaf together only if they fail no condition in common; call
such a pair *alive*. Deep in a tree few pairs are. So each row walks down with the set of its live
partners, 64 background rows to a number, and stops wherever that set is empty.
"""

from collections.abc import Iterator

import numpy as np

from arshin.engine.trees.formulas import gain_and_loss
from arshin.engine.trees.paths import WORD, Leaves, Paths
from arshin.engine.trees.tree import Array

# Sets of partners handled at a time.
CHUNK = 2**15


def add_live_pairs(
    phi: Array, paths: Paths, leaves: Leaves, masks: Array, background_masks: Array
) -> None:
    """Add the sum over the background rows to `phi`, an array of (features, outputs, rows)."""
    totals = np.zeros((phi.shape[1], phi.shape[0] * phi.shape[2]))
    # Where in a total the rows of each condition's feature begin.
    cells = leaves.features * np.intp(phi.shape[2])

    def add(
        total: Array, others: Array, worth: Array, leaf: Array, row: Array, places: list[Array]
    ) -> None:
        """One entry for each `leaf` and `row`; `places` lists their partners among `others`."""
        # From here there is one item for each pair, and `owner` is the entry that it came from.
        owner = np.concatenate([np.arange(len(place)) for place in places])
        path = leaves.path.take(leaf)
        failed = _pick(masks, path, row)
        other_failed = _pick(others, path.take(owner), np.concatenate(places))
        gain, loss = gain_and_loss(_count(other_failed), _count(failed).take(owner))
        gain *= worth.take(owner)
        _share_out(total, cells, gain, other_failed, leaf.take(owner), row.take(owner))
        _share_out(total, cells, -np.bincount(owner, loss) * worth, failed, leaf, row)

    for first in range(0, background_masks.shape[2], 64):
        others = np.ascontiguousarray(background_masks[:, :, first : first + 64])
        leaf, row, partners = _walk(paths, leaves, masks, others)
        for total, value in zip(totals, np.ascontiguousarray(leaves.value.T), strict=True):
            useful = _where((value != 0).take(leaf))
            for start in range(0, len(useful), CHUNK):
                chunk = useful[start : start + CHUNK]
                order, places = _set_bits(partners.take(chunk))
                chunk = chunk.take(order)
                at = leaf.take(chunk)
                add(total, others, value.take(at), at, row.take(chunk), list(places))
    phi += totals.reshape(len(totals), len(phi), -1).swapaxes(0, 1)


def _walk(paths: Paths, leaves: Leaves, masks: Array, others: Array) -> Iterator[Array]:
    """Each leaf and row that have live partners there, and the set of those partners."""
    staying = _staying(paths, leaves, others)
    leaf_at, left_of = np.full((2, paths.count), -1)
    leaf_at[leaves.path] = np.arange(len(leaves))
    first_cell = (paths.word * paths.count + np.arange(paths.count)) * masks.shape[2]
    path, row = np.divmod(np.arange(paths.n_roots * masks.shape[2]), masks.shape[2])
    partners, found = staying.take(2 * path), []
    for level in paths.levels:
        left_of[level.parents] = level.children.start + np.arange(len(level.parents))
        left = left_of.take(path)
        inner = _where(left >= 0)
        row, partners = row.take(inner), partners.take(inner)
        path = left.take(inner) + np.array([[0], [len(level.parents)]])
        meets = masks.take(first_cell.take(path) + row) & paths.bit.take(path) == 0
        partners = partners & staying.take(2 * path + meets)
        alive = _where(partners != 0)
        path, row, partners = path.take(alive), np.tile(row, 2).take(alive), partners.take(alive)
        leaf = leaf_at.take(path)
        ends = _where(leaf >= 0)
        found.append((leaf.take(ends), row.take(ends), partners.take(ends)))
    return map(np.concatenate, zip(*found, strict=True))


def _staying(paths: Paths, leaves: Leaves, others: Array) -> Array:
    """The partners that may step onto each path, with a row that fails or meets its last condition.

    In the first case they are those that meet it, in the second all; but none step onto a path
    that leads to none of `leaves`.
    """
    words = others[paths.word, np.arange(paths.count)] if paths.n_words > 1 else others[0]
    meet = np.zeros((paths.count, 64), dtype=bool)
    meet[:, : others.shape[2]] = words & paths.bit[:, None] == 0
    meeting = np.packbits(meet, bitorder="little").view("<u8")
    wanted = np.zeros(paths.count, dtype=bool)
    wanted[leaves.path] = True
    for level in reversed(paths.levels):
        wanted[level.parents] = wanted[level.children].reshape(2, -1).any(axis=0)
    return np.column_stack([meeting * wanted, np.uint64(2**64 - 1) * wanted])


def _share_out(
    total: Array, cells: Array, amount: Array, failed: Array, leaf: Array, row: Array
) -> None:
    """Add `amount` to the row's value for the feature of each condition in the masks `failed`."""
    for word, bits in enumerate(failed):
        order, places = _set_bits(bits)
        first_slot = leaf.take(order) * cells.shape[1] + word * WORD
        rows, amounts = row.take(order), amount.take(order)
        for place in places:
            n = len(place)
            np.add.at(total, cells.take(first_slot[:n] + place) + rows[:n], amounts[:n])


def _set_bits(numbers: Array) -> tuple[Array, Iterator[Array]]:
    """The order of the numbers from most set bits to fewest, and the places of those bits.

    The k-th array of places has the k-th lowest bit of every number that has so many.

    >>> order, places = _set_bits(np.array([0b100, 0, 0b1011], dtype=np.uint16))
    >>> order.tolist(), [place.tolist() for place in places]
    ([2, 0], [[0, 2], [1], [3]])
    """
    counts = -np.bitwise_count(numbers).view(np.int8)
    order = counts.argsort(kind="stable")[: np.count_nonzero(counts)]
    lengths = counts.take(order).searchsorted(np.arange(0, counts.min(), -1, dtype=np.int8))

    def places(numbers: Array) -> Iterator[Array]:
        for length in lengths:
            numbers = numbers[:length]
            below = numbers - 1
            yield np.bitwise_count(below & ~numbers)
            numbers &= below

    return order, places(numbers.take(order))


def _where(flags: Array) -> Array:
    return flags.ravel().nonzero()[0]


def _pick(masks: Array, path: Array, row: Array) -> Array:
    return masks.reshape(len(masks), -1).take(path * masks.shape[2] + row, axis=1)


def _count(masks: Array) -> Array:
    return np.bitwise_count(masks).sum(axis=0, dtype=np.intp)
