"""Lesson 12's pictures. All but `plot_alarms` work on whatever table the lesson was given."""

from collections.abc import Mapping
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from arshin import threshold_curve
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, RED
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson12 import explorers
from arshin.engine.explanation import Explanation
from arshin.plots.style import panels, plain, styled
from arshin.shapley.notation import Array
from arshin.text import number

SHOWN_COLUMNS = 8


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


def threshold_explorer(y: Array, scores: Array, threshold: float) -> Explorer:
    """Move the threshold over the training rows and count both kinds of mistake."""
    curve = threshold_curve(y, scores)
    control = slider("qərar həddi", 0, 1, round(threshold, 2), 0.01)
    counts = {t: curve.at(t) for t in control.options}

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        lines = [("precision", BLUE, "--"), ("recall", ORANGE, ":"), ("F1", GREEN, "-")]
        for name, colour, style in lines:
            values = [getattr(at, name.lower()) for at in counts.values()]
            ax.plot(list(counts), values, style, color=colour, label=name)
        ax.set(xlim=(-0.01, 1.01), ylim=(0, 1.03), xlabel="qərar həddi", ylabel="metrika")
        ax.set_title("Təlim sətirlərində", pad=26)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=3, columnspacing=1)
        return ax

    return Explorer({"t": control}, backdrop, partial(explorers.threshold, counts=counts))
