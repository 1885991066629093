"""Lesson 04's pictures: scores under a threshold, the two curves, and what errors cost."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from arshin import ThresholdCurve, threshold_curve
from arshin.colours import BLUE, GREEN, GREY, INK, OUTCOME_COLOURS, RED
from arshin.course.explorer import Explorer, slider
from arshin.plots.style import styled
from arshin.text import number, percent

# The stall's forty scores, in hundredths.
_UNRIPE = [15, 30, 40, 45, 55, 60, 65, 70, 80, 80, 90, 95]
_RIPE = [5] * 5 + [10] * 5 + [15] * 4 + [20] * 3 + [25] * 3 + [30, 30, 35, 40, 45, 50, 60, 75]


def _draw_curves(pr: Axes, roc: Axes, curve: ThresholdCurve) -> None:
    """Both curves from the highest threshold down, each with its area shaded."""
    recall = np.r_[0, curve.recall[::-1]]
    precision = np.r_[curve.precision[-1], curve.precision[::-1]]
    false_rate = np.r_[0, curve.false_positive_rate[::-1]]
    pr.step(recall, precision, where="pre", color=BLUE)
    pr.fill_between(recall, precision, step="pre", color=BLUE, alpha=0.15, lw=0)
    pr.set(title=f"PR: sahə {number(curve.average_precision)}", xlabel="recall", ylabel="precision")
    roc.plot(false_rate, recall, color=BLUE)
    roc.fill_between(false_rate, recall, color=BLUE, alpha=0.15, lw=0)
    roc.set(
        title=f"ROC: sahə {number(curve.roc_auc)}", xlabel="yanlış müsbət payı", ylabel="recall"
    )
    for ax in (pr, roc):
        ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


@styled
def plot_two_areas(curve: ThresholdCurve) -> None:
    """The curves of a few untied cases: each point names its threshold, each square is a pair."""
    figure, (pr, roc) = plt.subplots(1, 2, figsize=(8.2, 3.9))
    figure.suptitle("Hər nöqtə bir həddir")
    _draw_curves(pr, roc, curve)
    points = {pr: (curve.recall, curve.precision), roc: (curve.false_positive_rate, curve.recall)}
    for ax, (xs, ys) in points.items():
        ax.plot(xs, ys, "o", color=BLUE, ms=5)
        ax.set_xlim(right=1.15)
        for t, x, y in zip(curve.thresholds, xs, ys, strict=True):
            shift = (5, -10) if ax is roc else (6, -3)
            ax.annotate(f"{t:g}", (x, y), shift, textcoords="offset points", size=9)
    grid: dict[str, Any] = {"color": GREY, "lw": 0.5, "zorder": 1}
    roc.vlines(np.unique(curve.false_positive_rate), 0, 1, **grid)
    roc.hlines(np.r_[0, np.unique(curve.recall)], 0, 1, **grid)
    plt.show()


def threshold_explorer() -> Explorer:
    """One threshold recolours forty melons and moves a point along both curves."""
    scores = np.array(_UNRIPE + _RIPE) / 100
    unripe = np.arange(len(scores)) < len(_UNRIPE)
    stacked = [row[:i].count(score) for row in (_UNRIPE, _RIPE) for i, score in enumerate(row)]
    heights = np.where(unripe, 7.3, 1.3) + np.array(stacked)
    curve = threshold_curve(unripe, scores)

    def backdrop(figure: Figure) -> Any:
        stall, pr, roc = figure.subplots(1, 3, width_ratios=[2.1, 1, 1])
        stall.set(xlim=(-0.02, 1.02), ylim=(9.7, -0.6), xlabel="bal", ylabel="həqiqət")
        stall.set_title("Həddə çatanlar kənara qoyulur")
        stall.set_yticks([2.9, 8], ["yetişmiş", "kal"], rotation=90, va="center")
        stall.tick_params(axis="y", length=0)
        stall.axhline(6.3, color=GREY, lw=0.8)
        _draw_curves(pr, roc, curve)
        return stall, pr, roc

    def draw(axes: Any, t: float) -> list[str]:
        stall, pr, roc = axes
        t = round(t, 2)  # a slider's 0.15 may arrive as 0.15000000000000002
        flagged, counts = scores >= t, curve.at(t)
        outcomes = {
            "TN": (~unripe & ~flagged, 0, 0.2, "left"),
            "FP": (~unripe & flagged, 1, 0.2, "right"),
            "FN": (unripe & ~flagged, 0, 9.4, "left"),
            "TP": (unripe & flagged, 1, 9.4, "right"),
        }
        stall.axvline(t, 0.1, 0.9, color=INK, lw=1.2, zorder=1)  # clear of the four counts
        for name, (chosen, x, y, side) in outcomes.items():
            colour = OUTCOME_COLOURS[name]
            stall.plot(scores[chosen], heights[chosen], "o", ms=9, color=colour, mec=GREY, mew=0.5)
            stall.text(x, y, f"{name} = {chosen.sum()}", ha=side, weight="bold")
        pr.plot(counts.recall, counts.precision, "o", color=INK, ms=8)
        roc.plot(counts.false_positive_rate, counts.recall, "o", color=INK, ms=8)
        tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
        return [
            f"precision = {tp} / ({tp} + {fp}) = {percent(counts.precision)}",
            f"recall = {tp} / ({tp} + {fn}) = {percent(counts.recall)}",
            f"yanlış müsbət payı = {fp} / ({fp} + {tn}) = {percent(counts.false_positive_rate)}",
        ]

    controls = {"t": slider("qərar həddi", 0, 1, 0.5, step=0.05)}
    return Explorer(controls, backdrop, draw, size=(8.2, 3.2))


def cost_explorer(curve: ThresholdCurve, fp_price: float, fn_price: float) -> Explorer:
    """Two prices bend the cost of every threshold, shown against the cost of having no model."""
    best_mark: dict[str, Any] = {"marker": "o", "ms": 9, "color": RED, "ls": ""}
    formula_mark: dict[str, Any] = {"color": GREEN, "ls": "--", "lw": 1.5}
    thresholds = np.linspace(0, 1, 401)
    errors = np.array([(counts.fp, counts.fn) for counts in map(curve.at, thresholds)])

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-0.01, 1.01), ylim=(0, 1.6), xlabel="qərar həddi")
        ax.set(title="Validasiya dəstində hər həddin ziyanı", ylabel="ziyan (modelsiz: 100%)")
        ax.set_yticks([0, 0.5, 1, 1.5])
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.axhline(1, color=GREY, lw=1)
        marks = [Line2D([], [], **best_mark), Line2D([], [], **formula_mark)]
        labels = ["ən sərfəli hədd", "düsturun verdiyi hədd"]
        figure.legend(marks, labels, loc="outside lower center", ncols=2)
        return ax

    def draw(ax: Axes, fp: float, fn: float) -> list[str]:
        best, formula = curve.cheapest_threshold(fp=fp, fn=fn), fp / (fp + fn)
        counts = curve.at(best)
        least = counts.cost(fp=fp, fn=fn)
        no_model = min(curve.at(t).cost(fp=fp, fn=fn) for t in (0, np.inf))
        ax.plot(thresholds, errors @ [fp, fn] / no_model, color=BLUE)
        ax.axvline(formula, **formula_mark)
        ax.plot(min(best, 1), least / no_model, **best_mark)
        verdict = number(best) if best <= 1 else "heç kimi çağırmamaq"
        return [
            f"Ən sərfəli hədd: {verdict}. Düsturla: {fp:g} / ({fp:g} + {fn:g}) = {number(formula)}",
            f"Ziyan: {fp:g} · {counts.fp} + {fn:g} · {counts.fn} = {least:.0f} manat. "
            f"Modelsiz: {no_model:.0f} manat",
        ]

    def price(label: str, value: float) -> Any:
        return slider(label, 1, 100, value, step=1 if value == int(value) else 0.01)

    controls = {"fp": price("bir FP, manat", fp_price), "fn": price("bir FN, manat", fn_price)}
    return Explorer(controls, backdrop, draw)


@styled
def plot_rule_costs(
    curve: ThresholdCurve, rules: Mapping[str, float], fp_price: float, fn_price: float
) -> None:
    """One bar for each named threshold, split into the cost of its FP and of its FN."""
    outcomes = [curve.at(t) for t in rules.values()]
    on_fp = np.array([counts.fp * fp_price for counts in outcomes])
    on_fn = np.array([counts.fn * fn_price for counts in outcomes])
    figure, ax = plt.subplots(figsize=(7.8, 3.0))
    ax.barh(list(rules), on_fp, 0.6, color=OUTCOME_COLOURS["FP"], label="boş müayinələr (FP)")
    missed = ax.barh(
        list(rules), on_fn, 0.6, on_fp, color=OUTCOME_COLOURS["FN"], label="gözdən qaçanlar (FN)"
    )
    plt.setp(missed, hatch="//", edgecolor="white", linewidth=0)
    ax.bar_label(missed, [f"{total:.0f}" for total in on_fp + on_fn], padding=4)
    ax.set(title="Test dəstində hər qaydanın ziyanı", xlabel="ziyan, manat", ylabel="qayda")
    ax.set_xlim(0, 1.12 * max(on_fp + on_fn))
    ax.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=2)
    plt.show()
