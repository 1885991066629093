"""Lesson 09's pictures: one row against several backgrounds, and the two errors."""

from collections.abc import Mapping
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import GREEN, INK, ORANGE, PURPLE
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, choice, slider, steps
from arshin.course.lessons.lesson09 import explorers
from arshin.course.lessons.lesson09.data import FEATURES
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array

_SIZES, _SEEDS, _REPEATS = [5, 25, 100, 400], 10, 200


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
def plot_errors(errors: Mapping[str, float]) -> None:
    """A bar for each kind of error."""
    ax = panels(1, 1.1 + 0.45 * len(errors))
    bars = ax.barh(list(errors), list(errors.values()), 0.6, color=[PURPLE, ORANGE, GREEN])
    ax.bar_label(bars, fmt="%.3f", padding=4)
    ax.set(title="Bir payın orta xətası", xlabel="faiz bəndi", xlim=(0, 1.3 * max(errors.values())))
    ax.invert_yaxis()
    plt.show()
