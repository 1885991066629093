"""Lesson 15's pictures: one-hot columns, shares against the truth, and what-if curves."""

from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from arshin import explain
from arshin.colours import BLUE, GREY, INK, ORANGE, PALE
from arshin.course.explorer import Explorer, steps
from arshin.course.lessons.lesson15 import explorers
from arshin.data.flats import DISTRICTS, load_flats, true_effects
from arshin.plots.style import styled


@styled
def plot_one_hot(words: pd.Series) -> None:
    """A lamp for each row and each distinct word, lit where they match."""
    lamps = pd.get_dummies(words, prefix=words.name, dtype=int)
    ax = plt.subplots(figsize=(6, 2.8))[1]
    for (row, column), is_lit in np.ndenumerate(lamps):
        ax.scatter(column, row, 620, ORANGE if is_lit else PALE)
        ax.text(column, row, str(is_lit), ha="center", va="center")
    ax.set_xticks(range(lamps.shape[1]), lamps.columns)
    ax.set_yticks(range(len(words)), words)
    ax.set(xlim=(-0.5, lamps.shape[1] - 0.5), ylim=(len(words) - 0.5, -0.5))
    ax.set(title="Hər sözə bir lampa", xlabel="modelin gördüyü sütunlar", ylabel="cədvəldəki söz")
    plt.show()


@styled
def plot_against_truth(phi: pd.DataFrame, X: pd.DataFrame, background: pd.DataFrame) -> None:
    """The shares of the district and of the metro, beside those of the true rule."""
    effects = true_effects(load_flats())
    truth = (effects - effects.loc[background.index].mean()).loc[X.index]
    figure, (districts, metro) = plt.subplots(1, 2, figsize=(8.2, 3.5))
    rows = X["rayon"].map(list(DISTRICTS).index)
    spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(X))
    districts.plot(phi["rayon"], rows + spread, "o", ms=3, mew=0, alpha=0.5)
    true = truth["rayon"].groupby(rows).mean()
    districts.vlines(true, true.index - 0.42, true.index + 0.42, color=INK, lw=1.2)
    districts.set_yticks(range(len(DISTRICTS)), DISTRICTS)
    districts.set(title="Rayonun payı", xlabel="pay, manat", ylabel="rayon")
    districts.invert_yaxis()
    metro.plot(X["metro"], phi["metro"], "o", ms=3, mew=0, alpha=0.5, label="izahın verdiyi pay")
    metro.plot(truth["metro"].groupby(X["metro"]).mean(), color=INK, lw=1.2, label="həqiqi qayda")
    metro.set(title="Metronun payı", xlabel="metroya yol, dəqiqə", ylabel="pay, manat")
    figure.legend(loc="outside lower center", ncols=2, markerscale=2)
    plt.show()


@styled
def plot_ice(floors: np.ndarray, curves: np.ndarray, average: np.ndarray, lifts: pd.Series) -> None:
    """Sixty flats' curves and the mean of all: as they are, and from a common start."""
    figure, (raw, centred) = plt.subplots(1, 2, figsize=(8.2, 3.7))
    looks: dict[str, Any] = {
        "var": {"color": BLUE, "ls": "-"},
        "yox": {"color": ORANGE, "ls": "--"},
    }
    for curve, lift in zip(curves[:60], lifts[:60], strict=True):
        raw.plot(floors, curve, lw=0.8, alpha=0.6, **looks[lift])
        centred.plot(floors, curve - curve[0], lw=0.8, alpha=0.6, **looks[lift])
    (mean,) = raw.plot(floors, average, color=INK, lw=3, label="qismən asılılıq")
    centred.plot(floors, average - average[0], color=INK, lw=3)
    raw.set(title="Altmış mənzilin ICE əyrisi", ylabel="proqnoz: 1 m², manat")
    centred.set(title="Eyni əyrilər, bir nöqtədən", ylabel="1-ci mərtəbədən fərq, manat")
    for ax in (raw, centred):
        ax.set(xlabel="mərtəbə", xticks=floors)
    keys = [Line2D([], [], label=f"lift {lift}", **look) for lift, look in looks.items()]
    figure.legend(handles=[*keys, mean], loc="outside lower center", ncols=3)
    plt.show()


def customer_explorer(
    model: Any, customer: pd.DataFrame, data: pd.DataFrame, threshold: float
) -> Explorer:
    """One customer's debt load, against her risk and every feature's exact share."""
    loads, names = list(range(10, 61, 2)), list(customer.columns)
    rows = customer.iloc[[0] * len(loads)].assign(borc_yükü=loads)
    found = explain(model, rows, data, budget=2 ** len(names) * len(data)).output(1)
    base = float(found.base_values[0])

    def backdrop(figure: Figure) -> Any:
        curve, bars = figure.subplots(1, 2, gridspec_kw={"wspace": 0.08})
        curve.plot(loads, found.predictions, color=GREY)
        curve.axhline(threshold, color=INK, lw=1, ls="--")
        curve.text(loads[0], threshold + 0.01, "qərar həddi")
        curve.set(title="ICE əyrisi", xlabel="borc yükü, %", ylabel="risk", ylim=(0, 0.65))
        curve.yaxis.set_major_formatter(PercentFormatter(1, 0))
        bars.axvline(0, color=INK, lw=1)
        bars.set_yticks(range(len(names)), names)
        bars.set(xlim=(-0.25, 0.4), ylim=(len(names) - 0.5, -0.5))
        bars.set(title="Paylar", xlabel="pay, ehtimal şkalasında")
        return curve, bars

    controls = {"load": steps("borc yükü, %", loads, int(customer["borc_yükü"].iloc[0]))}
    shares: dict[str, Any] = {"loads": loads, "base": base, "phis": found.values, "names": names}
    draw = partial(explorers.customer, **shares, threshold=threshold)
    return Explorer(controls, backdrop, draw, size=(8.2, 3.3))
