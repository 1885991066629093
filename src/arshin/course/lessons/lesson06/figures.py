"""Lesson 06's pictures: resamples, intervals that hit and miss, paired gaps, and folds."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter
from scipy.stats import binom

from arshin import Comparison, Confusion, Interval, interval
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED
from arshin.course.explorer import Explorer, slider, steps, switch
from arshin.metrics.names import TITLES
from arshin.plots.style import styled
from arshin.text import number, percent

_CLINICS = 100


@styled
def plot_bootstrap(recalls: Sequence[float]) -> None:
    """How often each resampled recall came up, with the middle 95% picked out."""
    values, counts = np.unique(recalls, return_counts=True)
    low, high = np.percentile(recalls, [2.5, 97.5])
    inside = (low <= values) & (values <= high)
    ax = plt.subplots(figsize=(7, 3))[1]
    ax.bar(values[inside], counts[inside], 0.04, color=BLUE, label="intervalın içi")
    ax.bar(values[~inside], counts[~inside], 0.04, color=ORANGE, label="atılan uclar")
    ax.set(xlabel="təkrarda alınan recall", ylabel="təkrarların sayı")
    ax.set_title(f"Bootstrap intervalı: {percent(low, 0)} … {percent(high, 0)}")
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.legend(loc="upper left")
    plt.show()


def _recall_interval(found: int, ill: int, is_plain: bool) -> tuple[float, float]:
    if is_plain:  # resampling a share without end gives the binomial distribution
        low, high = binom.ppf([0.025, 0.975], ill, found / ill) / ill
        return low, high
    ends = interval(Confusion(tp=found, fn=ill - found, fp=0, tn=0), "recall", resamples=1000)
    return ends.low, ends.high


def interval_explorer() -> Explorer:
    """A hundred clinics measure one test; the size of their samples sets the intervals' length."""
    # Evenly spread luck, shuffled: the count of misses is then the method's, not one draw's.
    luck = np.random.default_rng(0).permutation(_CLINICS) / _CLINICS + 0.5 / _CLINICS
    clinics = np.arange(1, _CLINICS + 1)

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(0, _CLINICS + 1), ylim=(-0.03, 1.03), xlabel="poliklinika", ylabel="recall")
        ax.set_title("Eyni test, yüz poliklinika, yüz interval")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        keys = [
            Line2D([], [], color=INK, lw=1.2, label="həqiqi recall"),
            Line2D([], [], color=BLUE, marker="o", ms=3, lw=1.2, label="onu tutan interval"),
            Line2D([], [], color=RED, marker="x", lw=2, label="yan keçən interval"),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=3)
        return ax

    def draw(ax: Axes, ill: int, recall: float, is_plain: bool) -> list[str]:
        recall = round(recall, 2)
        found = binom.ppf(luck, ill, recall).astype(int)
        ends = {count: _recall_interval(count, ill, is_plain) for count in set(found)}
        low, high = np.transpose([ends[count] for count in found])
        hits = (low <= recall) & (recall <= high)
        for shown, colour, mark, width in [(hits, BLUE, ".", 1.2), (~hits, RED, "x", 2)]:
            ax.vlines(clinics[shown], low[shown], high[shown], color=colour, lw=width, alpha=0.7)
            ax.plot(clinics[shown], found[shown] / ill, mark, color=colour, ms=5)
        ax.axhline(recall, color=INK, lw=1.2)
        return [
            f"Ölçülən ən kiçik recall {percent(found.min() / ill)}, "
            f"ən böyüyü {percent(found.max() / ill)}",
            f"İntervalın orta eni: {number(100 * np.mean(high - low), 0)} faiz bəndi",
            f"Həqiqi recall-u tutan intervallar: {hits.sum()} / {_CLINICS}",
        ]

    controls = {
        "ill": steps("test dəstində xəstə", [5, 10, 20, 40, 80, 160, 320], 20),
        "recall": slider("həqiqi recall", 0.5, 0.99, 0.75, step=0.01),
        "is_plain": switch("sadə bootstrap", False),
    }
    return Explorer(controls, backdrop, draw, size=(8.2, 3.5))


