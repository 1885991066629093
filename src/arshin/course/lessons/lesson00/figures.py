"""Lesson 00's pictures: one cloth under different yardsticks."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson00 import explorers
from arshin.plots.style import styled


def _cloth_axes(ax: Axes, title: str) -> None:
    ax.set(xlim=(0, explorers.CLOTH + 75), title=title, xlabel="parçanın uzunluğu, sm")
    ax.spines["left"].set_visible(False)
    ax.tick_params(left=False)


@styled
def plot_yardsticks() -> None:
    """Show one cloth measured with three yardsticks."""
    yardsticks = [50, 71, 100]
    _, ax = plt.subplots(figsize=(7.8, 2.4))
    _cloth_axes(ax, "Bir parça, üç arşın, üç cavab")
    for row, yardstick in enumerate(yardsticks):
        explorers.measure(ax, row, yardstick)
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

    controls = {"yardstick": slider("arşının uzunluğu, sm", 30, 120, 71)}
    return Explorer(controls, backdrop, explorers.one_yardstick, size=(7.8, 1.6))
