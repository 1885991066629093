"""Lesson 03a's pictures: arrays and tables drawn as boxes, one unit to a box."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE
from arshin.course.explorer import Explorer, choice, slider, switch
from arshin.course.lessons.lesson03a import explorers
from arshin.plots.style import styled

_CODE: dict[str, Any] = {"family": "monospace", "va": "center"}
_NOTE: dict[str, Any] = {"color": "#666666", "size": 9, "va": "center"}
_PLAIN = "#f1f1f1"


def _sheet(title: str, left: float, right: float, bottom: float, box: float = 0.62) -> Axes:
    """Bare axes on which row 0 is on top, with room for a heading above it."""
    ax = plt.subplots(figsize=((right - left) * box, (bottom + 1.3) * 0.4 + 0.45))[1]
    ax.set(xlim=(left, right), ylim=(bottom, -1.3), title=title)
    ax.set_axis_off()
    return ax


def _box(ax: Axes, x: float, y: float, value: Any, fill: Any, ink: str, width: float = 1) -> None:
    ax.add_patch(Rectangle((x - width / 2 + 0.04, y - 0.43), width - 0.08, 0.86, color=fill, lw=0))
    words = "NaN" if pd.isna(value) else f"{value:g}" if isinstance(value, float) else str(value)
    ax.text(x, y, words, ha="center", va="center", color=ink)


def _boxes(ax: Axes, values: Any, x: float = 0, y: float = 0, lit: Any = False) -> None:
    """A row or a table whose first box is at (x, y). A mask lights its own True boxes."""
    values = np.atleast_2d(values)
    lit = values if values.dtype == bool else np.broadcast_to(lit, values.shape)
    for (i, j), value in np.ndenumerate(values):
        _box(ax, x + j, y + i, value, *((BLUE, "white") if lit[i, j] else (_PLAIN, INK)))


def _row(ax: Axes, y: float, name: str, values: Any, lit: Any = False) -> None:
    ax.text(-0.7, y, name, ha="right", **_CODE)
    _boxes(ax, values, y=y, lit=lit)


def _row_sheet(title: str, length: int, bottom: float) -> Axes:
    ax = _sheet(title, -3.8, length, bottom)
    ax.text(-0.7, -0.8, "nömrə", ha="right", **_NOTE)
    for position in range(length):
        ax.text(position, -0.8, str(position), ha="center", **_NOTE)
    return ax


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": GREY, "lw": 1.3})


def _picked(shape: tuple[int, ...], where: Any) -> np.ndarray:
    lit = np.zeros(shape, bool)
    lit[where] = True
    return lit


@styled
def draw_rows(title: str, rows: Mapping[str, np.ndarray], lit: Any = False) -> None:
    """Arrays of one length under each other, each beside its code."""
    ax = _row_sheet(title, max(map(len, rows.values())), len(rows) - 0.4)
    for y, (name, values) in enumerate(rows.items()):
        _row(ax, y, name, values, lit)
    plt.show()


@styled
def draw_picks(sold: np.ndarray) -> None:
    """What five kinds of index pick from one array."""
    picks = {"0": 0, "-1": -1, ":3": np.s_[:3], "3:": np.s_[3:], "[0, 5]": [0, 5]}
    ax = _row_sheet("Bir massiv, beş seçim", len(sold), len(picks) - 0.4)
    for y, (code, where) in enumerate(picks.items()):
        _row(ax, y, f"sold[{code}]", sold, _picked(sold.shape, where))
    plt.show()


@styled
def draw_sieve(sold: np.ndarray, busy: np.ndarray) -> None:
    """The numbers that fall through a mask."""
    ax = _row_sheet("Maska ələk kimi", len(sold), 3.9)
    _row(ax, 0, "sold", sold)
    _row(ax, 1, "busy", busy)
    _row(ax, 3.3, "sold[busy]", sold[busy], True)
    for end, start in enumerate(np.flatnonzero(busy)):
        _arrow(ax, (float(start), 1.45), (end, 2.85))
    plt.show()


@styled
def draw_sorting(sold: np.ndarray) -> None:
    """Where each sorted number came from."""
    ax = _row_sheet("Hər ədəd hansı nömrədən gəlib?", len(sold), 4.2)
    _row(ax, 0, "sold", sold)
    _row(ax, 2.6, "np.sort(sold)", np.sort(sold))
    _row(ax, 3.6, "np.argsort(sold)", np.argsort(sold), True)
    for end, start in enumerate(np.argsort(sold)):
        _arrow(ax, (float(start), 0.45), (end, 2.15))
    plt.show()


@styled
def draw_table_picks(table: np.ndarray) -> None:
    """A box, a row, a column, and all columns but the last."""
    picks = {"2, 1": (2, 1), "2": 2, ":, 1": np.s_[:, 1], ":, :-1": np.s_[:, :-1]}
    rows, columns = table.shape
    ax = _sheet("Əvvəl sətir, sonra sütun", -1.2, 4 * (columns + 1) - 1.3, rows + 0.7, 0.5)
    for row in range(rows):
        ax.text(-0.85, row, str(row), ha="center", **_NOTE)
    for panel, (code, where) in enumerate(picks.items()):
        x = panel * (columns + 1)
        _boxes(ax, table, x, lit=_picked(table.shape, where))
        ax.text(x + (columns - 1) / 2, rows + 0.1, f"A[{code}]", ha="center", **_CODE)
        for column in range(columns):
            ax.text(x + column, -0.8, str(column), ha="center", **_NOTE)
    plt.show()


@styled
def draw_sums(table: np.ndarray) -> None:
    """The sums of the columns under the table, and those of the rows beside it."""
    rows, columns = table.shape
    ax = _sheet("İki istiqamət, iki cəm", -3.2, columns + 4.4, rows + 1.6)
    _boxes(ax, table)
    _row(ax, rows + 1, "A.sum(axis=0)", table.sum(axis=0), True)
    _boxes(ax, table.sum(axis=1)[:, None], columns + 0.8, lit=True)
    ax.text(columns + 1.5, (rows - 1) / 2, "A.sum(axis=1)", **_CODE)
    for column, kind in enumerate(["göy", "ət", "balqabaq"]):
        ax.text(column, -0.8, kind, ha="center", **_NOTE)
        _arrow(ax, (column, rows - 0.5), (column, rows + 0.5))
    for row in range(rows):
        ax.text(-0.7, row, f"gün {row}", ha="right", **_NOTE)
        _arrow(ax, (columns - 0.5, row), (columns + 0.3, row))
    plt.show()


@styled
def draw_stretch(title: str, table: np.ndarray, factors: np.ndarray, name: str) -> None:
    """A product in which a row or a column is repeated, the repeats faint."""
    rows, columns = table.shape
    step = columns + 1
    ax = _sheet(title, -0.7, 3 * step - 0.7, rows - 0.4)
    _boxes(ax, table)
    for (i, j), value in np.ndenumerate(np.broadcast_to(factors, table.shape)):
        _box(ax, step + j, i, value, to_rgba(BLUE, 0.13), "#666666")
    _boxes(ax, factors, step, lit=True)
    _boxes(ax, table * factors, 2 * step)
    for panel, code in enumerate(["A", name, f"A * {name}"]):
        ax.text(panel * step + (columns - 1) / 2, -0.85, code, ha="center", **_CODE)
    for panel, sign in enumerate("×="):
        ax.text(panel * step + columns, (rows - 1) / 2, sign, ha="center", va="center", size=16)
    plt.show()


@styled
def draw_frame_picks(orders: pd.DataFrame) -> None:
    """One column, two columns, the first rows and one row of the table's top."""
    picks = {
        'orders["km"]': np.s_[:, 1],
        'orders[["km", "qutab"]]': np.s_[:, 1:3],
        "orders.head(3)": np.s_[:3],
        "orders.iloc[4]": 4,
    }
    rows, columns = orders.shape
    ax = _sheet("Bir cədvəl, dörd seçim", -0.8, 2 * columns + 0.4, 2 * rows + 2.2, 0.8)
    plt.gcf().set_figheight(5.6)
    for panel, (code, where) in enumerate(picks.items()):
        x, y = panel % 2 * (columns + 0.7), panel // 2 * (rows + 2.3) + 0.5
        _boxes(ax, orders.to_numpy(), x, y, _picked(orders.shape, where))
        for row in range(rows):
            ax.text(x - 0.55, y + row, str(row), ha="right", **_NOTE)
        ax.text(x - 0.46, y - 1.6, code, weight="bold", **_CODE)
        for column, name in enumerate(orders):
            ax.text(x + column, y - 0.8, str(name), ha="center", **_NOTE)
    ax.set_ylim(top=-1.8, bottom=2 * rows + 2.4)
    plt.show()


