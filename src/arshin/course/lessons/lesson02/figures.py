"""Lesson 02's pictures: two alarms, a caravan, and the three means."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Rectangle

from arshin import confusion
from arshin.colours import BLUE, INK, ORANGE, OUTCOME_COLOURS, PALE, RED, SKY
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson02 import explorers
from arshin.plots.style import panels, styled

_MEASURES = {"bel": "bel çevrəsi, sm", "bki": "bədən kütləsi indeksi, kq/m²", "yaş": "yaş, il"}
_CAMEL = "#a9743b"
_DOTS_IN_A_ROW = 20
_PEOPLE_IN_A_DOT = 20
_ALARMS = {"Qartal": (18, 2, 162), "Bayquş": (10, 10, 15)}  # TP, FN, FP


def _draw_dots(ax: Axes, counts: Sequence[int], names: Sequence[str], per_dot: int = 1) -> None:
    """The caught and the missed in the top rows, and the false alarms under them."""
    tp, fn, fp = (round(count / per_dot) for count in counts)
    row, column = np.divmod(np.arange(tp + fn), _DOTS_IN_A_ROW)
    false_row, false_column = np.divmod(np.arange(fp), _DOTS_IN_A_ROW)
    places = {
        "TP": (column[:tp], row[:tp]),
        "FN": (column[tp:], row[tp:]),
        "FP": (false_column, row[-1] + 1.6 + false_row),
    }
    for (outcome, (x, y)), name, count in zip(places.items(), names, counts, strict=True):
        ax.plot(x, y, "o", ms=9, color=OUTCOME_COLOURS[outcome], label=f"{name}: {count}")
    ax.set(xlim=(-1, _DOTS_IN_A_ROW + 0.5), ylim=(11.2, -0.8))
    ax.set_axis_off()
    ax.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, handletextpad=0.1)


@styled
def plot_two_alarms() -> None:
    """Show a year of each shop alarm, a dot for each theft or false alarm."""
    for ax, (alarm, (tp, fn, fp)) in zip(panels(2, 3.5), _ALARMS.items(), strict=True):
        _draw_dots(ax, [tp, fn, fp], ["tutulan oğru", "qaçan oğru", "boş siqnal"])
        ax.set_title(f"«{alarm}»: precision {tp / (tp + fp):g}, recall {tp / (tp + fn):g}")
    plt.show()


@styled
def plot_two_limits(values: pd.Series, ill: pd.Series, by_average: int, by_f1: int) -> None:
    """Show whom each mean's threshold calls, drawn as the shop alarms were."""
    limits = {"Ədədi ortanın": by_average, "F1-in": by_f1}
    for ax, (whose, limit) in zip(panels(2, 3.5), limits.items(), strict=True):
        found = confusion(ill, values >= limit)
        counts = [found.tp, found.fn, found.fp]
        _draw_dots(ax, counts, ["tapılan", "gözdən qaçan", "boş siqnal"], _PEOPLE_IN_A_DOT)
        ax.set_title(f"{whose} seçdiyi hədd: {limit}")
    plt.show()


@styled
def plot_pooled() -> None:
    """Show the dots of precision and of recall, and F1 as the two heaps put together."""
    tp, fn, fp = _ALARMS["Bayquş"]
    rings, thieves = ["TP"] * tp + ["FP"] * fp, ["TP"] * tp + ["FN"] * fn
    heaps = {
        f"siqnallar: precision = {tp}/{tp + fp}": [rings],
        f"oğrular: recall = {tp}/{tp + fn}": [thieves],
        f"ikisi birlikdə: ({tp} + {tp}) / ({tp + fp} + {tp + fn})": [rings, thieves],
    }
    ax = panels(1, 2.9)
    for place, (name, rows) in enumerate(heaps.items()):
        ax.text(-0.4, 3 * place, name, va="center")
        for y, row in enumerate(rows, start=3 * place + 1):
            colours = [OUTCOME_COLOURS[outcome] for outcome in row]
            ax.scatter(range(len(row)), [y] * len(row), s=81, color=colours)
    ax.set(xlim=(-0.6, len(rings)), ylim=(8.7, -0.8), title="«Bayquş»: mavilər tutulan oğrulardır")
    ax.set_axis_off()
    plt.show()


