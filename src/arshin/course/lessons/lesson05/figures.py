"""Lesson 05's pictures: one class against the rest, and what each average notices."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from arshin.colours import BLUE, INK, OUTCOME_COLOURS, PALE
from arshin.course.drawing import share_axes
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson05 import explorers
from arshin.plots.style import panels, styled

# By whether the truth, and the prediction, is the class in question.
_OUTCOMES = {(True, True): "TP", (False, True): "FP", (True, False): "FN", (False, False): "TN"}


def _tiles(ax: Axes, names: Sequence[str], title: str, colours: Any) -> None:
    """An empty matrix, with a colour for each cell."""
    ticks = np.arange(len(names)) + 0.5
    ax.set(xlim=(0, len(names)), ylim=(len(names), 0), xlabel="proqnoz", ylabel="həqiqət")
    ax.set(title=title, xticks=ticks, yticks=ticks, xticklabels=names, yticklabels=names)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for (row, column), colour in np.ndenumerate(colours):
        ax.add_patch(Rectangle((column + 0.02, row + 0.02), 0.96, 0.96, fc=colour, alpha=0.45))


def _outcome_colours(size: int, k: int) -> list[list[str]]:
    places = range(size)
    return [[OUTCOME_COLOURS[_OUTCOMES[i == k, j == k]] for j in places] for i in places]


@styled
def plot_matrices(names: Sequence[str], matrices: Mapping[str, np.ndarray]) -> None:
    """One or two matrices of counts, with the diagonal picked out."""
    axes = np.ravel(panels(len(matrices), 2.8))
    for ax, (title, matrix) in zip(axes, matrices.items(), strict=True):
        _tiles(ax, names, title, np.where(np.eye(len(names)), BLUE, PALE))
        for (row, column), count in np.ndenumerate(matrix):
            ax.text(column + 0.5, row + 0.6, count, ha="center", size=13, weight="bold")
    plt.show()


@styled
def plot_one_vs_rest(names: Sequence[str], matrix: np.ndarray, positives: Sequence[int]) -> None:
    """The same matrix for each of two classes, its cells sorted into that class's outcomes."""
    for ax, k in zip(panels(2, 3), positives, strict=True):
        _tiles(ax, names, f"Müsbət sinif: {names[k]}", _outcome_colours(len(names), k))
        for (row, column), count in np.ndenumerate(matrix):
            ax.text(column + 0.5, row + 0.45, count, ha="center", size=13, weight="bold")
            ax.text(column + 0.5, row + 0.8, _OUTCOMES[row == k, column == k], ha="center")
    plt.show()


@styled
def plot_votes(names: Sequence[str], matrix: np.ndarray) -> None:
    """Each class's F1 as a bar as wide as its vote, under the macro and the weighted average."""
    sizes = matrix.sum(axis=1)
    scores = 2 * matrix.diagonal() / (sizes + matrix.sum(axis=0))
    votes = {"Makro orta": np.ones(len(names)), "Çəkili orta": sizes}
    for ax, (title, widths) in zip(panels(2, 2.8), votes.items(), strict=True):
        middles, average = widths.cumsum() - widths / 2, np.average(scores, weights=widths)
        ax.bar(middles, scores, widths, color=BLUE, alpha=0.45, edgecolor="white", lw=2)
        ax.axhline(average, color=INK, ls="--", lw=1.2)
        ax.set_xticks(middles, [f"{n}\n{w:g}" for n, w in zip(names, widths, strict=True)])
        ax.set(title=f"{title}: {average:.2f}", xlabel="sinif və onun səsləri", ylabel="F1 balı")
        ax.set(xlim=(0, widths.sum()), ylim=(0, 1))
    plt.show()


def rare_class_explorer(names: Sequence[str], journal: np.ndarray) -> Explorer:
    """The last class's recall and size move a tenfold journal; its misses go to the first class."""

    def backdrop(figure: Figure) -> Any:
        cells, averages = panels(2, 2.8, figure)
        _tiles(cells, names, "Jurnal", _outcome_colours(len(names), len(names) - 1))
        share_axes(averages, ["makro", "çəkili", "mikro"], "Üç üsulla hesablanan F1")
        return cells, averages

    # In steps of ten, every recall is a whole number of messages.
    controls = {
        "recall": slider("qazın recall-u, %", 0, 100, 20, step=10),
        "size": slider("qaz mesajlarının sayı", 10, 200, 50, step=10),
    }
    return Explorer(controls, backdrop, partial(explorers.rare_class, journal=10 * journal))
