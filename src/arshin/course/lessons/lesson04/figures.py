"""Lesson 04's pictures: scores under a threshold, the two curves, costs and calibration."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from arshin import CalibrationCurve, ThresholdCurve, plots, threshold_curve
from arshin.colours import BLUE, GREY, INK, OUTCOME_COLOURS, PALE
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson04 import explorers
from arshin.plots.style import styled
from arshin.text import Table, number, percent

# The stall's forty scores, in hundredths.
_UNRIPE = [15, 30, 40, 45, 55, 60, 65, 70, 80, 80, 90, 95]
_RIPE = [5] * 5 + [10] * 5 + [15] * 4 + [20] * 3 + [25] * 3 + [30, 30, 35, 40, 45, 50, 60, 75]
_FP, _FN = OUTCOME_COLOURS["FP"], OUTCOME_COLOURS["FN"]
_AREA = to_rgba(BLUE, 0.15)


@styled
def plot_melons(unripe: np.ndarray, scores: np.ndarray, t: float) -> None:
    """A few melons along their scores, each named by its outcome at threshold `t`."""
    ax = plt.subplots(figsize=(7.8, 2.3))[1]
    for name, chosen in explorers.outcomes(unripe == 1, scores >= t).items():
        ax.plot(scores[chosen], unripe[chosen], "o", ms=22, color=OUTCOME_COLOURS[name])
        ink = "white" if name in ("TP", "FN") else INK
        for x, y in zip(scores[chosen], unripe[chosen], strict=True):
            ax.text(x, y, name, ha="center", va="center", color=ink, size=9)
    ax.axvline(t, color=INK, lw=1.2, zorder=1)
    ax.axvspan(t, 1, color=PALE, alpha=0.4, lw=0, zorder=0)
    ax.text(t - 0.01, -0.65, "← satılır", ha="right")
    ax.text(t + 0.01, -0.65, "kənara qoyulur →")
    ax.set(title=f"Hədd: {t:g}", xlabel="bal", ylabel="həqiqət", xlim=(0, 1), ylim=(1.6, -1))
    ax.set_xticks(scores, [f"{score:g}" for score in scores])
    ax.set_yticks([0, 1], ["yetişmiş", "kal"])
    plt.show()


def sweep_table(unripe: np.ndarray, scores: np.ndarray) -> Table:
    """The counts and exact metrics at each threshold, from the highest down."""
    curve = threshold_curve(unripe, scores)
    counts = zip(curve.thresholds, *np.array([curve.tp, curve.fp, curve.fn]).tolist(), strict=True)
    rows = [
        [f"{t:g}", tp, fp, fn, Fraction(tp, tp + fp), Fraction(tp, tp + fn)]
        for t, tp, fp, fn in counts
    ]
    return Table(["hədd", "TP", "FP", "FN", "precision", "recall"], rows[::-1])


def _draw_area(ax: Axes, x: np.ndarray, y: np.ndarray, is_stepped: bool) -> None:
    ax.plot(x, y, color=BLUE, drawstyle="steps-pre" if is_stepped else "default")
    ax.fill_between(x, y, step="pre" if is_stepped else None, color=_AREA, lw=0)
    ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


def _draw_pr(ax: Axes, curve: ThresholdCurve) -> None:
    precision = np.r_[curve.precision[-1], curve.precision[::-1]]
    _draw_area(ax, np.r_[0, curve.recall[::-1]], precision, is_stepped=True)
    ax.set(title=f"PR: sahə {number(curve.average_precision)}", xlabel="recall", ylabel="precision")


def _draw_roc(ax: Axes, curve: ThresholdCurve) -> None:
    false_rate = np.r_[0, curve.false_positive_rate[::-1]]
    _draw_area(ax, false_rate, np.r_[0, curve.recall[::-1]], is_stepped=False)
    ax.set(
        title=f"ROC: sahə {number(curve.roc_auc)}", xlabel="yanlış müsbət faizi", ylabel="recall"
    )


def _name_points(ax: Axes, curve: ThresholdCurve, xs: Any, ys: Any, drop: float) -> None:
    ax.plot(xs, ys, "o", color=BLUE, ms=5)
    ax.set_xlim(right=1.15)
    for t, x, y in zip(curve.thresholds, xs, ys, strict=True):
        ax.annotate(f"{t:g}", (x, y), (6, -drop), textcoords="offset points", size=9)


def _fractions(denominator: int) -> tuple[np.ndarray, list[str]]:
    labels = [str(Fraction(k, denominator)) for k in range(denominator + 1)]
    return np.linspace(0, 1, denominator + 1), labels


@styled
def plot_pr_steps(curve: ThresholdCurve) -> None:
    """The PR curve of a few untied cases, its area cut into one rectangle for each positive."""
    ax = plt.subplots(figsize=(5.6, 3.8))[1]
    _draw_pr(ax, curve)
    _name_points(ax, curve, curve.recall, curve.precision, 3)
    for tp in range(1, curve.positives + 1):
        height = Fraction(tp, tp + int(curve.fp[curve.tp == tp].min()))
        ax.vlines(tp / curve.positives, 0, float(height), color=GREY, lw=0.5, zorder=1)
        ax.text((tp - 0.5) / curve.positives, 0.15, f"hündürlük\n{height}", ha="center")
    ax.set_xticks(*_fractions(curve.positives))
    plt.show()


@styled
def plot_roc_steps(curve: ThresholdCurve) -> None:
    """The ROC curve of a few untied cases, over one square for each pair."""
    ax = plt.subplots(figsize=(5.6, 3.8))[1]
    _draw_roc(ax, curve)
    _name_points(ax, curve, curve.false_positive_rate, curve.recall, 11)
    ax.set_xticks(*_fractions(curve.negatives))
    ax.set_yticks(*_fractions(curve.positives))
    ax.vlines(ax.get_xticks(), 0, 1, color=GREY, lw=0.5, zorder=1)
    ax.hlines(ax.get_yticks(), 0, 1, color=GREY, lw=0.5, zorder=1)
    plt.show()


@styled
def plot_pairs(unripe: np.ndarray, scores: np.ndarray) -> None:
    """Every unripe melon against every ripe one, laid out as the squares under the ROC curve."""
    positives, negatives = (-np.sort(-scores[unripe == kind]) for kind in (1, 0))
    wins = positives[:, None] > negatives
    ax = plt.subplots(figsize=(6.2, 3.4))[1]
    ax.pcolormesh(wins, cmap=ListedColormap([to_rgba("white"), _AREA]), edgecolors=GREY, lw=0.5)
    for (i, j), is_win in np.ndenumerate(wins):
        duel = f"{positives[i]:g} {'>' if is_win else '<'} {negatives[j]:g}"
        ax.text(j + 0.5, i + 0.5, duel, ha="center", va="center")
    ax.set_xticks(np.arange(len(negatives)) + 0.5, [f"{score:g}" for score in negatives])
    ax.set_yticks(np.arange(len(positives)) + 0.5, [f"{score:g}" for score in positives])
    ax.set(xlabel="yetişmiş qarpızın balı", ylabel="kal qarpızın balı")
    ax.set_title(f"Kal qarpızın udduğu cütlər: {wins.sum()} / {wins.size}")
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
        _draw_pr(pr, curve)
        _draw_roc(roc, curve)
        return stall, pr, roc

    draw = partial(explorers.stall, unripe=unripe, scores=scores, heights=heights, curve=curve)
    controls = {"t": slider("qərar həddi", 0, 1, 0.5, step=0.05)}
    return Explorer(controls, backdrop, draw, size=(8.2, 3.2))


def _cost_bars(
    curve: ThresholdCurve, rules: Mapping[str, float], fp_price: float, fn_price: float
) -> Axes:
    """One bar for each named threshold, split into the cost of its FP and of its FN."""
    outcomes = [curve.at(t) for t in rules.values()]
    on_fp = np.array([counts.fp * fp_price for counts in outcomes])
    on_fn = np.array([counts.fn * fn_price for counts in outcomes])
    figure, ax = plt.subplots(figsize=(7.8, 1.9 + 0.22 * len(rules)))
    ax.barh(list(rules), on_fp, 0.65, color=_FP, label="boş siqnallar (FP)")
    missed = ax.barh(list(rules), on_fn, 0.65, on_fp, color=_FN, label="gözdən qaçanlar (FN)")
    plt.setp(missed, hatch="//", edgecolor="white", linewidth=0)
    ax.bar_label(missed, [number(total, 0) for total in on_fp + on_fn], padding=4)
    ax.set(xlabel="ziyan, manat", xlim=(0, 1.15 * max(on_fp + on_fn)))
    ax.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=2)
    return ax


@styled
def plot_melon_costs(curve: ThresholdCurve, fp_price: float, fn_price: float) -> None:
    """The cost of every threshold of a few cases."""
    rules = {"∞": np.inf} | {f"{t:g}": t for t in curve.thresholds[::-1]}
    ax = _cost_bars(curve, rules, fp_price, fn_price)
    ax.set(title="Səkkiz qarpızda hər həddin ziyanı", ylabel="hədd")
    ax.locator_params(axis="x", integer=True)
    plt.show()


@styled
def plot_rule_costs(
    curve: ThresholdCurve, rules: Mapping[str, float], fp_price: float, fn_price: float
) -> None:
    """The cost of each named threshold on the test rows."""
    ax = _cost_bars(curve, rules, fp_price, fn_price)
    ax.set(title="Test dəstində hər qaydanın ziyanı", ylabel="qayda")
    plt.show()


@styled
def plot_two_choices(fp_price: float, fn_price: float) -> None:
    """The expected cost of selling and of setting aside, which cross at the best threshold."""
    t = fp_price / (fp_price + fn_price)
    ax = plt.subplots(figsize=(7, 3.2))[1]
    ax.plot([0, 1], [0, fn_price], color=_FN, label=f"satmaq: {fn_price:g}p")
    ax.plot([0, 1], [fp_price, 0], "--", color=_FP, label=f"kənara qoymaq: {fp_price:g}(1 − p)")
    ax.vlines(t, 0, t * fn_price, color=INK, lw=1, ls=":")
    ax.plot(t, t * fn_price, "o", color=INK)
    ax.set(xlim=(0, 1), ylim=(0, fn_price), xticks=np.linspace(0, 1, 5))
    ax.set(xlabel="kal olması ehtimalı, p", ylabel="orta ziyan, manat")
    ax.set_title("Bir qarpız, iki qərar")
    ax.legend(loc="upper left")
    plt.show()


@styled
def plot_curves(curves: Mapping[str, ThresholdCurve]) -> None:
    """Several scores' PR curves beside their ROC curves."""
    pr, roc = plt.subplots(1, 2, figsize=(8.2, 4.2))[1]
    for name, curve in curves.items():
        plots.pr_curve(curve, pr, label=name)
        plots.roc_curve(curve, roc, label=name)
    plt.show()


