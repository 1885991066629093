"""Lesson 03's pictures: four models on a hundred people, and what prevalence does to a test."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from arshin import Confusion
from arshin.colours import BLUE, GREY, INK, OUTCOME_COLOURS
from arshin.course.drawing import share_axes, share_bars
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson03 import explorers
from arshin.metrics.names import METRICS
from arshin.plots.style import panels, styled
from arshin.text import percent

MODELS = {
    "zəif test": Confusion(tp=5, fp=10, fn=15, tn=70),
    "yaxşı test": Confusion(tp=15, fp=10, fn=5, tn=70),
    "«hamı sağlamdır»": Confusion(tp=0, fp=0, fn=20, tn=80),
    "«hamı xəstədir»": Confusion(tp=20, fp=80, fn=0, tn=0),
}
_PEOPLE_IN_A_ROW = 20


@styled
def plot_people(first: str, second: str) -> None:
    """Show what two models say of the same hundred people, the ill in the top row."""
    for ax, name in zip(panels(2, 2.9), [first, second], strict=True):
        counts = {key: getattr(MODELS[name], key.lower()) for key in ("TP", "FN", "FP", "TN")}
        colours = np.repeat([OUTCOME_COLOURS[key] for key in counts], list(counts.values()))
        row, column = np.divmod(np.arange(len(colours)), _PEOPLE_IN_A_ROW)
        y = row + 0.4 * (row > 0)
        ax.bar(column, 0.5, 0.7, bottom=y - 0.08, color=colours)
        ax.scatter(column, y - 0.26, s=52, c=colours, linewidths=0)
        ax.set(xlim=(-0.6, _PEOPLE_IN_A_ROW), ylim=(4.9, -0.6), xticks=[], title=name)
        ax.set_yticks([0, 2.9], ["xəstə", "sağlam"])
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        keys = [Patch(color=OUTCOME_COLOURS[key], label=f"{key} {n}") for key, n in counts.items()]
        ax.legend(
            handles=keys,
            loc="upper center",
            bbox_to_anchor=(0.47, 0),
            ncols=4,
            handlelength=0.8,
            columnspacing=1,
        )
    plt.show()


@styled
def plot_judges() -> None:
    """Show accuracy beside F1, with the baselines in grey."""
    for ax, metric in zip(panels(2, 2.6), ["accuracy", "f1"], strict=True):
        share_axes(ax, list(MODELS), f"Hakim: {METRICS[metric].title}")
        scores = [getattr(counts, metric) for counts in MODELS.values()]
        share_bars(ax, scores, [BLUE, BLUE, GREY, GREY])
    plt.show()


@styled
def plot_prevalence() -> None:
    """Show the better test's precision and recall as the share of ill people moves."""
    test = MODELS["yaxşı test"]

    def precision(prevalence: float) -> float:
        return explorers.town(prevalence, test.recall, test.specificity).precision

    shares = np.linspace(0, 0.4, 101)
    ax = panels(1, 3.4)
    ax.axhline(test.recall, color=GREY, ls="--", label="recall")
    ax.plot(shares, list(map(precision, shares)), color=BLUE, label="precision")
    for place, share in [("şəhər", 0.04), ("sınaq", 0.2)]:
        point = (share, precision(share))
        ax.plot(*point, "o", color=INK)
        ax.annotate(f"{place}: {percent(point[1], 0)}", point, (8, -12), textcoords="offset points")
    ax.set(xlim=(0, 0.4), ylim=(0, 1), xlabel="yayılma", ylabel="metrikanın dəyəri")
    ax.set(title="Test eynidir, adamlar başqadır", xticks=[0.04, 0.2, 0.4])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="lower right")
    plt.show()


def prevalence_explorer() -> Explorer:
    """Prevalence, sensitivity and specificity move a town's counts and metrics."""

    def backdrop(figure: Figure) -> Any:
        area, bars = panels(2, 3.2, figure)
        area.set(xlim=(0, 100), ylim=(0, 100), title="Şəhərin 10 000 sakini")
        area.set(xlabel="əhali, % (solda xəstələr)", ylabel="qrupun hissəsi, %")
        keys = [Patch(color=colour, label=name) for name, colour in OUTCOME_COLOURS.items()]
        area.legend(handles=keys, loc="center left", bbox_to_anchor=(1, 0.5), handlelength=0.8)
        share_axes(bars, explorers.BARS, "Metrikalar")
        return area, bars

    controls = {
        "prevalence": slider("yayılma, %", 1, 99, 4),
        "sensitivity": slider("həssaslıq, %", 0, 100, 75),
        "specificity": slider("spesifiklik, %", 0, 100, 87.5),
    }
    return Explorer(controls, backdrop, explorers.tested_town)
