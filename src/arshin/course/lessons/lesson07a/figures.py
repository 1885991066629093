"""Lesson 07a's pictures: lines and their residuals, the bowl, and the matrix product."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from arshin.colours import BLUE, GREY, INK, ORANGE, PALE, RED, SKY
from arshin.course.explorer import Explorer, slider, steps
from arshin.course.lessons.lesson07a import explorers
from arshin.course.lessons.lesson07a.explorers import HOURS, HOURS_SHOWN, PAID, RECEIPTS
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array
from arshin.shapley.wls import least_squares

_MOST_PAID = 46


def _receipt_axes(ax: Axes, title: str) -> None:
    ax.set(xlim=HOURS_SHOWN, ylim=(0, _MOST_PAID), title=title)
    ax.set(xlabel="iş vaxtı x, saat", ylabel="ödəniş y, manat")


@styled
def plot_lines(lines: Sequence[tuple[float, float]]) -> None:
    """Each line (b, k) in a panel of its own, with its residuals written out."""
    for ax, (b, k) in zip(panels(len(lines), 3.2), lines, strict=True):
        misses = explorers.line_with_residuals(ax, b, k)
        _receipt_axes(ax, f"{b} + {k} · x: qalıqların cəmi {misses.sum():g}".replace("-", "−"))
        for hours, paid, miss in zip(HOURS, PAID, misses, strict=True):
            label = f"{miss:+g}".replace("-", "−") if miss else "0"
            ax.text(hours, paid + (3.2 if miss > 0 else -4), label, ha="center", va="center")
    plt.show()


@styled
def plot_pulls(lines: Sequence[tuple[float, float]]) -> None:
    """Each line (b, k) as a rod that the receipts pull on, and whether the pulls balance."""
    arrow = {"arrowstyle": "-|>", "color": RED, "lw": 2, "shrinkA": 0, "shrinkB": 2}
    for ax, (b, k) in zip(panels(len(lines), 4.0), lines, strict=True):
        misses = PAID - (b + k * HOURS)
        ax.plot(HOURS_SHOWN, b + k * HOURS_SHOWN, color=BLUE, lw=3)
        ax.plot(0, b, "o", ms=10, mfc="white", mec=BLUE, mew=2, clip_on=False, zorder=3)
        ax.plot(HOURS, PAID, "o", ms=5, color=INK)
        for hours, paid, miss in zip(HOURS, PAID, misses, strict=True):
            if miss:
                ax.annotate("", (hours, paid), (hours, paid - miss), arrowprops=arrow)
            label = f"{miss:+g}".replace("-", "−") if miss else "0"
            ax.text(hours, paid + (1.4 if miss > 0 else -1.6), label, ha="center", va="center")
        is_balanced = not (RECEIPTS.T @ misses).any()
        _receipt_axes(ax, "Çubuq tarazlıqdadır" if is_balanced else "Çubuq fırlanacaq")
        ax.set(xlim=(0, 4.5), ylim=(6, 36))
        ax.text(0.15, 35.5, "\n".join(explorers.balance(misses)), va="top")
    plt.show()


def _draw_matrix(ax: Axes, matrix: Array, left: float, colours: ArrayLike) -> None:
    """A grid of numbers centred on y = 0."""
    for (i, j), colour in np.ndenumerate(np.broadcast_to(colours, matrix.shape)):
        x, y = left + j, len(matrix) / 2 - i - 1
        ax.add_patch(Rectangle((x, y), 1, 1, fc=str(colour), ec="white", lw=2))
        ax.text(x + 0.5, y + 0.5, f"{matrix[i, j]:g}", ha="center", va="center")


def _draw_product(ax: Axes, left: Array, right: Array, title: str) -> None:
    """A matrix product, with the last row and the last column that make one of its numbers."""
    right = right.reshape(len(right), -1)
    product = left @ right
    in_row = np.arange(len(left))[:, None] == len(left) - 1
    in_column = np.arange(right.shape[1]) == right.shape[1] - 1
    second = left.shape[1] + 1
    third = second + right.shape[1] + 1
    middle = (third + product.shape[1]) / 2
    _draw_matrix(ax, left, 0, np.where(in_row, SKY, PALE))
    _draw_matrix(ax, right, second, np.where(in_column, SKY, PALE))
    _draw_matrix(ax, product, third, np.where(in_row & in_column, ORANGE, PALE))
    for start, sign in [(second, "@"), (third, "=")]:
        ax.text(start - 0.5, 0, sign, ha="center", va="center", size=14)
    terms = " + ".join(f"{a} · {b}" for a, b in zip(left[-1], right[:, -1], strict=True))
    ax.text(middle, -2.8, f"{terms} = {product[-1, -1]}", ha="center")
    ax.set(xlim=(middle - 5.2, middle + 5.2), ylim=(-3, 2.1), aspect="equal")
    ax.set_title(title, loc="center")
    ax.set_axis_off()


@styled
def plot_predictions(A: Array, u: Array) -> None:
    """A @ u, row by row."""
    _draw_product(panels(1, 2.7), A, u, "A @ u: sətri vur və topla")
    plt.show()


@styled
def plot_normal_equations(A: Array, y: Array) -> None:
    """The two products that make the normal equations."""
    right, left = panels(2, 2.7)
    _draw_product(right, A.T, y, "A.T @ y")
    _draw_product(left, A.T, A, "A.T @ A")
    plt.show()


@styled
def plot_groups(groups: Any, b: float, k: float) -> None:
    """Each group's mean height, as large as the group, and the lines with and without weights."""
    ax, kilos, sizes = panels(), groups["kilo"], groups["size"]
    ax.scatter(kilos, groups["mean"], s=8 + 250 * sizes / sizes.max(), color=SKY, ec=INK, lw=0.5)
    unweighted = np.polyval(np.polyfit(kilos, groups["mean"], 1), kilos)
    ax.plot(kilos, unweighted, "--", color=GREY, label="çəkisiz")
    ax.plot(kilos, b + k * kilos, color=BLUE, label="çəkili")
    ax.legend(loc="upper left")
    ax.set(title="Hər dairə bir qrupdur", xlabel="bədən kütləsi, kq", ylabel="qrupun orta boyu, sm")
    plt.show()


