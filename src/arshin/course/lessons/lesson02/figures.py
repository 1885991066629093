"""Lesson 02's pictures: two alarms, a caravan, and the three means."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse, Rectangle

from arshin.colours import BLUE, INK, ORANGE, OUTCOME_COLOURS, PALE, RED, SKY
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson02 import explorers
from arshin.plots.style import panels, styled

_MEASURES = {"bel": "bel çevrəsi, sm", "bki": "bədən kütləsi indeksi, kq/m²", "yaş": "yaş, il"}
_CAMEL = "#a9743b"
_DOTS_IN_A_ROW = 20
_ALARMS = {"Qartal": (18, 2, 162), "Bayquş": (10, 10, 15)}  # TP, FN, FP


@styled
def plot_two_alarms() -> None:
    """Show a year of each shop alarm, a dot for each theft or false alarm."""
    names = {"TP": "tutulan oğru", "FN": "qaçan oğru", "FP": "boş siqnal"}
    for ax, (alarm, (tp, fn, fp)) in zip(panels(2, 3.4), _ALARMS.items(), strict=True):
        row, column = np.divmod(np.arange(tp + fn + fp), _DOTS_IN_A_ROW)
        outcomes = np.repeat(list(names), [tp, fn, fp])
        y = row + 0.6 * (outcomes == "FP")
        for outcome, name in names.items():
            own = outcomes == outcome
            look = {"color": OUTCOME_COLOURS[outcome], "label": f"{name}: {own.sum()}"}
            ax.plot(column[own], y[own], "o", ms=9, **look)
        ax.set_title(f"«{alarm}»: precision {tp / (tp + fp):g}, recall {tp / (tp + fn):g}")
        ax.set(xlim=(-1, _DOTS_IN_A_ROW + 0.5), ylim=(10.4, -0.8))
        ax.set_axis_off()
        ax.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, handletextpad=0.1)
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