def cost_explorer(curve: ThresholdCurve, fp_price: float, fn_price: float) -> Explorer:
    """Two prices bend the cost of every threshold, shown against the cost of having no model."""

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(-0.02, 1.02), ylim=(-0.04, 1.02), xlabel="qərar həddi", ylabel="ziyan")
        ax.set_title("Validasiya dəstində hər həddin ziyanı")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        keys = [
            Patch(color=_FP, alpha=0.35, lw=0, label="boş siqnallar (FP)"),
            Patch(color=_FN, alpha=0.6, lw=0, label="gözdən qaçanlar (FN)"),
            Line2D([], [], **explorers.BEST, label="ən sərfəli hədd"),
            Line2D([], [], **explorers.FORMULA, label="düsturun verdiyi hədd"),
            Line2D([], [], **explorers.NO_MODEL, label="modelsiz ziyan"),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=3)
        return ax

    controls = {
        "fp": slider("bir FP, manat", 1, 100, fp_price),
        "fn": slider("bir FN, manat", 1, 100, fn_price),
    }
    return Explorer(controls, backdrop, partial(explorers.costs, curve=curve), size=(7.8, 3.9))


@styled
def plot_promises(said: Sequence[float], unripe_of_ten: Sequence[int]) -> None:
    """Groups of ten melons with one stated chance each, and the calibration curve they make."""
    figure, (groups, curve) = plt.subplots(1, 2, figsize=(8.2, 3.4), width_ratios=[3, 2])
    for row, count in enumerate(unripe_of_ten):
        (unripe,) = groups.plot(range(1, count + 1), [row] * count, "o", ms=15, color=BLUE)
        (ripe,) = groups.plot(range(count + 1, 11), [row] * (10 - count), "o", ms=15, color=PALE)
    groups.set(title="Nə deyib, nə çıxıb?", xlabel="qarpızlar", ylabel="deyilən ehtimal")
    groups.set(xlim=(0.3, 10.7), ylim=(-0.6, len(said) - 0.4), xticks=range(1, 11))
    groups.set_yticks(range(len(said)), [percent(chance, 0) for chance in said])
    (ideal,) = curve.plot([0, 1], [0, 1], "--", color=GREY, lw=1)
    curve.plot(said, np.divide(unripe_of_ten, 10), "o-", color=BLUE)
    curve.set(title="Hər qrup bir nöqtə", xlabel="deyilən ehtimal", ylabel="kalların faizi")
    curve.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, *said, 1])
    for axis in (curve.xaxis, curve.yaxis):
        axis.set_major_formatter(PercentFormatter(1, 0))
    names = ["kal", "yetişmiş", "söz düz çıxsaydı"]
    figure.legend([unripe, ripe, ideal], names, loc="outside lower center", ncols=3)
    plt.show()


@styled
def plot_calibrations(curves: Mapping[str, CalibrationCurve]) -> None:
    """Several calibration curves on one pair of axes."""
    ax = plt.subplots(figsize=(5.6, 4.6))[1]
    for name, curve in curves.items():
        plots.calibration(curve, ax, label=name)
    plt.show()
