"""Lesson 06's pictures: scattered recalls, intervals, two models' rows, folds and a leak."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from arshin.colours import BLUE, GREY, INK, ORANGE, PALE, RED, SKY
from arshin.course.explorer import Explorer, slider, steps
from arshin.course.lessons.lesson06 import explorers
from arshin.plots.style import panels, styled
from arshin.text import percent

_CLINICS = 100
_BAND: dict[str, Any] = {"color": SKY, "alpha": 0.2, "lw": 0, "zorder": 0}


def _patient_rows(ax: Axes, rows: Sequence[float], recalls: Sequence[float], title: str) -> None:
    """The frame of rows of twenty patients, each with its recall at its end."""
    for row, recall in zip(rows, recalls, strict=True):
        ax.text(20.2, row, percent(recall, 0), va="center", weight="bold")
    ax.set(title=title, xlim=(-0.8, 23), xticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    keys = [
        Line2D([], [], color=BLUE, marker="o", ls="", label="tapılıb"),
        Line2D([], [], color=RED, marker="X", ls="", label="gözdən qaçıb"),
    ]
    ax.figure.legend(handles=keys, loc="outside lower center", ncols=2)


def _patients(ax: Axes, places: np.ndarray, heights: np.ndarray, is_found: np.ndarray) -> None:
    ax.scatter(places[is_found], heights[is_found], 70, BLUE, lw=0)
    ax.scatter(places[~is_found], heights[~is_found], 80, RED, marker="X", lw=0)


@styled
def plot_patients(is_found: np.ndarray) -> None:
    """A row of patients for each clinic, with the recall that it measures."""
    ax = panels(1, 2.5)
    rows = range(1, len(is_found) + 1)
    places, heights = np.meshgrid(range(is_found.shape[1]), rows)
    _patients(ax, places, heights, is_found)
    _patient_rows(ax, rows, is_found.mean(axis=1), "İlk beş poliklinikanın recall-u")
    ax.set(ylabel="poliklinika", yticks=rows, ylim=(len(rows) + 0.6, 0.4))
    plt.show()


@styled
def plot_resamples(results: np.ndarray) -> None:
    """A bag of results and three resamples, where a patient drawn again is stacked."""
    rng, count = np.random.default_rng(1), len(results)
    draws = [np.arange(count), *rng.choice(count, (3, count))]
    ax, floors = panels(1, 3.8), [0, -4.5, -9, -13.5]
    for floor, drawn in zip(floors, draws, strict=True):
        earlier = np.array([np.sum(drawn[:i] == patient) for i, patient in enumerate(drawn)])
        _patients(ax, drawn, floor + earlier, results[drawn] == 1)
        ax.hlines(floor - 0.65, -0.5, count - 0.5, color=GREY, lw=0.8)
    _patient_rows(ax, floors, [results[drawn].mean() for drawn in draws], "Kim neçə dəfə çıxıb?")
    ax.set_yticks(floors, ["torba", "təkrar 1", "təkrar 2", "təkrar 3"])
    plt.show()


def _recall_bars(recalls: np.ndarray, named: Mapping[str, float]) -> Axes:
    """How often each recall came up, with arrows to the named ones."""
    values, counts = np.unique(recalls, return_counts=True)
    ax = panels(1, 3.1)
    ax.bar(values, counts, 0.04, color=BLUE)
    for name, recall in named.items():
        top = (recall, np.isclose(recalls, recall).sum())
        arrow = {"arrowstyle": "->", "color": INK}
        height = (1.28 if name == "həqiqi" else 1.14) * counts.max()
        ax.annotate(name, top, (recall, height), ha="center", arrowprops=arrow)
    ax.set(xlim=(0.27, 1.04), ylim=(0, 1.4 * counts.max()), xlabel="ölçülən recall")
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    return ax


@styled
def plot_clinics(hits: np.ndarray) -> None:
    """The recalls that many clinics measure on 20 patients."""
    ax = _recall_bars(hits / 20, {"Gəncə": 0.65, "həqiqi": 0.75, "Şəki": 0.85})
    ax.set(title="Eyni test, yüz min poliklinika", ylabel="poliklinikaların sayı")
    plt.show()


@styled
def plot_reach(hits: np.ndarray) -> None:
    """Two standard errors each way from the truth, and the same reach from Gəncə's recall."""
    recalls = hits / 20
    reach = recalls.std() * np.array([-2, 2])
    ax = _recall_bars(recalls, {})
    top = ax.get_ylim()[1]
    ax.axvspan(*(0.75 + reach), **_BAND)
    ax.axvline(0.75, color=INK, lw=1.2)
    ax.text(0.76, 0.91 * top, "həqiqi")
    ax.plot(0.65 + reach, [0.82 * top] * 2, "|-", color=ORANGE, lw=3, ms=12, mew=2)
    ax.plot(0.65, 0.82 * top, "o", color=ORANGE, ms=9)
    ax.text(0.65, 0.87 * top, "Gəncə", ha="center")
    ax.set(title="Hər tərəfə iki standart xəta", ylabel="poliklinikaların sayı")
    plt.show()


@styled
def plot_bootstrap(recalls: Sequence[float]) -> None:
    """The recalls of Gəncə's resamples, over their middle 95%."""
    ax = _recall_bars(np.array(recalls), {"Gəncə": 0.65, "həqiqi": 0.75})
    ax.axvspan(*np.quantile(recalls, [0.025, 0.975]), **_BAND)
    ax.set(title="Bir torba, iki min təkrar", ylabel="təkrarların sayı")
    plt.show()


