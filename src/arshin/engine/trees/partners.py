"""Deep trees against a background, visiting only the nodes that mixtures of two rows reach.

A row and a background row reach a node together only if they fail no condition in common; call
them *partners* there. Deep in a tree a row has few. So each row walks down with the set of its
partners, 64 background rows to a number, and stops wherever that set is empty.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.trees.forest import Forest
from arshin.engine.trees.formulas import beta
from arshin.engine.trees.paths import WORD, assign_slots

# Visits that take a step together; a node's background masks count as `VISITS_PER_NODE` of them.
CHUNK, VISITS_PER_NODE = 2**17, 4
BLOCK_ROWS = 64  # background rows: the bits of one number
SPLIT, LEAF = np.int8(1), np.int8(2)  # and 0 for a node that is not wanted


@dataclass(frozen=True)
class Frontier:
    """Nodes, each with a `block` of 64 background rows, and the visits that rows pay to them.

    For each node: the `size` and `players` of its path, as in `paths`, and the block's masks of
    failed conditions, `others` (words, nodes, 64). For each visit: the place of the node it is
    `at`, in rising order, the `row`, its mask `failed` (words, visits) and its `partners`.
    """

    node: Array
    block: Array
    size: Array
    players: Array
    others: Array
    at: Array
    row: Array
    failed: Array
    partners: Array

    def visits(self, chosen: Array) -> "Frontier":
        at, row, partners = (each.take(chosen) for each in (self.at, self.row, self.partners))
        return replace(self, at=at, row=row, failed=self.failed.take(chosen, 1), partners=partners)

    def chunks(self) -> Iterator["Frontier"]:
        """The visits in runs of bounded size, each with only the nodes that it visits."""
        if not len(self.at):
            return
        is_first = np.append(True, self.at[1:] != self.at[:-1])
        visited, at = self.at.take(_where(is_first)), is_first.cumsum() - 1
        n_runs = min(len(at), 1 + (len(at) + VISITS_PER_NODE * len(visited)) // CHUNK)
        for run in (
            slice(len(at) * k // n_runs, len(at) * (k + 1) // n_runs) for k in range(n_runs)
        ):
            own = visited[at[run.start] : at[run.stop - 1] + 1]
            yield Frontier(
                self.node.take(own),
                self.block.take(own),
                self.size.take(own),
                self.players.take(own, axis=0),
                self.others.take(own, axis=1),
                at[run] - at[run.start],
                self.row[run],
                self.failed[:, run],
                self.partners[run],
            )


def add_partners(
    phis: list[Array], forest: Forest, wanted: Array, columns: Array, background: Array
) -> None:
    """Add the sum over the background to each of `phis`, for the leaves among `wanted` nodes."""
    n_blocks = -(-background.shape[1] // BLOCK_ROWS)
    blocks = background[:, np.arange(n_blocks * BLOCK_ROWS) % background.shape[1]].reshape(
        -1, BLOCK_ROWS
    )
    members = _packed(np.arange(n_blocks * BLOCK_ROWS) < background.shape[1])
    node_kinds = np.where(forest.left < 0, LEAF, SPLIT) * wanted
    for start in _starts(
        forest.roots[node_kinds[forest.roots] == SPLIT], members, columns.shape[1]
    ):
        stack = [start]
        while stack:
            frontier = _step(forest, stack.pop(), columns, blocks)
            kind = node_kinds.take(frontier.node).take(frontier.at) * (frontier.partners != 0)
            stack += frontier.visits(_where(kind == SPLIT)).chunks()
            arrived, values = _where(kind == LEAF), forest.value.take(frontier.node, axis=0)
            while len(arrived):  # once for each output that the leaves add to
                output = (values != 0).argmax(axis=1)
                chosen = np.arange(len(values)), output
                n_partners = int(np.bitwise_count(frontier.partners.take(arrived)).sum())
                for some in np.array_split(arrived, min(len(arrived), 1 + 2 * n_partners // CHUNK)):
                    _credit(phis, frontier, some, output, values[chosen])
                values[chosen] = 0
                arrived = arrived[values.any(axis=1).take(frontier.at.take(arrived))]


def _starts(roots: Array, members: Array, n_rows: int) -> Iterator[Frontier]:
    """Every row at every root, once with each block."""
    total = len(roots) * len(members) * n_rows
    step = max(1, CHUNK * n_rows // (n_rows + VISITS_PER_NODE))
    for start in range(0, total, step):
        at, row = np.divmod(np.arange(start, min(start + step, total)), n_rows)
        root, block = np.divmod(np.arange(at[0], at[-1] + 1), len(members))
        at -= at[0]
        others, failed = (
            np.zeros((1, len(root), BLOCK_ROWS), np.uint16),
            np.zeros((1, len(at)), np.uint16),
        )
        size, players = np.zeros_like(root), np.full((len(root), 1), -1, np.int32)
        yield Frontier(
            roots[root], block, size, players, others, at, row, failed, members[block][at]
        )


def _step(forest: Forest, frontier: Frontier, columns: Array, blocks: Array) -> Frontier:
    """Every visit goes on to both children: the left ones come first, then the right ones."""
    node, at, n = frontier.node, frontier.at, len(frontier.node)
    slot, size, players = assign_slots(forest.player.take(node), frontier.size, frontier.players)
    others, failed = frontier.others, frontier.failed
    if slot.max() >= WORD * len(others):
        others, failed = (np.concatenate([masks, 0 * masks[:1]]) for masks in (others, failed))
    word, place = np.divmod(slot, WORD)
    bit = ((word == np.arange(len(others))[:, None]) << place).astype(np.uint16)
    feature = forest.feature.take(node)

    left = forest.go_left(
        node, blocks.take(feature * (len(blocks) // len(columns)) + frontier.block, 0)
    )
    others, met = _narrow(
        others.reshape(len(bit), -1), bit.repeat(BLOCK_ROWS, axis=1), left.ravel()
    )
    meeting = _packed(met & left.ravel()), _packed(met & ~left.ravel())

    values = columns.take((feature * columns.shape[1]).take(at) + frontier.row)
    left = forest.go_left(node.take(at), values[:, None]).ravel()
    failed, met = _narrow(failed, bit.take(at, axis=1), left)
    # A row that fails the condition keeps only the partners that meet it.
    partners = np.empty((2, len(at)), np.uint64)
    for side, meets in enumerate([met & left, met & ~left]):
        np.bitwise_or(meeting[side].take(at), -meets.astype(np.uint64), out=partners[side])
    partners &= frontier.partners
    return Frontier(
        np.concatenate([forest.left.take(node), forest.right.take(node)]),
        _twice(frontier.block),
        _twice(size),
        _twice(players),
        others.reshape(len(bit), 2 * n, BLOCK_ROWS),
        np.concatenate([at, at + n]),
        _twice(frontier.row),
        failed,
        partners.ravel(),
    )


def _narrow(masks: Array, bit: Array, left: Array) -> tuple[Array, Array]:
    """The masks in the left and then the right child, and whether the condition was met so far."""
    children, if_left = np.empty((len(masks), 2, len(left)), np.uint16), bit * left
    np.bitwise_or(masks, bit ^ if_left, out=children[:, 0])
    np.bitwise_or(masks, if_left, out=children[:, 1])
    return children.reshape(len(masks), -1), reduce(np.bitwise_or, masks & bit) == 0


def _credit(
    phis: list[Array], frontier: Frontier, arrived: Array, output: Array, value: Array
) -> None:
    """A leaf is a gain for the conditions that a partner fails, and a loss for the row's own."""
    leaf, row, ours = (
        frontier.at.take(arrived),
        frontier.row.take(arrived),
        frontier.failed.take(arrived, 1),
    )
    visit, member = _members(frontier.partners.take(arrived))  # one item for each partner
    leaves, rows, worth = leaf.take(visit), row.take(visit), value.take(leaf)
    theirs = frontier.others.reshape(len(ours), -1).take(leaves * BLOCK_ROWS + member, axis=1)
    a, c, worths = _count(theirs), _count(ours).take(visit), worth.take(visit)

    def share_out(phi: Array, row: Array, amount: Array, leaf: Array, *masks: Array) -> None:
        for_output, *for_players, _ = np.array(phi.strides) // phi.itemsize
        offsets = [frontier.players * step for step in for_players]
        offsets[0] += for_output * output[:, None]
        _spread(phi.reshape(-1), row, amount, leaf, list(zip(masks, offsets, strict=True)))

    share_out(phis[0], rows, worths * beta(a - 1, c), leaves, theirs)
    share_out(phis[0], row, -worth * np.bincount(visit, beta(a, c - 1)), leaf, ours)
    for phi in phis[1:]:  # Two conditions from the same mask are chosen in both orders.
        share_out(phi, rows, worths / 2 * beta(a - 2, c), leaves, theirs, theirs)
        share_out(phi, rows, -worths * beta(a - 1, c - 1), leaves, theirs, ours.take(visit, 1))
        share_out(phi, row, worth / 2 * np.bincount(visit, beta(a, c - 2)), leaf, ours, ours)


