"""Sliders that redraw a figure and the numbers under it.

matplotlib draws the axes, ticks and titles once. A move lays only its marks over that picture.
"""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin.colours import BLUE
from arshin.course.output import show_widget
from arshin.course.pen import Scale
from arshin.course.scene import Control, Scene, readout
from arshin.plots.style import styled

ASLEEP = "Sürgüləri işə salmaq üçün menyudan Run → Run All Cells seçin."


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Control:
    """A slider, of whole numbers where `step` is an int. It always has a stop at `value`."""
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    places = range(int((high - low) / step + 1e-9) + 1)
    options = sorted({value, *(round(low + place * step, 10) for place in places)})
    labels = [f"{v:z.{decimals}f}" if round(v, decimals) == v else f"{v:g}" for v in options]
    return Control("slider", label, options, labels, options.index(value))


def steps(label: str, options: Sequence[Any] | Mapping[str, Any], value: Any) -> Control:
    """A slider over listed values, such as 10, 100 and 1000. A mapping gives them names."""
    return Control("slider", label, *_listed(options, value))


def choice(label: str, options: Sequence[Any] | Mapping[str, Any], value: Any) -> Control:
    """A drop-down list."""
    return Control("choice", label, *_listed(options, value))


def switch(label: str, value: bool) -> Control:
    """A tick box."""
    return Control("switch", label, *_listed({"xeyr": False, "bəli": True}, value))


def _listed(options: Any, value: Any) -> tuple[list[Any], list[str], int]:
    values = list(options.values() if isinstance(options, Mapping) else options)
    return values, list(map(str, options)), values.index(value)


class Explorer:
    """Controls, the figure that they move, and lines of text under it.

    `backdrop(figure)` draws whatever never moves, axis limits included, and returns the axes.
    `draw(axes, **values)` adds the moving marks to those axes and returns the lines of text.
    """

    @styled
    def __init__(
        self,
        controls: Mapping[str, Control],
        backdrop: Callable[[Figure], Any],
        draw: Callable[..., Sequence[str]],
        size: tuple[float, float] = (7.8, 3.4),
    ) -> None:
        self.values = {name: control.options[control.start] for name, control in controls.items()}
        self.figure = Figure(figsize=size)
        self._axes = backdrop(self.figure)
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")  # the marks must not move the axes
        is_single = isinstance(self._axes, Axes)
        scales = [_scales(ax) for ax in ([self._axes] if is_single else np.ravel(self._axes))]
        width, height = self.figure.get_size_inches()  # the backdrop may have set another
        pixels = (round(100 * width), round(100 * height))
        self.scene = Scene(controls, draw, scales, is_single, pixels)

    @styled
    def backdrop(self, dpi: int = 200) -> bytes:
        """The figure with no marks, as a PNG."""
        png = BytesIO()
        self.figure.savefig(png, format="png", dpi=dpi)
        return png.getvalue()

    @styled
    def still(self) -> bytes:
        """The figure at the present `values`, as a PNG."""
        fixed = {artist for ax in self.figure.axes for artist in ax.get_children()}
        for ax in self.figure.axes:
            ax.set(autoscale_on=False)
            ax.set_prop_cycle(color=[BLUE])
        self.scene.draw(self._axes if self.scene.is_single else np.ravel(self._axes), **self.values)
        png = self.backdrop(dpi=100)
        for ax in self.figure.axes:
            for mark in set(ax.get_children()) - fixed:
                mark.remove()
        return png

    def _ipython_display_(self) -> None:
        # The backdrop and the marks share one cell of a grid.
        layer = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        backdrop = widgets.Image(value=self.backdrop(), format="png", layout=layer)
        marks, text = widgets.HTML(layout=layer), widgets.HTML()
        controls = {name: _widget(control) for name, control in self.scene.controls.items()}

        def move(_: object = None) -> Sequence[str]:
            self.values = {name: control.value for name, control in controls.items()}
            marks.value, lines = self.scene.render(self.values)
            text.value = readout(lines)
            return lines

        lines = move()
        for control in controls.values():
            control.observe(move, "value")
        panel = widgets.Box([*map(_with_value, controls.values())], layout={"flex_flow": "wrap"})
        width = {"width": f"{self.scene.size[0]}px", "max_width": "100%"}
        picture = widgets.GridBox([backdrop, marks], layout=width)
        still = {"image/png": b64encode(self.still()).decode(), "text/plain": "Sürgülü şəkil"}
        show_widget(widgets.VBox([panel, picture]), still)
        html = f"{text.value}<small>{ASLEEP}</small>"
        show_widget(text, {"text/html": html, "text/plain": "\n".join(lines)})


def _scales(ax: Axes) -> tuple[Scale, Scale]:
    height = ax.figure.bbox.height
    left, bottom, right, top = map(float, ax.bbox.extents)
    (x0, x1), (y0, y1) = map(float, ax.get_xlim()), map(float, ax.get_ylim())
    return (
        Scale((x0, x1), (left, right), ax.get_xscale() == "log"),
        Scale((y0, y1), (float(height - bottom), float(height - top)), ax.get_yscale() == "log"),
    )


def _widget(control: Control) -> widgets.Widget:
    if control.kind == "switch":
        look = {"indent": False, "layout": {"width": "190px"}}
        return widgets.Checkbox(bool(control.start), description=control.label, **look)
    settings = {
        "options": list(zip(control.labels, control.options, strict=True)),
        "index": control.start,
        "description": control.label,
        "style": {"description_width": "150px"},
    }
    if control.kind == "choice":
        return widgets.Dropdown(**settings, layout={"width": "390px"})
    return widgets.SelectionSlider(**settings, readout=False, layout={"width": "320px"})


def _with_value(widget: widgets.Widget) -> widgets.Widget:
    """A slider's own box for its value can be typed in, and misreads 0,4. A label cannot."""
    if not isinstance(widget, widgets.SelectionSlider):
        return widget
    value = widgets.Label(layout={"min_width": "60px", "margin": "0 0 0 10px"})
    widgets.dlink((widget, "label"), (value, "value"))
    return widgets.HBox([widget, value])
