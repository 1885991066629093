"""What the plots share: choosing the output, the features and the rows, and naming them."""

import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import ScalarFormatter
from numpy.typing import NDArray

from arshin.checks import ArshinError, whole_number
from arshin.engine.explanation import Explanation
from arshin.plots.style import axes_or_new, plain

NAME_WIDTH = 32


def one_output(explanation: Explanation, output: object) -> Explanation:
    """The output to draw."""
    if not isinstance(explanation, Explanation):
        kind = f"{type(explanation).__module__}.{type(explanation).__name__}"
        raise ArshinError(
            f"Qrafikə explain, kernel_shap və ya tree_shap nəticəsini verin; verilən: {kind}."
        )
    return explanation.output(output)


def scale_label(explanation: Explanation, unit: str | None) -> str:
    """What the φ axis is measured in."""
    if unit is None:
        return plain(explanation.scale_name, 44)
    return plain(", ".join([*(f"«{name}»" for name in explanation.output_names or ()), unit]), 44)


def top_and_rest(explanation: Explanation, max_features: int) -> list[NDArray[Any]]:
    """Positions of the features that get a row each, most important first, and of the others."""
    max_features = whole_number("max_features", max_features, 1)
    return np.split(np.argsort(-explanation.importance, kind="stable"), [max_features])


def folded(values: NDArray[Any], top: NDArray[Any], rest: NDArray[Any]) -> NDArray[Any]:
    """The `top` entries of the last axis, then the sum of the `rest` if there are any."""
    if not len(rest):
        return values[..., top]
    in_rest = np.isin(np.arange(values.shape[-1]), rest)
    return np.concatenate([values[..., top], values.sum(-1, where=in_rest, keepdims=True)], -1)


def rest_label(rest: NDArray[Any]) -> list[str]:
    """The name of the folded row, if there is one."""
    return [f"qalan {len(rest)} əlamətin cəmi"] if len(rest) else []


def grouped(number: str) -> str:
    """A written number with its thousands set apart, from 10 000 up.

    >>> grouped("-1250000.12345"), grouped("9999")
    ('-1 250 000.12345', '9999')
    """
    return re.sub(r"(?<![.\d])\d{5,}", lambda whole: f"{int(whole[0]):_}".replace("_", " "), number)


class _GroupedTicks(ScalarFormatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return grouped(super().__call__(x, pos))


def labelled_rows(ax: Axes | None, labels: list[str], row_height: float = 0.32) -> Axes:
    """Axes with a row for each label, the first on top. A new figure is sized to hold them."""
    longest = max(len(line) for label in labels for line in label.splitlines() or [""])
    ax = axes_or_new(ax, (max(7.0, 5.4 + 0.08 * longest), 1.3 + row_height * max(len(labels), 3)))
    ax.set_yticks(range(len(labels)), labels)
    ax.set(ylim=(len(labels) - 0.4, -0.6), ylabel="əlamət")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.xaxis.set_major_formatter(_GroupedTicks())
    ax.ticklabel_format(axis="x", useOffset=False, scilimits=(-5, 9))
    ax.locator_params(axis="x", nbins=6)
    return ax


def representative(phi: NDArray[Any], limit: int) -> NDArray[Any]:
    """At most `limit` rows at evenly spaced ranks of φ, so that its shape and both ends stay.

    They come shuffled, so that no kind of row is always drawn on top.
    """
    rng = np.random.default_rng(0)
    shuffled = rng.permutation(len(phi))
    if len(phi) <= limit:
        return shuffled
    ranks = np.linspace(0, len(phi) - 1, limit).round().astype(int)
    return rng.permutation(shuffled[np.argsort(phi[shuffled], kind="stable")[ranks]])


def sample_note(total: int, limit: int) -> str:
    """A line for the axis label, where only some of the rows are drawn."""
    return f"\nφ üzrə bərabər addımla seçilmiş {limit} sətir çəkilib" if total > limit else ""
