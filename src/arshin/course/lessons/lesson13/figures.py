"""Lesson 13's pictures: residuals, their squares, two districts and prediction intervals."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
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
    misses = np.abs(list(brokers.values()))
    width, height = 1.05 * misses.sum(axis=1).max(), 1.05 * misses.max()
    for ax, name, sides in zip(panels(2, 3.2), brokers, misses, strict=True):
        sides = sides[sides != 0]
        squares = ax.bar(sides.cumsum() - sides / 2, sides, sides, color=ORANGE, ec="white")
        fitting_labels = [str(side**2) if side > width / 7 else "" for side in sides]
        ax.bar_label(squares, fitting_labels, label_type="center")
        ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
        ax.set(xlabel="xətalar yan-yana, min manat", ylabel="xəta, min manat")
        ax.set_title(f"{name}: kvadratlar cəmi {sides @ sides}")
    plt.show()


def _sales_backdrop(figure: Figure, *, title: str, count: int, dearest: int) -> Any:
    flats, bars = panels(2, 3, figure)
    flats.set(xlim=(0.4, count + 0.6), ylim=(30, dearest + 20), xticks=range(1, count + 1))
    flats.set(title=title, xlabel="mənzil", ylabel=_PRICE)
    flats.legend(handles=_sale_keys(), loc="upper left")
    bars.set(xlim=(-0.6, 1.6), ylim=(0, 130), title="Xəta", ylabel="min manat")
    bars.set_xticks([0, 1], ["MAE", "RMSE"])
    return flats, bars


def outlier_explorer() -> Explorer:
    """One sale's price, against MAE and RMSE."""
    backdrop = partial(_sales_backdrop, title="On satış", count=10, dearest=500)
    controls = {"last": slider("sonuncunun qiyməti", 150, 500, 150, step=10)}
    return Explorer(controls, backdrop, explorers.outlier)


def lazy_explorer(sold: np.ndarray) -> Explorer:
    """One answer for every flat, against MAE and RMSE."""
    backdrop = partial(_sales_backdrop, title="Hamıya bir qiymət", count=len(sold), dearest=270)
    controls = {"answer": slider("Tənbəlin cavabı", 60, 180, 160, step=10)}
    return Explorer(controls, backdrop, partial(explorers.lazy, sold=sold))


@styled
def plot_districts(flats: pd.DataFrame, districts: Sequence[str]) -> None:
    """Price against area in two districts, and the same in logarithms."""
    plain, logged = panels(2, 3.2)
    for district, colour in zip(districts, [BLUE, ORANGE], strict=True):
        area, price = flats.loc[flats["rayon"] == district, ["sahə", "qiymət"]].to_numpy().T
        for ax, points in [(plain, (area, price)), (logged, (np.log(area), np.log(price)))]:
            ax.plot(*points, "o", color=colour, ms=3, mew=0, alpha=0.6, label=district)
    plain.set(title="Fərq get-gedə böyüyür", xlabel="sahə, m²", ylabel=_PRICE)
    logged.set(title="Fərq sabit qalır", xlabel="sahənin loqarifmi", ylabel="qiymətin loqarifmi")
    for ax in (plain, logged):
        ax.legend(loc="upper left", markerscale=2.5, handletextpad=0)
    plt.show()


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
    _residuals(example, np.linspace(20, 400, len(noise)), noise, "Nümunə: qanunauyğunluq yoxdur")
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
