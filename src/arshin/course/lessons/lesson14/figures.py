"""Lesson 14's pictures: subgroups, two villages, splits and drift."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MultipleLocator, PercentFormatter

from arshin import Confusion, confusion
from arshin.colours import BLUE, GREY, INK, ORANGE, OUTCOME_COLOURS, PALE, RED
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson14 import explorers
from arshin.metrics.subgroups import Subgroups
from arshin.plots.style import styled
from arshin.text import percent


def _legend(figure: Figure, colours: Mapping[str, str]) -> None:
    keys = [Patch(color=colour, label=name) for name, colour in colours.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))


@styled
def plot_patients(groups: Mapping[str, tuple[int, int]]) -> None:
    """Each group's found and missed patients, a dot each."""
    figure, ax = plt.subplots(figsize=(7.4, 2.2))
    for row, (found, missed) in enumerate(groups.values()):
        ill = found + missed
        ax.scatter(np.arange(ill) + 1, [row] * ill, 260, [BLUE] * found + [RED] * missed)
        ax.text(ill + 0.8, row, f"{found}/{ill}", va="center")
    ax.set_yticks(range(len(groups)), list(groups))
    ax.set(xlim=(0.3, 18), ylim=(len(groups) - 0.4, -0.6), xticks=[], xlabel="xəstələr")
    ax.set_title("Bir recall, iki tale")
    _legend(figure, {"tapılıb": BLUE, "gözdən qaçıb": RED})
    plt.show()


@styled
def plot_subgroups(found: Subgroups, by: str) -> None:
    """Each subgroup's recall and interval, against that of all rows."""
    ax = plt.subplots(figsize=(7, 1.7 + 0.2 * len(found)))[1]
    for row, own in enumerate(found.values()):
        reach = [[own.value - own.low], [own.high - own.value]]
        ax.errorbar(own.value, row, xerr=reach, fmt="o", color=BLUE, capsize=4)
    ax.axvline(found.overall.value, color=INK, lw=1, ls="--")
    ax.set_yticks(range(len(found)), [str(name) for name in found])
    ax.set(xlim=(0, 1.03), ylim=(len(found) - 0.4, -0.6), ylabel=by)
    ax.set_xlabel("recall və onun 95%-lik intervalı")
    ax.set_title(
        f"Altqruplar; qırıq-qırıq xətt ümumi recall-dur ({percent(found.overall.value, 0)})"
    )
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    plt.show()


@styled
def plot_villages(villages: Mapping[str, Confusion]) -> None:
    """A hundred people of each village, coloured by outcome, the ill first."""
    figure, axes = plt.subplots(1, len(villages), figsize=(8.2, 3.7))
    colours = [OUTCOME_COLOURS[outcome] for outcome in ("TP", "FN", "FP", "TN")]
    rows, columns = np.divmod(np.arange(100), 10)
    for ax, (name, c) in zip(axes, villages.items(), strict=True):
        ax.scatter(columns, -rows, 170, np.repeat(colours, [c.tp, c.fn, c.fp, c.tn]))
        ax.set(title=f"{name}: {c.tp + c.fn} xəstə", xticks=[], yticks=[], aspect="equal")
        ax.set_xlabel(f"TP {c.tp}, FN {c.fn}, FP {c.fp}, TN {c.tn}")
        ax.spines[:].set_visible(False)
    names = ["tapılan xəstə", "gözdən qaçan xəstə", "çağırılan sağlam", "çağırılmayan sağlam"]
    _legend(figure, dict(zip(names, colours, strict=True)))
    plt.show()


def threshold_explorer(y_true: Any, scores: np.ndarray, ages: np.ndarray) -> Explorer:
    """A threshold for the young and one for the old, against four fairness measures."""

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-0.6, 3.6), ylim=(0, 1.1), xlabel="ədalət ölçüsü", ylabel="qrupdakı dəyəri")
        ax.set_title("Dörd cütün hamısını bərabərləşdirmək olurmu?")
        ax.set_xticks(range(len(explorers.MEASURES)), explorers.MEASURES)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(figure, explorers.GROUPS)
        return ax

    controls = {
        "young": slider("cavanların həddi", 0.01, 0.6, 0.13, step=0.01),
        "old": slider("yaşlıların həddi", 0.01, 0.6, 0.13, step=0.01),
    }
    masks = [ages == "20–44", ages == "65+"]
    truths = [np.asarray(y_true)[mask] for mask in masks]
    draw = partial(explorers.thresholds, truths=truths, scores=[scores[mask] for mask in masks])
    return Explorer(controls, backdrop, draw, size=(8.2, 3.6))


