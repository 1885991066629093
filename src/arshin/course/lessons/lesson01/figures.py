"""Lesson 01's pictures, in which every case is a dot."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from arshin import Confusion, confusion, plots
from arshin.colours import GREY, INK, OUTCOME_COLOURS
from arshin.course.drawing import share_axes
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson01 import explorers
from arshin.plots.style import styled


def _matrix_axes(ax: Axes, title: str) -> None:
    ax.set(xlim=(0, 2), ylim=(2, 0), title=title, xlabel="proqnoz", ylabel="həqiqət")
    ax.set_xticks([0.5, 1.5], ["susur", "çalır"])
    ax.set_yticks([0.5, 1.5], ["yanğın\nyoxdur", "yanğın\nvar"])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(True)
    ax.axhline(1, color=GREY, lw=0.8)
    ax.axvline(1, color=GREY, lw=0.8)


@styled
def plot_trials(fire: Sequence[int], alarm: Sequence[int]) -> None:
    """Show the journal with each trial's outcome under it."""
    outcomes = {place: name for name, place in explorers.PLACES.items()}
    _, ax = plt.subplots(figsize=(7.8, 2.2))
    for trial, (truth, prediction) in enumerate(zip(fire, alarm, strict=True), start=1):
        outcome = outcomes[prediction, truth]
        ax.bar(trial, 0.8, 0.85, bottom=1.6, color=OUTCOME_COLOURS[outcome], alpha=0.5)
        for row, text in enumerate([truth, prediction, outcome]):
            ax.text(trial, row, str(text), ha="center", va="center", size=12)
    ax.set(xlim=(0.5, len(fire) + 0.5), ylim=(2.5, -0.5), xticks=range(1, len(fire) + 1))
    ax.set(title="Komendantın jurnalı", xlabel="sınağın nömrəsi")
    ax.set_yticks(range(3), ["həqiqət (yanğın)", "proqnoz (siqnal)", "nəticə"])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    plt.show()


@styled
def plot_screening(counts: Confusion) -> None:
    """Show the tape measure's matrix."""
    ax = plots.confusion_matrix(counts)
    ax.set_xticks(ax.get_xticks(), ["şübhəli deyil", "şübhəlidir"])
    ax.set_yticks(ax.get_yticks(), ["diaqnoz\nyoxdur", "diaqnoz\nvar"])
    plt.show()


@styled
def plot_three_questions(fire: Sequence[int], alarm: Sequence[int]) -> None:
    """Show which cells each metric divides (framed) by which (shaded)."""
    counts = confusion(fire, alarm)
    fractions = {
        "precision": (["TP"], ["TP", "FP"]),
        "recall": (["TP"], ["TP", "FN"]),
        "accuracy": (["TP", "TN"], list(explorers.PLACES)),
    }
    gaps = {"wspace": 0.1}
    figure, axes = plt.subplots(1, 3, figsize=(8.2, 3.0), sharey=True, gridspec_kw=gaps)
    figure.suptitle("Eyni matris, üç sual: çərçivə surəti, rəng məxrəci göstərir")
    for ax, (metric, (above, below)) in zip(axes, fractions.items(), strict=True):
        top, bottom = (sum(getattr(counts, n.lower()) for n in part) for part in (above, below))
        _matrix_axes(ax, f"{metric} = {top} / {bottom}")
        ax.label_outer()
        for name, (column, row) in explorers.PLACES.items():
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

    controls = {
        "tp": slider("TP: tutulan yanğın", 0, 100, 15),
        "fp": slider("FP: boş siqnal", 0, 100, 10),
        "fn": slider("FN: gözdən qaçan", 0, 100, 5),
        "tn": slider("TN: haqlı sükut", 0, 100, 70),
    }
    return Explorer(controls, backdrop, explorers.trials)
