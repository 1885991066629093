"""Lesson 13's pictures: residuals, their squares, an outlier and prediction intervals."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from arshin.colours import BLUE, INK, ORANGE, RED, SKY
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson13 import explorers
from arshin.plots.style import panels, styled

_PRICE, _SAID = "qiymət, min manat", "proqnoz, min manat"


def _sale_keys() -> list[Line2D]:
    return [
        Line2D([], [], color=BLUE, marker="o", ls="", label="satış qiyməti"),
        Line2D([], [], color=INK, label="proqnoz"),
        Line2D([], [], color=ORANGE, lw=3, label="qalıq"),
    ]


@styled
def plot_brokers(sold: np.ndarray, brokers: Mapping[str, np.ndarray]) -> None:
    """What each of two brokers said, beside what the flats fetched."""
    for ax, (name, said) in zip(panels(2, 3.2), brokers.items(), strict=True):
        explorers.sales(ax, sold, said)
        ax.set(title=name, xlabel="mənzil", xticks=range(1, len(sold) + 1))
        ax.set(ylabel=_PRICE, ylim=(40, 265))
        ax.legend(handles=_sale_keys(), loc="upper left")
    plt.show()


@styled
def plot_squares(brokers: Mapping[str, np.ndarray]) -> None:
    """A square on each residual, all to one scale."""
    for ax, (name, residuals) in zip(panels(2, 3.2), brokers.items(), strict=True):
        sides = np.abs(residuals[residuals != 0])
        squares = ax.bar(sides.cumsum() - sides / 2, sides, sides, color=ORANGE, ec="white")
        ax.bar_label(squares, sides**2, label_type="center")
        ax.set(xlim=(0, 55), ylim=(0, 42), aspect="equal", xlabel="xətalar yan-yana, min manat")
        ax.set(title=f"{name}: sahələrin cəmi {sides @ sides}", ylabel="xəta, min manat")
    plt.show()


def outlier_explorer() -> Explorer:
    """One sale's price, against MAE and RMSE."""

    def backdrop(figure: Figure) -> Any:
        flats, bars = panels(2, 3, figure)
        flats.set(xlim=(0.4, 10.6), ylim=(30, 520), xticks=range(1, 11))
        flats.set(title="On satış", xlabel="mənzil", ylabel=_PRICE)
        flats.legend(handles=_sale_keys(), loc="upper left")
        bars.set(xlim=(-0.6, 1.6), ylim=(0, 130), title="Xəta", ylabel="min manat")
        bars.set_xticks([0, 1], ["MAE", "RMSE"])
        return flats, bars

    controls = {"last": slider("sonuncunun qiyməti", 150, 500, 150, step=10)}
    return Explorer(controls, backdrop, explorers.outlier)


def _residuals(ax: Axes, said: np.ndarray, residuals: np.ndarray, title: str) -> None:
    ax.plot(said, residuals, "o", color=BLUE, ms=3, mew=0, alpha=0.45)
    ax.axhline(0, color=INK, lw=1)
    parts = np.array_split(said.argsort(), 12)
    means = [[values[part].mean() for part in parts] for values in (said, residuals)]
    ax.plot(*means, color=ORANGE, lw=2.5)
    ax.set(title=title, xlabel=_SAID, ylabel="qalıq, min manat")


@styled
def plot_residuals_beside_noise(sold: np.ndarray, said: np.ndarray) -> None:
    """Made-up residuals with no pattern, and a model's own."""
    example, own = panels(2, 3.2)
    noise = np.random.default_rng(0).normal(0, 25, 600)
    _residuals(example, np.linspace(50, 500, len(noise)), noise, "Nümunə: naxış yoxdur")
    _residuals(own, said, sold - said, "Bizim xətti model")
    example.set_ylim(own.get_ylim())
    plt.show()


@styled
def plot_residuals(sold: np.ndarray, models: Mapping[str, np.ndarray]) -> None:
    """Two models' residuals against their predictions, to one scale."""
    first, second = axes = panels(2, 3.2)
    second.sharey(first)
    for ax, (name, said) in zip(axes, models.items(), strict=True):
        _residuals(ax, said, sold - said, name)
    plt.show()


@styled
def plot_ranges(sold: np.ndarray, said: np.ndarray, low: np.ndarray, high: np.ndarray) -> None:
    """The band of prediction intervals, and the sales that it holds and misses."""
    inside, order = (low <= sold) & (sold <= high), said.argsort()
    ax = panels(1, 3.6)
    ax.fill_between(said[order], low[order], high[order], color=SKY, alpha=0.3, lw=0)
    ax.plot(said[inside], sold[inside], "o", color=BLUE, ms=3, mew=0, label="aralığa düşüb")
    ax.plot(said[~inside], sold[~inside], "x", color=RED, ms=3, mew=0.7, label="kənarda qalıb")
    ax.set(xlabel=_SAID, ylabel="satış qiyməti, min manat")
    ax.set_title("80%-lik proqnoz intervalları")
    ax.legend(loc="upper left")
    plt.show()
