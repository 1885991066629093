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
from matplotlib.patches import Ellipse, Patch
from matplotlib.ticker import PercentFormatter

from arshin import ThresholdCurve, threshold_curve
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, OUTCOME_COLOURS, PALE, PURPLE
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson04 import explorers
from arshin.plots.style import panels, styled
from arshin.text import number, percent

# The stall's forty scores, in hundredths.
_UNRIPE = [15, 30, 40, 45, 55, 60, 65, 70, 80, 80, 90, 95]
_RIPE = [5] * 5 + [10] * 5 + [15] * 4 + [20] * 3 + [25] * 3 + [30, 30, 35, 40, 45, 50, 60, 75]
_FP, _FN = OUTCOME_COLOURS["FP"], OUTCOME_COLOURS["FN"]
_RIPE_FLESH = "#f08080"
_FPR = "yanlış müsbət faizi"
_AREA = to_rgba(BLUE, 0.15)


@styled
def plot_melons(unripe: np.ndarray, scores: np.ndarray, thresholds: Sequence[float]) -> None:
    """Cut melons in the order of their scores, each named by its outcome, at two thresholds."""
    order = scores.argsort()
    unripe, scores = unripe[order] == 1, scores[order]
    for ax, t in zip(panels(2, 2.3), thresholds, strict=True):
        for name, chosen in explorers.outcomes(unripe, scores >= t).items():
            for place in np.flatnonzero(chosen).tolist():
                flesh = "white" if unripe[place] else _RIPE_FLESH
                ax.add_patch(Ellipse((place, 0), 0.8, 1.05, fc=flesh, ec=GREEN, lw=3))
                ax.text(place, 0, "kal" if unripe[place] else "", ha="center", va="center")
                ax.text(place, -1, name, ha="center", weight="bold")
        edge = (scores < t).sum() - 0.5
        ax.axvline(edge, color=INK, lw=1.2)
        ax.axvspan(edge, len(scores), color=PALE, alpha=0.5, lw=0, zorder=0)
        ax.text(edge - 0.15, 0.8, "satılır", ha="right")
        ax.text(edge + 0.15, 0.8, "kənara qoyulur")
        ax.set(title=f"Hədd: {t:g}", xlabel="dayının verdiyi xal", yticks=[])
        ax.set(xlim=(-0.6, len(scores) - 0.4), ylim=(-1.2, 1.25))
        ax.set_xticks(range(len(scores)), [f"{score:g}" for score in scores])
        ax.spines["left"].set_visible(False)
    plt.show()


def _roc_points(curve: ThresholdCurve) -> tuple[np.ndarray, np.ndarray]:
    return np.r_[0, curve.false_positive_rate[::-1]], np.r_[0, curve.recall[::-1]]


def _draw_roc(ax: Axes, curve: ThresholdCurve) -> None:
    ax.plot(*_roc_points(curve), color=BLUE)
    ax.fill_between(*_roc_points(curve), color=_AREA, lw=0)
    ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.set(title=f"ROC: sahə {number(curve.roc_auc, 2)}", xlabel=_FPR, ylabel="recall")


def _fractions(denominator: int) -> tuple[np.ndarray, list[str]]:
    labels = [str(Fraction(k, denominator)) for k in range(denominator + 1)]
    return np.linspace(0, 1, denominator + 1), labels


@styled
def plot_pr_steps(thresholds: np.ndarray, precisions: Any, recalls: Any) -> None:
    """The PR curve of three positives, its area cut into one rectangle for each."""
    ax = panels(1, 3.6)
    xs, ys = np.r_[0, recalls[::-1]], np.r_[precisions[-1], precisions[::-1]]
    ax.plot(xs, ys, color=BLUE, drawstyle="steps-pre")
    ax.fill_between(xs, ys, step="pre", color=_AREA, lw=0)
    ax.plot(recalls, precisions, "o", color=BLUE, ms=5)
    levels, firsts = np.unique(xs[1:], return_index=True)
    for recall, height, t in zip(levels, ys[1:][firsts], thresholds[::-1][firsts], strict=True):
        ax.annotate(f"t = {t:g}", (recall, height), (5, 5), textcoords="offset points")
        ax.vlines(recall, 0, height, color=GREY, lw=0.5, zorder=1)
        fraction = Fraction(height).limit_denominator(len(thresholds))
        ax.text(recall - 1 / 6, 0.1, f"hündürlük\n{fraction}", ha="center")
    for t, recall, precision in zip(thresholds, recalls, precisions, strict=True):
        if recall < 1 and t not in thresholds[::-1][firsts]:  # a fall on the way
            ax.annotate(f"t = {t:g}", (recall, precision), (5, -8), textcoords="offset points")
    ax.set(title="PR əyrisi", xlabel="recall", ylabel="precision", xlim=(0, 1.25), ylim=(0, 1.12))
    ax.set_xticks(*_fractions(3))
    plt.show()


