"""Lesson 14's pictures: subgroups, two villages, splits and drift."""

from collections.abc import Mapping, Sequence
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from sklearn.metrics import roc_auc_score

from arshin.colours import BLUE, GREY, INK, OUTCOME_COLOURS, PALE, RED
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson14 import explorers
from arshin.metrics.subgroups import Subgroups
from arshin.plots.style import panels, styled
from arshin.text import number, percent


def _legend(ax: Axes, colours: Mapping[str, str], columns: int = 2) -> None:
    keys = [Patch(color=colour, label=name) for name, colour in colours.items()]
    ax.figure.legend(handles=keys, loc="outside lower center", ncols=columns, handlelength=1)


@styled
def plot_patients(groups: Mapping[str, tuple[int, int]]) -> None:
    """Each group's found and missed patients, a dot each."""
    ax = panels(1, 1.8)
    for row, (found, missed) in enumerate(groups.values()):
        ill = found + missed
        ax.scatter(np.arange(ill), [row] * ill, 170, [BLUE] * found + [RED] * missed)
    ax.set_yticks(range(len(groups)), list(groups))
    ax.set(title="İyirmi xəstə", ylim=(len(groups) - 0.4, -0.6), xticks=[])
    ax.spines[:].set_visible(False)
    _legend(ax, {"tapılıb": BLUE, "gözdən qaçıb": RED})
    plt.show()


@styled
def plot_subgroups(found: Subgroups) -> None:
    """Each age group's recall and interval, against that of all rows."""
    ax = panels(1, 2.5)
    for row, own in enumerate(found.values()):
        reach = [[own.value - own.low], [own.high - own.value]]
        ax.errorbar(own.value, row, xerr=reach, fmt="o", color=BLUE, capsize=4)
    ax.axvline(found.overall.value, color=INK, lw=1, ls="--")
    ax.set_yticks(range(len(found)), [str(name) for name in found])
    ax.set(xlim=(0, 1.03), ylim=(len(found) - 0.4, -0.6), ylabel="yaş qrupu")
    ax.set_xlabel("recall və onun 95%-lik intervalı")
    ax.set_title(f"Ümumi recall (şaquli xətt): {percent(found.overall.value, 0)}")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    plt.show()


@styled
def plot_scores(people: pd.DataFrame, threshold: float) -> None:
    """Everybody's score against the common threshold, with each age group's own AUC."""
    ax = panels(1, 3.8)
    rng = np.random.default_rng(0)
    names = []
    for row, (name, part) in enumerate(people.groupby("qrup")):
        names.append(f"{name}\nAUC {number(roc_auc_score(part['xəstə'], part['xal']), 2)}")
        for kind, offset, below, above in [(1, -0.18, RED, BLUE), (0, 0.18, GREY, GREY)]:
            scores = part.loc[part["xəstə"] == kind, "xal"]
            places = row + offset + rng.uniform(-0.12, 0.12, len(scores))
            ax.scatter(scores, places, 18, np.where(scores >= threshold, above, below), lw=0)
    ax.axvline(threshold, color=INK, lw=1, ls="--")
    ax.text(threshold, -0.5, " çağırılanlar →", va="center")
    ax.set_yticks(range(len(names)), names)
    ax.set(title="Kimin xalı həddə çatır?", xlabel="modelin xalı", ylim=(len(names) - 0.5, -0.7))
    _legend(ax, {"gözdən qaçan xəstə": RED, "tapılan xəstə": BLUE, "sağlam": GREY})
    plt.show()


@styled
def plot_villages(villages: Mapping[str, Sequence[int]]) -> None:
    """A hundred people of each of two villages, from its TP, FN, FP and TN."""
    colours = [OUTCOME_COLOURS[outcome] for outcome in ("TP", "FN", "FP", "TN")]
    names = ["tapılan xəstə", "tapılmayan xəstə", "çağırılan sağlam", "qalan sağlamlar"]
    rows, columns = np.divmod(np.arange(100), 20)
    for ax, (village, counts) in zip(panels(2, 2.4), villages.items(), strict=True):
        ax.scatter(columns, -rows, 130, np.repeat(colours, counts))
        ax.set(title=village, ymargin=0.15)
        ax.axis("off")
        labels = [f"{name}: {count}" for name, count in zip(names, counts, strict=True)]
        _legend(ax, dict(zip(labels, colours, strict=True)))
    plt.show()


