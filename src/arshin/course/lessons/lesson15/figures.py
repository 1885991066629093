"""Lesson 15's pictures: a customer's options and what-if curves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from arshin import explain
from arshin.colours import BLUE, GREY, INK, ORANGE
from arshin.course.drawing import phi_axes
from arshin.course.explorer import Explorer, steps
from arshin.course.lessons.lesson15 import explorers
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array

_LIFTS = [(1, "lift var", BLUE, "-"), (0, "lift yoxdur", ORANGE, "--")]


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
