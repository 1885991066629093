"""How the course writes into a notebook. Everything reads well without a kernel too."""

import math
import re
from collections.abc import Mapping
from html import escape
from numbers import Integral, Real

from IPython.display import display
from ipywidgets import Widget

from arshin.text import UNDEFINED, Sentence, Table, literal_html, number

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
RESULTS_KEY = "arshin_results"


def say(text: str) -> None:
    """Show a sentence that depends on computed numbers or on the parameters."""
    display(Sentence(text))


def record(results: Mapping[str, object]) -> None:
    """Show a lesson's key results, and keep them in full for a class's summary table."""
    kept = {name: _storable(value) for name, value in results.items()}
    rows = [[name, _readable(value)] for name, value in kept.items()]
    display(Table(["Əsas nəticə", "Dəyər"], rows), metadata={RESULTS_KEY: kept})


def _readable(value: int | float | str | None) -> str:
    if value is None:
        return UNDEFINED
    if isinstance(value, float):  # 60.000 would be read as sixty thousand
        return number(value, 0 if value.is_integer() else 3)
    return str(value)


def _storable(value: object) -> int | float | str | None:
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    return str(value)


def show_widget(widget: Widget, still: Mapping[str, str]) -> None:
    """Show a widget; a reader with no kernel sees `still`, a MIME bundle, in its place."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({**still, WIDGET_VIEW: view}, raw=True)


def inline(text: str) -> str:
    """Text as HTML, in which only `code` between backticks is marked up."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def card(html: str, colour: str) -> str:
    """A tinted box. Text takes the page's colour, so it suits the light and the dark theme."""
    red, green, blue = bytes.fromhex(colour[1:])
    style = (
        f"border-left:4px solid {colour};background-color:rgba({red},{green},{blue},0.1);"
        "padding:0.5em 0.9em;margin:0.3em 0;line-height:1.5"
    )
    return literal_html(f'<div style="{style}">{html}</div>')


def folded(summary: str, html: str) -> str:
    """Content that opens on a click."""
    return (
        f'<details style="margin:0.3em 0"><summary style="cursor:pointer">{summary}</summary>'
        f'<div style="margin:0.3em 0 0.5em 1.1em">{html}</div></details>'
    )
