"""Lesson 11's pictures: the suspects, shuffled columns, and features that move together."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, GREY, INK, ORANGE
from arshin.course.explorer import Explorer, choice
from arshin.course.lessons.lesson11 import explorers
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array
from arshin.text import number


def suspect_explorer(explanation: Any, first: str) -> Explorer:
    """Every feature's dependence plot in a `shap` explanation, on one scale of φ."""
    names = list(explanation.feature_names)
    data, values = explanation.data.astype(np.float32), explanation.values.astype(np.float32)

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        ax.set(xlim=(-0.08, 1.08), ylim=(values.min() - 0.1, values.max() + 0.05), xticks=[])
        ax.set(title="Asılılıq qrafiki", xlabel="seçilən əlamətin dəyəri", ylabel="pay")
        ax.axhline(0, color=GREY, lw=0.8)
        return ax

    column = choice("əlamət", {name: at for at, name in enumerate(names)}, names.index(first))
    draw = partial(explorers.suspect, data=data, values=values)
    return Explorer({"column": column}, backdrop, draw)


@styled
def plot_drops(names: Sequence[str], drops: Array, dice: int) -> None:
    """A dot for each shuffle's loss; the last `dice` columns are random. Age is off the scale."""
    ax = panels(1, 4.2)
    limit = 0.05
    for row, losses in enumerate(drops):
        colour = ORANGE if row >= len(names) - dice else BLUE
        ax.plot(losses, np.full(len(losses), row), "o", color=colour, ms=5, alpha=0.7)
        if losses.min() > limit:
            ax.text(limit, row, f"{number(losses.mean(), 2)} →", ha="right", va="center")
    ax.axvline(0, color=GREY, lw=0.8)
    ax.axvline(drops[-dice:].max(), color=INK, lw=1, ls="--")
    ax.set_yticks(range(len(names)), names)
    ax.set(xlim=(-0.012, limit), ylim=(len(names) - 0.5, -0.5), xlabel="ROC AUC-nin itkisi")
    ax.set_title("Sütunu qarışdıranda nə itir?")
    plt.show()


@styled
def plot_correlations(people: pd.DataFrame) -> None:
    """The waist against a feature that follows it, and against one that does not."""
    for ax, name in zip(panels(2, 3.0), ["bki", "xolesterin"], strict=True):
        ax.scatter(people["bel"], people[name], 8, BLUE, alpha=0.5, lw=0)
        correlation = number(people["bel"].corr(people[name]), 2)
        ax.set(title=f"Korrelyasiya: {correlation}", xlabel="bel, sm", ylabel=name)
    plt.show()