def _members(sets: Array) -> tuple[Array, Array]:
    """Which set each member of any set is in, and its number. Most bytes of a set are empty."""
    octets = sets.view(np.uint8)
    filled = _where(octets != 0)
    bit = _where(np.unpackbits(octets.take(filled), bitorder="little").view(bool))
    octet = filled.take(bit >> 3)
    return octet >> 3, (octet & 7) << 3 | bit & 7


def _spread(
    total: Array, cell: Array, amount: Array, leaf: Array, choices: list[tuple[Array, Array]]
) -> None:
    """Add `amount` for every choice of one failed condition from each of some masks.

    Each mask comes with `offsets`, (leaves, slots), by which its conditions move the cell.
    """
    (masks, offsets), *rest = choices
    for word, bits in enumerate(masks):
        order, places = _set_bits(bits)
        leaves, cells, amounts = leaf.take(order), cell.take(order), amount.take(order)
        first_slot = leaves * offsets.shape[1] + word * WORD
        for place in places:
            n = len(place)
            target = offsets.take(first_slot[:n] + place, mode="wrap") + cells[:n]
            if rest:
                others = [(more.take(order[:n], axis=1), steps) for more, steps in rest]
                _spread(total, target, amounts[:n], leaves[:n], others)
            else:
                np.add.at(total, target, amounts[:n])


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


def _twice(items: Array) -> Array:
    return np.concatenate([items, items])


def _packed(flags: Array) -> Array:
    return np.packbits(flags, bitorder="little").view("<u8")


def _where(flags: Array) -> Array:
    return flags.nonzero()[0]


def _count(masks: Array) -> Array:
    return reduce(np.add, np.bitwise_count(masks).astype(np.int32))
