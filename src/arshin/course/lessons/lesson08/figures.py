"""Lesson 08's pictures: the tailor's equations, the kernel's two factors, and sampled masks."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from arshin import Explanation, plots
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED, SKY
from arshin.course.explorer import Explorer, slider, switch
from arshin.course.lessons.lesson07.figures import plot_mixing as plot_mixing
from arshin.course.lessons.lesson08 import explorers
from arshin.course.lessons.lesson08.data import by_orders
from arshin.course.lessons.lesson08.explorers import NAMES, code_of
from arshin.plots.style import styled
from arshin.shapley.kernel import kernel_weight
from arshin.shapley.notation import Array
from arshin.shapley.wls import least_squares
from arshin.text import Table, number

_SIZE = "koalisiyanın ölçüsü s"


def _spaced(mask: Array) -> str:
    return " ".join(code_of(mask))


def _by_size(masks: Array) -> Array:
    """The order that puts the masks of `all_masks` smallest first."""
    return np.lexsort((-np.arange(len(masks)), masks.sum(axis=1)))


def equation_table(Z: Array, v: Array, A: Array, y: Array) -> Table:
    """Each mask's row of the reduced system, as numbers and as an equation."""

    def equation(row: Array, right: float) -> str:
        signs = {1: "+", -1: "−"}
        terms = [f"{signs[a]} φ{index}" for a, index in zip(row, "₁₂", strict=True) if a]
        return f"{' '.join(terms).removeprefix('+ ')} ≈ {right:g}".replace("-", "−")

    rows = [
        [_spaced(z), f"{value:g}", row.astype(int).tolist(), f"{right:g}", equation(row, right)]
        for z, value, row, right in zip(Z, v, A, y, strict=True)
    ]
    return Table(["maska", "qazanc", "A-nın sətri", "y", "tənlik"], rows)


