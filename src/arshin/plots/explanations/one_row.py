"""The waterfall: one row's way from the base value to its prediction."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer

from arshin.checks import ArshinError, real_number
from arshin.colours import BLUE, GREEN, GREY, INK, RED
from arshin.engine.explanation import Explanation
from arshin.plots.explanations import choices
from arshin.plots.style import plain, styled
from arshin.text import cell_text, number_writer

_Z95 = 1.96


@styled
def waterfall(
    explanation: Explanation,
    row: int | None = None,
    *,
    output: object = None,
    max_features: int = 10,
    threshold: float | None = None,
    unit: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """From the base value down to one row's prediction, the largest |φ| first.

    `row` is a position, needed where there are several. A whisker is ±1.96 standard errors of
    its own φ. The folded row has none, because the errors of its terms are not independent.
    `threshold` draws the decision line, on the explanation's own scale.
    """
    one = _one_row(choices.one_output(explanation, output), row)
    top, rest = choices.top_and_rest(one, max_features)
    if threshold is not None and output is None:
        explanation.positive_output()  # a threshold belongs to one class
    if threshold is not None:
        low, high = (0, 1) if one.scale == "probability" else (-1e300, 1e300)
        threshold = real_number("threshold", threshold, low, high)
    phi, margins = choices.folded(one.values[0], top, rest), _Z95 * one.stderr[0, top]
    base, prediction = float(one.base_values[0]), float(one.predictions[0])
    stops = base + np.cumsum([0, *phi], dtype=float)
    rows, last = np.arange(1, len(phi) + 1), len(phi) + 1

    names = [
        f"{plain(one.feature_names[i], choices.NAME_WIDTH)} = {plain(_value_text(value), 20)}"
        for i, value in zip(top, one.data[0, top], strict=True)
    ]
    ax = choices.labelled_rows(ax, ["baza dəyəri", *names, *choices.rest_label(rest), "proqnoz"])
    ax.use_sticky_edges = False
    phi_bars(ax, phi, left=stops[:-1], first=1)
    joints = np.arange(last)
    ax.vlines(stops, np.maximum(joints - 0.31, 0), np.minimum(joints + 1.31, last), GREY, lw=0.8)
    ax.scatter([base, prediction], [0, last], 45, [GREY, INK], marker="D", zorder=3)
    xlabel = choices.scale_label(one, unit)
    if margins.any():
        ends, whiskered = stops[1 : len(top) + 1], rows[: len(top)]
        ax.errorbar(ends, whiskered, xerr=margins, fmt="none", ecolor=INK, lw=1.2, capsize=3)
        xlabel += f"\nqara xətlər: φ ± {_Z95} standart xəta;\n{one.stderr_covers}"
    if threshold is not None:
        _mark_threshold(ax, threshold)

    write = number_writer(phi)
    amounts = [write(base), *(write(value, sign=True) for value in phi), write(prediction)]
    amounts = list(map(choices.grouped, amounts))
    _write_beside(ax, amounts, [INK, *np.select([phi > 0, phi < 0], [RED, BLUE], GREY), INK])
    ax.set_title("Baza dəyərindən proqnoza", pad=None if threshold is None else 18)
    ax.set_xlabel(xlabel)
    return ax


def phi_bars(
    ax: Axes, phi: Any, labels: Sequence[str] | None = None, left: Any = 0, first: int = 0
) -> BarContainer:
    """A bar for each φ, red where it raises the prediction and blue where it lowers it.

    The bars stand on levels `first`, `first` + 1, … from the top down, and start at `left`.
    """
    phi = np.asarray(phi, dtype=float)
    levels = first + np.arange(len(phi))
    bars = ax.barh(levels, phi, 0.62, left=left, color=np.where(phi > 0, RED, BLUE))
    if labels is not None:
        ax.set_yticks(levels, labels)
    ax.yaxis.set_inverted(True)
    return bars


def _value_text(value: Any) -> str:
    return choices.grouped(cell_text(value)) if isinstance(value, Real) else cell_text(value)


def _mark_threshold(ax: Axes, threshold: float) -> None:
    ax.axvline(threshold, color=GREEN, lw=1.4, ls="--", zorder=0.9)
    ax.annotate(
        f"qərar həddi: {_value_text(threshold)}",
        (threshold, 1),
        (0, 2),
        xycoords=ax.get_xaxis_transform(),
        textcoords="offset points",
        ha="center",
        va="bottom",
        color=GREEN,
    )


def _one_row(explanation: Explanation, row: int | None) -> Explanation:
    chosen = explanation if row is None else explanation[row]
    if len(chosen) != 1:
        raise ArshinError(
            f"Şəlalə qrafiki bir sətri göstərir, burada isə {len(chosen)} sətir var. "
            "Birini seçin, məsələn: waterfall(izah, row=0)."
        )
    return chosen


def _write_beside(ax: Axes, amounts: list[str], colours: list[str]) -> None:
    """A column of numbers right of the axes, which adds up like a receipt."""
    width = 10 + 7 * max(map(len, amounts))
    for row, (amount, colour, name) in enumerate(
        zip(amounts, colours, ax.get_yticklabels(), strict=True)
    ):
        weight = "bold" if row in (0, len(amounts) - 1) else "normal"
        name.set_fontweight(weight)
        ax.annotate(
            amount,
            (1, row),
            (width, 0),
            xycoords=ax.get_yaxis_transform(),
            textcoords="offset points",
            ha="right",
            va="center",
            color=colour,
            fontweight=weight,
        )
    ax.grid(axis="y", lw=0.5, ls=":")
