"""Lesson 11's pictures: the suspects, and a column whose proxy takes over its work."""

from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, GREY, ORANGE
from arshin.course.explorer import Explorer, choice
from arshin.course.lessons.lesson11 import explorers
from arshin.plots.style import panels, styled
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
def plot_correlations(people: pd.DataFrame) -> None:
    """BMI against a feature that follows it, and against one that does not."""
    for ax, name in zip(panels(2, 3.0), ["bel", "xolesterin"], strict=True):
        ax.scatter(people["bki"], people[name], 8, BLUE, alpha=0.5, lw=0)
        correlation = number(people["bki"].corr(people[name]), 2)
        ax.set(title=f"Korrelyasiya: {correlation}", xlabel="bki", ylabel=name)
    plt.show()


@styled
def plot_handover(with_waist: Any, without_waist: Any) -> None:
    """The mean |φ| in two `shap` explanations, with the waist and its proxy picked out."""
    importances = pd.DataFrame(
        {
            title: pd.Series(np.abs(explanation.values).mean(axis=0), explanation.feature_names)
            for title, explanation in [("Bel olanda", with_waist), ("Belsiz", without_waist)]
        }
    ).sort_values("Bel olanda")
    colours = [ORANGE if name in ("bel", "bki") else GREY for name in importances.index]
    for ax, (title, lengths) in zip(panels(2, 3.0), importances.items(), strict=True):
        bars = ax.barh(lengths.index, lengths.fillna(0), 0.6, color=colours)
        labels = ["silinib" if np.isnan(length) else number(length, 3) for length in lengths]
        ax.bar_label(bars, labels, padding=4)
        ax.set(title=title, xlabel="orta |φ|", xlim=(0, 1.3 * importances.max(axis=None)))
    plt.show()
