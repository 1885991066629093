"""Lesson 09a's pictures: splits, steps, a forest, rounds of boosting and the log-odds scale."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from arshin.colours import BLUE, GREY, INK, ORANGE, RED, SKY
from arshin.course.explorer import Explorer, slider, steps
from arshin.course.lessons.lesson09a import explorers
from arshin.course.lessons.lesson09a.data import simulated_flats
from arshin.course.lessons.lesson09a.exercises import AREAS, PRICES, stump
from arshin.course.lessons.lesson09a.explorers import ERROR_LINES, GRID
from arshin.course.lessons.lesson09a.tree import plot_tree as plot_tree
from arshin.plots.style import panels, styled
from arshin.shapley.notation import Array

_AREA, _PRICE = "sahə, m²", "qiymət, min manat"
TRAIN, VALID = simulated_flats(60, seed=0), simulated_flats(400, seed=1)


def _staircase(ax: Axes, x: Array, y: Array, predictions: Array, title: str) -> None:
    """Points in order of x, the steps that predict them, and the residuals."""
    edges = [x[0] - 5, *(x[:-1] + x[1:]) / 2, x[-1] + 5]
    ax.stairs(predictions, edges, baseline=None, color=BLUE, lw=2, label="proqnoz")
    ax.vlines(x, predictions, y, color=RED, lw=1.5, label="qalıq")
    ax.plot(x, y, "o", color=INK, ms=5)
    ax.set(title=title, xlabel=_AREA, ylabel=_PRICE)


def _two_fits(x: Array, y: Array, fits: Mapping[str, Array]) -> None:
    axes = panels(2, 3.0)
    for ax, (name, fit) in zip(axes, fits.items(), strict=True):
        _staircase(ax, x, y, fit, f"{name} Xəta: {((y - fit) ** 2).sum():g}")
    axes[0].legend(loc="upper left")
    plt.show()


@styled
def plot_splits() -> None:
    """A poor question and a good one."""
    x, y = AREAS, PRICES
    fits = {
        f"Sahə > {cut}?": np.where(x <= cut, y[x <= cut].mean(), y[x > cut].mean())
        for cut in (55, 70)
    }
    _two_fits(x, y, fits)


@styled
def plot_rounds() -> None:
    """Two rounds of boosting, at half rate."""
    fit, fits = np.full(len(PRICES), PRICES.mean()), {}
    for name in ("Birinci raund.", "İkinci raund."):
        fits[name] = fit = fit + 0.5 * stump(AREAS, PRICES - fit)
    _two_fits(AREAS, PRICES, fits)


def _flats(ax: Axes, X: Array, y: Array, title: str) -> None:
    ax.plot(X, y, "o", color=GREY, ms=3.5)
    ax.set(title=title, xlabel=_AREA, ylabel=_PRICE, xlim=(28, 132), ylim=(0, 320))


def _errors(model: Any, sets: Sequence[tuple[Array, Array]]) -> list[float]:
    return [np.abs(y - model.predict(X)).mean() for X, y in sets]


def _fit_axes(figure: Figure, X: Array, y: Array, xlabel: str) -> Any:
    fit, errors = panels(2, 3.2, figure)
    _flats(fit, X, y, "Təlim mənzilləri və proqnoz")
    for (colour, dashes), label in zip(ERROR_LINES, ["təlim", "validasiya"], strict=True):
        errors.plot([], [], dashes, color=colour, label=label)
    errors.set(title="İki xəta", xlabel=xlabel, ylabel="orta xəta, min manat", ylim=(-2, 60))
    errors.legend(loc="upper right")
    return fit, errors


def depth_explorer() -> Explorer:
    """A tree's steps and its two errors, at each depth."""
    (X, y), depths = TRAIN, range(1, 11)
    trees = [DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y) for depth in depths]
    errors = np.array([_errors(tree, [TRAIN, VALID]) for tree in trees])

    def backdrop(figure: Figure) -> Any:
        axes = _fit_axes(figure, X, y, "dərinlik")
        axes[1].set(xticks=depths, xlim=(0.5, 10.5), ylim=(-2, 45))
        return axes

    curves = np.array([tree.predict(GRID[:, None]) for tree in trees])
    leaves = [int(tree.get_n_leaves()) for tree in trees]
    draw = partial(explorers.tree, curves=curves, errors=errors, leaves=leaves)
    return Explorer({"depth": slider("dərinlik", 1, 10, 2)}, backdrop, draw)


