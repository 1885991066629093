"""The confusion matrix and the PR, ROC and calibration curves.

To compare models, call a curve's function once for each, with the same `ax` and a `label`.
"""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.colours import BLUE, GREY, INK, OUTCOME_COLOURS, PALE
from arshin.metrics.calibration import CalibrationCurve
from arshin.metrics.counts import Confusion, ratio
from arshin.metrics.curves import ThresholdCurve
from arshin.metrics.multiclass import MulticlassConfusion
from arshin.plots.style import axes_or_new, plain, styled
from arshin.text import number, percent, shortened, tidy

_SHADES = LinearSegmentedColormap.from_list("shades", ["white", BLUE])
_OUTCOMES = {
    "TN": "doğru mənfi",
    "FP": "yanlış müsbət",
    "FN": "yanlış mənfi",
    "TP": "doğru müsbət",
}
_MOST_WRITTEN = 30  # classes whose counts fit in their cells
_MOST_NAMED = 50
_SHORT_NAME, _LINE = 12, 18  # letters
_GRID = 2000  # finer than any printed figure


@styled
def confusion_matrix(
    result: Confusion | MulticlassConfusion,
    ax: Axes | None = None,
    *,
    names: Sequence[Any] | None = None,
    normalize: bool = False,
) -> Axes:
    """The truth in rows and the prediction in columns; `normalize` writes shares of each row.

    `names` replaces the classes' names; for two classes it is (negative, positive).
    """
    _expect(result, Confusion | MulticlassConfusion, "confusion və ya multiclass_confusion")
    counts = result.matrix
    size = len(counts)
    if names is None:
        names = ["mənfi", "müsbət"] if isinstance(result, Confusion) else result.classes
    if len(names) != size:
        raise ArshinError(f"Matrisdə {size} sinif, names içində {len(names)} ad var.")
    labels = _class_labels(names, lines=3 if size <= 6 else 2 if size <= 10 else 1)
    longest = max(len(line) for label in labels for line in label.split("\n"))
    side = min(3.3 + 0.22 * size, 10) + 0.045 * longest
    ax = axes_or_new(ax, (side + (0.4 if size == 2 else 1.0), side - (0.5 if size == 2 else 0)))
    shares = ratio(counts.astype(float), counts.sum(axis=1, keepdims=True).astype(float))
    if isinstance(result, Confusion):
        _paint_outcomes(ax, counts, shares, normalize)
    else:
        _paint_shares(ax, counts, shares, normalize)
    step = -(-size // _MOST_NAMED)
    ticks, shown = range(0, size, step), labels[::step]
    is_crowded = size * longest > 11 * (_inches(ax) - 0.04 * longest)
    # Long names stand once, beside the rows, and their numbers head the columns.
    is_numbered = is_crowded and longest > _SHORT_NAME
    numbers = [str(tick + 1) for tick in ticks]
    slant: dict[str, Any] = {
        "rotation": 45 if size <= 15 else 90,
        "ha": "right",
        "va": "center_baseline",
    }
    if is_numbered:
        ax.set_xticks(ticks, numbers, rotation=90 * (size > 20))
        ax.set_yticks(ticks, [f"{name} ({k})" for name, k in zip(shown, numbers, strict=True)])
    else:
        ax.set_xticks(ticks, shown, **({**slant, "rotation_mode": "anchor"} if is_crowded else {}))
        ax.set_yticks(ticks, shown)
    ax.tick_params(length=0, labelsize=10 if size <= 15 else 8)
    ax.spines[:].set_visible(False)
    ax.set(title="Qarışıqlıq matrisi", xlabel="Proqnoz", ylabel="Həqiqət")
    return ax


@styled
def pr_curve(
    curve: ThresholdCurve,
    ax: Axes | None = None,
    *,
    label: str | None = None,
    threshold: float | None = None,
) -> Axes:
    """Precision against recall, as the steps whose area is AP; a dot marks `threshold`."""
    _expect_area(curve, "average_precision")
    ax = _unit_square(ax, "Precision–recall əyrisi", "recall", "precision")
    _reference(ax, [curve.prevalence] * 2, f"təsadüfi bal: {percent(curve.prevalence)}")
    x, y = _thinned(np.append(curve.recall, 0), np.append(curve.precision, curve.precision[-1]))
    name = _named(label, f"AP = {number(curve.average_precision)}")
    (line,) = ax.plot(x, y, drawstyle="steps-post", label=name)
    if threshold is not None:
        chosen = curve.at(threshold)
        _mark(ax, chosen.recall, chosen.precision, threshold, line.get_color())
    return _with_legend(ax, "best")


@styled
def roc_curve(
    curve: ThresholdCurve,
    ax: Axes | None = None,
    *,
    label: str | None = None,
    threshold: float | None = None,
) -> Axes:
    """Recall against the share of negatives flagged; a dot marks `threshold`."""
    _expect_area(curve, "roc_auc")
    ax = _unit_square(ax, "ROC əyrisi", "yanlış müsbət faizi (1 − spesifiklik)", "recall")
    _reference(ax, [0, 1], "təsadüfi bal: AUC = 0.5")
    x, y = _thinned(np.append(curve.false_positive_rate, 0), np.append(curve.recall, 0))
    (line,) = ax.plot(x, y, label=_named(label, f"AUC = {number(curve.roc_auc)}"))
    if threshold is not None:
        chosen = curve.at(threshold)
        _mark(ax, chosen.false_positive_rate, chosen.recall, threshold, line.get_color())
    return _with_legend(ax, "lower right")


@styled
def calibration(
    curve: CalibrationCurve, ax: Axes | None = None, *, label: str | None = None
) -> Axes:
    """Each bin's share of positives, with its 95% interval, against its mean probability."""
    _expect(curve, CalibrationCurve, "calibration_curve")
    ax = _unit_square(
        ax, "Kalibrasiya əyrisi", "modelin verdiyi ehtimal", "müsbətlərin hissəsi (95% intervalla)"
    )
    _reference(ax, [0, 1], "ideal kalibrasiya")
    name = _named(label, f"Brier = {number(curve.brier)}")
    (line,) = ax.plot(curve.predicted, curve.observed, "o-", ms=5, lw=1.5, label=name)
    ax.vlines(curve.predicted, curve.low, curve.high, color=line.get_color(), lw=1.2, alpha=0.6)
    return _with_legend(ax, "upper left")


def _class_labels(names: Sequence[Any], lines: int) -> list[str]:
    """Names on so many short lines. Those that are cut to the same text lose what they share."""
    texts = [tidy(str(name)) for name in names]
    width = max(_LINE * lines - 4, 24)
    cut = [shortened(text, width) for text in texts]
    labels = []
    for text, short in zip(texts, cut, strict=True):
        twins = {other for other, same in zip(texts, cut, strict=True) if same == short}
        if len(twins) > 1:
            alike = [len(set(letters)) == 1 for letters in zip_longest(*twins)]
            start = max(alike.index(False) - width // 3, 0)
            short = f"…{text[start : start + width - 2]}…"
        parts = textwrap.wrap(short, _LINE) if lines > 1 else [short]
        labels.append("\n".join(plain(part, width) for part in parts))
    return labels


def _paint_outcomes(ax: Axes, counts: NDArray[Any], shares: NDArray[Any], normalize: bool) -> None:
    tints = [0.6 + 0.4 * np.array(to_rgb(OUTCOME_COLOURS[outcome])) for outcome in _OUTCOMES]
    ax.imshow(np.reshape(tints, (2, 2, 3)), aspect="auto", interpolation="nearest")
    ax.axhline(0.5, color="white", lw=4)
    ax.axvline(0.5, color="white", lw=4)
    look: dict[str, Any] = {"ha": "center", "va": "center", "color": INK}
    for cell, (outcome, meaning) in zip(np.ndindex(2, 2), _OUTCOMES.items(), strict=True):
        row, column = cell
        share = "—" if np.isnan(shares[row, column]) else percent(float(shares[row, column]))
        text = share if normalize else _grouped(counts[row, column])
        ax.text(column, row - 0.13, text, size=min(20, 130 / len(text)), weight="bold", **look)
        ax.text(column, row + 0.22, f"{outcome}\n{meaning}", size=9, **look)


def _paint_shares(ax: Axes, counts: NDArray[Any], shares: NDArray[Any], normalize: bool) -> None:
    """Colour by the share of the row, so that a rare class shows as plainly as a common one."""
    image = ax.imshow(np.nan_to_num(shares), cmap=_SHADES, vmin=0, vmax=1, aspect="auto")
    bar = ax.inset_axes((1.025, 0, 0.03, 1))
    ax.figure.colorbar(image, cax=bar, format=PercentFormatter(1), label="həqiqi sinfin hissəsi")
    if len(counts) > _MOST_WRITTEN:
        return
    texts = {
        (row, column): percent(shares[row, column], 0)
        if normalize
        else _grouped(counts[row, column])
        for row, column in np.argwhere(counts > (0 if len(counts) > 10 else -1)).tolist()
        if not (normalize and np.isnan(shares[row, column]))
    }
    longest = max(map(len, texts.values()), default=1)
    size = min(12, 75 * _inches(ax) / len(counts) / max(longest, 2.5))
    for (row, column), text in texts.items():
        colour = "white" if shares[row, column] > 0.7 else INK if counts[row, column] else GREY
        ax.text(
            column, row, text, ha="center", va="center", size=size, color=colour, in_layout=False
        )


def _grouped(count: Any) -> str:
    return f"{count:,.0f}".replace(",", " ") if count >= 10_000 else f"{count:g}"


def _inches(ax: Axes) -> float:
    return min(ax.bbox.width, ax.bbox.height) / ax.figure.dpi


def _unit_square(ax: Axes | None, title: str, xlabel: str, ylabel: str) -> Axes:
    ax = axes_or_new(ax, (5.2, 4.6))
    ax.set(title=title, xlabel=xlabel, ylabel=ylabel, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(True)
    return ax


def _reference(ax: Axes, ends: Sequence[float], label: str) -> None:
    if label not in [line.get_label() for line in ax.lines]:
        ax.plot([0, 1], ends, "--", color=GREY, lw=1.2, label=label)


def _mark(ax: Axes, x: float, y: float, threshold: float, colour: Any) -> None:
    written = _grouped(threshold) if threshold >= 1000 else f"{threshold:.3g}"
    ax.plot(x, y, "o", color=colour, mec=INK, ms=8, zorder=3, label=f"qərar həddi: {written}")


def _named(label: str | None, figure: str) -> str:
    # matplotlib leaves a label that starts with "_" out of the legend.
    name = plain("model" if label is None else label, 28)
    return f"{' ' * name.startswith('_')}{name}: {figure}"


def _with_legend(ax: Axes, place: Any) -> Axes:
    ax.legend(loc=place, fontsize=9, frameon=True, framealpha=0.9, edgecolor=PALE)
    return ax


def _thinned(x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Drop the points that lie between two others in the same tiny square."""
    moves = (np.diff(np.floor(x * _GRID)) != 0) | (np.diff(np.floor(y * _GRID)) != 0)
    keep = np.append(True, moves) | np.append(moves, True)
    return x[keep], y[keep]


def _expect(result: object, kind: Any, maker: str) -> None:
    if not isinstance(result, kind):
        raise ArshinError(f"Bu qrafikə {maker} nəticəsini verin; verilən: {type(result).__name__}.")


def _expect_area(curve: ThresholdCurve, area: str) -> None:
    _expect(curve, ThresholdCurve, "threshold_curve")
    if why := curve.why_undefined(area):
        raise ArshinError(f"Əyri təyin olunmayıb: {why}. Hər iki sinifdən sətir verin.")
