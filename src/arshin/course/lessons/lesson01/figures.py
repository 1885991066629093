"""Lesson 01's pictures: the warden's calendar, and matrices in which every day is a dot."""

from collections.abc import Collection, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.path import Path

from arshin import confusion
from arshin.colours import GREY, INK, OUTCOME_COLOURS
from arshin.course.drawing import share_axes
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson01 import explorers
from arshin.data.nhanes import load_diabetes
from arshin.plots.style import panels, styled
from arshin.text import percent

_OUTCOME_AT = {place: name for name, place in explorers.PLACES.items()}
_FLAME = Path(
    [(0, -9), (-4, -8), (-7, -4), (-7, 0), (-4, 5), (-3, 1), (-2, 6), (2, 10), (2, 6), (6, 2),
     (7, -3), (4, -8), (0, -9)]
)  # fmt: skip
_BELL = Path(
    [(-9, -6), (-6, -2), (-5, 4), (-3, 7), (0, 9), (3, 7), (5, 4), (6, -2), (9, -6), (2, -6),
     (2, -8), (0, -9), (-2, -8), (-2, -6), (-9, -6)]
)  # fmt: skip


def _matrix_axes(
    ax: Axes,
    title: str,
    said: Sequence[str] = ("susur", "çalır"),
    truths: Sequence[str] = ("yanğın\nyoxdur", "yanğın\nvar"),
) -> None:
    ax.set(xlim=(0, 2), ylim=(2, 0), title=title, xlabel="proqnoz", ylabel="həqiqət")
    ax.set_xticks([0.5, 1.5], said)
    ax.set_yticks([0.5, 1.5], truths)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(True)
    ax.axhline(1, color=GREY, lw=0.8)
    ax.axvline(1, color=GREY, lw=0.8)


@styled
def plot_calendar(fire_days: Collection[int], alarm_days: Collection[int]) -> None:
    """Show a hundred days, with a flame for a fire and a bell for an alarm."""
    ax = panels(1, 4.4)
    for day in range(1, 101):
        row, column = divmod(day - 1, 10)
        is_fire, is_alarm = day in fire_days, day in alarm_days
        colour = OUTCOME_COLOURS[_OUTCOME_AT[is_alarm, is_fire]]
        ax.add_patch(Rectangle((column - 0.47, row - 0.45), 0.94, 0.9, color=colour, lw=0))
        signs = [sign for sign, is_there in [(_FLAME, is_fire), (_BELL, is_alarm)] if is_there]
        for place, sign in enumerate(signs):
            x = column + 0.44 * (place - (len(signs) - 1) / 2)
            ax.plot(x, row, marker=sign, ms=14, mew=0, color="white" if is_fire else INK)
        if not signs:
            ax.text(column, row, str(day), ha="center", va="center", color="#666666")
    ax.set(xlim=(-0.5, 9.5), ylim=(9.5, -0.5), title="Yüz günün yanğınları və siqnalları")
    ax.set_axis_off()
    keys = [Rectangle((0, 0), 1, 1, color=colour) for colour in OUTCOME_COLOURS.values()]
    ax.legend(keys, OUTCOME_COLOURS, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4)
    plt.show()


@styled
def plot_two_questions(fire: Sequence[int], alarm: Sequence[int]) -> None:
    """Show that precision reads a column of the matrix, and recall a row."""
    counts = confusion(fire, alarm)
    questions = [
        (f"Çalanda yanğın varmı?\nprecision = {counts.tp} / {sum(alarm)}", "FP", ((1, 0), 1, 2)),
        (f"Yanğın olanda çalırmı?\nrecall = {counts.tp} / {sum(fire)}", "FN", ((0, 1), 2, 1)),
    ]
    for ax, (title, error, frame) in zip(panels(2, 3.4), questions, strict=True):
        _matrix_axes(ax, title)
        explorers.draw_dots(ax, counts, lit=["TP", error])
        ax.add_patch(Rectangle(*frame, fill=False, ec=INK, lw=3, clip_on=False, zorder=3))
    plt.show()


@styled
def plot_screening(matrix: np.ndarray) -> None:
    """Show scikit-learn's matrix of the tape measure, with the labels that it lacks."""
    ax = panels(1, 3)
    said, truths = ["şübhəli deyil", "şübhəlidir"], ["diaqnoz\nyoxdur", "diaqnoz\nvar"]
    _matrix_axes(ax, "Ölçü lentinin qarışıqlıq matrisi", said, truths)
    for name, (column, row) in explorers.PLACES.items():
        ax.add_patch(Rectangle((column, row), 1, 1, color=OUTCOME_COLOURS[name], alpha=0.45))
        words = f"{name}\n{matrix[row, column]} nəfər"
        ax.text(column + 0.5, row + 0.5, words, ha="center", va="center", size=13)
    plt.show()


@styled
def plot_two_limits(waist_limit: float, min_age: int) -> None:
    """Show the waists, cut into the matrix's four cells by a limit and by one 10 cm lower."""
    people, diabetes = load_diabetes()
    is_checked = people["yaş"] >= min_age
    waists, truth = people["bel"][is_checked].to_numpy(), diabetes[is_checked].to_numpy()
    edges = waist_limit + np.arange(-150, 151, 5)  # both limits fall between bars
    for ax, limit in zip(panels(2, 3.6), [waist_limit, waist_limit - 10], strict=True):
        flagged = waists >= limit
        for name, (column, row) in explorers.PLACES.items():
            own = waists[(flagged == column) & (truth == row)]
            heights = np.histogram(own, edges)[0] * (-1 if row else 1)
            ax.bar(edges[:-1], heights, 5, align="edge", color=OUTCOME_COLOURS[name], ec="white")
            place = (0.98 if column else 0.02, 0.03 if row else 0.92)
            side = "right" if column else "left"
            ax.text(*place, f"{name} = {len(own)}", ha=side, transform=ax.transAxes)
        counts = confusion(truth, flagged)
        scores = f"recall {percent(counts.recall, 0)}, precision {percent(counts.precision, 0)}"
        ax.axhline(0, color=INK, lw=0.8)
        ax.axvline(limit, color=INK, ls="--")
        top = 1.2 * np.histogram(waists[truth == 0], edges)[0].max()
        ax.set(xlim=(55, 160), ylim=(-0.45 * top, top), xlabel="bel çevrəsi, sm")
        ax.set_title(f"Hədd {limit:g} sm\n{scores}")
        ax.set_yticks([0.45 * top, -0.2 * top], ["diaqnoz\nyoxdur", "diaqnoz\nvar"])
        ax.tick_params(left=False)
    plt.show()


def alarm_explorer() -> Explorer:
    """The four counts move the dots, the bars and the numbers inside the formulas."""

    def backdrop(figure: Figure) -> Any:
        matrix, bars = panels(2, 3.2, figure)
        _matrix_axes(matrix, "Hər nöqtə bir gündür")
        share_axes(bars, ["precision", "recall", "accuracy"], "Üç metrika")
        return matrix, bars

    controls = {
        "tp": slider("TP: tutulan yanğın", 0, 100, 3),
        "fp": slider("FP: boş siqnal", 0, 100, 12),
        "fn": slider("FN: gözdən qaçan", 0, 100, 1),
        "tn": slider("TN: sakit gün", 0, 100, 84),
    }
    return Explorer(controls, backdrop, explorers.days)
