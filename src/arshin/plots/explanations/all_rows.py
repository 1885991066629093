"""The bar plot and the beeswarm: every feature over all the rows."""

from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_rgba_array
from numpy.typing import NDArray

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED
from arshin.engine.explanation import Explanation
from arshin.plots.explanations import choices
from arshin.plots.explanations.feature_values import LOW_TO_HIGH, OTHERS, Column
from arshin.plots.style import plain, styled
from arshin.text import MISSING, number_writer

_MAX_DOTS = 2000
_CATEGORY_COLOURS = {"mavi": BLUE, "qırmızı": RED, "yaşıl": GREEN, "narıncı": ORANGE, "qara": INK}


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

    The five commonest values of a text get a colour each, which the row's label names.
    Past 2,000 rows the dots are evenly spaced quantiles of φ, the two extremes included.
    """
    chosen = choices.one_output(explanation, output)
    top, rest = choices.top_and_rest(chosen, max_features)
    phi = choices.folded(chosen.values, top, rest).T
    dots = [choices.representative(values, _MAX_DOTS) for values in phi]
    columns = [Column(chosen.data[rows, i]) for i, rows in zip(top, dots, strict=False)]
    colours, keys = zip(
        *(_by_category(c) if c.is_text else _by_rank(c) for c in columns), strict=True
    )
    names = [
        plain(chosen.feature_names[i], choices.NAME_WIDTH) + key
        for i, key in zip(top, keys, strict=True)
    ]

    row_height = max(0.42, 0.19 * max(len(name.splitlines()) for name in names))
    ax = choices.labelled_rows(ax, names + choices.rest_label(rest), row_height)
    ax.axvline(0, color=GREY, lw=0.8, zorder=0)
    ax.grid(axis="y", lw=0.5, ls=":")
    size, bin_width = np.clip(200 / np.sqrt(len(chosen)), 6, 30), np.ptp(phi) / 90 or 1
    for level, (values, rows) in enumerate(zip(phi, dots, strict=True)):
        shades = colours[level] if level < len(top) else GREY
        heights = level + _swarm(values[rows] / bin_width)
        ax.scatter(values[rows], heights, size, shades, lw=0, alpha=0.85)

    xlabel = f"Shapley dəyəri φ, {choices.scale_label(chosen, unit)}"
    if (np.vstack(colours) == to_rgba_array(GREY)).all(axis=1).any():
        xlabel += "\nboz nöqtələr: boş dəyər və ya nadir kateqoriya"
    xlabel += choices.sample_note(len(chosen), _MAX_DOTS)
    ax.set(title=f"Əlamətlərin proqnozdakı payı ({len(chosen)} sətir)", xlabel=xlabel)
    if not all(column.is_text for column in columns):
        _add_colour_scale(ax)
    return ax


def _add_colour_scale(ax: Axes) -> None:
    scale = ax.figure.colorbar(ScalarMappable(cmap=LOW_TO_HIGH), ax.inset_axes((1.03, 0, 0.02, 1)))
    scale.set_ticks([0, 1], labels=["kiçik", "böyük"])
    scale.set_label("əlamətin dəyəri", labelpad=-24)
    scale.ax.spines[:].set_visible(False)


def _by_rank(column: Column) -> tuple[NDArray[np.float64], str]:
    """Each dot's colour from low to high, which needs no key of its own."""
    ranks = pd.Series(column.numbers).rank()
    if ranks.min() == ranks.max():
        return LOW_TO_HIGH(np.where(column.known, 0.5, np.nan)), ""
    return LOW_TO_HIGH((ranks - ranks.min()) / (ranks.max() - ranks.min())), ""


def _by_category(column: Column) -> tuple[NDArray[np.float64], str]:
    """Each dot's colour, and the lines that say which value has which."""
    groups = column.categories(len(_CATEGORY_COLOURS))
    names = [name for name in groups.categories if name not in (OTHERS, MISSING)]
    palette = [*islice(_CATEGORY_COLOURS.values(), len(names)), GREY, GREY]
    keys = [
        f"{colour}: {plain(name, 12)}"
        for colour, name in zip(_CATEGORY_COLOURS, names, strict=False)
    ]
    lines = ["\n" + ", ".join(keys[at : at + 2]) for at in range(0, len(keys), 2)]
    return to_rgba_array(palette)[groups.codes], "".join(lines)


def _swarm(positions: NDArray[Any]) -> NDArray[Any]:
    """Heights within ±0.4: dots that round to one position stack up and down in turn."""
    place = pd.Series(positions).groupby(positions.round()).cumcount().to_numpy()
    layer = (place + 1) // 2 * (-1) ** place
    return 0.4 * layer / max(np.abs(layer).max(), 4)