@styled
def plot_margins() -> None:
    """The margin of a 75% recall against the number of positives."""
    ill, marked = np.geomspace(15, 1400, 200), np.array([20, 80, 320, 1280])

    def margin(n: Any) -> Any:
        return 200 * np.sqrt(0.75 * 0.25 / n)

    ax = plt.subplots(figsize=(7, 3))[1]
    ax.plot(ill, margin(ill), color=BLUE)
    ax.plot(marked, margin(marked), "o", color=BLUE)
    for n in marked:
        text = f"{n} xəstə: ±{number(margin(n), 1)}"
        ax.annotate(text, (n, margin(n)), (7, 6), textcoords="offset points")
    ax.set(xlim=(0, 1700), ylim=(0, 24), xlabel="test dəstindəki xəstələr")
    ax.set(title="Dörd dəfə çox xəstə, iki dəfə dar interval", ylabel="xəta payı, faiz bəndi")
    plt.show()


@styled
def plot_comparison(gap: Comparison, names: Sequence[str]) -> None:
    """Each model's own interval, and beside them the interval of their difference."""
    title = TITLES[gap.first.metric]
    grid = {"width_ratios": [3, 2], "wspace": 0.12}
    apart, paired = plt.subplots(1, 2, figsize=(8.2, 2.4), gridspec_kw=grid)[1]
    lines: list[tuple[Axes, float, float, Interval | Comparison, str]] = [
        (apart, 1, gap.a, gap.first, GREY),
        (apart, 0, gap.b, gap.second, BLUE),
        (paired, 0.5, gap.difference, gap, GREEN),
    ]
    for ax, height, value, ends, colour in lines:
        reach = [[value - ends.low], [ends.high - value]]
        ax.errorbar(value, height, xerr=reach, fmt="o", color=colour, capsize=5)
        label = number(value, sign=ax is paired)
        ax.annotate(label, (value, height), (0, 8), textcoords="offset points", ha="center")
        ax.set_ylim(-0.6, 1.7)
    apart.set_yticks([1, 0], [f"A: {names[0]}", f"B: {names[1]}"])
    apart.set(title="Ayrı-ayrılıqda", xlabel=title, ylabel="model")
    paired.axvline(0, color=INK, lw=1, ls="--")
    paired.set(title="Eyni sətirlərdə fərq", xlabel=f"{title} fərqi (B − A)", yticks=[])
    paired.spines["left"].set_visible(False)
    paired.margins(x=0.2)
    plt.show()


@styled
def plot_folds(scores: Sequence[float]) -> None:
    """Which part is the test set in each round, and the ROC AUC measured on it."""
    rounds = np.arange(1, len(scores) + 1)
    size = (8.2, 1.4 + 0.3 * len(scores))
    parts, results = plt.subplots(1, 2, figsize=size, sharey=True, width_ratios=[3, 2])[1]
    edges = np.arange(len(scores) + 1) + 0.5
    shades = ListedColormap([PALE, BLUE])
    parts.pcolormesh(edges, edges, np.eye(len(scores)), cmap=shades, edgecolors="white", lw=2)
    for turn, part in np.ndindex(len(scores), len(scores)):
        word, colour = ("test", "white") if turn == part else ("təlim", INK)
        parts.text(part + 1, turn + 1, word, ha="center", va="center", color=colour, size=9)
    parts.set(title="Hər hissə bir dəfə test olur", xlabel="məlumatın hissəsi", ylabel="növbə")
    parts.set(xticks=rounds, yticks=rounds, ylim=(edges[-1], edges[0]))
    parts.spines[:].set_visible(False)
    results.plot(scores, rounds, "o", color=BLUE)
    results.axvline(float(np.mean(scores)), color=INK, lw=1, ls="--")
    results.set(title=f"Orta: {number(float(np.mean(scores)))}", xlabel="ROC AUC")
    results.margins(x=0.3)
    results.grid(axis="y")
    plt.show()
