"""Lesson 03's pictures and tables: tests side by side, and what prevalence does to them."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from arshin import Confusion
from arshin.colours import BLUE, GREY, INK, OUTCOME_COLOURS, RED
from arshin.course.drawing import share_axes, share_bars
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson03 import explorers
from arshin.metrics.names import METRICS, written
from arshin.plots.style import styled
from arshin.text import Table


def metric_table(tests: Mapping[str, Confusion], *metrics: str) -> Table:
    """One row of counts and metrics for each test."""
    header = ["", "TP", "FP", "FN", "TN", *(METRICS[metric].title for metric in metrics)]
    rows = [
        [name, c.tp, c.fp, c.fn, c.tn, *(written(metric, getattr(c, metric)) for metric in metrics)]
        for name, c in tests.items()
    ]
    return Table(header, rows)


@styled
def plot_tests(tests: Mapping[str, Confusion], baselines: Mapping[str, Confusion]) -> None:
    """Show accuracy beside F1, with the do-nothing models in grey."""
    everything = {**tests, **baselines}
    colours = [BLUE] * len(tests) + [GREY] * len(baselines)
    _, axes = plt.subplots(1, 2, figsize=(7.8, 2.8), sharey=True)
    for ax, metric in zip(axes, ["accuracy", "f1"], strict=True):
        share_axes(ax, list(everything), f"Hakim: {METRICS[metric].title}")
        share_bars(ax, [getattr(counts, metric) for counts in everything.values()], colours)
    plt.show()


@styled
def plot_prevalence(test: Confusion) -> None:
    """Show how one test's metrics move with the share of ill people."""
    shares = np.linspace(0.002, 0.6, 150)
    towns = [explorers.town(share, test.recall, test.specificity) for share in shares]
    _, ax = plt.subplots()
    lines = {"accuracy": (INK, "--"), "recall": (GREY, ":"), "precision": (RED, "-.")}
    for metric, (colour, line) in {**lines, "f1": (BLUE, "-")}.items():
        values = [getattr(town, metric) for town in towns]
        ax.plot(shares, values, line, color=colour, label=METRICS[metric].title)
    ax.set(xlim=(0, 0.6), ylim=(0, 1), xlabel="yayılma", ylabel="metrikanın dəyəri")
    ax.set_title("Test dəyişmir, yalnız xəstələrin faizi dəyişir")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="lower right")
    plt.show()


def prevalence_explorer() -> Explorer:
    """Prevalence, sensitivity and specificity move a town's counts and metrics."""

    def backdrop(figure: Figure) -> Any:
        area, bars = figure.subplots(1, 2)
        area.set(xlim=(0, 100), ylim=(0, 100), title=f"Şəhərin {explorers.RESIDENTS} sakini")
        area.set(xlabel="əhali, % (solda xəstələr)", ylabel="qrupun hissəsi, %")
        swatches = [area.fill([], [], color=colour)[0] for colour in OUTCOME_COLOURS.values()]
        figure.legend(swatches, list(OUTCOME_COLOURS), loc="outside lower left", ncols=4)
        share_axes(bars, [METRICS[metric].title for metric in explorers.BARS], "Metrikalar")
        return area, bars

    controls = {
        "prevalence": slider("yayılma, %", 0, 100, 20),
        "sensitivity": slider("həssaslıq, %", 0, 100, 90),
        "specificity": slider("spesifiklik, %", 0, 100, 90),
    }
    return Explorer(controls, backdrop, explorers.tested_town, size=(7.8, 3.6))
