"""Lesson 03's pictures: four models on a hundred people, and what prevalence does to a test."""

from fractions import Fraction
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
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
_TOWN_PREVALENCE = 0.04
_BEDS, _PEOPLE_IN_A_DOT, _DOTS_IN_A_ROW = 400, 25, 8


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
def plot_judges(*metrics: str) -> None:
    """Show the four models by one or two metrics, with the baselines in grey."""
    for ax, metric in zip(np.ravel(panels(len(metrics), 2.6)), metrics, strict=True):
        share_axes(ax, list(MODELS), f"Hakim: {METRICS[metric].title}")
        scores = [getattr(counts, metric) for counts in MODELS.values()]
        share_bars(ax, scores, [BLUE, BLUE, GREY, GREY])
    plt.show()


@styled
def plot_town() -> None:
    """Show the town as a tree: split by the truth, then by the better test's answer."""
    test = MODELS["yaxşı test"]
    town = explorers.town(_TOWN_PREVALENCE, test.recall, test.specificity)
    ax = panels(1, 3.5)

    def box(x: float, y: float, words: str, colour: str = "white", ink: str = INK) -> None:
        frame = {"boxstyle": "round,pad=0.35", "fc": colour, "ec": GREY}
        ax.text(x, y, words, ha="center", va="center", color=ink, bbox=frame)

    def branch(x: float, y: float, to: float, words: str) -> None:
        ax.plot([x, to], [y, y - 1], color=GREY, zorder=0)
        side = "left" if to > x else "right"
        ax.text((x + to) / 2 + 0.12 * np.sign(to - x), y - 0.45, words, ha=side)

    box(1.5, 2, "10 000 sakin")
    for x, state, names in [(0.5, "xəstə", ["FN", "TP"]), (2.5, "sağlam", ["FP", "TN"])]:
        counts = [getattr(town, name.lower()) for name in names]
        branch(1.5, 2, x, percent(sum(counts) / explorers.RESIDENTS, 0))
        box(x, 1, f"{sum(counts)} {state}")
        for to, name, count in zip([x - 0.5, x + 0.5], names, counts, strict=True):
            branch(x, 1, to, str(Fraction(count, sum(counts))))
            ink = "white" if state == "xəstə" else INK
            box(to, 0, f"{name}\n{count}", OUTCOME_COLOURS[name], ink)
    ax.add_patch(Rectangle((0.58, -0.33), 1.84, 0.66, fill=False, ec=INK, lw=2))
    ax.text(1.5, -0.55, f"müsbət cavab alanlar: {town.tp + town.fp}", ha="center")
    ax.set(xlim=(-0.5, 3.5), ylim=(-0.65, 2.25), title="Müsbət cavab iki budaqdan gəlir")
    ax.set_axis_off()
    plt.show()


@styled
def plot_quarantine() -> None:
    """Show who is still positive after one test and after two, against the beds."""
    test = MODELS["yaxşı test"]
    ill = explorers.RESIDENTS * _TOWN_PREVALENCE
    healthy = explorers.RESIDENTS - ill
    bed_rows = _BEDS / _PEOPLE_IN_A_DOT / _DOTS_IN_A_ROW
    for ax, tests in zip(panels(2, 3.6), ["Bir", "İki"], strict=True):
        ill, healthy = round(ill * test.recall), round(healthy * (1 - test.specificity))
        groups = {f"{ill} xəstə": OUTCOME_COLOURS["TP"], f"{healthy} sağlam": OUTCOME_COLOURS["FP"]}
        colours = np.repeat([*groups.values()], np.array([ill, healthy]) // _PEOPLE_IN_A_DOT)
        colours = np.random.default_rng(0).permutation(colours)  # nobody knows who is ill
        row, column = np.divmod(np.arange(len(colours)), _DOTS_IN_A_ROW)
        ax.scatter(column, row, s=170, c=colours, linewidths=0)
        ax.add_patch(Rectangle((-0.5, -0.5), _DOTS_IN_A_ROW, bed_rows, fill=False, ec=INK, lw=2))
        ax.text(_DOTS_IN_A_ROW - 0.2, 0.5, f"karantin:\n{_BEDS} yer", va="center")
        ax.set(xlim=(-0.7, _DOTS_IN_A_ROW + 2.5), ylim=(7.6, -0.7))
        ax.set_title(f"{tests} yoxlamadan sonra: {ill + healthy} nəfər")
        ax.set_axis_off()
        keys = [Patch(color=colour, label=name) for name, colour in groups.items()]
        scale = f"hər dairə {_PEOPLE_IN_A_DOT} nəfərdir"
        ax.legend(handles=keys, title=scale, loc="upper left", bbox_to_anchor=(0, 0), ncols=2)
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
    for place, share in [("şəhər", _TOWN_PREVALENCE), ("sınaq", 0.2)]:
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
