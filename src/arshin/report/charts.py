"""The report's charts, each narrow enough for a phone."""

import base64
import io
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, ScalarFormatter

import arshin
from arshin import plots
from arshin.colours import BLUE, GREY
from arshin.plots.style import plain, styled
from arshin.report.evaluation import Evaluation
from arshin.report.reasons import sizes

WIDTH, MARGINS, LINE = 4.6, 1.5, 0.16  # inches
MOST_DOTS, MOST_FEATURES = 2000, 8


class Chart(NamedTuple):
    """A picture as base64 PNG, and its width in CSS pixels. The page captions it by `name`."""

    name: str
    title: str
    png: str
    width: int


@contextmanager
def _chart(
    shown: list[Chart], name: str, height: float = 3.9, width: float = WIDTH
) -> Iterator[Axes]:
    """Axes to draw on. The picture then joins `shown`."""
    figure, png = Figure(figsize=(width, height)), io.BytesIO()
    yield (ax := figure.subplots())
    title = ax.get_title("left")
    ax.set_title("", loc="left")  # as text it can wrap
    figure.savefig(png, format="png", dpi=150)
    shown.append(Chart(name, title, base64.b64encode(png.getvalue()).decode(), round(width * 96)))


def count(rows: float) -> str:
    """A whole number with its thousands apart."""
    return f"{rows:,.0f}".replace(",", "\u00a0")


def _in_thousands(*axes: Axis, ticks: int = 3) -> None:
    """Few ticks, written in full, on each axis of plain numbers."""
    for axis in axes:
        if isinstance(axis.get_major_formatter(), ScalarFormatter):
            axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 3, 4, 5, 10]))
            axis.set_major_formatter(
                lambda x, _: count(x) if abs(x) >= 10_000 else f"{round(x, 12):zg}"
            )


@styled
def mistakes(result: Evaluation) -> list[Chart]:
    """Predictions against the truth, and the curves of any scores."""
    task, y, scores = result.task, result.y, result.scores
    shown: list[Chart] = []
    if task.kind == "numeric":
        dots, centre = slice(MOST_DOTS), float(np.median(y))
        with _chart(shown, "scatter") as ax:
            ax.plot(result.said[dots], y[dots], "o", color=BLUE, ms=4, alpha=0.45, mew=0)
            ax.axline((centre, centre), slope=1, color=GREY, lw=1.2, ls="--")
            ax.set(title="Proqnoz və həqiqət", xlabel="proqnoz", ylabel=plain(task.target.name))
            _in_thousands(ax.xaxis, ax.yaxis)
        return shown
    side = float(np.clip(2.8 + 0.3 * len(task.target.classes), WIDTH, 9))
    with _chart(shown, "confusion", side - 0.7, side) as ax:
        plots.confusion_matrix(result.counts, ax, names=task.target.classes)
    if scores is None or not np.ptp(y):
        return shown
    with _chart(shown, "precision_recall") as ax:
        marked = result.threshold if result.direction > 0 else None
        plots.pr_curve(arshin.threshold_curve(y, scores), ax, threshold=marked)
    if scores.min() >= 0 and scores.max() <= 1:
        bins = int(np.clip(len(y) // 30, 2, 10))
        with _chart(shown, "calibration") as ax:
            plots.calibration(arshin.calibration_curve(y, scores, bins=bins), ax)
    return shown


@styled
def influences(found: arshin.Explanation) -> list[Chart]:
    """Which features matter, which way they push, and one prediction taken apart."""
    shown: list[Chart] = []
    many = found.values.ndim == 3
    one = found.output(position=int(found.importance.sum(axis=0).argmax())) if many else found
    height = MARGINS + 0.33 * min(len(found.feature_names), MOST_FEATURES + 1)
    with _chart(shown, "bar", height) as ax:
        unit = "siniflər üzrə" if many else None
        _narrowed(plots.bar(sizes(found), max_features=MOST_FEATURES, unit=unit, ax=ax))
    with _chart(shown, "beeswarm", height + 0.4) as ax:
        _narrowed(plots.beeswarm(one, max_features=MOST_FEATURES, ax=ax))
    with _chart(shown, "dependence") as ax:
        plots.dependence(one, ax=ax)
        _in_thousands(ax.xaxis, ax.yaxis)
    with _chart(shown, "waterfall", height + 0.6) as ax:
        highest = one[int(one.predictions.argmax())]
        _narrowed(plots.waterfall(highest, max_features=MOST_FEATURES, ax=ax))
    return shown


def _narrowed(ax: Axes) -> None:
    """Leave the marks most of the width, and each row the height that its label needs."""
    names = [name.get_text().replace(": ", ":\u00a0") for name in ax.get_yticklabels()]
    wrapped = ["\n".join(textwrap.fill(line, 24) for line in name.splitlines()) for name in names]
    lines = max(len(name.splitlines()) for name in wrapped)
    figure = cast(Figure, ax.figure)
    figure.set_figheight(max(figure.get_figheight(), MARGINS + LINE * lines * len(wrapped)))
    ax.set_yticks(ax.get_yticks(), wrapped, size=9)
    ax.set_ylabel("")
    ax.xaxis.label.set(wrap=True)
    _in_thousands(ax.xaxis, ticks=2)
