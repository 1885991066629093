"""Lesson 00's pictures: a fruit sorter's answers, and one cloth under different yardsticks."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import GREEN, RED
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson00 import data, explorers
from arshin.plots.style import panels, styled


@styled
def plot_answers(is_swapped: bool) -> None:
    """Show what the model says of eight new photos, on their usual cloths or on each other's."""
    pictures, truths = data.photos(8, seed=1, is_swapped=is_swapped)
    answers = data.recognise(pictures, *data.photos(200, seed=0))
    ax = panels(1, 3.2)
    for place, (picture, truth, answer) in enumerate(zip(pictures, truths, answers, strict=True)):
        row, column = divmod(place, 4)
        top = 1.3 * row
        ax.imshow(picture, extent=(column, column + 0.92, top + 0.92, top))
        mark, colour = ("✓", GREEN) if answer == truth else ("✗", RED)
        words = f"{mark} «{data.FRUITS[answer]}»"
        ax.text(column + 0.46, top + 1.12, words, ha="center", color=colour, weight="bold")
    ax.set(xlim=(0, 3.92), ylim=(2.55, 0))
    ax.set_title(f"Modelin düz cavabları: {(answers == truths).sum()} / {len(truths)}")
    ax.set_axis_off()
    plt.show()


def yardstick_explorer() -> Explorer:
    """The yardstick's length moves the measure of a cloth that stays the same."""

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 1.6, figure)
        ax.set(xlim=(0, explorers.CLOTH), ylim=(-0.4, 0.4), yticks=[])
        ax.set(title="Hər bölgü bir arşındır", xlabel="parçanın uzunluğu, sm")
        ax.spines["left"].set_visible(False)
        return ax

    controls = {"yardstick": slider("arşının uzunluğu, sm", 30, 120, 71)}
    return Explorer(controls, backdrop, explorers.measure)
