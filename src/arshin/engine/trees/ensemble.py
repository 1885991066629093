"""The one form into which every library's trees are read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from arshin.engine.arrays import Array, Rows
from arshin.engine.explanation import Scale


@dataclass(frozen=True)
class Tree:
    """Arrays with an entry for each node. Node 0 is the root, and a leaf's `left` is negative.

    A row goes left if its `feature` is at most `threshold` or, at a node listed in `categories`,
    is one of that node's codes. NaN goes left where `missing_left`. `cover` is the training weight
    that reached the node. `value` is (nodes, k) and adds to k outputs, from `first_output` on.
    """

    left: Array
    right: Array
    feature: Array
    threshold: Array
    missing_left: Array
    cover: Array
    value: Array
    categories: Mapping[int, Array] = field(default_factory=dict)
    first_output: int = 0


@dataclass(frozen=True)
class Ensemble:
    """A model whose outputs are `intercept` plus the values of the leaves that a row reaches.

    On the scale of probability the trees leave out the first class: it loses what the others gain.
    `encode` turns a user's rows into the numbers that the trees compare. `predict` is the
    library's own answer for the same rows, which it adds up in `precision`; on the scale "output"
    that is its ordinary prediction, never a raw score. `absent` is what an entry left out of a
    sparse matrix stands for. Where the trees cannot be read, `own_shap(X, background)` is the
    library's (rows, features + 1, outputs), base last.
    """

    trees: Sequence[Tree]
    intercept: Array
    encode: Callable[[Rows], Array]
    predict: Callable[[Rows], Array]
    scale: Scale
    n_features: int
    feature_names: Sequence[str] | None
    output_names: list[str] | None = None
    precision: type[np.floating] = np.float64
    absent: float = 0.0
    own_shap: Callable[[Rows, Rows | None], Array] | None = None

    @cached_property
    def largest_output(self) -> float:
        """A bound on the size of any output."""
        leaves = (tree.value.compress(tree.left < 0, axis=0) for tree in self.trees)
        return np.abs(self.intercept).max() + sum(np.abs(value).max() for value in leaves)

    @cached_property
    def used_features(self) -> Array:
        """The features that some tree splits on, and the first, so that there is always one."""
        used = np.arange(self.n_features) == 0
        for tree in self.trees:
            used[tree.feature.compress(tree.left >= 0)] = True
        return np.flatnonzero(used)
