"""Lesson 10's pictures: a leaf's gates, the broker's tree, and two answers compared."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, GREY, ORANGE, PALE
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, slider, switch
from arshin.course.lessons.lesson07.figures import plot_waterfall as plot_waterfall
from arshin.course.lessons.lesson09a.tree import draw_tree, plot_tree, splits_of
from arshin.course.lessons.lesson10 import explorers
from arshin.course.lessons.lesson10.data import broker_tree
from arshin.plots.style import panels, styled
from arshin.shapley.leaf import read_leaves
from arshin.shapley.notation import Array
from arshin.text import Table, number

_KNOWN = {
    "Heç nə məlum deyil": (),
    "Sahə məlumdur": (0,),
    "Təmir məlumdur": (1,),
    "İkisi də məlumdur": (0, 1),
}
_FLATS, _COLUMN_WIDTH = 8, 10


def plot_leylas_way() -> None:
    """The broker's tree, with the way of Leyla's flat."""
    plot_tree(broker_tree(), [90, 5, 1])


def _draw_gates(
    ax: Axes, left: int, title: str, q: int, conditions: Sequence[str], a: Sequence[int]
) -> None:
    """One coalition's column: the flats before, between and after the two gates."""
    middle, counts = left + (_FLATS - 1) / 2, [_FLATS]
    ax.text(middle, -0.9, title, ha="center", va="center", weight="bold")
    for j, (condition, met) in enumerate(zip(conditions, a, strict=True)):
        box: dict[str, Any] = {"boxstyle": "round,pad=0.3", "fc": "white", "ec": GREY, "ls": "--"}
        if j in _KNOWN[title]:
            gate, passed = "hamı keçir" if met else "bağlıdır", counts[-1] * met
            box |= {"ec": ORANGE, "ls": "-", "lw": 2}
        else:
            gate, passed = "yarısı keçir", counts[-1] // 2
        counts.append(passed)
        ax.text(middle, 2 * j + 1, f"{condition}? {gate}", ha="center", va="center", bbox=box)
    for level, count in enumerate(counts):
        colours = [BLUE] * count + [PALE] * (_FLATS - count)
        ax.scatter(left + np.arange(_FLATS), [2 * level] * _FLATS, 150, colours, marker="s")
    gain = f"{q} · {counts[-1]}/{_FLATS} = {q * counts[-1] // _FLATS}"
    ax.text(middle, 5, gain, ha="center", va="center", weight="bold")


@styled
def plot_leaf_game(q: int, conditions: Sequence[str], a: Sequence[int]) -> None:
    """Eight flats go through a leaf's two gates, once for each coalition."""
    titles = list(_KNOWN)
    for ax, pair in zip(panels(2, 3.1), [titles[:2], titles[2:]], strict=True):
        for column, title in enumerate(pair):
            _draw_gates(ax, column * _COLUMN_WIDTH, title, q, conditions, a)
        ax.set(xlim=(-1.3, _COLUMN_WIDTH + _FLATS + 0.3), ylim=(5.4, -1.3))
        ax.set_axis_off()
    plt.show()


def flat_explorer() -> Explorer:
    """The flat moves down the tree, and its shares move with it."""
    model = broker_tree()

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        tree, bars = panels(2, 3.2, figure)
        draw_tree(tree, model, "Mənzilin yolu")
        phi_axes(bars, explorers.FEATURES, (-90, 90), "Əlamətlərin payı", "pay φ, min manat")
        return tree, bars

    controls = {
        "area": slider("sahə, m²", 30, 120, 90),
        "minutes": slider("metroya yol, dəq", 1, 30, 5),
        "renovated": switch("təmirli", True),
    }
    draw = partial(explorers.flat, splits=splits_of(model), leaves=read_leaves(model))
    return Explorer(controls, backdrop, draw)


def shares_table(names: Sequence[str], answers: Mapping[str, Array]) -> Table:
    """One row's shares, a column for each way of finding them."""
    columns = [[number(share, 4, sign=True) for share in phi] for phi in answers.values()]
    return Table(["əlamət", *answers], list(zip(names, *columns, strict=True)))
