"""Lesson 13's pictures: residuals, their squares, the best constants and skewed prices."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from arshin import regression_errors
from arshin.colours import BLUE, GREEN, INK, ORANGE, PURPLE, RED, SKY
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson13 import explorers
from arshin.plots.style import styled
from arshin.text import number, percent

_PRICE, _SAID = "qiymət, min manat", "proqnoz, min manat"


def _sale_keys() -> list[Line2D]:
    return [
        Line2D([], [], color=BLUE, marker="o", ls="", label="satış qiyməti"),
        Line2D([], [], color=INK, label="proqnoz"),
        Line2D([], [], color=ORANGE, lw=3, label="qalıq"),
    ]


@styled
def plot_brokers(sold: np.ndarray, brokers: Mapping[str, np.ndarray]) -> None:
    """What each broker said, beside what the flats fetched."""
    figure, axes = plt.subplots(1, len(brokers), figsize=(8, 3.4), sharey=True)
    for ax, (name, said) in zip(axes, brokers.items(), strict=True):
        explorers.sales(ax, sold, said)
        ax.set(title=name, xlabel="mənzil", xticks=range(1, len(sold) + 1))
    axes[0].set_ylabel(_PRICE)
    figure.legend(handles=_sale_keys(), loc="outside lower center", ncols=3)
    plt.show()


@styled
def plot_squares(brokers: Mapping[str, np.ndarray]) -> None:
    """A square on each residual, all to one scale."""
    axes = plt.subplots(1, len(brokers), figsize=(8, 3), sharey=True)[1]
    for ax, (name, residuals) in zip(axes, brokers.items(), strict=True):
        sides = np.abs(residuals[residuals != 0])
        squares = ax.bar(sides.cumsum() - sides / 2, sides, sides, color=ORANGE, ec="white")
        ax.bar_label(squares, sides**2, label_type="center")
        ax.set(xlim=(0, 55), ylim=(0, 42), aspect="equal", xlabel="xətalar yan-yana, min manat")
        ax.set_title(f"{name}: sahələrin cəmi {sides @ sides}")
    axes[0].set_ylabel("xəta, min manat")
    plt.show()


@styled
def plot_constants(sold: np.ndarray, relative: bool = False) -> None:
    """The error of each constant answer, with the best one marked."""
    answers = np.arange(50, 181)
    errors = [regression_errors(sold, np.full(len(sold), answer)) for answer in answers]
    curves = {"mape": GREEN} if relative else {"mae": BLUE, "rmse": RED}
    ax = plt.subplots(figsize=(7, 3.2))[1]
    for metric, colour in curves.items():
        values = np.array([getattr(e, metric) for e in errors]) * (100 if relative else 1)
        best = (answers[values.argmin()], values.min())
        ax.plot(answers, values, color=colour)
        ax.plot(*best, "o", color=colour)
        text = f"{metric.upper()}: ən yaxşı cavab {best[0]}"
        shift = (0, 22 if metric == "rmse" else -17)
        ax.annotate(text, best, shift, textcoords="offset points", ha="center", color=colour)
    ax.margins(y=0.2)
    ax.set(title="Hamıya eyni qiymət desək", xlabel="Tənbəlin cavabı, min manat")
    ax.set_ylabel("MAPE, %" if relative else "xəta, min manat")
    plt.show()


def outlier_explorer() -> Explorer:
    """One sale's price, against MAE, RMSE, the mean and the median."""

    def backdrop(figure: Figure) -> Any:
        flats, bars = figure.subplots(1, 2, width_ratios=[5, 2])
        flats.set(xlim=(0.4, 10.6), ylim=(30, 520), xticks=range(1, 11))
        flats.set(title="On satış", xlabel="mənzil", ylabel=_PRICE)
        bars.set(xlim=(-0.6, 1.6), ylim=(0, 130), title="Xəta", xlabel="metrika")
        bars.set_xticks([0, 1], ["MAE", "RMSE"])
        bars.set_ylabel("min manat")
        keys = [
            Line2D([], [], color=PURPLE, ls="--", label="orta qiymət"),
            Line2D([], [], color=GREEN, ls=":", label="median"),
        ]
        figure.legend(handles=_sale_keys() + keys, loc="outside lower center", ncols=5)
        return flats, bars

    controls = {"last": slider("sonuncunun qiyməti", 150, 500, 150, step=10)}
    return Explorer(controls, backdrop, explorers.outlier, size=(8.2, 3.9))


