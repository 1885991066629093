"""Lesson 09a's pictures: splits, steps, a forest, rounds of boosting and the log-odds scale."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

from arshin.colours import BLUE, GREY, INK, ORANGE, RED, SKY
from arshin.course.explorer import Explorer, slider, steps
from arshin.course.lessons.lesson09a import explorers, stump
from arshin.course.lessons.lesson09a.explorers import ERROR_LINES, GRID
from arshin.course.lessons.lesson09a.tree import plot_tree as plot_tree
from arshin.plots.style import styled
from arshin.shapley.notation import Array
from arshin.text import Table, number

_AREA, _PRICE = "sahə, m²", "qiymət, min manat"


def _staircase(ax: Axes, x: Array, y: Array, predictions: Array, title: str) -> None:
    """Points in order of x, the steps that predict them, and the residuals."""
    edges = [x[0] - 5, *(x[:-1] + x[1:]) / 2, x[-1] + 5]
    ax.stairs(predictions, edges, baseline=None, color=BLUE, lw=2, label="proqnoz")
    ax.vlines(x, predictions, y, color=RED, lw=1.5, label="qalıq")
    ax.plot(x, y, "o", color=INK, ms=5)
    ax.set(title=title, xlabel=_AREA)


def _panels(x: Array, y: Array, fits: Mapping[str, Array], title: str) -> None:
    figure, axes = plt.subplots(1, len(fits), figsize=(8.4, 3.3), sharey=True)
    figure.suptitle(title)
    for ax, (name, fit) in zip(axes, fits.items(), strict=True):
        _staircase(ax, x, y, fit, f"{name}\nxəta: {((y - fit) ** 2).sum():g}")
    axes[0].set_ylabel(_PRICE)
    axes[0].legend(loc="upper left")
    plt.show()


@styled
def plot_splits(x: Array, y: Array, cuts: Sequence[float]) -> None:
    """No question at all, and then each of these."""
    fits = {"Sualsız": np.full(len(y), y.mean())}
    for cut in cuts:
        fits[f"sahə > {cut}?"] = np.where(x <= cut, y[x <= cut].mean(), y[x > cut].mean())
    _panels(x, y, fits, "Altı mənzil: hər qrupa öz orta qiyməti")


@styled
def plot_rounds(x: Array, y: Array, rate: float) -> None:
    """The start, and two rounds of boosting."""
    fit = np.full(len(y), y.mean())
    fits = {"Başlanğıc": fit}
    for name in ("1-ci raunddan sonra", "2-ci raunddan sonra"):
        fits[name] = fit = fit + rate * stump(x, y - fit)
    _panels(x, y, fits, "Boosting: hər raund qalıqları bir az qısaldır")


def _flats(ax: Axes, X: Array, y: Array, title: str) -> None:
    ax.plot(X, y, "o", color=GREY, ms=3.5)
    ax.set(title=title, xlabel=_AREA, ylabel=_PRICE, xlim=(28, 132), ylim=(0, 320))


def _errors(model: Any, sets: Sequence[tuple[Array, Array]]) -> list[float]:
    return [np.abs(y - model.predict(X)).mean() for X, y in sets]


def _fit_axes(figure: Figure, X: Array, y: Array, xlabel: str) -> Any:
    fit, errors = figure.subplots(1, 2, width_ratios=[3, 2])
    _flats(fit, X, y, "Təlim mənzilləri və proqnoz")
    for (colour, dashes), label in zip(ERROR_LINES, ["təlim", "validasiya"], strict=True):
        errors.plot([], [], dashes, color=colour, label=label)
    errors.set(title="İki xəta", xlabel=xlabel, ylabel="orta xəta, min manat", ylim=(-2, 60))
    errors.legend(loc="upper right")
    return fit, errors


def depth_explorer(X: Array, y: Array, X_valid: Array, y_valid: Array) -> Explorer:
    """A tree's steps and its two errors, at each depth."""
    depths = range(1, 11)
    trees = [DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y) for depth in depths]
    errors = np.array([_errors(tree, [(X, y), (X_valid, y_valid)]) for tree in trees])

    def backdrop(figure: Figure) -> Any:
        axes = _fit_axes(figure, X, y, "dərinlik")
        for column, (colour, dashes) in zip(errors.T, ERROR_LINES, strict=True):
            axes[1].plot(depths, column, dashes, color=colour)
        axes[1].set(xticks=depths, ylim=(-2, 40))
        return axes

    curves = np.array([tree.predict(GRID[:, None]) for tree in trees])
    leaves = [int(tree.get_n_leaves()) for tree in trees]
    draw = partial(explorers.tree, curves=curves, errors=errors, leaves=leaves)
    return Explorer({"depth": slider("dərinlik", 1, 10, 1)}, backdrop, draw, size=(8.2, 3.3))


