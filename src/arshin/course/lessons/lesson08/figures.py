"""Lesson 08's pictures: the tailor's equations, the kernel's votes, and sampled estimates."""

from functools import partial
from itertools import product
from math import comb

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED, SKY
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, choice, slider, steps, switch
from arshin.course.lessons.lesson07.figures import plot_mixing as plot_mixing
from arshin.course.lessons.lesson07.figures import plot_waterfall as plot_waterfall
from arshin.course.lessons.lesson08 import explorers
from arshin.course.lessons.lesson08.exercises import phone_game
from arshin.course.lessons.lesson08.explorers import BUDGETS, LONG_GAME_SHARES, NAMES, code_of
from arshin.plots.style import panels, styled
from arshin.shapley.kernel import all_masks, kernel_weight, random_masks, shapley_from_masks
from arshin.shapley.notation import Array
from arshin.shapley.wls import least_squares, left_side, right_side, solve_wls

_REPEATS = 20


def _equation(row: Array, right: float) -> str:
    signs = {1: "+", -1: "−"}
    terms = [f"{signs[a]} φ{index}" for a, index in zip(row, "₁₂", strict=True) if a]
    return f"{' '.join(terms).removeprefix('+ ')} ≈ {right:g}".replace("-", "−")


@styled
def plot_wishes(masks: Array, values: Array) -> None:
    """The tailor's six equations as lines, a mask and its complement in one colour."""
    key, ax = panels(2, 3.4)
    Z = masks[1:-1]
    A, y = left_side(Z), right_side(Z, values[1:-1], values[0], values[-1] - values[0])
    for i, (z, value, row, right) in enumerate(zip(Z, values[1:-1], A, y, strict=True)):
        colour = [ORANGE, GREEN, BLUE][min(i, len(Z) - 1 - i)]
        look = {"ls": "-", "alpha": 0.55, "lw": 3} if z.sum() == 1 else {"ls": "--"}
        foot = row * right / (row @ row)
        ax.axline(foot, foot + row[::-1] * [1, -1], color=colour, **look)
        key.plot([0, 1], [i, i], color=colour, **look)
        key.text(1.4, i, f"v({' '.join(code_of(z))}) = {value}", va="center")
        key.text(9, i, _equation(row, right), va="center", ha="right", weight="bold")
    key.set(xlim=(0, 9.5), ylim=(len(Z) - 0.5, -0.7), title="Əvəzetmədən sonra altı tənlik")
    key.set_axis_off()
    ax.plot(2, 3, "o", ms=9, color=INK)
    ax.annotate("dərzinin\ntəxmini", (2, 3), (10, 0), textcoords="offset points")
    ax.plot(*least_squares(A, y), "*", ms=18, color=RED)
    ax.set(xlim=(0, 6), ylim=(-1, 4), title="Hər tənlik bir xətdir")
    ax.set(xlabel="yaşın payı φ₁, sm", ylabel="gəlirin payı φ₂, sm")
    plt.show()


def _exact_marks(ax: Axes, masks: Array, values: Array, limits: tuple[float, float]) -> None:
    """Axes for estimated shares, with a stroke at each exact one."""
    exact = shapley_from_masks(masks, values)
    phi_axes(ax, NAMES[: len(exact)].tolist(), limits, "Paylar; qara cizgi dəqiq cavabdır", "φ, sm")
    rows = np.arange(len(exact))
    ax.vlines(exact, rows - 0.45, rows + 0.45, color=INK, lw=2.5)


def coalition_explorer(masks: Array, values: Array) -> Explorer:
    """Tick the coalitions that were evaluated, and see the estimate move."""

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 2.6, figure)
        _exact_marks(ax, masks, values, (-1.5, 8))
        return ax

    controls = {
        code_of(z): switch(", ".join(NAMES[z.nonzero()]), code_of(z) in ("110", "011"))
        for z in sorted(masks[-2:0:-1], key=sum)
    }
    draw = partial(explorers.chosen_coalitions, masks=masks, values=values)
    return Explorer(controls, backdrop, draw)


def weight_explorer(masks: Array, values: Array) -> Explorer:
    """The weight of size two moves each size's say, and the null player's share."""

    def backdrop(figure: Figure) -> tuple[Axes, Axes]:
        votes, shares = panels(2, 3.0, figure)
        votes.axhline(100 / 3, color=GREY, ls="--", lw=1)
        votes.set(xlim=(0.4, 3.6), ylim=(0, 75), xticks=[1, 2, 3], xlabel="koalisiyanın ölçüsü")
        votes.set(title="Kilo − telefon: dörd səs", ylabel="səslərin çəkisi, %")
        _exact_marks(shares, masks, values, (-1.3, 4.8))
        return votes, shares

    controls = {"weight": slider("ikiüzvlünün çəkisi", 1, 10, explorers.EDGE_WEIGHT)}
    draw = partial(explorers.middle_weight, masks=masks, values=values)
    return Explorer(controls, backdrop, draw)


