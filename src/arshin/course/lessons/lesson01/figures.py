"""Lesson 01's pictures, in which every case is a dot."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from arshin import Confusion
from arshin.colours import GREY, INK, OUTCOME_COLOURS
from arshin.course.drawing import share_axes, share_bars
from arshin.course.explorer import Explorer, slider
from arshin.plots.style import styled
from arshin.text import percent

# (column, row) of each outcome: the truth is in the rows and TN is top left.
_PLACES = {"TN": (0, 0), "FP": (1, 0), "FN": (0, 1), "TP": (1, 1)}
_DOTS_IN_A_ROW = 15


def _matrix_axes(ax: Axes, title: str) -> None:
    ax.set(xlim=(0, 2), ylim=(2, 0), title=title, xlabel="proqnoz", ylabel="həqiqət")
    ax.set_xticks([0.5, 1.5], ["susur", "çalır"])
    ax.set_yticks([0.5, 1.5], ["yanğın\nyoxdur", "yanğın\nvar"])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(True)
    ax.axhline(1, color=GREY, lw=0.8)
    ax.axvline(1, color=GREY, lw=0.8)


def _draw_cases(ax: Axes, counts: Confusion, size: float) -> None:
    for name, (column, row) in _PLACES.items():
        count = getattr(counts, name.lower())
        line, place = np.divmod(np.arange(count), _DOTS_IN_A_ROW)
        x, y = column + 0.07 + 0.061 * place, row + 0.3 + 0.1 * line
        ax.plot(x, y, "o", ms=size, color=OUTCOME_COLOURS[name], mec=GREY, mew=0.4)
        ax.text(column + 0.04, row + 0.18, f"{name} = {count}", weight="bold")


@styled
def plot_three_questions(counts: Confusion) -> None:
    """Show which cells each metric divides (framed) by which (shaded)."""
    fractions = {
        "precision": (["TP"], ["TP", "FP"]),
        "recall": (["TP"], ["TP", "FN"]),
        "accuracy": (["TP", "TN"], list(_PLACES)),
    }
    figure, axes = plt.subplots(1, 3, figsize=(8.2, 3.0), sharey=True)
    figure.suptitle("Eyni matris, üç sual: çərçivə surəti, rəng məxrəci göstərir")
    for ax, (metric, (above, below)) in zip(axes, fractions.items(), strict=True):
        top, bottom = (sum(getattr(counts, n.lower()) for n in part) for part in (above, below))
        _matrix_axes(ax, f"{metric} = {top} / {bottom}")
        ax.label_outer()
        for name, (column, row) in _PLACES.items():
            if name in below:
                ax.add_patch(Rectangle((column, row), 1, 1, color=OUTCOME_COLOURS[name], alpha=0.5))
            if name in above:
                corner = (column + 0.08, row + 0.08)
                ax.add_patch(Rectangle(corner, 0.84, 0.84, fill=False, ec=INK, lw=2))
            label = f"{name}\n{getattr(counts, name.lower())}"
            colour = INK if name in below else GREY
            ax.text(column + 0.5, row + 0.5, label, ha="center", va="center", color=colour, size=12)
    plt.show()


def alarm_explorer() -> Explorer:
    """The four counts move the dots, the bars and the numbers inside the formulas."""

    def backdrop(figure: Figure) -> Any:
        matrix, bars = figure.subplots(1, 2, width_ratios=[3, 2])
        _matrix_axes(matrix, "Hər nöqtə bir sınaqdır")
        share_axes(bars, ["precision", "recall", "accuracy"], "Üç metrika")
        return matrix, bars

    def draw(axes: Any, tp: int, fp: int, fn: int, tn: int) -> list[str]:
        counts = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
        _draw_cases(axes[0], counts, size=6)
        share_bars(axes[1], [counts.precision, counts.recall, counts.accuracy])
        return [
            f"precision = {tp} / ({tp} + {fp}) = {percent(counts.precision)}",
            f"recall = {tp} / ({tp} + {fn}) = {percent(counts.recall)}",
            f"accuracy = ({tp} + {tn}) / {tp + fp + fn + tn} = {percent(counts.accuracy)}",
        ]

    controls = {
        "tp": slider("TP: tutulan yanğın", 0, 100, 15),
        "fp": slider("FP: boş siqnal", 0, 100, 10),
        "fn": slider("FN: buraxılan yanğın", 0, 100, 5),
        "tn": slider("TN: haqlı sükut", 0, 100, 70),
    }
    return Explorer(controls, backdrop, draw)