@styled
def plot_roc_steps(unripe: np.ndarray, scores: np.ndarray) -> None:
    """The ROC curve of a few untied cases, over one square for each pair."""
    ax, curve = panels(1, 3.2), threshold_curve(unripe, scores)
    _draw_roc(ax, curve)
    ax.plot(*_roc_points(curve), "o", color=BLUE, ms=5)
    for t, x, y in zip(curve.thresholds, curve.false_positive_rate, curve.recall, strict=True):
        ax.annotate(f"t={t:g}", (x, y), (4, -14), textcoords="offset points")
    ax.set_xlim(right=1.17)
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
    ax = panels(1, 3.2)
    ax.pcolormesh(wins, cmap=ListedColormap([to_rgba("white"), _AREA]), edgecolors=GREY, lw=0.5)
    for (i, j), is_win in np.ndenumerate(wins):
        duel = f"{positives[i]:g}{'>' if is_win else '<'}{negatives[j]:g}"
        ax.text(j + 0.5, i + 0.5, duel, ha="center", va="center")
    ax.set_xticks(np.arange(len(negatives)) + 0.5, [f"{score:g}" for score in negatives])
    ax.set_yticks(np.arange(len(positives)) + 0.5, [f"{score:g}" for score in positives])
    ax.set(xlabel="yetişmiş qarpızın xalı", ylabel="kal qarpızın xalı")
    ax.set_title(f"Düz sıralanan cütlər: {wins.sum()} / {wins.size}")
    plt.show()


def threshold_explorer() -> Explorer:
    """One threshold recolours forty melons and moves a point along the ROC curve."""
    scores = np.array(_UNRIPE + _RIPE) / 100
    unripe = np.arange(len(scores)) < len(_UNRIPE)
    stacked = [row[:i].count(score) for row in (_UNRIPE, _RIPE) for i, score in enumerate(row)]
    heights = np.where(unripe, 7.3, 1.3) + np.array(stacked)
    curve = threshold_curve(unripe, scores)

    def backdrop(figure: Figure) -> Any:
        stall, roc = panels(2, 3.2, figure)
        stall.set(xlim=(-0.02, 1.02), ylim=(9.7, -0.6), xlabel="xal", ylabel="həqiqət")
        stall.set_title("Həddə çatanlar kənara qoyulur")
        stall.set_yticks([2.9, 8], ["yetişmiş", "kal"], rotation=90, va="center")
        stall.tick_params(axis="y", length=0)
        stall.axhline(6.3, color=GREY, lw=0.8)
        _draw_roc(roc, curve)
        roc.plot([0, 1], [0, 1], color=GREY, ls="--", lw=1)
        roc.text(0.55, 0.3, "təsadüfi\nmodel")
        roc.set_aspect("equal")
        return stall, roc

    draw = partial(explorers.stall, unripe=unripe, scores=scores, heights=heights, curve=curve)
    controls = {"t": slider("qərar həddi", 0, 1, 0.5, step=0.05)}
    return Explorer(controls, backdrop, draw)


@styled
def plot_two_choices(fp_price: float, fn_price: float) -> None:
    """The expected cost of selling and of setting aside, which cross at the best threshold."""
    t = fp_price / (fp_price + fn_price)
    ax = panels(1, 3)
    ax.plot([0, 1], [0, fn_price], color=_FN, label=f"satmaq: {fn_price:g}p")
    ax.plot([0, 1], [fp_price, 0], "--", color=_FP, label=f"kənara qoymaq: {fp_price:g}(1 − p)")
    ax.vlines(t, 0, t * fn_price, color=INK, lw=1, ls=":")
    ax.plot(t, t * fn_price, "o", color=INK)
    ax.set(xlim=(0, 1), ylim=(0, fn_price), xticks=np.linspace(0, 1, 5))
    ax.set(xlabel="kal çıxmaq ehtimalı, p", ylabel="orta ziyan, manat")
    ax.set_title("Bir qarpız, iki qərar")
    ax.legend(loc="upper left")
    plt.show()