@styled
def plot_prices(prices: Any) -> None:
    """The prices and their logarithms."""
    plain, logged = plt.subplots(1, 2, figsize=(8.2, 3))[1]
    plain.hist(prices, 50, color=SKY)
    centres = [("median", np.median(prices), GREEN, ":"), ("orta qiymət", prices.mean(), RED, "--")]
    for name, value, colour, dashes in centres:
        plain.axvline(value, color=colour, ls=dashes, label=f"{name}: {number(value, 0)}")
    plain.legend()
    plain.set(title="Qiymətlər (simulyasiya)", xlabel=_PRICE, ylabel="mənzillərin sayı")
    logged.hist(np.log(prices), 50, color=SKY)
    logged.set(title="Onların loqarifmi", xlabel="qiymətin loqarifmi", ylabel="mənzillərin sayı")
    plt.show()


def _residuals(ax: Axes, said: np.ndarray, residuals: np.ndarray, title: str) -> None:
    ax.plot(said, residuals, "o", color=BLUE, ms=3, mew=0, alpha=0.45)
    ax.axhline(0, color=INK, lw=1)
    parts = np.array_split(said.argsort(), 12)
    means = [[values[part].mean() for part in parts] for values in (said, residuals)]
    ax.plot(*means, color=ORANGE, lw=2.5)
    ax.set(title=title, xlabel=_SAID)


@styled
def plot_patterns() -> None:
    """Three made-up residual plots: a band, an arc and a funnel."""
    said, noise = np.linspace(50, 350, 400), np.random.default_rng(0).normal(0, 10, 400)
    arc = ((said - 200) ** 2 - said.var()) / 300
    patterns = {"Lent": noise, "Qövs": arc + noise, "Qıf": noise * (said - 40) / 130}
    axes = plt.subplots(1, 3, figsize=(8.2, 2.7), sharey=True)[1]
    for ax, (title, residuals) in zip(axes, patterns.items(), strict=True):
        _residuals(ax, said, residuals, title)
    axes[0].set_ylabel("qalıq, min manat")
    plt.show()


@styled
def plot_residuals(sold: np.ndarray, said: np.ndarray, title: str) -> None:
    """A model's residuals against its predictions."""
    ax = plt.subplots(figsize=(7, 3.6))[1]
    _residuals(ax, said, sold - said, f"{title}: qalıqlar")
    ax.set_ylabel("qalıq, min manat")
    plt.show()


@styled
def plot_ranges(sold: np.ndarray, said: np.ndarray, low: np.ndarray, high: np.ndarray) -> None:
    """The band of prediction intervals, and the sales that it holds and misses."""
    inside, order = (low <= sold) & (sold <= high), said.argsort()
    ax = plt.subplots(figsize=(7, 3.8))[1]
    ax.fill_between(said[order], low[order], high[order], color=SKY, alpha=0.3, lw=0)
    ax.plot(said[inside], sold[inside], "o", color=BLUE, ms=3, mew=0, label="aralığa düşüb")
    ax.plot(said[~inside], sold[~inside], "x", color=RED, ms=4, label="kənarda qalıb")
    ax.set(xlabel=_SAID, ylabel="satış qiyməti, min manat")
    ax.set_title(f"Proqnoz intervalına düşən satışlar: {percent(inside.mean(), 0)}")
    ax.legend(loc="upper left")
    plt.show()
