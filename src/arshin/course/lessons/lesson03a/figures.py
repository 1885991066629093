"""Lesson 03a's pictures: arrays and tables drawn as boxes, one unit to a box."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from arshin.colours import BLUE, GREY, INK, PALE, RED
from arshin.course.explorer import Explorer, choice, slider
from arshin.course.lessons.lesson03a import explorers
from arshin.plots.style import panels, styled

_FAINT = "#666666"
_PLAIN = "#f1f1f1"
_CODE: dict[str, Any] = {"family": "monospace", "va": "center"}
_NOTE: dict[str, Any] = {"color": _FAINT, "va": "center"}
_STEP = 4  # from one three-column table to the next


def _sheet(title: str, left: float, right: float, bottom: float) -> Axes:
    """Bare axes on which row 0 is on top, with room for a heading above it."""
    ax = panels(1, (bottom + 1.4) * 0.33 + 0.4)
    ax.set(xlim=(left, right), ylim=(bottom, -1.4), title=title)
    ax.set_axis_off()
    return ax


def _box(ax: Axes, x: float, y: float, value: Any, fill: Any, ink: str, width: float = 1) -> None:
    ax.add_patch(Rectangle((x - width / 2 + 0.03, y - 0.43), width - 0.06, 0.86, color=fill, lw=0))
    words = f"{value:.3g}" if isinstance(value, float) else str(value)
    ax.text(x, y, words, ha="center", va="center", color=ink)


def _boxes(ax: Axes, values: Any, x: float = 0, y: float = 0, lit: Any = False) -> None:
    """A row or a table whose first box is at (x, y). A mask lights its own True boxes."""
    values = np.atleast_2d(values)
    lit = values if values.dtype == bool else np.broadcast_to(lit, values.shape)
    for (i, j), value in np.ndenumerate(values):
        _box(ax, x + j, y + i, value, *((BLUE, "white") if lit[i, j] else (_PLAIN, INK)))


def _row(ax: Axes, y: float, name: str, values: Any, lit: Any = False) -> None:
    ax.text(-0.65, y, name, ha="right", **_CODE)
    _boxes(ax, values, y=y, lit=lit)


def _row_sheet(title: str, length: int, bottom: float) -> Axes:
    ax = _sheet(title, -3.1, length - 0.5, bottom)
    ax.text(-0.65, -0.9, "nömrə", ha="right", **_NOTE)
    for position in range(length):
        ax.text(position, -0.9, str(position), ha="center", **_NOTE)
    return ax


def _three_tables(title: str, rows: int, names: Sequence[str], signs: str = "") -> Axes:
    """A sheet for three tables side by side, each under its code."""
    ax = _sheet(title, -0.6, 3 * _STEP - 1.4, rows - 0.4)
    for place, name in enumerate(names):
        ax.text(place * _STEP + 1, -0.95, name, ha="center", **_CODE)
    for place, sign in enumerate(signs, start=1):
        ax.text(place * _STEP - 1, (rows - 1) / 2, sign, ha="center", va="center", size=15)
    return ax


def _repeated(ax: Axes, row: np.ndarray, times: int, x: float, lit: Any) -> None:
    """A row, and under it the faint copies that broadcasting supplies."""
    for (i, j), value in np.ndenumerate(np.tile(row, (times - 1, 1))):
        is_lit = np.broadcast_to(lit, row.shape)[j]
        _box(ax, x + j, i + 1, value, to_rgba(BLUE, 0.16 * is_lit), _FAINT)
    _boxes(ax, row, x, lit=lit)


def _arrow(ax: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": GREY, "lw": 1.3})


def _picked(shape: tuple[int, ...], where: Any) -> np.ndarray:
    lit = np.zeros(shape, bool)
    lit[where] = True
    return lit


@styled
def draw_joins(far: np.ndarray, elcin: np.ndarray) -> None:
    """Two masks, and what the three signs make of them."""
    masks = {
        "far": far,
        "elcin": elcin,
        "far & elcin": far & elcin,
        "far | elcin": far | elcin,
        "~far": ~far,
    }
    ax = _row_sheet("Uzaq sifarişlər və Elçinin sifarişləri", len(far), len(masks) - 0.4)
    for y, (name, values) in enumerate(masks.items()):
        _row(ax, y, name, values)
    plt.show()


@styled
def draw_picks(sold: np.ndarray) -> None:
    """What five kinds of index pick from one array."""
    picks = {"0": 0, "-1": -1, ":3": np.s_[:3], "3:": np.s_[3:], "[0, 5]": [0, 5]}
    ax = _row_sheet("Seçilən damalar rənglənib", len(sold), len(picks) - 0.4)
    for y, (code, where) in enumerate(picks.items()):
        _row(ax, y, f"sold[{code}]", sold, _picked(sold.shape, where))
    plt.show()


@styled
def draw_sieve(km: np.ndarray, far: np.ndarray) -> None:
    """The numbers that fall through a mask."""
    ax = _row_sheet("Ələkdən yalnız True olanlar keçir", len(km), 3.9)
    _row(ax, 0, "km", km)
    _row(ax, 1, "far", far)
    _row(ax, 3.3, "km[far]", km[far], True)
    for end, start in enumerate(np.flatnonzero(far)):
        _arrow(ax, (float(start), 1.45), (end, 2.85))
    plt.show()


@styled
def draw_table_picks(table: np.ndarray) -> None:
    """A box, a row and a column."""
    picks = {"A[2, 1]": (2, 1), "A[5]": 5, "A[:, 1]": np.s_[:, 1]}
    ax = _three_tables("Bir dama, bir sətir, bir sütun", len(table), list(picks))
    for place, where in enumerate(picks.values()):
        _boxes(ax, table, place * _STEP, lit=_picked(table.shape, where))
    plt.show()


@styled
def draw_sums(table: np.ndarray) -> None:
    """The sums of the columns under the table, and those of the rows beside it."""
    rows, columns = table.shape
    ax = _sheet("İki istiqamət, iki cəm", -3.5, columns + 2.7, rows + 1.3)
    _boxes(ax, table)
    _row(ax, rows + 0.7, "A.sum(axis=0)", table.sum(axis=0), True)
    _boxes(ax, table.sum(axis=1)[:, None], columns + 0.8, lit=True)
    ax.text(columns - 0.2, -0.95, "A.sum(axis=1)", **_CODE)
    for column, kind in enumerate(["göy", "ət", "balq."]):
        ax.text(column, -0.95, kind, ha="center", **_NOTE)
        _arrow(ax, (column, rows - 0.55), (column, rows + 0.25))
    for row in range(rows):
        _arrow(ax, (columns - 0.5, row), (columns + 0.3, row))
    plt.show()


@styled
def draw_stretch(table: np.ndarray, prices: np.ndarray) -> None:
    """A product in which one row is repeated for the whole table."""
    names = ["A", "prices", "A * prices"]
    ax = _three_tables("Solğun sətirləri numpy özü təkrarlayır", len(table), names, "×=")
    _boxes(ax, table)
    _repeated(ax, prices, len(table), _STEP, lit=True)
    _boxes(ax, table * prices, 2 * _STEP)
    plt.show()


@styled
def draw_where(mask: np.ndarray, row: np.ndarray, table: np.ndarray) -> None:
    """A table whose masked columns come from one row."""
    names = ["saturday", "A", "plan"]
    ax = _three_tables("Ət sütunu şənbədən, qalanı A-dan gəlir", len(table), names, " →")
    _repeated(ax, row, len(table), 0, lit=mask == 1)
    _boxes(ax, table, _STEP)
    _boxes(ax, np.where(mask, row, table), 2 * _STEP, lit=mask == 1)
    plt.show()


@styled
def draw_groups(orders: pd.DataFrame) -> None:
    """The rows, the same rows gathered by courier, and each courier's mean."""
    ax = _sheet("İlk altı sifarişdə groupby", -0.7, 9.4, len(orders) - 0.4)

    def line(x: float, y: float, courier: Any, minutes: float) -> None:
        fill = to_rgba(explorers.COURIERS[courier], 0.3)
        _box(ax, x, y, courier, fill, INK, 1.3)
        _box(ax, x + 1.15, y, minutes, fill, INK)

    top = 0
    for courier, group in orders.groupby("kuryer"):
        for place, (row, minutes) in enumerate(zip(group.index, group["dəqiqə"], strict=True), top):
            line(0, row, courier, minutes)
            line(4.1, place, courier, minutes)
            _arrow(ax, (1.65, row), (3.45, place))
        middle = top + (len(group) - 1) / 2
        line(7.7, middle, courier, group["dəqiqə"].mean())
        _arrow(ax, (5.8, middle), (7, middle))
        top += len(group)
    for x, code in [(0.5, "orders"), (4.6, ".groupby(…)"), (8.2, ".mean()")]:
        ax.text(x, -0.95, code, ha="center", **_CODE)
    plt.show()


