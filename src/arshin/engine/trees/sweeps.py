"""A few rows without a background, in one sweep down the trees and one back up.

The integrand in `formulas` is a product with a factor for each condition, so leaves share most of
it with their neighbours. Going down, a step replaces the factor that its player had before.
Coming up, the leaves' products are summed, and each step is credited for all the leaves below it.
"""

from itertools import pairwise

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.trees.forest import Forest
from arshin.engine.trees.formulas import quadrature
from arshin.engine.trees.paths import share_of

# Nodes × quadrature points that are held at once.
CHUNK = 2**20


def add_sweeps(phi: Array, forest: Forest, columns: Array) -> Array:
    """Add the path-dependent values to `phi`; return the outputs averaged over the cover."""
    steps = _Steps(forest)
    rule = np.reshape(quadrature(max(1, (steps.most_conditions + 1) // 2)), (2, -1))
    parts = np.array_split(rule, min(rule.shape[1], 1 + rule[0].size * len(steps.node) // CHUNK), 1)
    values = np.where(forest.left < 0, forest.value.T, 0).take(steps.node, axis=1)
    goes_left = forest.go_left(steps.split_nodes, columns[forest.feature.take(steps.split_nodes)])
    for row, left in enumerate(goes_left.T):
        follows = np.append(np.ones(len(forest.roots), bool), np.column_stack([left, ~left]))
        met = steps.down(np.multiply, follows, steps.before)
        for t, weights in parts:
            phi[..., row] += _integrate(steps, met, values, t, weights, phi.shape[1])
    return values @ steps.down(np.multiply, steps.share, steps.parent)


def _integrate(
    steps: "_Steps", met: Array, values: Array, t: Array, weights: Array, n_players: int
) -> Array:
    """One row's values, (outputs, players), as far as the points `t` add to them."""
    factor = np.column_stack([steps.chance, met]) @ [1 - t, t]
    replaced, slope = factor.take(steps.before, axis=0), met - steps.chance
    product = steps.down(np.multiply, factor / replaced, steps.parent)

    def credit(value: Array) -> Array:
        below = steps.sum_up(product * value[:, None])
        now, earlier = below / factor @ weights, below / replaced @ weights
        return slope * now - slope.take(steps.before) * earlier

    return np.array([np.bincount(steps.player, credit(v), n_players) for v in values])


class _Steps:
    """The nodes level by level, each seen as the step that leads to it; siblings are neighbours.

    `before` is the last step above on the same player, or else the root, which every row
    meets. `chance` is the share of the cover that meets all the steps on that player so far.
    """

    def __init__(self, forest: Forest) -> None:
        roots = forest.roots
        nodes, parents, bounds = [roots], [], [0, len(roots)]
        children = np.column_stack([forest.left, forest.right])
        while len(inner := np.flatnonzero(forest.left.take(nodes[-1]) >= 0)):
            nodes.append(children.take(nodes[-1].take(inner), axis=0).ravel())
            parents.append(bounds[-2] + inner)
            bounds.append(bounds[-1] + len(nodes[-1]))
        self.levels = [slice(*pair) for pair in pairwise(bounds[1:])]
        self.node, splits = np.concatenate(nodes), np.concatenate([roots[:0], *parents])

        def for_steps(of_splits: Array) -> Array:
            return np.concatenate([np.zeros_like(roots), of_splits.repeat(2)])

        self.split_nodes, self.parent = self.node.take(splits), for_steps(splits)
        players = forest.player.take(self.split_nodes)
        self.player = for_steps(players)
        self.before = for_steps(self._last_on(players, splits, len(roots)))
        cover = forest.cover.take(self.node)
        self.share = share_of(cover, cover.take(self.parent))
        self.share[: len(roots)] = 1
        self.chance = np.maximum(self.down(np.multiply, self.share.copy(), self.before), 1e-300)
        is_first = for_steps(self.before[len(roots) :: 2] < len(roots))
        self.most_conditions = int(self.down(np.add, is_first, self.parent).max())

    def _last_on(self, players: Array, at: Array, n_roots: int) -> Array:
        """Climb from each step `at` until a step on the wanted player, or a root."""
        found, climbing = np.zeros_like(at), np.arange(len(at))
        while len(at):
            found[climbing] = at
            on = np.flatnonzero((self.player.take(at) != players) & (at >= n_roots))
            climbing, players = climbing.take(on), players.take(on)
            at = self.parent.take(at.take(on))
        return found

    def down(self, combine: np.ufunc, terms: Array, above: Array) -> Array:
        """Combine each step's term, in place, with the finished term of the step `above` it."""
        for level in self.levels:
            combine(terms[level], terms.take(above[level], axis=0), out=terms[level])
        return terms

    def sum_up(self, terms: Array) -> Array:
        """Give each split, in place, the sum of the terms of the leaves below it."""
        for level in reversed(self.levels):
            terms[self.parent[level][::2]] = terms[level][::2] + terms[level][1::2]
        return terms
