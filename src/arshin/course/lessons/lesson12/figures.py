"""Lesson 12's pictures, which work on whatever table the lesson was given."""

from collections.abc import Mapping, Sequence
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from arshin import ThresholdCurve
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, RED
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson12 import explorers
from arshin.plots.style import plain, styled
from arshin.text import number

SHOWN_COLUMNS = 10


@styled
def plot_strengths(strength: Mapping[str, float], limit: float) -> None:
    """The ROC AUC that each of the strongest columns reaches alone."""
    names = sorted(strength, key=lambda name: -strength[name])[:SHOWN_COLUMNS]
    aucs = np.array([strength[name] for name in names])
    _, ax = plt.subplots(figsize=(7.0, 1.3 + 0.26 * len(names)))
    ax.barh(range(len(names)), aucs - 0.5, 0.66, 0.5, color=np.where(aucs >= limit, RED, BLUE))
    for place, auc in enumerate(aucs):
        ax.text(1.015, place, number(auc, 3), va="center")
    ax.axvline(limit, color=INK, ls="--", lw=1)
    ax.set_yticks(range(len(names)), [plain(name, 24) for name in names])
    ax.set_xticks(np.linspace(0.5, 1, 6))
    ax.set(xlim=(min(0.5, aucs.min()), 1.07), ylim=(len(names) - 0.5, -0.5), ylabel="sütun")
    ax.set(title="Hər sütun təkbaşına nə bacarır?", xlabel="ROC AUC (0.5: təsadüfi model)")
    plt.show()


def threshold_explorer(curve: ThresholdCurve, threshold: float) -> Explorer:
    """Move the threshold over the training rows and count both kinds of mistake."""
    control = slider("qərar həddi", 0, 1, round(threshold, 2), 0.01)
    counts = {t: curve.at(t) for t in control.options}

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        lines = [("precision", BLUE, "--"), ("recall", ORANGE, ":"), ("F1", GREEN, "-")]
        for name, colour, style in lines:
            values = [getattr(at, name.lower()) for at in counts.values()]
            ax.plot(list(counts), values, style, color=colour, label=name)
        ax.set(xlim=(-0.01, 1.01), ylim=(0, 1.03), xlabel="qərar həddi", ylabel="metrika")
        ax.set_title("Təlim sətirlərində hədd və metrikalar")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
        return ax

    return Explorer({"t": control}, backdrop, partial(explorers.threshold, counts=counts))


@styled
def plot_exams(results: Sequence[tuple[float, float]], tuned: float) -> None:
    """The model's and the rule's F1 on each split, against the model's on the training rows."""
    model, rule = np.transpose(results)
    places = np.arange(len(results))
    _, ax = plt.subplots(figsize=(7.6, 3.0))
    ax.vlines(places, model, rule, color=GREY, lw=1)
    ax.plot(places, model, "o", color=BLUE, ms=8, label="model")
    ax.plot(places, rule, "s", color=ORANGE, ms=6, label="qayda")
    ax.axhline(tuned, color=INK, ls="--", lw=1, label="model, təlimdə\n(sürgüdəki F1)")
    ax.set_xticks(places, ["bizimki", *(f"təkrar {place}" for place in places[1:])])
    ax.set(title="Eyni yol, başqa bölgülər", xlabel="bölgü", ylabel="test dəstində F1")
    ax.margins(0.08, 0.2)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    plt.show()