def mask_explorer(orders: pd.DataFrame) -> Explorer:
    """A courier and a distance make a mask over the orders."""
    km, minutes = orders["km"].to_numpy(), orders["dəqiqə"].to_numpy()

    def backdrop(figure: Figure) -> Axes:
        ax = panels(1, 3.2, figure)
        ax.plot(explorers.spread(km), minutes, "o", color=PALE, ms=7, mec=GREY, mew=0.4)
        ax.set(xlim=(0, 10), ylim=(0, 60), xticks=range(1, 10), xlabel="məsafə, km")
        ax.set(title="Rəngli sifarişləri maska seçib", ylabel="çatdırılma vaxtı, dəqiqə")
        return ax

    controls = {
        "courier": choice("kuryer", list(explorers.COURIERS), "Elçin"),
        "far": slider("ən azı neçə km", 1, 9, 1),
    }
    who = orders["kuryer"].to_numpy(dtype=str)
    return Explorer(
        controls, backdrop, partial(explorers.chosen_orders, who=who, km=km, minutes=minutes)
    )


@styled
def plot_peers(shares: pd.Series, limit: float) -> None:
    """The share with a diagnosis in each decade of age, for wide and for narrow waists."""
    ax = panels(1, 3.4)
    for group, sign, colour in [("böyük", "≥", RED), ("kiçik", "<", BLUE)]:
        ax.plot(shares[group], "o-", color=colour, label=f"bel {sign} {limit:g} sm")
    ax.set(title="Hər kəs öz yaşıdları ilə", xlabel="yaş onilliyi", ylabel="diaqnozu olanlar")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.grid(axis="y")
    ax.legend(loc="upper left")
    plt.show()
