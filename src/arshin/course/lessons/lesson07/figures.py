"""Lesson 07's pictures: a three-player game as a map of coalitions, its orders, mixed rows."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from arshin.colours import GREY, INK, ORANGE, PALE, SKY
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson07 import explorers
from arshin.course.lessons.lesson07.explorers import COLOURS, FRIENDS, Place
from arshin.course.lessons.lesson07.games import key
from arshin.plots.style import styled
from arshin.shapley.exact import coalitions
from arshin.shapley.notation import Game, Predict
from arshin.text import number

_DASHES = ["-", "--", ":"]
_FEATURES = ["yaş", "gəlir", "kilo"]
_MOST_EARNED = 200


def _arrivals(players: Sequence[str]) -> Iterator[tuple[int, set[str], Place, Place]]:
    """For each arrival: who comes, to which coalition, and the two ends of its line."""
    places = explorers.places(players)
    for coalition, start in places.items():
        for i, player in enumerate(players):
            if player not in coalition:
                yield i, set(coalition), start, places[coalition | {player}]


def _draw_map(ax: Axes, players: Sequence[str], title: str) -> None:
    ax.set(xlim=(-0.35, 3.45), ylim=(-1.35, 1.35), yticks=[], xticks=range(4))
    ax.set(title=title, xlabel="koalisiyanın ölçüsü")
    ax.spines["left"].set_visible(False)
    for i, _, start, end in _arrivals(players):
        ax.plot(*zip(start, end, strict=True), color=COLOURS[i], ls=_DASHES[i])


@styled
def plot_coalitions(v: Game, players: Sequence[str], title: str, digits: int = 0) -> None:
    """Every coalition's worth, and every arrival's marginal contribution."""
    figure, ax = plt.subplots(figsize=(8.2, 4.1))
    _draw_map(ax, players, title)
    frame = {"boxstyle": "round,pad=0.35", "fc": "white", "ec": INK}
    explorers.draw_worth(ax, v, players, digits, bbox=frame)
    for i, coalition, start, end in _arrivals(players):
        crosses_another = start[0] == 1 and start[1] != end[1]
        x, y = np.add(start, np.subtract(end, start) * (0.3 if crosses_another else 0.5))
        # Rounded first, so that the numbers in the picture add up.
        before, after = (round(v(S), digits) for S in (coalition, coalition | {players[i]}))
        gain = number(after - before, digits, sign=True)
        box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": COLOURS[i]}
        ax.text(x, y, gain, ha="center", va="center", weight="bold", size=9, bbox=box)
    lines = [Line2D([], [], color=c, ls=dash) for c, dash in zip(COLOURS, _DASHES, strict=True)]
    names = [f"{FRIENDS.get(player, player)} qoşulur" for player in players]
    figure.legend(lines, names, loc="outside lower center", ncols=3)
    plt.show()


@styled
def plot_orders(v: Game, players: Sequence[str]) -> None:
    """How each order of arrival splits the till, and the mean of those splits."""
    orders, gains = list(permutations(players)), explorers.gains_by_order(v, players)
    rows = [*range(len(orders)), len(orders) + 0.5]
    figure, ax = plt.subplots(figsize=(8.2, 3.8))
    for row, order, split in zip(rows, [*orders, players], [*gains, gains.mean(0)], strict=True):
        left = 0
        for i in map(players.index, order):
            ax.barh(row, split[i], left=left, color=COLOURS[i], ec="white")
            colour = INK if COLOURS[i] == ORANGE else "white"
            label = f"{players[i]}: {split[i]:.0f}" if split[i] else ""
            ax.text(left + split[i] / 2, row, label, ha="center", va="center", color=colour)
            left += split[i]
    ax.set_yticks(rows, [*(" → ".join(order) for order in orders), "orta"])
    ax.get_yticklabels()[-1].set_fontweight("bold")
    ax.invert_yaxis()
    ax.set(
        title="Altı növbə, altı bölgü və onların orta qiyməti",
        xlabel="kassa, manat",
        ylabel="növbə",
    )
    patches = [Patch(color=colour) for colour in COLOURS]
    figure.legend(patches, FRIENDS.values(), loc="outside lower center", ncols=3)
    plt.show()


@styled
def plot_mixing(predict: Predict, x: Any, background: Any, coalition: Collection[str]) -> None:
    """The rows that a height model sees for the empty coalition, this one and the full one."""
    figure, axes = plt.subplots(1, 3, figsize=(8.6, 3.0), sharey=True)
    figure.suptitle("Bir model, üç koalisiya: qazanc son sütunun orta qiymətidir")
    colours = ListedColormap([PALE, SKY, "white"])
    for ax, known in zip(
        axes, ([], sorted(coalition, key=_FEATURES.index), _FEATURES), strict=True
    ):
        mask = np.isin(_FEATURES, known)
        mixed = background.copy()  # an array or a table, whichever the model takes
        mixed[:] = np.where(mask, x, background)
        predictions = predict(mixed)
        kinds = [[*mask, 2]] * len(mixed)
        ax.pcolormesh(kinds, cmap=colours, vmin=0, vmax=2, edgecolors="white", lw=2)
        for (row, column), value in np.ndenumerate(np.column_stack([mixed, predictions])):
            label = number(value, 1) if column == len(mask) else f"{value:g}"
            ax.text(column + 0.5, row + 0.5, label, ha="center", va="center", size=9)
        ax.set_xticks(np.arange(4) + 0.5, [*_FEATURES, "proqnoz"])
        ax.set_yticks(np.arange(len(mixed)) + 0.5, map(str, range(1, len(mixed) + 1)))
        name = "tam" if mask.all() else ", ".join(known) or "boş"
        ax.set(title=f"{name}: v = {number(predictions.mean(), 1)}", ylim=(len(mixed), 0))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    axes[0].set_ylabel("fon sətri")
    patches = [Patch(color=SKY), Patch(color=PALE)]
    figure.legend(patches, ["izah olunan adamdan", "fondan"], loc="outside lower center", ncols=2)
    plt.show()


def stall_explorer(v: Game) -> Explorer:
    """Each coalition's worth moves the marginal contributions and the three shares."""
    players = list(FRIENDS)

    def backdrop(figure: Figure) -> Any:
        game, shares = figure.subplots(1, 2)
        _draw_map(game, players, "Koalisiyaların qazancı")
        x, y = np.transpose(list(explorers.places(players).values()))
        game.bar(x, 0.52, 0.72, y - 0.26, color="white", ec=INK, zorder=2.5)
        game.set_xlim(-0.45, 3.45)
        reach = _MOST_EARNED + 15
        shares.set(xlim=(-reach, reach), ylim=(2.5, -0.7), title="Shapley dəyərləri")
        shares.set(xlabel="manat", yticks=range(3), yticklabels=FRIENDS.values())
        shares.axvline(0, color=GREY, lw=0.8)
        return game, shares

    controls = {
        key(S): slider(", ".join(sorted(S)) or "heç kim", 0, _MOST_EARNED, v(S), step=5)
        for S in coalitions(players)
    }
    return Explorer(controls, backdrop, explorers.stall, size=(7.8, 3.1))
