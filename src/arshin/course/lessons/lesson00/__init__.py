"""Lesson 00: a first exercise, slider and quiz."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, SKY
from arshin.course.exercise import Slip, exercise
from arshin.course.explorer import Explorer, slider
from arshin.course.parts import parts_of
from arshin.plots.style import styled
from arshin.text import number

__getattr__ = parts_of(__name__)

_CLOTH = 355


@exercise(
    cases=[(2,), (5,), (0.5,), (0,)],
    hint="Bir arşın 71 santimetrdir. Python-da vurma işarəsi ulduzdur: `*`.",
    why="Bütün tapşırıqlar belə işləyir: yazırsınız, icra edirsiniz, cavabı oxuyursunuz.",
    slips=[
        Slip(
            lambda length: length / 71,
            "Bölmüsünüz. Santimetr arşından qısadır, deməli, ədəd böyüməlidir.",
        ),
        Slip(
            lambda length: length * 0.71, "Cavabı metrlə tapmısınız, bizə isə santimetr lazımdır."
        ),
        Slip(lambda length: 142, "Funksiya təkcə 2 üçün yox, istənilən `length` üçün işləməlidir."),
    ],
)
def to_centimetres(length: float) -> float:
    return length * 71


def _cloth_axes(ax: Axes, title: str) -> None:
    ax.set(xlim=(0, _CLOTH + 75), title=title, xlabel="parçanın uzunluğu, sm")
    ax.spines["left"].set_visible(False)
    ax.tick_params(left=False)


def _measure(ax: Axes, row: int, yardstick: int) -> None:
    starts = np.arange(0, _CLOTH, yardstick)
    widths = np.minimum(yardstick, _CLOTH - starts)
    ax.barh(row, widths, left=starts, height=0.6, color=[BLUE, SKY], edgecolor="white")
    ax.text(_CLOTH + 8, row, f"{number(_CLOTH / yardstick, 2)} arşın", va="center")


@styled
def plot_yardsticks() -> None:
    """Show one cloth measured with three yardsticks."""
    yardsticks = [50, 71, 100]
    _, ax = plt.subplots(figsize=(7.8, 2.4))
    _cloth_axes(ax, "Bir parça, üç arşın, üç cavab")
    for row, yardstick in enumerate(yardsticks):
        _measure(ax, row, yardstick)
    ax.set_yticks(range(3), [f"{yardstick} sm" for yardstick in yardsticks])
    ax.set_ylabel("arşının uzunluğu")
    plt.show()


def yardstick_explorer() -> Explorer:
    """The yardstick's length moves the measure of a cloth that stays the same."""

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        _cloth_axes(ax, "Parça dəyişmir, arşın dəyişir")
        ax.set(ylim=(-0.5, 0.5), yticks=[])
        return ax

    def draw(ax: Any, yardstick: int) -> list[str]:
        _measure(ax, 0, yardstick)
        return [f"{_CLOTH} sm / {yardstick} sm = {number(_CLOTH / yardstick, 2)} arşın"]

    controls = {"yardstick": slider("arşının uzunluğu, sm", 30, 120, 71)}
    return Explorer(controls, backdrop, draw, size=(7.8, 1.6))
