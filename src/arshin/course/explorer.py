"""Sliders that redraw a figure and the numbers under it.

Axes, ticks and titles are rendered once. A move paints only the marks that changed over that
picture, which keeps the answer to a slider far quicker than drawing a new figure.
"""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from arshin.colours import BLUE
from arshin.course.output import show_widget
from arshin.plots.style import styled
from arshin.text import card


def _look() -> dict[str, Any]:
    return {"style": {"description_width": "150px"}, "layout": {"width": "390px"}}


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> widgets.Widget:
    """A slider, of whole numbers where `step` is an int. It stretches to hold `value`."""
    ends = {"min": min(low, value), "max": max(high, value)}
    if isinstance(step, int):
        return widgets.IntSlider(value, step=step, description=label, **ends, **_look())
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(
        value, step=step, description=label, readout_format=f".{decimals}f", **ends, **_look()
    )


def steps(label: str, options: Sequence[Any], value: Any) -> widgets.Widget:
    """A slider over listed values, such as 10, 100 and 1000."""
    return widgets.SelectionSlider(options=options, value=value, description=label, **_look())


def choice(label: str, options: Sequence[Any], value: Any) -> widgets.Widget:
    """A drop-down list."""
    return widgets.Dropdown(options=options, value=value, description=label, **_look())


def switch(label: str, value: bool) -> widgets.Widget:
    """A tick box."""
    return widgets.Checkbox(value, description=label, indent=False, layout={"width": "190px"})


class Explorer:
    """Controls, the figure that they move, and lines of text under it.

    `backdrop(figure)` draws whatever never moves, axis limits included, and returns the axes.
    `draw(axes, **values)` adds the moving marks to those axes and returns the lines of text.
    """

    @styled
    def __init__(
        self,
        controls: Mapping[str, widgets.Widget],
        backdrop: Callable[[Figure], Any],
        draw: Callable[..., Sequence[str]],
        size: tuple[float, float] = (7.8, 3.4),
    ) -> None:
        self.controls = controls
        self.lines: Sequence[str] = ()
        self.picture = widgets.Image(format="png", layout={"width": f"{size[0] * 100:.0f}px"})
        self.picture.layout.max_width = "100%"
        self.readout = widgets.HTML()
        self._draw = draw
        self._figure = Figure(figsize=size)
        self._canvas = FigureCanvasAgg(self._figure)
        self._axes = backdrop(self._figure)
        self._canvas.draw()
        self._empty = self._canvas.copy_from_bbox(self._figure.bbox)
        for ax in self._figure.axes:
            ax.set_autoscale_on(False)
        self._fixed = {artist for ax in self._figure.axes for artist in ax.get_children()}
        self.refresh()
        for control in controls.values():
            control.observe(lambda _: self.refresh(), "value")

    @styled
    def refresh(self) -> None:
        """Redraw for the controls' present values."""
        values = {name: control.value for name, control in self.controls.items()}
        self.lines = self._draw(self._axes, **values)
        self._canvas.restore_region(self._empty)
        for ax in self._figure.axes:
            marks = [artist for artist in ax.get_children() if artist not in self._fixed]
            for mark in sorted(marks, key=lambda artist: artist.zorder):
                ax.draw_artist(mark)
                mark.remove()
            ax.containers.clear()
            ax.set_prop_cycle(None)
        png = BytesIO()
        pixels = Image.fromarray(np.asarray(self._canvas.buffer_rgba()))
        pixels.convert("RGB").save(png, "png", compress_level=1)
        self.picture.value = png.getvalue()
        self.readout.value = card("<br>".join(map(escape, self.lines)), BLUE)

    def _ipython_display_(self) -> None:
        panel = widgets.Box(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        still = {
            "image/png": b64encode(self.picture.value).decode(),
            "text/plain": "Sürgüləri görmək üçün xananı icra edin.",
        }
        show_widget(widgets.VBox([panel, self.picture]), still)
        text = {"text/html": self.readout.value, "text/plain": "\n".join(self.lines)}
        show_widget(self.readout, text)
