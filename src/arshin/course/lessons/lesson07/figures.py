"""Lesson 07's pictures: a three-player game as a map of coalitions, and its six orders."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson07.games import Game, coalitions, key
from arshin.plots.style import styled
from arshin.text import number

_COLOURS = [BLUE, ORANGE, GREEN]
_DASHES = ["-", "--", ":"]
_FRIENDS = {"A": "Aygün", "B": "Babək", "C": "Cavid"}
_MOST_EARNED = 200

Place = tuple[int, float]


def _places(players: Sequence[str]) -> dict[frozenset[str], Place]:
    """Each coalition's place: its size across, and those of one size one under another."""
    places = {}
    for size in range(len(players) + 1):
        groups = list(combinations(players, size))
        for row, group in enumerate(groups):
            places[frozenset(group)] = (size, (len(groups) - 1) / 2 - row)
    return places


def _arrivals(players: Sequence[str]) -> Iterator[tuple[int, set[str], Place, Place]]:
    """For each arrival: who comes, to which coalition, and the two ends of its line."""
    places = _places(players)
    for coalition, start in places.items():
        for i, player in enumerate(players):
            if player not in coalition:
                yield i, set(coalition), start, places[coalition | {player}]


def _draw_map(ax: Axes, players: Sequence[str], title: str) -> None:
    ax.set(xlim=(-0.35, 3.45), ylim=(-1.35, 1.35), yticks=[], xticks=range(4))
    ax.set(title=title, xlabel="koalisiyanın ölçüsü")
    ax.spines["left"].set_visible(False)
    for i, _, start, end in _arrivals(players):
        ax.plot(*zip(start, end, strict=True), color=_COLOURS[i], ls=_DASHES[i])


def _draw_worth(ax: Axes, v: Game, players: Sequence[str], digits: int = 0) -> None:
    box = {"boxstyle": "round,pad=0.35", "fc": "white", "ec": INK}
    for coalition, place in _places(players).items():
        members = ", ".join(player for player in players if player in coalition) or "boş"
        label = f"{members}\n{number(v(set(coalition)), digits)}"
        ax.text(*place, label, ha="center", va="center", bbox=box)


def _gains(v: Game, players: Sequence[str]) -> np.ndarray:
    """The marginal contributions: a row for each order, a column for each player."""
    orders = permutations(players)
    before = [{player: set(order[: order.index(player)]) for player in players} for order in orders]
    return np.array([[v(S | {player}) - v(S) for player, S in row.items()] for row in before])


@styled
def plot_coalitions(v: Game, players: Sequence[str], title: str, digits: int = 0) -> None:
    """Every coalition's worth, and every arrival's marginal contribution."""
    figure, ax = plt.subplots(figsize=(8.2, 4.1))
    _draw_map(ax, players, title)
    _draw_worth(ax, v, players, digits)
    for i, coalition, start, end in _arrivals(players):
        crosses_another = start[0] == 1 and start[1] != end[1]
        x, y = np.add(start, np.subtract(end, start) * (0.3 if crosses_another else 0.5))
        # Rounded first, so that the numbers in the picture add up.
        before, after = (round(v(S), digits) for S in (coalition, coalition | {players[i]}))
        gain = number(after - before, digits, sign=True)
        box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": _COLOURS[i]}
        ax.text(x, y, gain, ha="center", va="center", weight="bold", size=9, bbox=box)
    lines = [Line2D([], [], color=c, ls=dash) for c, dash in zip(_COLOURS, _DASHES, strict=True)]
    names = [f"{_FRIENDS.get(player, player)} qoşulur" for player in players]
    figure.legend(lines, names, loc="outside lower center", ncols=3)
    plt.show()


@styled
def plot_orders(v: Game, players: Sequence[str]) -> None:
    """How each order of arrival splits the till, and the mean of those splits."""
    orders, gains = list(permutations(players)), _gains(v, players)
    rows = [*range(len(orders)), len(orders) + 0.5]
    figure, ax = plt.subplots(figsize=(8.2, 3.8))
    for row, order, split in zip(rows, [*orders, players], [*gains, gains.mean(0)], strict=True):
        left = 0
        for i in map(players.index, order):
            ax.barh(row, split[i], left=left, color=_COLOURS[i], ec="white")
            colour = INK if _COLOURS[i] == ORANGE else "white"
            label = f"{players[i]}: {split[i]:.0f}" if split[i] else ""
            ax.text(left + split[i] / 2, row, label, ha="center", va="center", color=colour)
            left += split[i]
    ax.set_yticks(rows, [*(" → ".join(order) for order in orders), "orta"])
    ax.get_yticklabels()[-1].set_fontweight("bold")
    ax.invert_yaxis()
    ax.set(title="Altı növbə, altı bölgü və onların ortası", xlabel="kassa, manat", ylabel="növbə")
    patches = [Patch(color=colour) for colour in _COLOURS]
    figure.legend(patches, _FRIENDS.values(), loc="outside lower center", ncols=3)
    plt.show()


def stall_explorer(v: Game) -> Explorer:
    """Each coalition's worth moves the marginal contributions and the three shares."""
    players = list(_FRIENDS)

    def backdrop(figure: Figure) -> Any:
        game, shares = figure.subplots(1, 2)
        _draw_map(game, players, "Koalisiyaların qazancı")
        reach = _MOST_EARNED + 15
        shares.set(xlim=(-reach, reach), ylim=(2.5, -0.7), title="Shapley dəyərləri")
        shares.set(xlabel="manat", yticks=range(3), yticklabels=_FRIENDS.values())
        shares.axvline(0, color=GREY, lw=0.8)
        return game, shares

    def draw(axes: Any, **worth: int) -> list[str]:
        def moved(coalition: set[str]) -> float:
            return worth[key(coalition)]

        gains = _gains(moved, players)
        phi = gains.mean(axis=0)
        _draw_worth(axes[0], moved, players)
        axes[1].barh(range(3), phi, height=0.55, color=_COLOURS)
        rows = np.arange(3) + np.linspace(-0.2, 0.2, len(gains))[:, None]
        axes[1].plot(gains.ravel(), rows.ravel(), "o", ms=4, mfc="white", mec=INK)
        means = [
            f"{name}: φ = ({' + '.join(map(str, column)).replace('+ -', '- ')}) / 6 = "
            f"{number(column.mean(), 1)}"
            for name, column in zip(_FRIENDS.values(), gains.T, strict=True)
        ]
        ends = f"tam koalisiya {worth['ABC']}, boş koalisiya {worth['']}"
        return [*means, f"Payların cəmi: {number(phi.sum(), 0)} ({ends})"]

    controls = {
        key(S): slider(", ".join(sorted(S)) or "heç kim", 0, _MOST_EARNED, v(S), step=5)
        for S in coalitions(players)
    }
    return Explorer(controls, backdrop, draw, size=(7.8, 3.1))
