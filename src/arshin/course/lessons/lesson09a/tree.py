"""The broker's tree, drawn with one flat's way down it. Lesson 10 draws it too."""

from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from arshin.colours import GREY, INK, PALE
from arshin.course.lessons.lesson09a.explorers import branch, way_down
from arshin.plots.style import panels, styled

_QUESTIONS = ["sahə > {:g} m²?", "metro > {:g} dəq?", "təmirlidir?"]


def _nodes(
    tree: Any, at: int = 0, x: float = 0, depth: int = 0
) -> Iterator[tuple[int, float, int]]:
    yield at, x, depth
    if tree.children_left[at] >= 0:
        for side, child in [(-1, tree.children_left[at]), (1, tree.children_right[at])]:
            yield from _nodes(tree, child, x + side / 2 ** (depth + 1), depth + 1)


def splits_of(model: Any) -> list[list[Any]]:
    """Each node's feature, threshold, left child and right child, as plain values."""
    tree = model.tree_
    columns = tree.feature, tree.threshold, tree.children_left, tree.children_right
    return [[value.item() for value in node] for node in zip(*columns, strict=True)]


def draw_tree(ax: Axes, model: Any, title: str) -> None:
    tree = model.tree_
    for at, x, depth in _nodes(tree):
        children = [(-1, "yox", tree.children_left[at]), (1, "hə", tree.children_right[at])]
        if tree.children_left[at] < 0:
            text, shape, children = f"{tree.value[at].item():g} min", "round", []
        else:
            text, shape = _QUESTIONS[tree.feature[at]].format(tree.threshold[at]), "square"
        box = {"boxstyle": f"{shape},pad=0.35", "fc": "white", "ec": GREY}
        ax.text(x, depth, text, ha="center", va="center", bbox=box, zorder=4)
        for side, answer, child in children:
            xs, ys = branch(x, depth, side)
            ax.plot(xs, ys, color=PALE, lw=3)
            place = sum(xs) / 2 + side * (0.22 if depth == 0 else 0.07), sum(ys) / 2
            label = f"{answer} ({tree.n_node_samples[child]})"
            align = "left" if side > 0 else "right"
            ax.text(*place, label, ha=align, va="center", color=INK)
    ax.set(xlim=(-1.1, 1.1), ylim=(2.45, -0.3), title=title)
    ax.axis("off")


@styled
def plot_tree(model: Any, row: Sequence[float]) -> None:
    ax = panels(1, 3.2)
    draw_tree(ax, model, "Vaqif dayının ağacı\n(mötərizədə: təlim mənzillərinin sayı)")
    way_down(ax, splits_of(model), row)
    plt.show()
