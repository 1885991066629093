"""The bar plot and the beeswarm: every feature over all the rows."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from numpy.typing import NDArray

from arshin.colours import BLUE, GREY, PALE
from arshin.engine.explanation import Explanation
from arshin.plots.explanations import choices
from arshin.plots.explanations.feature_values import LOW_TO_HIGH, Column
from arshin.plots.style import plain, styled
from arshin.text import cell_text, number_writer

_MAX_DOTS = 2000


@styled
def bar(
    explanation: Explanation,
    *,
    output: object = None,
    max_features: int = 10,
    unit: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Global importance: each feature's mean |φ|. The folded row is the sum of those means."""
    chosen = choices.one_output(explanation, output)
    top, rest = choices.top_and_rest(chosen, max_features)
    lengths = choices.folded(chosen.importance, top, rest)
    names = [plain(chosen.feature_names[i], choices.NAME_WIDTH) for i in top]
    ax = choices.labelled_rows(ax, names + choices.rest_label(rest))
    bars = ax.barh(range(len(lengths)), lengths, 0.66, color=[BLUE] * len(top) + [PALE])
    write = number_writer(chosen.importance)
    ax.bar_label(bars, [choices.grouped(write(length)) for length in lengths], padding=4)
    ax.set(
        title=f"Əlamətlərin əhəmiyyəti ({len(chosen)} sətir)",
        xlabel=f"orta |φ|, {choices.scale_label(chosen, unit)}",
        xlim=(0, 1.2 * lengths.max() or 1),
    )
    return ax


@styled
def beeswarm(
    explanation: Explanation,
    *,
    output: object = None,
    max_features: int = 10,
    unit: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A dot for each row and feature, placed by φ and coloured by the rank of the feature's value.

    Past 2,000 rows the dots are evenly spaced quantiles of φ, the two extremes included.
    """
    chosen = choices.one_output(explanation, output)
    top, rest = choices.top_and_rest(chosen, max_features)
    phi = choices.folded(chosen.values, top, rest).T
    dots = [choices.representative(values, _MAX_DOTS) for values in phi]
    columns = [Column(chosen.data[rows, i]) for i, rows in zip(top, dots, strict=False)]
    shades, keys = zip(*map(_shades, columns), strict=True)
    names = [
        plain(chosen.feature_names[i], choices.NAME_WIDTH) + key
        for i, key in zip(top, keys, strict=True)
    ]

    ax = choices.labelled_rows(ax, names + choices.rest_label(rest), row_height=0.42)
    ax.axvline(0, color=GREY, lw=0.8, zorder=0)
    ax.grid(axis="y", lw=0.5, ls=":")
    size, bin_width = np.clip(200 / np.sqrt(len(chosen)), 6, 30), np.ptp(phi) / 90 or 1
    for level, (values, rows) in enumerate(zip(phi, dots, strict=True)):
        colours = LOW_TO_HIGH(shades[level]) if level < len(top) else GREY
        heights = level + _swarm(values[rows] / bin_width)
        ax.scatter(values[rows], heights, size, colours, lw=0, alpha=0.85)

    xlabel = f"Shapley dəyəri φ, {choices.scale_label(chosen, unit)}"
    if np.isnan(shades).any():
        xlabel += "\nboz nöqtələr: mətn və ya boş dəyər"
    xlabel += choices.sample_note(len(chosen), _MAX_DOTS)
    ax.set(title=f"Əlamətlərin proqnozdakı payı ({len(chosen)} sətir)", xlabel=xlabel)
    scale = ax.figure.colorbar(ScalarMappable(cmap=LOW_TO_HIGH), ax.inset_axes((1.03, 0, 0.02, 1)))
    scale.set_ticks([0, 1], labels=["kiçik", "böyük"])
    scale.set_label("əlamətin dəyəri", labelpad=-24)
    scale.ax.spines[:].set_visible(False)
    return ax


def _shades(column: Column) -> tuple[NDArray[Any], str]:
    """Ranks from 0 to 1, NaN where there is no order; and the key to a text of two values."""
    numbers, key = column.numbers, ""
    if column.is_text:
        texts = pd.Series(map(cell_text, column.values)).where(column.known)
        codes, names = pd.factorize(texts, sort=True)
        if len(names) == 2:
            numbers = np.where(column.known, codes, np.nan)
            key = f"\n(mavi: {plain(names[0], 10)}, narıncı: {plain(names[1], 10)})"
    ranks = pd.Series(numbers).rank()
    if ranks.min() == ranks.max():
        return np.where(column.known, 0.5, np.nan), key
    return ((ranks - ranks.min()) / (ranks.max() - ranks.min())).to_numpy(), key


def _swarm(positions: NDArray[Any]) -> NDArray[Any]:
    """Heights within ±0.4: dots that round to one position stack up and down in turn."""
    place = pd.Series(positions).groupby(positions.round()).cumcount().to_numpy()
    layer = (place + 1) // 2 * (-1) ** place
    return 0.4 * layer / max(np.abs(layer).max(), 4)