def rounds_explorer() -> Explorer:
    """Boosting's curve and its two errors, after each count of rounds and at each rate."""
    (X, y), (X_valid, y_valid) = TRAIN, VALID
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
    return Explorer(controls, backdrop, draw)


@styled
def plot_forest() -> None:
    """Three trees of a forest, and the mean of them all."""
    X, y = TRAIN
    forest = RandomForestRegressor(max_depth=4, random_state=0).fit(X, y)
    curves = np.array([tree.predict(GRID[:, None]) for tree in forest.estimators_])
    few, together = panels(2, 3.0)
    _flats(few, X, y, "Yüz ağacdan üçü")
    for curve, colour in zip(curves, [SKY, ORANGE, INK], strict=False):
        few.plot(GRID, curve, color=colour, lw=1.2)
    _flats(together, X, y, "Yüz ağacın ədədi ortası")
    together.plot(GRID, curves.mean(axis=0), color=BLUE)
    plt.show()


@styled
def plot_forest_race(answers: Array, prices: Array, best_tree: float) -> None:
    """The error of the first trees' mean, as trees join; `answers` has a row for each tree."""
    counts = np.arange(1, len(answers) + 1)
    errors = np.abs(answers.cumsum(axis=0) / counts[:, None] - prices).mean(axis=1)
    ax = panels(1, 3.0)
    ax.axhline(best_tree, color=ORANGE, ls="--", label="ən yaxşı tək ağac")
    ax.plot(counts, errors, color=BLUE, label="meşə")
    ax.set(title="Meşə böyüdükcə", xlabel="ağacların sayı", ylabel="orta xəta, min manat")
    ax.set(xscale="log", ylim=(0, 1.1 * max(errors.max(), best_tree)))
    ticks = [1, 2, 5, 10, 20, 50, 100]
    ax.set_xticks(ticks, [str(tick) for tick in ticks])
    ax.legend(loc="lower left")
    plt.show()


@styled
def plot_scales() -> None:
    """Three flats on three rulers: probability has two walls, odds one, and log-odds none."""
    chances = np.array([0.2, 0.5, 0.8])
    odds = chances / (1 - chances)
    # A name, the flats' places from 0 to 1, their labels, and the wall at each end, if any.
    rulers: list[tuple[str, Array, list[str], list[str | None]]] = [
        ("ehtimal", chances, ["20%", "50%", "80%"], ["0", "100%"]),
        ("şans", odds / 5, ["1/4", "1", "4"], ["0", None]),
        ("log-odds", 0.5 + np.log(odds) / 5, ["−1.39", "0", "1.39"], [None, None]),
    ]
    ax = panels(1, 3.2)
    for row, (_, places, labels, walls) in enumerate(rulers):
        ax.plot([0, 1], [row, row], color=GREY, lw=1.5, zorder=1)
        for end, wall, arrow in zip([0, 1], walls, "<>", strict=True):
            if wall is None:
                ax.plot(end, row, arrow, color=GREY, ms=9)
            else:
                ax.plot([end, end], [row - 0.1, row + 0.1], color=RED, lw=4)
                ax.text(end, row - 0.15, wall, ha="center", va="bottom", color=RED)
        ax.scatter(places, [row] * 3, 80, [ORANGE, INK, BLUE], zorder=3)
        for place, label in zip(places, labels, strict=True):
            ax.text(place, row + 0.15, label, ha="center", va="top")
    ax.set_yticks(range(3), [name for name, *_ in rulers])
    ax.set(title="Qırmızı sərhədlər bir-bir itir", xlim=(-0.06, 1.1), ylim=(2.5, -0.5), xticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    plt.show()


@styled
def plot_sigmoid() -> None:
    """The same step in log-odds, taken from three places."""
    ax = panels(1, 3.2)
    u = np.linspace(-5, 5, 201)
    ax.plot(u, 100 / (1 + np.exp(-u)), color=BLUE)
    for start in (-4, 0, 3):
        low, high = 100 / (1 + np.exp(-np.array([start, start + 1])))
        ax.plot([start, start + 1, start + 1], [low, low, high], color=RED)
        ax.plot([start, start + 1], [low, high], "o", color=INK, ms=5)
        x, y = {-4: (-5, 12), 0: (1.3, 56), 3: (2.1, 82)}[start]
        ax.text(x, y, f"{low:.0f}% → {high:.0f}%")
    ax.set(title="Log-odds üç yerdə 1 vahid artır", xlabel="log-odds u", ylabel="ehtimal p, %")
    ax.set_xticks(range(-5, 6))
    ax.grid()
    plt.show()
