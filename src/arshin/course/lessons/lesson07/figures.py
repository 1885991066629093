"""Lesson 07's pictures: a map of coalitions, the orders, mixed rows and a waterfall."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from arshin import Explanation, plots
from arshin.colours import INK, ORANGE, PALE, SKY
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson07 import explorers
from arshin.course.lessons.lesson07.explorers import COLOURS, FRIENDS
from arshin.course.lessons.lesson07.games import key
from arshin.plots.style import panels, styled
from arshin.shapley.exact import coalitions
from arshin.shapley.kernel import coalition_value
from arshin.shapley.notation import Array, Game, Predict
from arshin.text import number

_DASHES = ["-", "--", ":"]


def _places(players: Sequence[str]) -> dict[frozenset[str], Array]:
    """Each coalition's place: its size across, and those of one size one under another."""
    found = {}
    for size in range(len(players) + 1):
        groups = list(combinations(players, size))
        for row, group in enumerate(groups):
            found[frozenset(group)] = np.array([size, (len(groups) - 1) / 2 - row])
    return found


def _draw_game(
    v: Game, players: Mapping[str, str], name_of: Callable[[Collection[str]], str], digits: int
) -> Axes:
    """A box for each coalition and a line for each arrival; `players` gives the legend's names."""
    ax, places = panels(1, 4.2), _places(list(players))
    frame = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": INK}
    # Rounded first, so that each line's number is the difference of its two boxes.
    worth = {coalition: round(v(set(coalition)), digits) for coalition in places}
    for coalition, start in places.items():
        label = f"{name_of(coalition) or 'boş'}\n{number(worth[coalition], digits)}"
        ax.text(*start, label, ha="center", va="center", bbox=frame)
        for player, colour, dash in zip(players, COLOURS, _DASHES, strict=True):
            if player in coalition:
                continue
            joined = coalition | {player}
            end = places[joined]
            ax.plot(*np.transpose([start, end]), color=colour, ls=dash)
            crosses_another = start[0] == 1 and start[1] != end[1]
            middle = start + (end - start) * (0.3 if crosses_another else 0.5)
            box = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": colour}
            gain = f"{worth[joined] - worth[coalition]:+z.{digits}f}".replace("-", "−")
            ax.text(*middle, gain, ha="center", va="center", bbox=box)
    lines = [Line2D([], [], color=c, ls=dash) for c, dash in zip(COLOURS, _DASHES, strict=True)]
    ax.legend(lines, players.values(), loc="lower center", ncols=3)
    ax.set(xlim=(-0.2, 3.2), ylim=(-1.6, 1.3))
    ax.set_axis_off()
    return ax


@styled
def plot_coalitions(v: Game) -> None:
    """The worth of every coalition of the friends, and every arrival's marginal contribution."""
    _draw_game(v, FRIENDS, key, 0).set_title("Səkkiz koalisiya və on iki töhfə, manat")
    plt.show()


@styled
def plot_model_game(predict: Predict, x: Array, background: Array, names: list[str]) -> None:
    """The same map for the three features of one person."""

    def v(coalition: set[str]) -> float:
        return coalition_value(predict, x, background, np.isin(names, list(coalition)))

    def name_of(coalition: Collection[str]) -> str:
        return "\n".join(name for name in names if name in coalition)

    ax = _draw_game(v, {name: name for name in names}, name_of, 1)
    ax.set_title("Məlum əlamətlər və risk, %")
    plt.show()


@styled
def plot_orders(v: Game, players: Sequence[str]) -> None:
    """How each order of arrival splits the till, and the mean of those splits."""
    orders, gains = list(permutations(players)), explorers.gains_by_order(v, players)
    rows = [*range(len(orders)), len(orders) + 0.5]
    ax = panels(1, 3.6)
    for row, order, split in zip(rows, [*orders, players], [*gains, gains.mean(0)], strict=True):
        left = 0
        for i in map(players.index, order):
            ax.barh(row, split[i], left=left, color=COLOURS[i], ec="white")
            colour = INK if COLOURS[i] == ORANGE else "white"
            label = f"{players[i]} {split[i]:.0f}" if split[i] else ""
            ax.text(left + split[i] / 2, row, label, ha="center", va="center", color=colour)
            left += split[i]
    ax.set_yticks(rows, [*map("".join, orders), "orta"])
    ax.get_yticklabels()[-1].set_fontweight("bold")
    ax.invert_yaxis()
    ax.set(title="Altı növbə, altı bölgü", xlabel="kassa, manat", xlim=(0, left))
    plt.show()


@styled
def plot_mixing(
    predict: Predict, x: Any, background: Any, names: list[str], coalition: Collection[str]
) -> None:
    """The background with its predictions, and the same with the coalition's columns from x."""
    colours = ListedColormap([PALE, SKY, "white"])
    masks = [np.zeros(len(names), bool), np.isin(names, list(coalition))]
    for ax, mask in zip(panels(2, 2.5), masks, strict=True):
        mixed = np.where(mask, x, background)
        predictions = predict(mixed)
        kinds = [[*mask, 2]] * len(mixed)
        ax.pcolormesh(kinds, cmap=colours, vmin=0, vmax=2, edgecolors="white", lw=2)
        for (row, column), value in np.ndenumerate(np.column_stack([mixed, predictions])):
            label = number(value, 1) if column == len(mask) else f"{value:g}"
            ax.text(column + 0.5, row + 0.5, label, ha="center", va="center")
        ax.set_xticks(np.arange(len(names) + 1) + 0.5, [*names, "proqnoz"])
        name = f"Məlumdur: {', '.join(np.compress(mask, names))}" if mask.any() else "Fonun özü"
        title = f"{name}\nqazanc v = {number(predictions.mean(), 1)}"
        ax.set(title=title, ylim=(len(mixed), 0), yticks=[])
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    plt.show()


@styled
def plot_waterfall(base: float, phi: Array, x: Array, names: list[str], unit: str) -> None:
    """The way from the base value to the prediction, by exact shares."""
    values = np.array([phi])
    explanation = Explanation(values, np.array([base]), 0 * values, np.array([x]), names)
    plots.waterfall(explanation, unit=unit)
    plt.show()


def stall_explorer(v: Game) -> Explorer:
    """Three coalitions' worth moves the marginal contributions and the shares."""
    earnings = {key(S): v(S) for S in coalitions(FRIENDS)}

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 2.8, figure)
        phi_axes(ax, list(FRIENDS.values()), (-70, 185), "Töhfələr və paylar", "manat")
        return ax

    controls = {
        "": slider("heç kim", 0, 60, earnings[""], step=10),
        "AB": slider("Aygünlə Babək", 0, 180, earnings["AB"], step=10),
        "C": slider("tək Cavid", 0, 120, earnings["C"], step=10),
    }
    return Explorer(controls, backdrop, partial(explorers.stall, earnings=earnings))