@styled
def plot_wishes(Z: Array, A: Array, y: Array) -> None:
    """The tailor's six equations as lines, a mask and its complement in one colour."""
    _, ax = plt.subplots(figsize=(6.6, 3.9))
    for i, (z, row, right) in enumerate(zip(Z, A, y, strict=True)):
        foot = row * right / (row @ row)
        colour = [ORANGE, GREEN, BLUE][min(i, len(Z) - 1 - i)]
        look = {"ls": "-", "alpha": 0.55, "lw": 3} if z.sum() == 1 else {"ls": "--"}
        ax.axline(foot, foot + row[::-1] * [1, -1], color=colour, label=_spaced(z), **look)
    best = least_squares(A, y)
    ax.plot(2, 3, "o", ms=9, color=INK)
    ax.annotate("dərzinin\ntəxmini", (2, 3), (10, 0), textcoords="offset points")
    ax.plot(*best, "*", ms=18, color=RED)
    ax.set(xlim=(0, 6), ylim=(-1, 4), aspect="equal", title="Hər tənlik bir xətdir")
    ax.set(xlabel="yaşın payı φ₁, sm", ylabel="gəlirin payı φ₂, sm")
    ax.legend(title="maska", loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()


def _share_axes(ax: Axes, exact: Array, ylim: tuple[float, float]) -> None:
    """The exact shares, with room beside each for an estimate."""
    places = np.arange(len(exact))
    ax.bar(places + 0.2, exact, 0.38, color=GREY)
    ax.legend([Patch(color=ORANGE), Patch(color=GREY)], ["tənliklərdən", "dəqiq"], ncols=2)
    ax.set(xlim=(-0.6, len(exact) - 0.4), ylim=ylim, title="Paylar", ylabel="φ, sm")
    ax.set(xlabel="əlamət", xticks=places, xticklabels=NAMES[places])
    ax.axhline(0, color=GREY, lw=0.8)


def coalition_explorer(masks: Array, values: Array) -> Explorer:
    """Tick the coalitions that were evaluated, and see the fit and the estimate move."""
    order = _by_size(masks)
    masks, values, exact = masks[order], values[order], by_orders(masks, values)

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        fit, shares = figure.subplots(1, 2, width_ratios=[4, 3])
        fit.plot(values, "o", ms=9, mfc="white", mec=BLUE, label="hesablanmayıb")
        used = Line2D([], [], marker="o", ms=9, ls="", color=BLUE, label="hesablanıb")
        said = Line2D([], [], marker="_", ms=16, mew=2, ls="", color=RED, label="paylardan alınan")
        fit.legend(handles=[used, *fit.lines, said], loc="lower right")
        fit.set(title="Koalisiyalar və qalıqlar", xlabel="maska", ylabel="boy, sm")
        fit.set_xticks(range(len(masks)), map(code_of, masks))
        fit.set_ylim(values.min() - 4, values.max() + 3)
        _share_axes(shares, exact, (-1.5, 10))
        return fit, shares

    controls = {
        code: switch(f"{code}: {', '.join(NAMES[z.nonzero()])}", code in ("110", "011"))
        for z in masks[1:-1]
        for code in [code_of(z)]
    }
    draw = partial(explorers.chosen_coalitions, masks=masks, values=values, exact=exact)
    return Explorer(controls, backdrop, draw)


def weight_explorer(masks: Array, values: Array) -> Explorer:
    """The weight of size two moves each size's say, and the null player's share."""

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        votes, shares = figure.subplots(1, 2)
        votes.axhline(100 / 3, color=INK, ls="--", lw=1, label="üçdə bir")
        votes.set(xlim=(0.4, 3.6), ylim=(0, 84), xticks=[1, 2, 3], xlabel=_SIZE)
        votes.set(title="Kilo ilə telefonun müqayisələri", ylabel="səs, %")
        votes.legend(loc="upper left")
        _share_axes(shares, by_orders(masks, values), (-1.2, 5.8))
        return votes, shares

    controls = {"weight": slider("iki üzvlünün çəkisi", 1, 10, explorers.EDGE_WEIGHT)}
    return Explorer(
        controls, backdrop, partial(explorers.middle_weight, masks=masks, values=values)
    )


@styled
def plot_pairs() -> None:
    """A coalition of each size, and the pairs of features that it separates."""
    figure, axes = plt.subplots(1, 3, figsize=(8.4, 3.1))
    figure.suptitle("Hər xətt koalisiyanın ayırdığı bir cütdür")
    for s, ax in enumerate(axes, start=1):
        inside = [(0, (s - 1) / 2 - k) for k in range(s)]
        outside = [(1, (3 - s) / 2 - k) for k in range(4 - s)]
        for one, other in product(inside, outside):
            ax.plot(*zip(one, other, strict=True), color=RED)
        for name, (x, y) in zip(NAMES, inside + outside, strict=True):
            box = {"boxstyle": "round,pad=0.45", "fc": PALE if x else SKY, "ec": "none"}
            ax.text(x, y, name, ha="center", va="center", bbox=box)
        ax.set(xlim=(-0.45, 1.45), ylim=(-1.4, 1.4), yticks=[])
        ax.set_title(f"s = {s}:  {s} · {4 - s} = {s * (4 - s)} cüt", loc="center")
        ax.set_xticks([0, 1], ["içəridə", "bayırda"])
        ax.spines["left"].set_visible(False)
    plt.show()


@styled
def plot_kernel(M: int) -> None:
    """The two counts by which the kernel divides, and the weight that results."""
    figure, axes = plt.subplots(1, 3, figsize=(8.6, 3.0), sharex=True)
    figure.suptitle(f"M = {M}: iki say və onlardan alınan çəki")
    sizes = range(1, M)
    panels = [
        ("koalisiyaların sayı", [math.comb(M, s) for s in sizes], SKY),
        ("birinin ayırdığı cütlər", [s * (M - s) for s in sizes], PURPLE),
        ("birinin kernel çəkisi", [kernel_weight(M, s) for s in sizes], BLUE),
    ]
    for ax, (name, heights, colour) in zip(axes, panels, strict=True):
        ax.bar(sizes, heights, color=colour)
        ax.set(xlabel=_SIZE, ylabel=name, xticks=sizes)
    plt.show()


@styled
def plot_draws(drawn: Array) -> None:
    """How often each mask was drawn."""
    masks, counts = np.unique(drawn, axis=0, return_counts=True)
    order = _by_size(masks)
    _, ax = plt.subplots(figsize=(8.2, 2.9))
    colours = np.where(masks[order].sum(axis=1) == 2, SKY, BLUE)
    ax.bar(list(map(code_of, masks[order])), counts[order], color=colours)
    ax.set(title="Ağır koalisiyalar iki dəfə çox düşür", xlabel="maska", ylabel="neçə dəfə düşüb")
    plt.show()


@styled
def plot_estimate(phi: Array, exact: Array) -> None:
    """Estimated shares against the exact ones."""
    _, ax = plt.subplots(figsize=(8.2, 3.0))
    places = np.arange(1, len(phi) + 1)
    ax.bar(places, phi, color=ORANGE, label="təxmin")
    ax.plot(places, exact, "_", ms=14, mew=1.5, color=INK, label="dəqiq")
    ax.set(title=f"{len(phi)} əlamət: seçmədən alınan paylar", xlabel="əlamət", ylabel="φ, sm")
    ax.set_xticks([1, *places[4::5]])
    ax.legend()
    plt.show()


@styled
def plot_explanation(base: float, phi: Array, x: Array, names: list[str]) -> None:
    """A waterfall of exact values."""
    values = np.array([phi])
    explanation = Explanation(values, np.array([base]), 0 * values, np.array([x]), names)
    plots.waterfall(explanation, unit="sm").set_title("Boy proqnozunun izahı")
    plt.show()


def compare(names: Sequence[str], answers: Mapping[str, Array]) -> Table:
    """Several explainers' values for one row, side by side."""
    columns = [[number(share, 4, sign=True) for share in phi] for phi in answers.values()]
    return Table(["əlamət", *answers], list(zip(names, *columns, strict=True)))
