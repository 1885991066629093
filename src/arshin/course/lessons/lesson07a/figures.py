"""Lesson 07a's pictures: lines and their residuals, a parabola, and the matrix product."""

from collections.abc import Sequence
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from arshin.colours import BLUE, GREY, INK, ORANGE, PALE, RED, SKY
from arshin.course.explorer import Explorer, choice, slider, steps
from arshin.course.lessons.lesson07a import explorers
from arshin.plots.style import styled
from arshin.shapley.notation import Array

_MOST_PAID = 42


def _receipt_axes(ax: Axes, title: str) -> Axes:
    ax.set(xlim=explorers.HOURS_SHOWN, ylim=(0, _MOST_PAID), title=title)
    ax.set(xlabel="iş vaxtı x, saat", ylabel="ödəniş y, manat")
    return ax


@styled
def plot_lines(x: Array, y: Array, lines: Sequence[tuple[float, float]]) -> None:
    """Each line (b, k) on axes of its own, with its residuals written out."""
    _, axes = plt.subplots(1, len(lines), figsize=(8.4, 3.4))
    for ax, (b, k) in zip(axes, lines, strict=True):
        misses = explorers.line_with_residuals(ax, b, k, x, y)
        _receipt_axes(ax, f"{b} + {k} · x: qalıqların cəmi {misses.sum():g}")
        for hours, paid, miss in zip(x, y, misses, strict=True):
            label = f"{miss:+g}" if miss else "0"
            ax.text(hours, paid + (2.6 if miss > 0 else -3), label, ha="center", va="center")
    plt.show()


@styled
def plot_compromise(weight: int, title: str) -> None:
    """Two equations that disagree, the first counted `weight` times, and where they settle."""
    _, ax = plt.subplots(figsize=(6.6, 3.0))
    u = np.linspace(1.5, 4.5, 121)
    first, second = weight * (4 - u) ** 2, (2 - u) ** 2
    factor = f"{weight} · " if weight > 1 else ""
    ax.plot(u, first, "--", color=BLUE, label=f"{factor}(4 − u)²")
    ax.plot(u, second, ":", color=ORANGE, label="(2 − u)²")
    ax.plot(u, first + second, color=INK, label="cəm")
    lowest = u[np.argmin(first + second)], min(first + second)
    ax.plot(*lowest, "o", ms=8, color=RED)
    ax.annotate(f"u = {lowest[0]:g}", lowest, (0, 12), textcoords="offset points", ha="center")
    ax.set(title=title, xlabel="məchul u", ylabel="qalığın kvadratı", ylim=(0, 9))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()


def _draw_matrix(ax: Axes, matrix: Array, left: float, name: str, colours: ArrayLike) -> None:
    """A grid of numbers centred on y = 0, under its name."""
    height, width = matrix.shape
    ax.text(left + width / 2, height / 2 + 0.2, name, ha="center", family="monospace", size=12)
    for (i, j), colour in np.ndenumerate(np.broadcast_to(colours, matrix.shape)):
        x, y = left + j, height / 2 - i - 1
        ax.add_patch(Rectangle((x, y), 1, 1, fc=str(colour), ec="white", lw=2))
        ax.text(x + 0.5, y + 0.5, f"{matrix[i, j]:g}", ha="center", va="center", size=12)


@styled
def plot_product(left: Array, right: Array, names: list[str], row: int, column: int = 0) -> None:
    """A matrix product, with the row and the column that make one of its numbers."""
    what = "siyahıya" if right.ndim == 1 else "sütuna"
    right = right.reshape(len(right), -1)
    product = left @ right
    in_row = np.arange(len(left))[:, None] == row
    in_column = np.arange(right.shape[1]) == column
    _, ax = plt.subplots(figsize=(7.2, 3.3))
    second = left.shape[1] + 1.4
    third = second + right.shape[1] + 1.4
    end = third + product.shape[1]
    _draw_matrix(ax, left, 0, names[0], np.where(in_row, SKY, PALE))
    _draw_matrix(ax, right, second, names[1], np.where(in_column, SKY, PALE))
    _draw_matrix(ax, product, third, names[2], np.where(in_row & in_column, ORANGE, PALE))
    for start, sign in [(second, "@"), (third, "=")]:
        ax.text(start - 0.7, 0, sign, ha="center", va="center", size=16)
    terms = " + ".join(f"{a} · {b}" for a, b in zip(left[row], right[:, column], strict=True))
    ax.text(end / 2, -2.7, f"{terms} = {product[row, column]}", ha="center", size=12)
    ax.set(xlim=(end / 2 - 6.5, end / 2 + 6.5), ylim=(-3, 2.9), aspect="equal")
    ax.set_title(f"Sətri {what} vur və topla")
    ax.set_axis_off()
    plt.show()


@styled
def plot_groups(kilos: Array, means: Array, counts: Array, weighted: Array, plain: Array) -> None:
    """Each group's mean height, as large as the group, and the two lines through them."""
    figure, ax = plt.subplots(figsize=(7.2, 3.8))
    ax.scatter(kilos, means, s=8 + 400 * counts / counts.max(), color=SKY, ec=INK, lw=0.5)
    ax.plot(kilos, weighted[0] + weighted[1] * kilos, color=BLUE, label="çəki: qrupdakı adam sayı")
    ax.plot(kilos, plain[0] + plain[1] * kilos, "--", color=RED, label="çəkisiz")
    ax.set(title="Kilo qrupları və iki xətt", xlabel="kilo", ylabel="qrupun orta boyu, sm")
    figure.legend(loc="outside lower center", ncols=2)
    plt.show()


def line_explorer(x: Array, y: Array) -> Explorer:
    """The line's two numbers move the squares on its residuals."""
    shape = 0.6  # the axes' height over their width, fixed so that a square looks square

    def backdrop(figure: Figure) -> Axes:
        ax = _receipt_axes(figure.subplots(), "Qalıqların kvadratları")
        ax.set(xlim=(-1, 6), xticks=range(6), ylim=(0, 46), box_aspect=shape)
        return ax

    controls = {
        "b": slider("gəliş haqqı b", 2, 12, 4),
        "k": slider("saat haqqı k", 3, 8, 8, step=0.5),
    }
    draw = partial(explorers.squares, x=x, y=y, hours_per_manat=shape * 7 / 46)
    return Explorer(controls, backdrop, draw, size=(6.4, 4.0))


def weight_explorer(x: Array, y: Array) -> Explorer:
    """One receipt's weight pulls the line towards it."""

    def backdrop(figure: Figure) -> Axes:
        ax = _receipt_axes(figure.subplots(), "Ağır qəbz xətti özünə çəkir")
        k, b = np.polyfit(x, y, 1)
        ax.plot(
            explorers.HOURS_SHOWN, b + k * explorers.HOURS_SHOWN, "--", color=GREY, label="çəkisiz"
        )
        ax.plot([], [], color=BLUE, label="çəkili")
        ax.set(xlim=(0.6, 4.4), xticks=x, ylim=(9, 31))
        ax.legend(loc="upper left")
        return ax

    controls = {
        "receipt": choice("qəbz", [1, 2, 3, 4], 2),
        "weight": steps("onun çəkisi", [0, 0.5, 1, 2, 3, 5, 10, 30, 100, 1000], 3),
    }
    return Explorer(controls, backdrop, partial(explorers.one_weight, x=x, y=y), size=(6.4, 3.8))