@styled
def draw_groups(orders: pd.DataFrame) -> None:
    """The rows, the same rows gathered by district, and each district's mean."""
    ax = _sheet("Qruplara ayır, hər qrupun orta qiymətini tap", -0.9, 11.2, len(orders) - 0.4)

    def line(x: float, y: float, district: Any, minutes: float, colour: str) -> None:
        _box(ax, x, y, district, to_rgba(colour, 0.35), INK, 1.5)
        _box(ax, x + 1.25, y, minutes, to_rgba(colour, 0.35), INK)

    top = 0
    for (name, group), colour in zip(orders.groupby("rayon"), [ORANGE, GREEN, PURPLE], strict=True):
        for place, (row, minutes) in enumerate(zip(group.index, group["dəqiqə"], strict=True), top):
            line(0, row, name, minutes, colour)
            line(4.6, place, name, minutes, colour)
            _arrow(ax, (1.75, row), (3.85, place))
        middle = top + (len(group) - 1) / 2
        line(9, middle, name, group["dəqiqə"].mean(), colour)
        _arrow(ax, (6.5, middle), (8.2, middle))
        top += len(group)
    for x, code in [(0.5, "orders"), (5.1, '.groupby("rayon")["dəqiqə"]'), (9.5, ".mean()")]:
        ax.text(x, -0.85, code, ha="center", **_CODE)
    plt.show()