@styled
def plot_pairs() -> None:
    """A coalition of one feature and one of two, with the pairs that each separates."""
    for s, ax in enumerate(panels(2, 2.6), start=1):
        inside = [(0, (s - 1) / 2 - k) for k in range(s)]
        outside = [(1, (3 - s) / 2 - k) for k in range(4 - s)]
        for one, other in product(inside, outside):
            ax.plot(*zip(one, other, strict=True), color=RED)
        for name, (x, y) in zip(NAMES, inside + outside, strict=True):
            box = {"boxstyle": "round,pad=0.45", "fc": PALE if x else SKY, "ec": "none"}
            ax.text(x, y, name, ha="center", va="center", bbox=box)
        ax.set(xlim=(-0.45, 1.45), ylim=(-1.4, 1.4), yticks=[])
        ax.set_title(f"Ölçü {s}: {s} · {4 - s} = {s * (4 - s)} cüt ayrılır", loc="center")
        ax.set_xticks([0, 1], ["içəridə", "bayırda"])
        ax.spines["left"].set_visible(False)
    plt.show()


@styled
def plot_kernel(M: int) -> None:
    """How many coalitions each size has, and the kernel weight of one of them."""
    sizes = range(1, M)
    counts, weights = panels(2, 2.8)
    counts.bar_label(counts.bar(sizes, [comb(M, s) for s in sizes], color=GREY))
    counts.set(title=f"{M} əlamət: koalisiyaların sayı", ylabel="say")
    weights.bar(sizes, [kernel_weight(M, s) for s in sizes], color=BLUE)
    weights.set(title="Bir koalisiyanın kernel çəkisi", ylabel="çəki")
    for ax in (counts, weights):
        ax.set(xticks=sizes, xlabel="koalisiyanın ölçüsü")
        ax.margins(y=0.15)
    plt.show()


@styled
def plot_bag() -> None:
    """Slips with the masks of four features, each as many times as its kernel weight asks."""
    ax, masks = panels(1, 3.3), all_masks(4)[::-1]
    titles = []
    for size in (1, 2, 3):
        copies = round(kernel_weight(4, size) / kernel_weight(4, 2))
        column = masks[masks.sum(axis=1) == size]
        for (row, z), copy in product(enumerate(column), range(copies)):
            box = {"boxstyle": "square,pad=0.35", "fc": SKY if copies > 1 else PALE, "ec": "none"}
            across = size + 0.44 * (copy - (copies - 1) / 2)
            ax.text(across, row, code_of(z), ha="center", va="center", bbox=box)
        titles.append(f"ölçü {size}\n{len(column) * copies} kağız")
    ax.set(xlim=(0.5, 3.5), ylim=(-0.7, 5.6), yticks=[], title="Torbadakı kağızlar")
    ax.set_xticks([1, 2, 3], titles)
    ax.spines["left"].set_visible(False)
    plt.show()


def _estimates(nsamples: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """The long game's shares from drawn equations and from drawn orders, at the same cost."""
    M = len(LONG_GAME_SHARES)
    masks = random_masks(M, nsamples, rng)
    _, by_equations = solve_wls(masks, phone_game(masks.T), np.ones(len(masks)))
    gains = []
    for _ in range(nsamples // M):
        places = rng.permutation(M)
        arrived = places[:, None] < np.arange(M + 1)
        gains.append(np.diff(phone_game(arrived))[places])
    return by_equations, np.mean(gains, axis=0)


def sampling_explorer() -> Explorer:
    """The number of coalitions, and how they are drawn, move a cloud of estimates."""
    rng = np.random.default_rng(0)
    found = np.array([[_estimates(n, rng) for _ in range(_REPEATS)] for n in BUDGETS])
    estimates = np.moveaxis(found, 2, 0).round(3)

    def backdrop(figure: Figure) -> Axes:
        ax, places = panels(1, 3.2, figure), np.arange(1, len(LONG_GAME_SHARES) + 1)
        ax.hlines(LONG_GAME_SHARES, places - 0.5, places + 0.5, color=INK, zorder=3)
        ax.set(title="Qara xətt dəqiq cavabdır", xlabel="əlamətin nömrəsi", ylabel="φ, sm")
        ax.set(xlim=(0, 31), ylim=(-5, 12.5))
        return ax

    controls = {
        "nsamples": steps("koalisiyaların sayı", BUDGETS, BUDGETS[0]),
        "method": choice("üsul", {"tənliklər": 0, "növbələr": 1}, 0),
    }
    return Explorer(controls, backdrop, partial(explorers.spread, estimates=estimates))
