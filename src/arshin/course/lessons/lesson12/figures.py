"""Lesson 12's pictures. All but `plot_alarms` work on whatever table the lesson was given."""

from collections.abc import Mapping, Sequence
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from arshin import threshold_curve
from arshin.colours import BLUE, GREY, INK, ORANGE, RED
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson12 import explorers
from arshin.engine.explanation import Explanation
from arshin.plots.style import panels, plain, styled
from arshin.shapley.notation import Array
from arshin.text import number, percent

SHOWN_COLUMNS, SHOWN_GAPS = 8, 4


def _ranking(values: Mapping[str, float], start: float, limit: float) -> Axes:
    """Bars from `start` for the largest values, red where they reach `limit`."""
    names = sorted(values, key=lambda name: -values[name])[:SHOWN_COLUMNS]
    ends = np.array([values[name] for name in names])
    ax = panels(1, 1.4 + 0.28 * len(names))
    colours = np.where(ends >= limit, RED, BLUE)
    bars = ax.barh(range(len(names)), ends - start, 0.66, start, color=colours)
    ax.bar_label(bars, [number(end, 2) for end in ends], padding=3)
    ax.set_yticks(range(len(names)), [plain(name, 16) for name in names])
    ax.invert_yaxis()
    ax.margins(x=0.2)
    return ax


@styled
def plot_strengths(strength: Mapping[str, float], limit: float) -> None:
    """The ROC AUC that each of the strongest columns reaches alone."""
    ax = _ranking(strength, 0.5, limit)
    ax.set(title="Sütun təkbaşına", xlabel="ROC AUC", xticks=[0.5, 0.75, 1])
    plt.show()


@styled
def plot_gaps(names: Sequence[str], in_positives: Array, in_negatives: Array) -> None:
    """The share of empty cells in each class, for the columns in which they differ most."""
    shown = np.argsort(-abs(in_positives - in_negatives), kind="stable")[:SHOWN_GAPS]
    ax = panels(1, 1.6 + 0.5 * len(shown))
    classes = [("müsbət hallarda", in_positives, ORANGE), ("qalanlarda", in_negatives, GREY)]
    for side, (name, shares, colour) in enumerate(classes):
        places = np.arange(len(shown)) + 0.4 * (side - 0.5)
        bars = ax.barh(places, shares[shown], 0.38, color=colour, label=name)
        ax.bar_label(bars, [percent(share, 0) for share in shares[shown]], padding=3)
    ax.set_yticks(range(len(shown)), [plain(names[j], 16) for j in shown])
    ax.set(title="Dama kimdə boşdur?", xlabel="boş damalar", xlim=(0, 1.2), xticks=[0, 0.5, 1])
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.invert_yaxis()
    ax.figure.legend(loc="outside lower center", ncols=2, handlelength=1)
    plt.show()


@styled
def plot_importance(explanation: Explanation) -> None:
    """Mean |φ| of the columns that the model leans on most."""
    importance = dict(zip(explanation.feature_names, explanation.importance, strict=True))
    _ranking(importance, 0, np.inf).set(title="Model nəyə söykənir?", xlabel="orta |φ|, log-odds")
    plt.show()


@styled
def plot_alarms(hba1c: Array, y: Array, flagged: Array, limit: float) -> None:
    """The blood test of the false alarms, between those of the healthy and of the found."""
    groups = {
        "siqnalsız\nsağlamlar": (~flagged & (y == 0), GREY),
        "boş\nsiqnallar": (flagged & (y == 0), ORANGE),
        "tapılan\nxəstələr": (flagged & (y == 1), BLUE),
    }
    ax = panels(1, 3.2)
    spread = np.random.default_rng(0).uniform(-0.3, 0.3, len(y))
    for row, (chosen, colour) in enumerate(groups.values()):
        ax.plot(hba1c[chosen], row + spread[chosen], "o", color=colour, ms=4, mew=0, alpha=0.7)
    ax.axvline(limit - 0.05, color=INK, lw=1, ls="--")  # results are rounded to 0.1
    ax.text(limit + 0.6, 0, f"həkimlərin həddi: {limit}", va="center")
    ax.set_yticks(range(len(groups)), list(groups))
    ax.set(title="Boş siqnallar kimə oxşayır?", xlabel="hba1c", ylim=(2.5, -0.5))
    plt.show()


def threshold_explorer(y: Array, scores: Array, threshold: float, rule_f1: float) -> Explorer:
    """Move the model's threshold over the training rows, against the F1 of the rule."""
    curve = threshold_curve(y, scores)
    control = slider("modelin həddi", 0, 1, round(threshold, 2), 0.01)
    counts = {t: curve.at(t) for t in control.options}

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        ax.plot(list(counts), [at.f1 for at in counts.values()], color=BLUE, label="model")
        ax.axhline(rule_f1, color=ORANGE, ls="--", label="birsətirlik qayda")
        ax.set(xlim=(-0.01, 1.01), ylim=(0, 1.03), xlabel="modelin həddi", ylabel="F1 balı")
        ax.set_title("Təlim sətirlərində", pad=26)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=2, columnspacing=1)
        return ax

    return Explorer({"t": control}, backdrop, partial(explorers.threshold, counts=counts))