def mask_explorer(orders: pd.DataFrame) -> Explorer:
    """Two conditions on the orders, joined into one mask."""
    shown = orders[["rayon", "km", "qutab"]]

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(0, 8.3), ylim=(len(shown) - 0.4, -1.4), title="Maska hansı sətirləri seçir?")
        ax.set_axis_off()
        for (row, column), value in np.ndenumerate(shown.to_numpy()):
            ax.text(column + 0.5, row, str(value), ha="center", va="center")
        ax.hlines(np.arange(len(shown) + 1) - 0.5, 0, explorers.TABLE_WIDTH, color=PALE, lw=0.8)
        headings = [*shown, "km şərti", "qutab şərti", "mask"]
        for x, heading in zip([0.5, 1.5, 2.5, *explorers.MASK_COLUMNS], headings, strict=True):
            ax.text(x, -0.9, str(heading), ha="center", va="center", weight="bold")
        return ax

    controls = {
        "far": slider("km ən azı", 0, 10, 5),
        "big": slider("qutab ən azı", 0, 21, 10),
        "join": choice("şərtləri birləşdirən", ["&", "|"], "&"),
        "is_negated": switch("tərsinə çevir: ~", False),
    }
    draw = partial(
        explorers.masked_rows, km=shown["km"].to_numpy(), qutab=shown["qutab"].to_numpy()
    )
    return Explorer(controls, backdrop, draw, size=(7.4, 3.4))
