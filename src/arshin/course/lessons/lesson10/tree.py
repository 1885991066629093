"""The broker's tree of lesson 10, drawn with one flat's way down it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin import exact_shapley, tree_shap
from arshin.colours import BLUE, GREY, INK, ORANGE, PALE, RED
from arshin.course.explorer import Explorer, slider, switch
from arshin.plots.style import styled
from arshin.text import number

_QUESTIONS = ["sahə > {:g} m²?", "metro > {:g} dəq?", "təmirlidir?"]
_ANSWERS = [("kiçik", "böyük"), ("yaxın", "uzaq"), ("təmirsiz", "təmirli")]


@dataclass(frozen=True)
class _Node:
    """A node's place in the picture, and the (split, side) steps that lead to it."""

    index: int
    x: float
    steps: tuple[tuple[int, int], ...] = ()

    @property
    def place(self) -> tuple[float, float]:
        return self.x, len(self.steps)


def _nodes(tree: Any, node: _Node) -> Iterator[_Node]:
    yield node
    if tree.children_left[node.index] >= 0:
        for side, children in enumerate([tree.children_left, tree.children_right]):
            x = node.x + (2 * side - 1) / 2 ** (len(node.steps) + 1)
            steps = (*node.steps, (node.index, side))
            yield from _nodes(tree, _Node(children[node.index], x, steps))


def _meets(tree: Any, node: _Node, row: Sequence[float]) -> list[bool]:
    return [(row[tree.feature[at]] > tree.threshold[at]) == side for at, side in node.steps]


def _box(ax: Axes, tree: Any, node: _Node, **look: Any) -> None:
    at = node.index
    if tree.children_left[at] < 0:
        text, shape = f"{tree.value[at].item():g} min", "round,pad=0.5"
    else:
        text, shape = _QUESTIONS[tree.feature[at]].format(tree.threshold[at]), "square,pad=0.5"
    box = {"boxstyle": shape, "fc": "white", "ec": GREY} | look
    ax.text(*node.place, text, ha="center", va="center", bbox=box, zorder=4)


def _draw_tree(ax: Axes, tree: Any, title: str) -> None:
    nodes = {node.index: node for node in _nodes(tree, _Node(0, 0))}
    for node in nodes.values():
        _box(ax, tree, node)
        for parent, side in node.steps[-1:]:
            xs, ys = zip(nodes[parent].place, node.place, strict=True)
            ax.plot(xs, ys, color=PALE, lw=3)
            count = f"{['yox', 'hə'][side]}\n{tree.n_node_samples[node.index]} mənzil"
            x, align = (
                np.mean(xs) + (0.15 if parent == 0 else 0.08) * (2 * side - 1),
                ["right", "left"][side],
            )
            ax.text(x, sum(ys) / 2, count, ha=align, va="center", size=8, color=INK)
    ax.set(xlim=(-1.1, 1.1), ylim=(2.3, -0.3), title=title)
    ax.axis("off")


def _draw_way(ax: Axes, tree: Any, row: Sequence[float]) -> None:
    way = [node for node in _nodes(tree, _Node(0, 0)) if all(_meets(tree, node, row))]
    for above, below in pairwise(way):
        ax.plot(*zip(above.place, below.place, strict=True), color=ORANGE, lw=4)
    for node in way:
        _box(ax, tree, node, ec=ORANGE, lw=2.5)


@styled
def plot_tree(model: Any, row: Sequence[float]) -> None:
    _, ax = plt.subplots(figsize=(7, 3))
    _draw_tree(ax, model.tree_, "Rəşid dayının ağacı və Leylanın mənzilinin yolu")
    _draw_way(ax, model.tree_, row)
    plt.show()


def leaf_values(model: Any, row: Sequence[float]) -> dict[str, Any]:
    """Each leaf's Shapley values for every feature, NaN for one that is not on its path."""
    tree, table = model.tree_, {}
    for leaf in _nodes(tree, _Node(0, 0)):
        if tree.children_left[leaf.index] >= 0:
            continue
        splits = [at for at, _ in leaf.steps]
        q, a = tree.value[leaf.index].item(), _meets(tree, leaf, row)
        p = tree.n_node_samples[[*splits[1:], leaf.index]] / tree.n_node_samples[splits]
        phi = np.full(len(row), np.nan)
        phi[tree.feature[splits]] = q * _unit_leaf(a, p)
        answers = ", ".join(_ANSWERS[tree.feature[at]][side] for at, side in leaf.steps)
        table[f"{answers}: {q:g}"] = phi
    return table


def _unit_leaf(a: Sequence[bool], p: Any) -> Any:
    return exact_shapley(lambda masks: np.where(masks, a, p).prod(axis=1), len(a))


@styled
def plot_leaves(model: Any, row: Sequence[float]) -> None:
    """What each leaf gives each feature, and the sums."""
    table = leaf_values(model, row)
    table["bütün ağac"] = np.nansum(list(table.values()), axis=0)
    figure, axes = plt.subplots(1, len(row), figsize=(8, 2.9), sharex=True, sharey=True)
    figure.suptitle("Əlamətin payı yarpaqlardan aldığı payların cəmidir")
    for ax, name, phi in zip(
        axes, model.feature_names_in_, np.transpose([*table.values()]), strict=True
    ):
        _phi_axes(ax, list(table), name, (-100, 140))
        _phi_bars(ax, phi)
        ax.axhline(len(table) - 1.5, color=INK, lw=0.8)
    axes[0].set_ylabel("yarpaq")
    plt.show()


def _phi_axes(ax: Axes, names: Sequence[str], title: str, limits: tuple[float, float]) -> None:
    ax.set(title=title, xlabel="pay φ, min manat", xlim=limits, ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), names)
    ax.axvline(0, color=GREY, lw=0.8)


def _phi_bars(ax: Axes, phi: Any) -> None:
    for place in np.flatnonzero(~np.isnan(phi)).tolist():
        value, side = phi[place], 1 if phi[place] >= 0 else -1
        ax.barh(place, value, height=0.6, color=RED if side > 0 else BLUE)
        align = "left" if side > 0 else "right"
        ax.text(value + 3 * side, place, number(value, 0, sign=True), ha=align, va="center")


def flat_explorer(model: Any) -> Explorer:
    """The flat moves down the tree, and its Shapley values move with it."""
    names = list(model.feature_names_in_)

    def backdrop(figure: Figure) -> Any:
        tree, bars = figure.subplots(1, 2, width_ratios=[5, 2])
        _draw_tree(tree, model.tree_, "Mənzilin yolu")
        _phi_axes(bars, names, "Əlamətlərin payı", (-110, 110))
        return tree, bars

    def draw(axes: Any, area: int, minutes: int, renovated: bool) -> list[str]:
        row = [area, minutes, int(renovated)]
        explanation = tree_shap(model, row)
        _draw_way(axes[0], model.tree_, row)
        _phi_bars(axes[1], explanation.values[0])
        terms = "".join(
            f" {'−' if phi < 0 else '+'} {number(abs(phi), 0)} ({name})"
            for name, phi in zip(names, explanation.values[0], strict=True)
        )
        base, price = explanation.base_values[0], explanation.predictions[0]
        return [f"{number(base, 0)} (baza){terms} = {number(price, 0)} min manat"]

    controls = {
        "area": slider("sahə, m²", 30, 120, 90),
        "minutes": slider("metroya yol, dəq", 1, 30, 5),
        "renovated": switch("təmirli", True),
    }
    return Explorer(controls, backdrop, draw, size=(8.2, 3.0))
