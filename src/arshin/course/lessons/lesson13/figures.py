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
_FRAME: dict[str, Any] = {  # a few very dear flats would squeeze the rest into a smudge
    "xlim": (-30, 420),
    "ylim": (-100, 100),
    "xlabel": _SAID,
    "ylabel": "qalıq, min manat",
}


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
    ax.set(title=title, **_FRAME)


@styled
def plot_residuals_beside_noise(sold: np.ndarray, said: np.ndarray) -> None:
    """Made-up residuals with no pattern, and a model's own."""
    example, own = panels(2, 3.2)
    noise = np.random.default_rng(0).normal(0, 20, 600)
    _residuals(example, np.linspace(20, 400, len(noise)), noise, "Nümunə: naxış yoxdur")
    _residuals(own, said, sold - said, "Bizim xətti model")
    plt.show()


@styled
def plot_residuals(sold: np.ndarray, models: Mapping[str, np.ndarray]) -> None:
    """Two models' residuals against their predictions, to one scale."""
    for ax, (name, said) in zip(panels(2, 3.2), models.items(), strict=True):
        _residuals(ax, said, sold - said, name)
    plt.show()


@styled
def plot_ranges(
    sold: np.ndarray, said: np.ndarray, mae: float, low: np.ndarray, high: np.ndarray
) -> None:
    """Two bands over the residuals, and the sales that each holds and misses."""
    bands = {"Proqnoz ± MAE": (said - mae, said + mae), "80%-lik proqnoz intervalı": (low, high)}
    order, residuals = said.argsort(), sold - said
    for ax, (title, (least, most)) in zip(panels(2, 3.4), bands.items(), strict=True):
        inside = (least <= sold) & (sold <= most)
        edges = (least - said)[order], (most - said)[order]
        ax.fill_between(said[order], *edges, color=SKY, alpha=0.3, lw=0)
        ax.plot(said[inside], residuals[inside], "o", color=BLUE, ms=3, mew=0, label="aralıqda")
        ax.plot(said[~inside], residuals[~inside], "x", color=RED, ms=4, mew=0.8, label="kənarda")
        ax.set(title=title, **_FRAME)
        ax.legend(loc="lower left", handletextpad=0, borderaxespad=0)
    plt.show()
