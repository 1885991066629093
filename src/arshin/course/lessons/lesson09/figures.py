"""Lesson 09's pictures: error against budget, intervals, and one row on several backgrounds."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from arshin import Explanation, kernel_shap
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED
from arshin.course.explorer import Explorer, choice, slider, steps
from arshin.course.grading import Function
from arshin.course.lessons.lesson09.data import Array
from arshin.plots.style import styled
from arshin.text import number

_SHARE = "pay φ, faiz bəndi"


@styled
def plot_error_curves(budgets: Sequence[int], *errors: Sequence[float]) -> None:
    """The errors of plain sampling, of pairing and of `kernel_shap`, beside the square-root law."""
    _, ax = plt.subplots(figsize=(7.8, 3.9))
    looks = [("sadə püşk", "s", ORANGE), ("cütlənmiş", "^", GREEN), ("arshin", "o", BLUE)]
    for error, (label, marker, colour) in zip(errors, looks, strict=True):
        ax.loglog(budgets, error, marker=marker, color=colour, label=label)
    law = errors[0][0] * np.sqrt(budgets[0] / np.array(budgets))
    ax.loglog(budgets, law, ":", color=INK, lw=1.2, label="kvadrat kök qanunu")
    ax.set(title="Eyni xərc, üç üsul", xlabel="nsamples", ylabel="orta xəta, faiz bəndi")
    ax.set_xticks(budgets, map(str, budgets))
    ax.yaxis.set_major_formatter("{x:g}")
    ax.tick_params(which="minor", bottom=False, labelbottom=False, labelleft=False)
    ax.grid(axis="y")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


@styled
def plot_intervals(result: Explanation, exact: Array, names: Sequence[str]) -> None:
    """The estimates, and their errors with 95% intervals."""
    axes = _interval_axes(plt.figure(figsize=(7.8, 3.9)), [result], exact, names)
    _draw_intervals(axes, result, exact)
    plt.show()


def nsamples_explorer(
    runs: Mapping[int, Sequence[Explanation]], exact: Array, names: Sequence[str]
) -> Explorer:
    """Step through finished runs: `runs[nsamples][seed]`."""
    smallest = min(runs)

    def draw(axes: Sequence[Axes], nsamples: int, seed: int) -> list[str]:
        run = runs[nsamples][seed]
        caught = _draw_intervals(axes, run, exact)
        top = ", ".join(names[i] for i in np.argsort(-abs(run.values[0]))[:3])
        return [
            f"Orta xəta: {number(abs(run.values - exact).mean())} bənd. "
            f"Dəqiq cavabı tutan intervallar: {caught} / {len(exact)}.",
            f"Mütləq qiymətcə ən böyük üç pay: {top}.",
        ]

    controls = {
        "nsamples": steps("nsamples", list(runs), smallest),
        "seed": slider("püşk (seed)", 0, len(runs[smallest]) - 1, 0),
    }
    return Explorer(
        controls,
        lambda figure: _interval_axes(figure, runs[smallest], exact, names),
        draw,
        size=(7.8, 3.9),
    )


@styled
def plot_backgrounds(answers: Mapping[str, Explanation], names: Sequence[str]) -> None:
    """One row's values, a panel for each background."""
    figure, axes = plt.subplots(1, len(answers), figsize=(8.4, 4), sharex=True, sharey=True)
    for ax, (label, answer) in zip(axes, answers.items(), strict=True):
        _share_axes(ax, names, f"Fon: {label}\nbaza dəyəri {number(answer.base_values[0], 1)}%")
        _share_bars(ax, answer.values[0])
    figure.suptitle(f"Bir proqnoz ({number(answer.predictions[0], 1)}%), üç izah")
    plt.show()


