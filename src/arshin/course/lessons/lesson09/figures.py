"""Lesson 09's pictures: one row against several backgrounds, and the errors of samples."""

from collections.abc import Sequence
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, choice, slider, steps
from arshin.course.lessons.lesson09 import explorers
from arshin.course.lessons.lesson09.data import FEATURES
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array

_SIZES, _SEEDS, _REPEATS = [5, 25, 100, 400], 10, 200


@styled
def plot_bank(applicants: Array, approved: Array, sabina: Array) -> None:
    """An arrow from each background's mean to the refused customer."""
    backgrounds = {"Fon: hamı": applicants, "Fon: kredit alanlar": approved}
    for ax, (title, background) in zip(panels(2, 3.0), backgrounds.items(), strict=True):
        ax.fill([1, 9, 9, 7], [-0.5, -0.5, 2.5, 2.5], color=GREEN, alpha=0.12, lw=0)
        ax.text(8.8, -0.3, "kredit verilir", ha="right")
        ax.plot(*applicants.T, "o", color=PALE, mec=GREY, ms=9)
        ax.plot(*background.T, "o", color=BLUE, ms=9)
        mean = background.mean(axis=0)
        ax.plot(*mean, "X", color=INK, ms=9)
        ax.text(mean[0], mean[1] - 0.2, "ədədi orta", ha="center", va="top")
        ax.annotate("", sabina, mean, arrowprops={"arrowstyle": "->", "lw": 2, "shrinkB": 8})
        ax.plot(*sabina, "*", color=RED, ms=15)
        ax.text(sabina[0], sabina[1] + 0.2, "Səbinə", ha="center")
        ax.set(title=title, xlabel="staj, il", ylabel="gecikmələrin sayı")
        ax.set(xlim=(0, 9), ylim=(-0.5, 2.5), xticks=range(10), yticks=range(3))
    plt.show()


def _axes_for(figure: Figure, shown: Array, title: str) -> Axes:
    """Axes with room for all the shares that will be shown, and for their numbers."""
    ax, low, high = panels(1, 3.2, figure), min(shown.min(), 0), max(shown.max(), 0)
    room = 0.2 * (high - low)
    phi_axes(ax, FEATURES, (low - room, high + room), title, "pay φ, faiz bəndi")
    return ax


def group_explorer(each: Array, ages: Array, age: float, risk: float) -> Explorer:
    """One person's shares against everybody, the young, and those of the same age."""
    groups = {"hamı": each, "35 yaşa qədər": each[ages < 35], "yaşıdları": each[ages == age]}
    shares = {name: rows.mean(axis=0).round(9) for name, rows in groups.items()}
    shown = np.array(list(shares.values()))
    return Explorer(
        {"group": choice("fon", list(groups), "hamı")},
        partial(_axes_for, shown=shown, title="Proqnoz eyni, izah başqa"),
        partial(explorers.against_group, shares=shares, risk=float(risk)),
    )


def size_explorer(each: Array) -> Explorer:
    """Shares against a random sample of the table, beside those against all of it."""
    rng, whole = np.random.default_rng(0), each.mean(axis=0)
    drawn = each[[rng.permutation(len(each))[: max(_SIZES)] for _ in range(_REPEATS)]]
    means = {size: drawn[:, :size].mean(axis=1) for size in _SIZES}
    usual = {size: float(np.abs(phi - whole).mean()) for size, phi in means.items()}
    shares = {size: phi[:_SEEDS] for size, phi in means.items()}

    def backdrop(figure: Figure) -> Axes:
        ax = _axes_for(figure, np.array(list(shares.values())), "Təsadüfi fon və bütöv cədvəl")
        rows = np.arange(len(whole))
        ax.vlines(whole, rows - 0.48, rows + 0.48, color=INK, lw=2)
        return ax

    controls = {"size": steps("fonun ölçüsü", _SIZES, 5), "seed": slider("seed", 0, _SEEDS - 1, 0)}
    draw = partial(explorers.against_sample, shares=shares, whole=whole, usual=usual)
    return Explorer(controls, backdrop, draw)


@styled
def plot_floor(
    counts: Sequence[int],
    floor: float,
    plain: Sequence[float],
    paired: Sequence[float] | None = None,
) -> None:
    """The whole error as coalitions are added, over the part that the background leaves."""
    ax = panels(1, 3.2)
    ax.plot(counts, plain, "o-", color=ORANGE, label="adi seçmə")
    if paired is not None:
        ax.plot(counts, paired, "s-", color=BLUE, label="cütlənmiş seçmə")
    ax.axhline(floor, color=INK, lw=1.2, ls="--", label="fon xətası")
    ax.set(title="Bir payın orta xətası", xlabel="koalisiyaların sayı", ylabel="faiz bəndi")
    ax.set(xscale="log", ylim=(0, 1.5 * max(plain)))
    ax.set_xticks(counts, [str(count) for count in counts])
    ax.minorticks_off()
    ax.legend(loc="upper right")
    plt.show()
