"""A figure as a picture whose labels can be read on a phone."""

from base64 import b64encode
from io import BytesIO
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from PIL import Image

from arshin.plots.style import PANEL_WIDTH

SHARPNESS = 2  # image pixels to a page pixel
DPI = 100 * SHARPNESS
PHONE_WIDTH, SMALLEST_LABEL = 358, 11  # page pixels, on a screen of 390
POINTS = 11  # the labels' size at which a panel meets that
LETTERS_AN_INCH = 10

Picture = dict[str, Any]


def strips_of(figure: Figure) -> int:
    """How many of `style.panels` stand side by side in it."""
    return len(figure.subfigs) or 1


def picture(figure: Figure, strips: int = 1) -> Picture:
    """Strips are left uncropped, so that a page can cut the picture at their borders."""
    png = BytesIO()
    figure.savefig(png, format="png", dpi=DPI, bbox_inches="tight" if strips == 1 else None)
    return packed(png, figure, strips)


def packed(png: BytesIO, figure: Figure, strips: int) -> Picture:
    """The image in base64, with its size and its smallest label's, in page pixels."""
    image, webp = Image.open(png).convert("RGB"), BytesIO()
    # 256 colours are plenty for a chart.
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(webp, "webp", lossless=True)
    width, height = (side // SHARPNESS for side in image.size)
    points = min((float(text.get_fontsize()) for text in _labels(figure)), default=POINTS)
    size = {"width": width, "height": height, "label": round(points * 100 / 72, 2)}
    return {"webp": b64encode(webp.getvalue()).decode(), "strips": strips, **size}


def _labels(figure: Figure) -> list[Text]:
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def fits_a_phone(shown: Picture) -> bool:
    """Whether the smallest label is large enough there."""
    scale = min(1, PHONE_WIDTH * shown["strips"] / shown["width"])
    return shown["label"] * scale >= SMALLEST_LABEL


def narrowed(figure: Figure) -> Picture:
    """The figure drawn again, as wide as one panel with all its labels."""
    for ax in figure.axes:
        _enlarge_labels(ax)
    for text in figure.findobj(Text):
        text.set_fontsize(POINTS)
    headings = {text: text.get_text() for text in _headings(figure)}
    figure.set_figwidth(PANEL_WIDTH)
    for _ in range(8):  # labels that stand outside the axes do not shrink with them
        figure.draw_without_rendering()
        inches = max(ax.get_position().width for ax in figure.axes) * figure.get_figwidth()
        for text, words in headings.items():
            text.set_text(fill(words, max(12, int(inches * LETTERS_AN_INCH))))
        _clear_row_names(figure)
        shown = picture(figure)
        if fits_a_phone(shown):
            break
        excess = shown["width"] / 100 - PANEL_WIDTH
        figure.set_figwidth(max(1.5, figure.get_figwidth() - excess - 0.05))
    return shown


def _enlarge_labels(ax: Axes) -> None:
    ax.tick_params(which="both", labelsize=POINTS)
    if isinstance(ticks := ax.xaxis.get_major_locator(), MaxNLocator):
        ticks.set_params(nbins=3)
    for text in ax.texts:  # a white number that fitted inside its bar may stick out of it now
        if same_color(text.get_color(), "white"):
            text.set(color="black", path_effects=[withStroke(linewidth=2.5, foreground="white")])


def _clear_row_names(figure: Figure) -> None:
    """Extend the x axis, and its twins, where a bar's number has run into the names on its left."""
    ax = figure.axes[0]
    numbers = (text for text in ax.texts if text.get_transform() is ax.transData)
    spill = max((ax.bbox.x0 - text.get_window_extent().x0 for text in numbers), default=0)
    if 0 < spill < ax.bbox.width / 2:
        low, high = limits = ax.get_xlim()
        for twin in [other for other in figure.axes if other.get_xlim() == limits]:
            twin.set_xlim(low - (high - low) * 2 * spill / ax.bbox.width, high)


def _headings(figure: Figure) -> list[Text]:
    """Titles and the labels of x axes, unless they hold a formula."""
    said = {ax.get_title(side) for ax in figure.axes for side in ("left", "center")}
    said |= {figure.get_suptitle(), *(ax.get_xlabel() for ax in figure.axes)}
    return [t for t in _labels(figure) if t.get_text() in said and "$" not in t.get_text()]
