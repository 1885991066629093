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
_Gate = tuple[str, float, bool]  # its label, the part that passes, whether the feature is known


def plot_leylas_way() -> None:
    """The broker's tree, with the way of Leyla's flat."""
    plot_tree(broker_tree(), [90, 5, 1])


def _draw_gates(ax: Axes, left: int, title: str, q: int, flats: int, gates: list[_Gate]) -> None:
    """One coalition's column: the flats before, between and after the two gates."""
    middle, counts = left + (flats - 1) / 2, [flats]
    ax.text(middle, -0.9, title, ha="center", va="center", weight="bold")
    for j, (label, passing, is_known) in enumerate(gates):
        box: dict[str, Any] = {"boxstyle": "round,pad=0.3", "fc": "white", "ec": GREY, "ls": "--"}
        if is_known:
            box |= {"ec": ORANGE, "ls": "-", "lw": 2}
        counts.append(round(counts[-1] * passing))
        ax.text(middle, 2 * j + 1, label, ha="center", va="center", bbox=box)
    for level, count in enumerate(counts):
        colours = [BLUE] * count + [PALE] * (flats - count)
        ax.scatter(left + np.arange(flats), [2 * level] * flats, 150, colours, marker="s")
    gain = f"{q} · {counts[-1]}/{flats} = {q * counts[-1] // flats}"
    ax.text(middle, 5, gain, ha="center", va="center", weight="bold")
    ax.set_ylim(5.4, -1.3)
    ax.set_axis_off()


def _gate(condition: str, met: int, is_known: bool) -> _Gate:
    if is_known:
        return f"{condition}? {'hamı keçir' if met else 'bağlıdır'}", met, True
    return f"{condition}? yarısı keçir", 0.5, False


@styled
def plot_leaf_game(q: int, conditions: Sequence[str], a: Sequence[int]) -> None:
    """Eight flats go through a leaf's two gates, once for each coalition."""
    titles = list(_KNOWN)
    for ax, pair in zip(panels(2, 3.1), [titles[:2], titles[2:]], strict=True):
        for column, title in enumerate(pair):
            gates = [_gate(conditions[j], a[j], j in _KNOWN[title]) for j in range(2)]
            _draw_gates(ax, column * _COLUMN_WIDTH, title, q, _FLATS, gates)
        ax.set_xlim(-1.3, _COLUMN_WIDTH + _FLATS + 0.3)
    plt.show()


@styled
def plot_street() -> None:
    """The street's ten flats, their area known, through two trees that ask in either order."""
    large = _gate("böyük", 1, True)
    trees = {
        "Əvvəl sahə soruşulur": [large, ("təmirli? beşdə dördü keçir", 0.8, False)],
        "Əvvəl təmir soruşulur": [_gate("təmirli", 1, False), large],
    }
    for ax, (title, gates) in zip(panels(2, 3.1), trees.items(), strict=True):
        _draw_gates(ax, 0, title, 100, 10, gates)
        ax.set_xlim(-3, 12)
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
