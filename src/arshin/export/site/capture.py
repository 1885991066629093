"""Runs in a lesson's kernel while the site is built, to get what a stored notebook lacks."""

import inspect
import pickle
import sys
from base64 import b64encode
from copy import deepcopy
from io import BytesIO
from typing import Any

from IPython import get_ipython
from matplotlib.figure import Figure

from arshin.course.exercise import Exercise
from arshin.course.explorer import Explorer
from arshin.course.grading import describe
from arshin.course.output import display
from arshin.course.scene import readout
from arshin.export.site import pictures
from arshin.export.site.steps import PICTURE_KEY


def install() -> None:
    """From now on figures come out sharp and named, and explorers with their scenes."""
    formatter = get_ipython().display_formatter.ipython_display_formatter
    formatter.for_type(Figure, _show_figure)
    formatter.for_type(Explorer, _show_explorer)


def _show_figure(figure: Figure) -> None:
    strips = pictures.strips_of(figure)
    details: dict[str, Any] = {"wide": pictures.picture(figure, strips)}
    if strips == 1 and not pictures.fits_a_phone(details["wide"]):
        details["narrow"] = pictures.narrowed(figure)
    _show(figure, details)


def _show_explorer(explorer: Explorer) -> None:
    marks, lines = explorer.scene.render(explorer.values)
    controls = [
        {"kind": each.kind, "label": each.label, "labels": each.labels, "start": each.start}
        for each in explorer.scene.controls.values()
    ]
    scene = b64encode(pickle.dumps(explorer.scene, protocol=4)).decode()
    details = {"scene": scene, "controls": controls, "marks": marks, "readout": readout(lines)}
    png, figure = BytesIO(explorer.backdrop(pictures.DPI)), explorer.figure
    _show(figure, {"wide": pictures.packed(png, figure, pictures.strips_of(figure)), **details})


def _show(figure: Figure, details: dict[str, Any]) -> None:
    titles = (ax.get_title(side) for ax in figure.axes for side in ("left", "center"))
    name = " ".join("; ".join(filter(None, [figure.get_suptitle(), *titles])).split())
    display({"text/plain": name}, metadata={PICTURE_KEY: {"name": name, **details}}, raw=True)


def show_first_case(exercise: Exercise) -> None:
    """Show the inputs of the exercise's first case, and what its solution makes of them."""
    case = exercise.cases[0]
    names = list(inspect.signature(exercise.reference).parameters)[: len(case)]
    for name, value in zip(names, case, strict=True):
        _show_value(name, value)
    _show_value(f"{exercise.name}({', '.join(names)})", exercise.reference(*deepcopy(case)))


def _show_value(name: str, value: Any) -> None:
    if not hasattr(value, "to_string"):
        print(f"{name} = {describe(value)}")
    elif value.ndim == 1:
        print(f"{name} =\n{value.to_string(max_rows=8)}")
    else:
        print(f"{name} =", flush=True)
        display({"text/html": value.to_html(max_rows=8, border=0)}, raw=True)


def show_modules() -> None:
    """Name the package's files that the lesson has loaded: a change to one calls for a new run."""
    ours = (module for name, module in sys.modules.items() if name.partition(".")[0] == "arshin")
    print(*(module.__file__ for module in ours), sep="\n")