def interval_explorer() -> Explorer:
    """A hundred clinics measure one test; the size of their samples sets the intervals' length."""
    # Evenly spread luck, shuffled: the count of misses is then the method's, not one draw's.
    luck = np.random.default_rng(0).permutation(_CLINICS) / _CLINICS + 0.5 / _CLINICS

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        ax.set(xlim=(0, _CLINICS + 1), ylim=(0.1, 1.1), xlabel="poliklinika", ylabel="recall")
        ax.set_title("Qırmızı intervallar yan keçib")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        return ax

    controls = {
        "ill": steps("xəstələrin sayı", [20, 40, 80, 160, 320], 20),
        "recall": slider("həqiqi recall", 0.5, 0.95, 0.75, step=0.05),
    }
    return Explorer(controls, backdrop, partial(explorers.clinics, luck=luck))


@styled
def plot_disputes(both: int, only_a: int, only_b: int, neither: int) -> None:
    """A dot for each row, coloured by which of two models is right in it."""
    kinds = [
        ("ikisi də düz", both, PALE),
        ("ikisi də səhv", neither, GREY),
        ("yalnız A düz", only_a, ORANGE),
        ("yalnız B düz", only_b, BLUE),
    ]
    ax, first = panels(1, 2.5), 0
    for name, count, colour in kinds:
        rows, columns = np.divmod(np.arange(first, first + count), 20)
        ax.scatter(columns, -rows, 130, colour, label=f"{name}: {count}")
        first += count
    ax.set(title="Eyni yüz sətir, iki model", ymargin=0.15)
    ax.axis("off")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
    plt.show()


def _interval_rows(ax: Axes, intervals: Mapping[str, tuple[float, float]]) -> None:
    for row, ends in enumerate(intervals.values()):
        ax.plot(ends, [row, row], "|-", color=BLUE, lw=3, ms=16, mew=2)
    ax.set_yticks(range(len(intervals)), list(intervals))
    ax.set(ylim=(len(intervals) - 0.4, -0.6), xmargin=0.15)


@styled
def plot_overlap(a: tuple[float, float], b: tuple[float, float], gain: tuple[float, float]) -> None:
    """Two models' overlapping intervals, beside the interval of their difference."""
    apart, paired = panels(2, 2)
    _interval_rows(apart, {"A": a, "B": b})
    apart.axvspan(b[0], a[1], color=PALE, lw=0, zorder=0)
    apart.set(title="İki interval kəsişir", xlabel="accuracy, %", ylabel="model")
    _interval_rows(paired, {"B − A": gain})
    paired.axvline(0, color=INK, lw=1.2, ls="--")
    paired.set(title="Fərqin intervalı sıfıra çatmır", xlabel="faiz bəndi")
    plt.show()


@styled
def plot_decision(low: float, high: float, needed: float) -> None:
    """The interval of a gain in AUC, against no gain and against the gain that would pay."""
    ax = panels(1, 2.2)
    _interval_rows(ax, {"B − A": (low, high)})
    ax.axvline(0, color=INK, lw=1.2, ls="--", label="fərq yoxdur")
    ax.axvline(needed, color=ORANGE, lw=2, label="Lalə xanımın şərti")
    ax.set(title="Analiz nə qədər xeyir verir?", xlabel="AUC fərqi")
    ax.figure.legend(loc="outside lower center", ncols=2)
    plt.show()


@styled
def plot_folds(count: int) -> None:
    """Which part is held out in each round."""
    ax = panels(1, 1.4 + 0.25 * count)
    edges = np.arange(count + 1) + 0.5
    shades = ListedColormap([PALE, BLUE])
    ax.pcolormesh(edges, edges, np.eye(count), cmap=shades, edgecolors="white", lw=2)
    ax.set(title="Boz: təlim, mavi: yoxlama", xlabel="cədvəlin hissəsi", ylabel="mərhələ")
    ax.set(xticks=range(1, count + 1), yticks=range(1, count + 1), ylim=(count + 0.5, 0.5))
    ax.spines[:].set_visible(False)
    plt.show()


@styled
def plot_timeline() -> None:
    """What is known before a prediction, and what only after the diagnosis."""
    events = [
        (0.9, "yaş və bel\nqeyd edilir", BLUE),
        (3, "diaqnoz\nqoyulur", INK),
        (4.6, "dərman\nyazılır", RED),
        (6.2, "cədvəl\nyığılır", GREY),
    ]
    ax = panels(1, 2)
    ax.annotate("", (7, 0), (0, 0), arrowprops={"arrowstyle": "->", "color": GREY})
    for time, event, colour in events:
        ax.plot(time, 0, "o", ms=11, color=colour)
        ax.text(time, 0.25, event, ha="center")
    ax.axvline(2, color=INK, lw=1.2, ls="--")
    ax.axvspan(2, 7, color=RED, alpha=0.07, lw=0)
    ax.text(1.9, -0.55, "proqnoz anı", ha="right", weight="bold")
    ax.text(4.5, -0.55, "hələ baş verməyib", ha="center")
    ax.set(title="Dərman diaqnozdan sonra yazılır", xlim=(-0.2, 7), ylim=(-0.8, 1))
    ax.axis("off")
    plt.show()
