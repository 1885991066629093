"""Runs in a lesson's kernel while the site is built, to get what a stored notebook lacks."""

import pickle
from base64 import b64encode
from io import BytesIO
from typing import Any

from IPython import get_ipython
from matplotlib.figure import Figure

from arshin.course.explorer import Explorer
from arshin.course.output import display
from arshin.course.scene import readout

KEY = "arshin_site"
SHARPNESS = 2  # image pixels to a page pixel


def install() -> None:
    """From now on figures come out sharp and named, and explorers with their scenes."""
    formatter = get_ipython().display_formatter.ipython_display_formatter
    formatter.for_type(Figure, _show_figure)
    formatter.for_type(Explorer, _show_explorer)


def _show_figure(figure: Figure) -> None:
    png = BytesIO()
    figure.savefig(png, format="png", dpi=100 * SHARPNESS, bbox_inches="tight")
    _show(png.getvalue(), figure)


def _show_explorer(explorer: Explorer) -> None:
    marks, lines = explorer.scene.render(explorer.values)
    controls = [
        {"kind": each.kind, "label": each.label, "labels": each.labels, "start": each.start}
        for each in explorer.scene.controls.values()
    ]
    scene = b64encode(pickle.dumps(explorer.scene, protocol=4)).decode()
    details = {"scene": scene, "controls": controls, "marks": marks, "readout": readout(lines)}
    _show(explorer.backdrop(100 * SHARPNESS), explorer.figure, **details)


def _show(png: bytes, figure: Figure, **details: Any) -> None:
    titles = (ax.get_title(side) for ax in figure.axes for side in ("left", "center"))
    name = "; ".join(filter(None, [figure.get_suptitle(), *titles]))
    bundle = {"image/png": b64encode(png).decode()}
    display(bundle, metadata={KEY: {"name": " ".join(name.split()), **details}}, raw=True)
