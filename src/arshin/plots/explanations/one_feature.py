"""The dependence plot: one feature's φ against its value."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_rgba_array
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE, RED
from arshin.engine.explanation import Explanation
from arshin.plots.explanations import choices
from arshin.plots.explanations.feature_values import LOW_TO_HIGH, OTHERS, Column
from arshin.plots.style import axes_or_new, plain, styled
from arshin.text import MISSING, cell_text, listed

_MAX_DOTS = 5000
_MAX_CATEGORIES = 12
_PALETTE = [BLUE, RED, GREEN, ORANGE, PURPLE]
_UNNAMED = {OTHERS: INK, MISSING: GREY}


@styled
def dependence(
    explanation: Explanation,
    feature: object = None,
    *,
    colour: object = None,
    output: object = None,
    unit: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """φ of the named feature (by default the most important) against its value, a dot a row.

    `colour` names a second feature, which shows up interactions. Rows that lack the value stand
    in a strip of their own. Past 5,000 rows the dots are evenly spaced quantiles of φ.
    """
    chosen = choices.one_output(explanation, output)
    at = int(chosen.importance.argmax()) if feature is None else _position(chosen, feature)
    by = None if colour is None else _position(chosen, colour)
    rows = choices.representative(chosen.values[:, at], _MAX_DOTS)
    phi, column = chosen.values[rows, at], Column(chosen.data[rows, at])

    ax = axes_or_new(ax, (7.0, 4.2))
    ax.axhline(0, color=GREY, lw=0.8, zorder=0)
    x = _on_number_line(ax, column) if column.is_continuous else _in_strips(ax, column, phi)
    colours = BLUE if by is None else _colours(ax, Column(chosen.data[rows, by]), str(colour))
    ax.scatter(x, phi, np.clip(350 / np.sqrt(len(rows)), 7, 36), colours, lw=0, alpha=0.8)
    name = chosen.feature_names[at]
    ax.set(
        title=f"«{plain(name, 24)}» əlamətinin payı ({len(chosen)} sətir)",
        xlabel=plain(name, 50) + choices.sample_note(len(chosen), _MAX_DOTS),
        ylabel=f"Shapley dəyəri φ,\n{choices.scale_label(chosen, unit)}",
    )
    return ax


def _position(explanation: Explanation, feature: object) -> int:
    names = [str(name) for name in explanation.feature_names]
    if str(feature) not in names:
        raise ArshinError(
            f"«{feature}» adlı əlamət yoxdur. Bunlardan birini seçin: {listed(names)}."
        )
    return names.index(str(feature))


def _jitter(count: int) -> NDArray[Any]:
    return np.random.default_rng(0).uniform(-1, 1, count) * min(1, (count - 1) / 20)


def _on_number_line(ax: Axes, column: Column) -> NDArray[Any]:
    """Each dot's x. Values that have no place on the line go into a strip to its right."""
    x, placed = column.numbers.copy(), np.isfinite(column.numbers)
    ax.ticklabel_format(axis="x", useOffset=False, scilimits=(-5, 9))
    ax.locator_params(axis="x", nbins=7)
    column.mark_ticks(ax.xaxis)
    if column.is_date:
        ax.tick_params(axis="x", labelsize="small", labelrotation=20)
    if not placed.all():
        low, high = x[placed].min(), x[placed].max()
        step = (high - low) / 20
        x[~placed] = high + step * (2.2 + 0.7 * _jitter((~placed).sum()))
        ax.axvspan(high + step, high + 3.4 * step, color=PALE, alpha=0.5, lw=0, zorder=0)
        # Ticks stop short of the strip, which has no place on the scale.
        ax.set_xlim(low - step, high + step)
        ticks = ax.get_xticks()
        ax.set_xticks(ticks[(low - step <= ticks) & (ticks <= high + step / 2)])
        ax.set_xlim(low - step, high + 3.4 * step)
        name = "\n".join(sorted(set(map(cell_text, column.values[~placed]))))
        ax.text(
            high + 2.2 * step, 0.99, name, transform=ax.get_xaxis_transform(), ha="center", va="top"
        )
        ax.margins(y=0.1)
    return x


def _in_strips(ax: Axes, column: Column, phi: NDArray[Any]) -> NDArray[Any]:
    """Each dot's x, with a strip for each category. Many texts are ordered by their mean φ."""
    groups = column.categories(_MAX_CATEGORIES)
    names = list(groups.categories)
    if column.is_text and len(set(names) - set(_UNNAMED)) > 2:
        mean = pd.Series(phi).groupby(groups, observed=True).mean()
        names.sort(key=lambda name: np.inf if name in _UNNAMED else mean[name])
    labels = [plain(name, 20) for name in names]
    crowded = len(labels) * max(map(len, labels)) > 50
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(labels)), labels, **(slant if crowded else {}))
    ax.set_xlim(-0.6, len(labels) - 0.4)
    return groups.reorder_categories(names).codes + 0.25 * _jitter(len(phi))


def _colours(ax: Axes, column: Column, name: str) -> NDArray[Any]:
    """Each dot's colour, with its key beside the axes."""
    if column.is_continuous:
        finite = column.numbers[np.isfinite(column.numbers)]
        # A few outliers must not squeeze all other dots into one colour.
        low, high = np.percentile(finite, [2, 98])
        ends = (low, high) if low < high else (finite.min(), finite.max())
        shading = ScalarMappable(Normalize(*ends), LOW_TO_HIGH)
        scale = ax.figure.colorbar(shading, ax.inset_axes((1.03, 0, 0.025, 1)), extend="both")
        scale.set_label(plain(name, 28) + ("" if column.known.all() else " (boz: boş)"))
        scale.ax.spines[:].set_visible(False)
        column.mark_ticks(scale.ax.yaxis)
        return shading.to_rgba(column.numbers)
    groups = column.categories(len(_PALETTE))
    names = list(groups.categories)
    palette = [_UNNAMED.get(text) or _PALETTE[k] for k, text in enumerate(names)]
    marks = [Line2D([], [], color=shade, marker="o", ls="") for shade in palette]
    labels = [plain(text, 18) for text in names]
    ax.legend(marks, labels, title=plain(name, 20), loc="upper left", bbox_to_anchor=(1, 1))
    return to_rgba_array(palette)[groups.codes]