def _camel(ax: Axes, x: float, facing: int, is_laden: bool) -> None:
    """A camel that stands at `x` on the line y = 0, and faces right (1) or left (-1)."""

    def stroke(xs: list[float], ys: list[float], width: float) -> None:
        ax.plot(x + facing * np.array(xs), ys, color=_CAMEL, lw=width, solid_capstyle="round")

    ax.add_patch(Ellipse((x, 0.62), 0.85, 0.36, color=_CAMEL))
    ax.add_patch(Ellipse((x - 0.03 * facing, 0.78), 0.44, 0.46, color=_CAMEL))
    for hip, hoof in [(-0.3, -0.38), (-0.25, -0.16), (0.22, 0.14), (0.27, 0.38)]:
        stroke([hip, hoof], [0.55, 0.06], 3)
    stroke([0.35, 0.55, 0.64, 0.66, 0.82], [0.63, 0.62, 0.76, 1.02, 0.99], 6.5)
    stroke([-0.41, -0.5], [0.68, 0.42], 1.5)
    if is_laden:
        ax.add_patch(Rectangle((x - 0.23, 0.5), 0.4, 0.42, color=RED, zorder=3))


@styled
def plot_caravan() -> None:
    """Show the six hours of the journey, each with the distance that it covers."""
    ax = panels(1, 2.5)
    speeds = [3, 3, 3, 3, 6, 6]
    for hour, speed in enumerate(speeds):
        colour = PALE if speed == min(speeds) else SKY
        ax.add_patch(Rectangle((hour + 0.02, -0.55), 0.96, 0.55, color=colour, lw=0))
        ax.text(hour + 0.5, -0.28, f"{speed} km", ha="center", va="center")
    _camel(ax, 1.9, 1, is_laden=True)
    _camel(ax, 5.1, -1, is_laden=False)
    ax.set(xlim=(0, 6), ylim=(-0.55, 1.25), yticks=[], aspect=1, xlabel="yolda keçən vaxt, saat")
    ax.set_title("Dörd saat yavaş, iki saat sürətli")
    ax.spines["left"].set_visible(False)
    plt.show()


def means_explorer(a: float, b: float) -> Explorer:
    """Two numbers move their three means."""

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 2.8, figure)
        ax.set(xlim=(-0.08, 1.08), ylim=(2.5, -1.1), xlabel="ədəd oxu")
        ax.set_title("Hər orta a ilə b-nin arasındadır")
        ax.set_yticks(range(3), [name.replace(" ", "\n") for name in explorers.MEANS])
        ax.tick_params(left=False)
        ax.spines["left"].set_visible(False)
        return ax

    controls = {
        "a": slider("birinci ədəd, a", 0, 1, a, 0.01),
        "b": slider("ikinci ədəd, b", 0, 1, b, 0.01),
    }
    return Explorer(controls, backdrop, explorers.means)


@styled
def plot_weak_link() -> None:
    """Show how far recall alone can lift each alarm's two means."""
    recall = np.linspace(0, 1, 101)
    for ax, (alarm, (tp, fn, fp)) in zip(panels(2, 3.2), _ALARMS.items(), strict=True):
        precision, today = tp / (tp + fp), tp / (tp + fn)
        average, f1 = (precision + recall) / 2, 2 * precision * recall / (precision + recall)
        for name, scores, colour in [("ədədi orta", average, ORANGE), ("F1", f1, BLUE)]:
            ax.plot(recall, scores, color=colour, label=name)
            ax.text(1.02, scores[-1], f"{scores[-1]:.2f}", va="center")
        ax.plot(today, np.interp(today, recall, f1), "o", color=INK, label="indiki F1")
        ax.set(xlim=(0, 1.15), ylim=(0, 0.85), xlabel="recall", ylabel="ortanın dəyəri")
        ax.set_title(f"«{alarm}»: precision {precision:g} qalır")
        ax.legend(loc="upper left")
    plt.show()


@styled
def plot_judges(average: Mapping[int, float], f1: Mapping[int, float], measure: str) -> None:
    """Show how each mean scores each threshold, with a star on its best."""
    ax = panels(1, 3.4)
    for name, scores, colour, lift in [("ədədi orta", average, ORANGE, 12), ("F1", f1, BLUE, -22)]:
        best = max(scores, key=scores.__getitem__)
        ax.plot(list(scores), list(scores.values()), color=colour, label=name)
        ax.plot(best, scores[best], "*", color=colour, ms=16, mec=INK)
        ax.annotate(
            str(best), (best, scores[best]), (0, lift), textcoords="offset points", ha="center"
        )
    ax.set(ylim=(0, 0.7), xlabel=f"hədd: {_MEASURES[measure]}", ylabel="ortanın dəyəri")
    ax.set_title("Hər orta öz qalibini seçir")
    ax.legend(loc="lower left", ncols=2)
    plt.show()
