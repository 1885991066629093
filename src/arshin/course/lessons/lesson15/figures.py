"""Lesson 15's pictures: one-hot lamps, a customer's options, and what-if curves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from arshin import explain
from arshin.colours import BLUE, GREY, INK, ORANGE, PALE
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, steps
from arshin.course.lessons.lesson15 import explorers
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array

_LIFTS = [(1, "lift var", BLUE, "-"), (0, "lift yoxdur", ORANGE, "--")]


@styled
def plot_lamps() -> None:
    """A lamp for each kind of job, lit where it is the customer's."""
    jobs = ["dövlət", "özəl", "sərbəst"]
    ax = panels(1, 2.6)
    for (row, column), is_lit in np.ndenumerate(np.eye(3, dtype=int)):
        ax.scatter(column, row, 620, ORANGE if is_lit else PALE)
        ax.text(column, row, str(is_lit), ha="center", va="center")
    ax.set_xticks(range(3), [f"iş_{job}" for job in jobs])
    ax.set_yticks(range(3), jobs)
    ax.set(xlim=(-0.5, 2.5), ylim=(2.5, -0.5), title="Bir sütun, üç lampa")
    ax.set(xlabel="modelin gördüyü sütunlar", ylabel="müştərinin işi")
    plt.show()


def _risk_curve(ax: Axes, values: Sequence[int] | Array, risks: Array, threshold: float) -> None:
    ax.plot(values, risks, color=GREY)
    ax.axhline(threshold, color=INK, lw=1, ls="--")
    ax.text(values[0], threshold + 0.01, "qərar həddi")
    ax.set_ylim(0, 0.5)
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))


@styled
def plot_what_if(loads: Array, risks: Array, threshold: float) -> None:
    """One customer's risk at each debt load, against the bank's threshold."""
    ax = panels(1, 3.0)
    _risk_curve(ax, loads, risks, threshold)
    ax.plot(loads, risks, "o", color=BLUE)
    ax.set(title="Nərgiz xanımın ICE əyrisi", xlabel="borc yükü, %", ylabel="risk", xticks=loads)
    plt.show()


def customer_explorer(
    model: Any, application: Callable[[int], pd.DataFrame], approved: pd.DataFrame, threshold: float
) -> Explorer:
    """The price of the flat, against the risk and every column's share of the log-odds."""
    prices = list(range(60, 101, 5))
    rows = pd.concat(map(application, prices), ignore_index=True)
    risks = model.predict_proba(rows)[:, 1]
    phis = explain(model, rows, approved, scale="log_odds").values

    def backdrop(figure: Figure) -> Any:
        curve, bars = panels(2, 3.0, figure)
        _risk_curve(curve, prices, risks, threshold)
        curve.set(title="Risk", xlabel="mənzilin qiyməti, min manat")
        phi_axes(bars, list(rows), (-0.8, 1.7), "Kredit alanlara nisbətən", "pay, log-odds")
        return curve, bars

    changed = rows[["borc_yükü", "ilkin_ödəniş"]].to_numpy()
    draw = partial(
        explorers.customer, prices=prices, rows=changed, risks=risks, phis=phis, threshold=threshold
    )
    return Explorer({"price": steps("qiymət, min manat", prices, 100)}, backdrop, draw)


@styled
def plot_ice(floors: Array, curves: Array, lifts: pd.Series) -> None:
    """Sixty flats' curves from a common start, and the mean of all."""
    ax = panels(1, 3.6)
    changes = curves - curves[:, :1]
    for has_lift, name, colour, dashes in _LIFTS:
        shown = changes[:60][lifts[:60] == has_lift]
        ax.plot(floors, shown.T, dashes, color=colour, lw=0.8, alpha=0.5)
        ax.plot([], [], dashes, color=colour, label=name)
    ax.plot(floors, changes.mean(axis=0), color=INK, lw=3, label="ədədi orta")
    ax.set(title="Altmış mənzilin ICE əyrisi", xlabel="mərtəbə", xticks=floors)
    ax.set_ylabel("1-ci mərtəbədən fərq, manat")
    ax.legend(loc="lower left")
    plt.show()


@styled
def plot_pair(floors: pd.Series, lifts: pd.Series, effects: Array, marked: int) -> None:
    """Every flat's joint effect of floor and lift, with one flat ringed."""
    ax = panels(1, 3.4)
    for has_lift, name, colour, _ in _LIFTS:
        chosen = (lifts == has_lift).to_numpy()
        marker = "o" if has_lift else "s"
        ax.plot(floors[chosen], effects[chosen], marker, color=colour, ms=4, mew=0, label=name)
    ax.plot(floors.iloc[marked], effects[marked], "o", ms=13, mfc="none", color=INK)
    ax.axhline(0, color=INK, lw=1)
    ax.set(title="Mərtəbə ilə liftin qarşılıqlı təsiri", xlabel="mərtəbə", xticks=floors.unique())
    ax.set_ylabel("1 m² üçün, manat")
    ax.legend(loc="upper center")
    plt.show()


@styled
def plot_options(floors: Array, prices: Mapping[int, Array], limit: float) -> None:
    """One flat's price on every floor, with and without a lift, against what the bank allows."""
    ax = panels(1, 3.2)
    for has_lift, name, colour, dashes in _LIFTS:
        ax.plot(floors, prices[has_lift], dashes, marker="o", color=colour, label=name)
    ax.axhline(limit, color=INK, lw=1)
    ax.text(floors[0], limit - 1, "bank «hə» deyir ↓", va="top")
    ax.set(title="Eyni mənzil başqa mərtəbələrdə", xlabel="mərtəbə", xticks=floors)
    ax.set_ylabel("qiymət, min manat")
    ax.legend(loc="center right")
    plt.show()