def threshold_explorer(people: pd.DataFrame) -> Explorer:
    """A threshold for the young and one for the old, against three fairness measures."""

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        ax.set(xlim=(-0.5, 2.5), ylim=(0, 1.12), title="Üç ölçünü bərabərləşdirmək olurmu?")
        ax.set_xticks(range(len(explorers.MEASURES)), explorers.MEASURES)
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        _legend(ax, explorers.GROUPS)
        return ax

    controls = {
        "young": slider("cavanların həddi", 0.01, 0.6, 0.17, step=0.01),
        "old": slider("yaşlıların həddi", 0.01, 0.6, 0.17, step=0.01),
    }
    parts = [people[people["qrup"] == name] for name in ("20–44", "65+")]
    truths, scores = ([part[column].to_numpy() for part in parts] for column in ("xəstə", "xal"))
    return Explorer(controls, backdrop, partial(explorers.thresholds, truths=truths, scores=scores))


@styled
def plot_rules(people: pd.DataFrame, rules: Mapping[str, str]) -> None:
    """Recall and false alarms in each age group. `rules` names two columns of who is called."""
    found, alarms = panels(2, 3.2)
    ill, healthy = (people[people["xəstə"] == kind].groupby("qrup") for kind in (1, 0))
    colours = dict(zip(rules, [GREY, BLUE], strict=True))
    for side, (rule, column) in enumerate(rules.items()):
        places = np.arange(ill.ngroups) + 0.4 * (side - 0.5)
        for ax, heights in [(found, 100 * ill[column].mean()), (alarms, healthy[column].sum())]:
            ax.bar_label(ax.bar(places, heights, 0.38, color=colours[rule]), fmt="%.0f")
    found.set(title="Tapılan xəstələr", ylabel="recall, %")
    alarms.set(title="Nahaq çağırılanlar", ylabel="nəfər")
    for ax in (found, alarms):
        ax.set_xticks(range(ill.ngroups), list(ill.groups))
        ax.set(xlabel="yaş qrupu", ymargin=0.12)
        _legend(ax, colours)
    plt.show()


@styled
def plot_visit_splits() -> None:
    """Four people's four visits, split by row and by person."""
    person, visit = np.divmod(np.arange(16), 4)
    splits = {"Sətirlərə görə": visit == (3 * person + 1) % 4, "Adamlara görə": person == 2}
    for ax, (title, is_held_out) in zip(panels(2, 2.7), splits.items(), strict=True):
        ax.scatter(visit + 1, person, 330, np.where(is_held_out, BLUE, PALE), marker="s")
        ax.set(title=title, xlabel="gəliş", xlim=(0.4, 4.6), xticks=range(1, 5))
        ax.set(ylabel="adam", ylim=(3.6, -0.6), yticks=range(4))
        _legend(ax, {"təlim": PALE, "yoxlama": BLUE})
    plt.show()


@styled
def plot_drift(visits: pd.DataFrame) -> None:
    """The share of the young among each year's ill."""
    ill = visits[visits["xəstə"] == 1]
    shares = (ill["yaş"] < 45).groupby(ill["tarix"].dt.year).mean()
    ax = panels(1, 2.8)
    bars = ax.bar(shares.index, shares, 0.6, color=explorers.GROUPS["20–44 yaş"])
    ax.bar_label(bars, [percent(share, 0) for share in shares])
    ax.set(title="Xəstələr cavanlaşır (simulyasiya)", xticks=shares.index, ymargin=0.15)
    ax.set(xlabel="il", ylabel="xəstələr arasında\ncavanlar")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    plt.show()
