"""Lesson 08's pictures: mixed rows, the fit to the coalitions, and the kernel weights."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from arshin import Explanation, kernel_weight, plots, solve_wls
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED, SKY
from arshin.course.explorer import Explorer, switch
from arshin.course.grading import Function
from arshin.course.lessons.lesson08.data import Array
from arshin.plots.style import styled
from arshin.text import Table, number

_NAMES = np.array(["yaş", "gəlir", "kilo"])


@styled
def plot_mixing(predict: Function, x: Array, background: Array) -> None:
    """The rows that the model sees for three masks, and their mean prediction."""
    figure, axes = plt.subplots(1, 3, figsize=(8.4, 3.0), sharey=True)
    figure.suptitle("Bir model, üç maska: koalisiyanın qazancı son sütunun ortasıdır")
    colours = ListedColormap([PALE, SKY, "white"])
    for ax, mask in zip(axes, ([0, 0, 0], [1, 1, 0], [1, 1, 1]), strict=True):
        mixed = np.where(mask, x, background)
        predictions = predict(mixed)
        kinds = [[*mask, 2]] * len(mixed)
        ax.pcolormesh(kinds, cmap=colours, vmin=0, vmax=2, edgecolors="white", lw=2)
        for (row, column), value in np.ndenumerate(np.column_stack([mixed, predictions])):
            label = number(value, 1 if column == len(mask) else 0)
            ax.text(column + 0.5, row + 0.5, label, ha="center", va="center")
        ax.set_xticks(np.arange(4) + 0.5, [*_NAMES, "proqnoz"])
        ax.set_yticks(np.arange(len(mixed)) + 0.5, map(str, range(1, len(mixed) + 1)))
        title = f"z = {' '.join(map(str, mask))},  v = {predictions.mean():.0f}"
        ax.set(title=title, ylim=(len(mixed), 0))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    axes[0].set_ylabel("fon sətri")
    patches = [Patch(color=SKY), Patch(color=PALE)]
    figure.legend(patches, ["Elçindən", "fondan"], loc="outside lower center", ncols=2)
    plt.show()


@styled
def plot_compromise(weight: int, title: str) -> None:
    """Two equations that disagree, the first counted `weight` times, and where they settle."""
    _, ax = plt.subplots(figsize=(6.6, 3.0))
    phi = np.linspace(1.5, 4.5, 121)
    first, second = weight * (phi - 4) ** 2, (phi - 2) ** 2
    factor = f"{weight} · " if weight > 1 else ""
    ax.plot(phi, first, "--", color=BLUE, label=f"{factor}(φ₁ − 4)²")
    ax.plot(phi, second, ":", color=ORANGE, label="(φ₁ − 2)²")
    ax.plot(phi, first + second, color=INK, label="cəm")
    lowest = phi[np.argmin(first + second)], min(first + second)
    ax.plot(*lowest, "o", ms=8, color=RED)
    ax.annotate(f"φ₁ = {lowest[0]:g}", lowest, (0, 12), textcoords="offset points", ha="center")
    ax.set(title=title, xlabel="yaşın payı φ₁, sm", ylabel="qalığın kvadratı", ylim=(0, 9))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()


@styled
def plot_weights(masks: Array, values: Array) -> None:
    """What the weights do to a null player's share, and the kernel's shape for ten features."""
    _, (null, shape) = plt.subplots(1, 2, figsize=(8.4, 3.4))

    def null_share(ratio: float) -> float:
        return solve_wls(masks, values, np.where(masks.sum(axis=1) == 2, ratio, 1))[1][-1]

    ratios = np.linspace(0.1, 1.6, 40)
    null.axhline(0, color=GREY, lw=0.8)
    null.plot(ratios, list(map(null_share, ratios)), color=GREY)
    kernel = kernel_weight(4, 2) / kernel_weight(4, 1)
    for ratio, name, colour in [(kernel, "kernel çəkiləri", GREEN), (1, "bərabər çəkilər", RED)]:
        point = (ratio, null_share(ratio))
        null.plot(*point, "o", ms=9, color=colour)
        null.annotate(name, point, (7, -15), textcoords="offset points")
    null.set(title="M = 4: yalnız bir nisbət düzdür", ylabel="telefonun payı, sm")
    null.set_xlabel("çəkilərin nisbəti: w(2) / w(1)")

    sizes = range(1, 10)
    shape.bar(sizes, [kernel_weight(10, s) for s in sizes], color=BLUE)
    for s in (0, 10):
        arrow = {"arrowstyle": "<-", "color": INK}
        shape.annotate("∞", (s, 0), (s, 0.108), ha="center", size=15, arrowprops=arrow)
    shape.set(xlim=(-0.7, 10.7), ylim=(0, 0.12), xticks=range(11), title="M = 10: kənarlar ağırdır")
    shape.set(xlabel="koalisiyanın ölçüsü s", ylabel="bir koalisiyanın çəkisi")
    plt.show()


def coalition_explorer(masks: Array, values: Array) -> Explorer:
    """Tick the coalitions that were evaluated, and see the fit and the estimate move."""
    order = np.lexsort((-np.arange(len(masks)), masks.sum(axis=1)))
    masks, values = masks[order], values[order]
    codes = ["".join(map(str, z)) for z in masks]
    exact = solve_wls(masks, values)[1]

    def backdrop(figure: Figure) -> Any:
        fit, shares = figure.subplots(1, 2, width_ratios=[3, 2])
        fit.plot(codes, values, "o", ms=9, mfc="white", mec=BLUE, label="hesablanmayıb")
        used = Line2D([], [], marker="o", ms=9, ls="", color=BLUE, label="hesablanıb")
        fitted = Line2D(
            [], [], marker="_", ms=16, mew=2, ls="", color=RED, label="paylardan alınan"
        )
        fit.legend(handles=[used, *fit.lines, fitted], loc="lower right")
        fit.set(title="Koalisiyalar və qalıqlar", xlabel="maska", ylabel="boy, sm")
        fit.set_ylim(values.min() - 3, values.max() + 2)
        shares.bar(np.arange(3) + 0.2, exact, 0.38, color=GREY, label="dəqiq")
        shares.legend(handles=[Patch(color=ORANGE, label="təxmin"), *shares.containers], ncols=2)
        shares.set(xlim=(-0.6, 2.6), ylim=(-1.5, 10), title="Paylar", ylabel="φ, sm")
        shares.set(xlabel="əlamət", xticks=range(3), xticklabels=_NAMES)
        shares.axhline(0, color=GREY, lw=0.8)
        return fit, shares

    def draw(axes: Any, **ticked: bool) -> list[str]:
        used = np.flatnonzero([ticked.get(code, True) for code in codes])
        axes[0].plot(used, values[used], "o", ms=9, color=BLUE)
        try:
            base, phi = solve_wls(masks[used], values[used])
        except ValueError:
            return [f"{len(used)} tənlik payları ayırmağa bəs etmir. Koalisiya əlavə edin."]
        fitted = base + masks @ phi
        axes[0].vlines(range(len(masks)), values, fitted, color=RED, lw=1, ls=":")
        axes[0].plot(fitted, "_", ms=16, mew=2, color=RED)
        axes[1].bar(np.arange(3) - 0.2, phi, 0.38, color=ORANGE)
        terms = " + ".join(f"{number(p, 2)} ({name})" for p, name in zip(phi, _NAMES, strict=True))
        return [
            f"{len(used)} tənlik: {number(float(base), 0)} + {terms} = {number(fitted[-1], 0)}",
            f"Dəqiq Shapley dəyərindən ən böyük fərq: {number(abs(phi - exact).max(), 2)} sm",
        ]

    controls = {
        code: switch(f"{code}: {', '.join(_NAMES[z == 1])}", code in ("110", "011"))
        for code, z in zip(codes[1:-1], masks[1:-1], strict=True)
    }
    return Explorer(controls, backdrop, draw)


@styled
def plot_explanation(base: float, phi: Array, x: Array, names: list[str], author: str) -> None:
    """A waterfall of exact values, titled with the function that computed them."""
    values = np.array([phi])
    explanation = Explanation(values, np.array([base]), 0 * values, np.array([x]), names)
    plots.waterfall(explanation, unit="sm").set_title(f"Boy proqnozunun izahı: {author}")
    plt.show()


def compare(names: Sequence[str], answers: Mapping[str, Array]) -> Table:
    """Several explainers' values for one row, side by side."""
    columns = [[number(share, 4, sign=True) for share in phi] for phi in answers.values()]
    return Table(["əlamət", *answers], list(zip(names, *columns, strict=True)))