def background_explorer(
    predict: Function, x: Array, groups: Mapping[str, pd.DataFrame]
) -> Explorer:
    """Explain one row against a sample of a group; marks show the answer for the whole group."""
    tables = {label: group.to_numpy() for label, group in groups.items()}
    names = list(next(iter(groups.values())).columns)
    whole = {k: kernel_shap(predict, x, rows, nsamples=64).values[0] for k, rows in tables.items()}
    reach = 1.5 * np.abs(list(whole.values())).max()

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        _share_axes(ax, names, "Fon dəyişir, proqnoz dəyişmir")
        ax.set_xlim(-reach, reach)
        mark = Line2D([], [], ls="", marker="|", ms=11, mew=2, color=INK)
        figure.legend([mark], ["fonda bütün qrup olanda"], loc="outside lower right")
        return ax

    def draw(ax: Axes, group: str, size: int, sample: int) -> list[str]:
        rows = np.random.default_rng(sample).permutation(tables[group])[:size]
        answer = kernel_shap(predict, x, rows, nsamples=64)
        phi = answer.values[0]
        _share_bars(ax, phi)
        for row in np.flatnonzero(abs(phi) > reach).tolist():  # a cut bar shows its value
            side = "right" if phi[row] > 0 else "left"
            end, label = 0.99 * reach * np.sign(phi[row]), number(phi[row], 1, sign=True)
            ax.text(end, row, label, ha=side, va="center", color="white", size=8, weight="bold")
        ax.plot(whole[group], range(len(names)), "|", ms=11, mew=2, color=INK)
        return [
            f"Fonda {len(rows)} nəfər var, qrupda isə {len(tables[group])}.",
            f"Baza dəyəri {number(answer.base_values[0], 1)}%, payların cəmi "
            f"{number(answer.values.sum(), 1, sign=True)} bənd, "
            f"proqnoz {number(answer.predictions[0], 1)}%.",
        ]

    controls = {
        "group": choice("qrup", list(groups), next(iter(groups))),
        "size": steps("fonun ölçüsü", [1, 3, 10, 30, 100, 300], 10),
        "sample": slider("püşkün nömrəsi", 1, 20, 1),
    }
    return Explorer(controls, backdrop, draw, size=(7.8, 3.9))


@styled
def plot_libraries(exact: Array, answers: Mapping[str, Array]) -> None:
    """Each library's values for the linear model, against the right ones."""
    _, ax = plt.subplots(figsize=(7.8, 3.6))
    features = np.arange(1, len(exact) + 1)
    ax.plot(features, exact, color=GREY, lw=1, label="düz cavab")
    looks: list[dict[str, Any]] = [
        {"marker": "o", "ms": 4, "color": BLUE},
        {"marker": "o", "ms": 9, "color": GREEN, "mfc": "none"},
        {"marker": "x", "ms": 6, "color": RED, "mew": 2},
    ]
    for (label, phi), look in zip(answers.items(), looks, strict=False):
        ax.plot(features, phi, ls="", label=label, **look)
    ax.set(title="Otuz əlamətli xətti model", xlabel="əlamətin nömrəsi", ylabel="pay φ")
    ax.legend(loc="upper left")
    plt.show()


def _share_axes(ax: Axes, names: Sequence[str], title: str, label: str = _SHARE) -> None:
    ax.set(title=title, xlabel=label, ylim=(len(names) - 0.4, -0.6))
    ax.set_yticks(range(len(names)), names)
    ax.axvline(0, color=GREY, lw=1)
    ax.grid(axis="y", color=PALE, lw=0.5)


def _share_bars(ax: Axes, phi: Array) -> None:
    colours = np.where(phi > 0, RED, BLUE).tolist()
    ax.hlines(range(len(phi)), 0, phi, colors=colours, lw=9)


def _interval_axes(
    figure: Figure, runs: Sequence[Explanation], exact: Array, names: Sequence[str]
) -> Sequence[Axes]:
    shares, errors = figure.subplots(1, 2, sharey=True)
    _share_axes(shares, names, "Təxmin olunan paylar")
    _share_axes(errors, names, "Xəta və 95%-lik interval", "təxmin − dəqiq pay, faiz bəndi")
    reach = 1.05 * max((abs(run.values - exact) + 1.96 * run.stderr).max() for run in runs) + 1e-3
    shares.set_xlim(min(exact.min(), 0) - reach - 0.3, max(exact.max(), 0) + reach + 0.3)
    errors.set_xlim(-reach, reach)
    errors.locator_params(axis="x", nbins=5)
    marks = [Line2D([], [], color=INK, marker="o"), Line2D([], [], color=ORANGE, marker="X", ms=8)]
    figure.legend(marks, ["dəqiq cavabı tutub", "yan keçib"], loc="outside lower right", ncols=2)
    return shares, errors


def _draw_intervals(axes: Sequence[Axes], run: Explanation, exact: Array) -> int:
    """Draw one run, and count the intervals that hold the exact value."""
    shares, errors = axes
    _share_bars(shares, run.values[0])
    error, half = run.values[0] - exact, 1.96 * run.stderr[0]
    caught, rows = abs(error) <= half + 1e-9, np.arange(len(exact))
    errors.hlines(rows, error - half, error + half, colors=np.where(caught, INK, ORANGE).tolist())
    errors.plot(error[caught], rows[caught], "o", ms=5, color=INK)
    errors.plot(error[~caught], rows[~caught], "X", ms=8, color=ORANGE)
    return int(caught.sum())