def line_explorer() -> Explorer:
    """The line's two numbers move the squares on its residuals, and a point in the bowl."""
    shape = 0.58  # the axes' height over their width, fixed so that a square looks square

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        receipts, bowl = panels(2, 3.2, figure)
        _receipt_axes(receipts, "Qalıqların kvadratları")
        receipts.set(xlim=(-1, 6), xticks=range(6), box_aspect=shape)
        b, k = np.meshgrid(np.linspace(1, 13, 120), np.linspace(2.5, 8.5, 120))
        sums = sum((paid - b - k * hours) ** 2 for hours, paid in zip(HOURS, PAID, strict=True))
        levels = np.log([5, 7, 12, 25, 50, 100, 200, 1000])
        bowl.contourf(b, k, np.log(sums), levels, cmap="Blues_r")
        bowl.set(title="Kvadratlar cəminin «çuxuru»", xlabel="gəliş haqqı b", ylabel="saat haqqı k")
        return receipts, bowl

    controls = {
        "b": slider("gəliş haqqı b", 2, 12, 4),
        "k": slider("saat haqqı k", 3, 8, 8, step=0.5),
    }
    draw = partial(explorers.squares, hours_per_manat=shape * 7 / _MOST_PAID)
    return Explorer(controls, backdrop, draw)


def weight_explorer() -> Explorer:
    """The second receipt's weight pulls the line towards it."""

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        _receipt_axes(ax, "Ağır qəbz xətti özünə dartır")
        b, k = least_squares(RECEIPTS, PAID)
        ax.plot(HOURS_SHOWN, b + k * HOURS_SHOWN, "--", color=GREY, label="çəkisiz")
        ax.plot([], [], color=BLUE, label="çəkili")
        ax.set(xlim=(0.6, 4.4), xticks=HOURS, ylim=(9, 31))
        ax.legend(loc="upper left")
        return ax

    controls = {"weight": steps("ikinci qəbzin çəkisi", [0, 1, 2, 3, 5, 10, 30, 100, 1000], 10)}
    return Explorer(controls, backdrop, explorers.one_weight)
