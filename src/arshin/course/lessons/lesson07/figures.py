"""Lesson 07's pictures: coalitions, orders, a game's pieces, mixed rows and a waterfall."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from arshin import Explanation, plots
from arshin.colours import BLUE, GREEN, INK, PALE, PURPLE, SKY
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson07 import explorers
from arshin.course.lessons.lesson07.explorers import COLOURS, FRIENDS
from arshin.course.lessons.lesson07.games import key, pieces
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


def _draw_bar(ax: Axes, row: float, parts: Sequence[tuple[float, str, str]]) -> None:
    """One bar of several parts, each an amount, a colour and the words before the amount."""
    left = 0.0
    for amount, colour, words in parts:
        if amount:
            ax.barh(row, amount, left=left, color=colour, ec="white")
            ink = "white" if colour in (BLUE, GREEN) else INK
            label = f"{words}{amount:.0f}"
            ax.text(left + amount / 2, row, label, ha="center", va="center", color=ink)
        left += amount


@styled
def plot_orders(v: Game, players: Sequence[str]) -> None:
    """How each order of arrival splits the till, and the mean of those splits."""
    orders, gains = list(permutations(players)), explorers.gains_by_order(v, players)
    rows = [*range(len(orders)), len(orders) + 0.5]
    ax = panels(1, 3.6)
    for row, order, split in zip(rows, [*orders, players], [*gains, gains.mean(0)], strict=True):
        arrivals = map(players.index, order)
        _draw_bar(ax, row, [(split[i], COLOURS[i], f"{players[i]} ") for i in arrivals])
    ax.set_yticks(rows, [*map("".join, orders), "orta"])
    ax.get_yticklabels()[-1].set_fontweight("bold")
    ax.invert_yaxis()
    ax.set(title="Altı növbə, altı bölgü", xlabel="kassa, manat", xlim=(0, gains[0].sum()))
    plt.show()


@styled
def plot_pieces(v: Game) -> None:
    """Each coalition's earnings, as the pieces of smaller coalitions and a new one of its own."""
    ax, found = panels(1, 3.4), pieces(v, FRIENDS)
    del found[""]
    for row, name in enumerate(found):
        inside = [makers for makers in found if set(makers) <= set(name)]
        _draw_bar(ax, row, [(found[m], PURPLE if m == name else PALE, "") for m in inside])
    ax.set_yticks(range(len(found)), list(found))
    ax.invert_yaxis()
    ax.set(title="Hansı pul harada yaranır?", xlabel="koalisiyanın qazancı, manat")
    ax.set_xlim(0, sum(found.values()))
    plt.show()


@styled
def plot_split_pieces(v: Game) -> None:
    """Each piece, split equally among those who make it, and what each friend collects."""
    ax = panels(1, 3.9)
    found = {makers: piece for makers, piece in pieces(v, FRIENDS).items() if piece}
    colours = dict(zip(FRIENDS, COLOURS, strict=True))
    for row, (makers, piece) in enumerate(found.items()):
        _draw_bar(ax, row, [(piece / len(makers), colours[player], "") for player in makers])
    totals = []
    for player, name in FRIENDS.items():
        parts = [piece / len(makers) for makers, piece in found.items() if player in makers]
        label = f"{name}: {' + '.join(f'{part:g}' for part in parts)} = {sum(parts):g}"
        totals.append(Patch(color=colours[player], label=label))
    ax.legend(handles=totals, loc="upper left", bbox_to_anchor=(0, 0))
    ax.set_yticks(range(len(found)), [f"{makers}: {piece:g}" for makers, piece in found.items()])
    ax.invert_yaxis()
    ax.set(title="Altı hissə bölünür, manat", xticks=[])
    ax.spines["bottom"].set_visible(False)
    plt.show()


@styled
def plot_queues(before: str, player: str, after: str) -> None:
    """Every order in which just those of `before` come before the player."""
    ax, length = panels(1, 3.0), len(before + player + after)
    colours = [SKY] * len(before) + [GREEN] + [PALE] * len(after)
    fronts, backs = list(permutations(before)), list(permutations(after))
    for (column, front), (row, back) in product(enumerate(fronts), enumerate(backs)):
        places = column * (length + 1) + np.arange(length)
        ax.barh(row, 1, left=places, color=colours, ec="white")
        for place, name in zip(places, [*front, player, *back], strict=True):
            ink = "white" if name == player else INK
            ax.text(place + 0.5, row, name, ha="center", va="center", color=ink)
    ax.invert_yaxis()
    ax.set_title(f"Öndə {len(fronts)}, arxada {len(backs)} düzülüş", loc="center")
    ax.set_axis_off()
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