def rounds_explorer(X: Array, y: Array, X_valid: Array, y_valid: Array) -> Explorer:
    """Boosting's curve and its two errors, after each count of rounds and at each rate."""
    counts, rates, fits = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500], [0.1, 0.5, 1.0], {}
    for rate in rates:
        model = GradientBoostingRegressor(n_estimators=500, learning_rate=rate, max_depth=1)
        stages = model.fit(X, y).staged_predict(np.vstack([X, X_valid, GRID[:, None]]))
        kept = np.array(list(stages))[np.array(counts) - 1]
        train, valid, curves = np.split(kept, [len(y), len(y) + len(y_valid)], axis=1)
        fits[rate] = curves, np.c_[abs(train - y).mean(axis=1), abs(valid - y_valid).mean(axis=1)]

    def backdrop(figure: Figure) -> Any:
        axes = _fit_axes(figure, X, y, "raundların sayı")
        axes[1].set(xscale="log", xlim=(0.8, 650))
        axes[1].set_xticks([1, 10, 100, 500], ["1", "10", "100", "500"])
        return axes

    controls = {"rounds": steps("raundlar", counts, 3), "rate": steps("öyrənmə sürəti", rates, 0.1)}
    draw = partial(explorers.boosting, counts=counts, fits=fits)
    return Explorer(controls, backdrop, draw, size=(8.2, 3.3))


@styled
def plot_forest(X: Array, y: Array, trees: Sequence[Any]) -> None:
    """Three of the trees, and the mean of them all."""
    figure, axes = plt.subplots(1, 2, figsize=(8.4, 3.3), sharey=True)
    figure.suptitle("Hər ağac bir cür yanılır, orta qiymət daha sakitdir")
    curves = np.array([tree.predict(GRID[:, None]) for tree in trees])
    _flats(axes[0], X, y, "Ağaclardan üçü")
    for curve, colour in zip(curves, [SKY, ORANGE, INK], strict=False):
        axes[0].plot(GRID, curve, color=colour, lw=1.2)
    _flats(axes[1], X, y, f"Meşə: {len(trees)} ağacın orta qiyməti")
    axes[1].plot(GRID, curves.mean(axis=0), color=BLUE)
    axes[1].set_ylabel("")
    plt.show()


@styled
def plot_sigmoid() -> None:
    """The same step in log-odds, taken from three places."""
    _, ax = plt.subplots(figsize=(7.4, 3.6))
    u = np.linspace(-5, 5, 201)
    ax.plot(u, 100 / (1 + np.exp(-u)), color=BLUE)
    for start in (-4, 0, 3):
        low, high = 100 / (1 + np.exp(-np.array([start, start + 1])))
        ax.plot([start, start + 1, start + 1], [low, low, high], color=RED)
        ax.plot([start, start + 1], [low, high], "o", color=INK, ms=5)
        x, y = {-4: (-4.4, 12), 0: (1.2, 58), 3: (2.6, 85)}[start]
        ax.text(x, y, f"{low:.0f}% → {high:.0f}%")
    ax.set(title="Log-odds üç yerdə 1 vahid artır", xlabel="log-odds u", ylabel="ehtimal p, %")
    ax.set_xticks(range(-5, 6))
    ax.grid()
    plt.show()


def auc_table(scores: Mapping[str, Sequence[float]]) -> Table:
    """Each model's ROC AUC on the training and the test rows."""
    rows = [[name, *(number(auc, 2) for auc in pair)] for name, pair in scores.items()]
    return Table(["model", "ROC AUC, təlim", "ROC AUC, validasiya"], rows)
