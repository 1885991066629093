"""Lesson 05's pictures: one class against the rest, and what each average notices."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from arshin import MulticlassConfusion, plots
from arshin.colours import BLUE, GREEN, GREY, OUTCOME_COLOURS
from arshin.course.drawing import share_axes, share_bars
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson05 import explorers
from arshin.plots.style import styled

# By whether the truth, and the prediction, is the class in question.
_OUTCOMES = {(True, True): "TP", (False, True): "FP", (True, False): "FN", (False, False): "TN"}


def _class_axes(ax: Axes, classes: list[Any], title: str) -> None:
    size = len(classes)
    ax.set(xlim=(0, size), ylim=(size, 0), title=title, xlabel="proqnoz", ylabel="həqiqət")
    ax.set_xticks(np.arange(size) + 0.5, classes)
    ax.set_yticks(np.arange(size) + 0.5, classes)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _tile(ax: Axes, row: int, column: int, outcome: str) -> None:
    colour = OUTCOME_COLOURS[outcome]
    ax.add_patch(Rectangle((column + 0.02, row + 0.02), 0.96, 0.96, fc=colour, alpha=0.5))


@styled
def plot_one_vs_rest(result: MulticlassConfusion) -> None:
    """The same matrix once for each class, its cells sorted into that class's four outcomes."""
    figure, axes = plt.subplots(
        1, len(result.classes), figsize=(8.2, 3.1), gridspec_kw={"wspace": 0.12}
    )
    figure.suptitle("Eyni matris hər ustanın gözü ilə")
    for k, ax in enumerate(axes):
        _class_axes(ax, result.classes, f"müsbət sinif: {result.classes[k]}")
        ax.spines[:].set_visible(True)
        for (row, column), count in np.ndenumerate(result.matrix):
            outcome = _OUTCOMES[row == k, column == k]
            _tile(ax, row, column, outcome)
            ax.text(column + 0.5, row + 0.5, count, ha="center", size=13, weight="bold")
            ax.text(column + 0.5, row + 0.8, outcome, ha="center", size=9)
    plt.show()


def rare_class_explorer(journal: MulticlassConfusion) -> Explorer:
    """The last class's recall and size move a tenfold journal; its misses go to the first class."""
    names = [str(name) for name in journal.classes]
    rare = len(names) - 1

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplot_mosaic([["matrix", "each"], ["matrix", "all"]], width_ratios=[2, 3])
        _class_axes(axes["matrix"], names, "Jurnal")
        for row, column in np.ndindex(journal.matrix.shape):
            _tile(axes["matrix"], row, column, _OUTCOMES[row == rare, column == rare])
        share_axes(axes["each"], names, "Hər sinfin F1 balı")
        share_axes(axes["all"], ["makro", "çəkili", "mikro"], "Üç orta")
        axes["each"].set_xlabel("")
        return axes["matrix"], axes["each"], axes["all"]

    # In steps of ten, every recall is a whole number of messages.
    controls = {
        "recall": slider("qazın recall-u, %", 0, 100, 20, step=10),
        "size": slider("qaz mesajlarının sayı", 10, 1000, 50, step=10),
    }
    draw = partial(explorers.rare_class, journal=10 * journal.matrix)
    return Explorer(controls, backdrop, draw, size=(7.8, 3.5))


@styled
def plot_matrices(models: Mapping[str, MulticlassConfusion]) -> None:
    """The models' matrices side by side, each row as shares of its sum."""
    _, axes = plt.subplots(1, len(models), figsize=(8.2, 3.9))
    for ax, (name, result) in zip(axes, models.items(), strict=True):
        plots.confusion_matrix(result, ax, normalize=True).set_title(name)
    plt.show()


@styled
def plot_rankings(models: Mapping[str, MulticlassConfusion]) -> None:
    """The same models under three yardsticks."""
    yardsticks = {
        "mikro F1 (accuracy)": [result.micro.f1 for result in models.values()],
        "çəkili F1": [result.weighted.f1 for result in models.values()],
        "makro F1": [result.macro.f1 for result in models.values()],
    }
    figure, axes = plt.subplots(1, 3, figsize=(8.2, 2.5), sharey=True)
    figure.suptitle("Üç model, üç arşın")
    for ax, (title, shares) in zip(axes, yardsticks.items(), strict=True):
        share_axes(ax, list(models), title)
        share_bars(ax, shares, [GREY, BLUE, GREEN])
    plt.show()