@styled
def plot_rules(y_true: Any, rules: Mapping[str, np.ndarray], ages: np.ndarray) -> None:
    """Recall and false alarms in each age group, under two rules."""
    figure, (found, alarms) = plt.subplots(1, 2, figsize=(8.2, 3.3))
    names, colours = np.unique(ages), dict(zip(rules, [GREY, BLUE], strict=True))
    for side, (rule, called) in enumerate(rules.items()):
        counts = [confusion(y_true[ages == name], called[ages == name]) for name in names]
        places = np.arange(len(names)) + 0.4 * (side - 0.5)
        heights = {found: [100 * c.recall for c in counts], alarms: [c.fp for c in counts]}
        for ax, values in heights.items():
            ax.bar_label(ax.bar(places, values, 0.38, color=colours[rule]), fmt="%.0f")
    found.set(title="Tapılan xəstələr", ylabel="recall, %")
    alarms.set(title="Nahaq çağırılanlar", ylabel="nəfər")
    for ax in (found, alarms):
        ax.set(xticks=range(len(names)), xticklabels=names, xlabel="yaş qrupu", ymargin=0.12)
    _legend(figure, colours)
    plt.show()


@styled
def plot_visit_splits() -> None:
    """Five people's five visits, split by row and by person."""
    figure, axes = plt.subplots(1, 2, figsize=(7.4, 3), sharey=True)
    person, visit = np.divmod(np.arange(25), 5)
    splits = {"Sətirlərə görə": visit == (2 * person + 1) % 5, "Adamlara görə": person == 3}
    for ax, (title, is_test) in zip(axes, splits.items(), strict=True):
        ax.scatter(visit + 1, person, 330, np.where(is_test, BLUE, PALE), marker="s")
        ax.set(title=title, xlabel="gəliş", xlim=(0.4, 5.6), ylim=(4.6, -0.6), xticks=range(1, 6))
    axes[0].set(ylabel="adamın nömrəsi", yticks=range(5))
    _legend(figure, {"təlim": PALE, "test": BLUE})
    plt.show()


def _in_time(ax: Axes, years: pd.Series, values: pd.Series, label: str) -> None:
    """A dot for each sale, and a line through each quarter's mean."""
    ax.plot(years, values, "o", color=BLUE, ms=2.5, mew=0, alpha=0.35)
    means = values.groupby(years // 0.25).mean()
    ax.plot((means.index + 0.5) / 4, means, "o-", color=ORANGE, ms=4, label=label)
    ax.xaxis.set_major_locator(MultipleLocator(1))
    ax.set_xlabel("satışın tarixi")


@styled
def plot_drift(years: pd.Series, prices: pd.Series) -> None:
    """The price of a square metre over time."""
    figure, ax = plt.subplots(figsize=(7, 3.4))
    _in_time(ax, years, prices, "rübün orta qiyməti")
    ax.set(title="Kvadrat metr bahalaşır (simulyasiya)", ylabel="1 m², manat")
    figure.legend(loc="outside lower center")
    plt.show()


@styled
def plot_residuals_in_time(years: pd.Series, residuals: Mapping[str, pd.Series]) -> None:
    """Each split's test residuals by date."""
    axes = plt.subplots(1, len(residuals), figsize=(8.2, 3.2), sharex=True, sharey=True)[1]
    for ax, (name, values) in zip(axes, residuals.items(), strict=True):
        _in_time(ax, years[values.index], values, "rübün orta qalığı")
        ax.axhline(0, color=INK, lw=1)
        ax.set_title(name)
    axes[0].set_ylabel("test dəstində qalıq, manat")
    axes[-1].legend(loc="lower left")
    plt.show()
