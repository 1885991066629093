"""The one look of every figure."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE, GREEN, GREY, ORANGE, PALE, PURPLE, RED, SKY
from arshin.text import shortened

PANEL_WIDTH = 4.8  # inches; on a phone 390 px wide, the text of such a panel is 11 px high

STYLE: dict[Any, Any] = {
    "figure.figsize": (PANEL_WIDTH, 3.4),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=[BLUE, RED, GREEN, ORANGE, PURPLE, SKY, GREY]),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlesize": 11.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "figure.titleweight": "bold",
    "grid.color": PALE,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "image.cmap": "cividis",
}


def use_style() -> None:
    """Give this look to every figure drawn from now on, the learner's own included."""
    mpl.rcParams.update(STYLE)


@contextmanager
def _borrowed_style() -> Iterator[None]:
    # Not rc_context: it would also undo what a notebook's backend sets up for its first figure,
    # and no figure would show by itself after that.
    before = {key: mpl.rcParams[key] for key in STYLE}
    use_style()
    try:
        yield
    finally:
        mpl.rcParams.update(before)


# As a decorator, it lends the look to one function and leaves the user's settings alone.
styled = _borrowed_style()


def panels(count: int = 1, height: float = 3.4, figure: Figure | None = None) -> Any:
    """Axes side by side, or the axes itself if there is one, in a new figure or a given one.

    Each keeps its titles and legend inside its own strip, so a narrow page can stack the strips.
    """
    figure = figure or plt.figure()
    figure.set_size_inches(count * PANEL_WIDTH, height)
    if count == 1:
        return figure.subplots()
    strips = figure.subfigures(1, count, wspace=0, squeeze=False)
    return [strip.subplots() for strip in strips.flat]


def axes_or_new(ax: Axes | None, size: tuple[float, float] = (7.0, 3.8)) -> Axes:
    """The axes that the caller gave, or those of a new figure."""
    return plt.subplots(figsize=size)[1] if ax is None else ax


def plain(text: object, width: int = 40) -> str:
    r"""A user's text as a one-line label: cut in the middle if long, and never read as maths.

    >>> print(plain("qiymət, $"), plain("gəlir, ₼"), plain("abcdefghijkl", width=7))
    qiymət, \$ gəlir, AZN abc…jkl
    """
    # The default font has no manat sign.
    return shortened(text, width).replace("$", r"\$").replace("₼", "AZN")