@styled
def plot_curves(y_true: Any, scores: np.ndarray, promised: float) -> None:
    """A model's ROC and PR curves, over those of a random score and a promised precision."""
    roc, pr = panels(2, 3.8)
    curve = threshold_curve(y_true, scores)
    _draw_roc(roc, curve)
    roc.plot([0, 1], [0, 1], color=GREY, ls="--", lw=1)
    roc.text(0.55, 0.3, "təsadüfi\nmodel")
    pr.step(curve.recall, curve.precision, where="post", color=BLUE)
    pr.fill_between(curve.recall, curve.precision, step="post", color=_AREA, lw=0)
    pr.axhline(np.mean(y_true), color=GREY, ls="--", lw=1)
    pr.text(0.03, np.mean(y_true) - 0.08, "təsadüfi model")
    pr.axhline(promised, color=ORANGE, lw=1.5)
    pr.text(1, promised + 0.02, "baş həkimin şərti", ha="right")
    pr.set(title=f"PR: sahə {number(curve.average_precision, 2)}")
    pr.set(xlabel="recall", ylabel="precision")
    ticks = np.linspace(0, 1, 6)
    for ax in (roc, pr):
        ax.set(xlim=(0, 1), ylim=(0, 1.02), xticks=ticks, yticks=ticks, aspect="equal")
    plt.show()


def cost_explorer(y_true: Any, scores: np.ndarray) -> Explorer:
    """The price of a miss bends the cost of every threshold."""

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        ax.set(xlim=(-0.02, 1.02), ylim=(0, 10_000), xlabel="hədd", ylabel="ziyan, manat")
        ax.set_title("Validasiya dəstində ziyan")
        keys = [
            Patch(color=_FP, alpha=0.5, lw=0, label="boş siqnallar"),
            Patch(color=_FN, alpha=0.3, lw=0, label="gözdən qaçanlar"),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=2)
        return ax

    draw = partial(explorers.costs, fp=10, curve=threshold_curve(y_true, scores))
    return Explorer({"fn": slider("bir FN, manat", 10, 100, 50, step=10)}, backdrop, draw)


@styled
def plot_rule_costs(costs: Mapping[str, float]) -> None:
    """The cost of each named rule on the test rows."""
    ax = panels(1, 2.7)
    bars = ax.barh(list(costs), list(costs.values()), 0.65, color=BLUE)
    ax.bar_label(bars, [number(cost, 0) for cost in costs.values()], padding=4)
    ax.set(title="Test dəstində ziyan", xlabel="manat", ylabel="çağırma qaydası", xmargin=0.3)
    ax.invert_yaxis()
    plt.show()


def _calibration_axes(ax: Axes, title: str, ylabel: str) -> None:
    ax.plot([0, 1], [0, 1], "--", color=GREY, lw=1)
    ax.set(title=title, xlabel="deyilən ehtimal", ylabel=ylabel, xlim=(0, 1), ylim=(0, 1))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, 0))


@styled
def plot_promises(said: Sequence[float], unripe_of_ten: Sequence[int]) -> None:
    """Groups of ten melons with one stated chance each, and the calibration curve they make."""
    groups, curve = panels(2, 3)
    for row, count in enumerate(unripe_of_ten):
        flesh = ["white"] * count + [_RIPE_FLESH] * (10 - count)
        groups.scatter(range(1, 11), [row] * 10, 330, flesh, edgecolors=GREEN, lw=2.5)
    groups.set(title="İçi ağ olanlar kal çıxıb", xlabel="qarpızlar", ylabel="deyilən ehtimal")
    groups.set(xlim=(0.3, 10.7), ylim=(-0.6, len(said) - 0.4), xticks=range(1, 11))
    groups.set_yticks(range(len(said)), [percent(chance, 0) for chance in said])
    _calibration_axes(curve, "Hər qrup bir nöqtədir", "kalların faizi")
    curve.plot(said, np.divide(unripe_of_ten, 10), "o-", color=BLUE)
    curve.set_xticks([0, *said, 1])
    plt.show()


@styled
def plot_calibrations(curves: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """Two models' calibration curves, each as scikit-learn's observed and stated rates."""
    ax = panels(1, 3.6)
    _calibration_axes(ax, "Kalibrasiya əyrisi", "xəstələrin faizi")
    for (name, (observed, said)), colour in zip(curves.items(), [BLUE, PURPLE], strict=True):
        ax.plot(said, observed, "o-", color=colour, ms=4, label=name)
    ax.legend(loc="upper left")
    plt.show()
