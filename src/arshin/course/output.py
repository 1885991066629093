"""How the course writes into a notebook. Everything reads well without a kernel too."""

import inspect
import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

from arshin.text import UNDEFINED, Sentence, Table, number

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Keys of an output's metadata, by which tools read a notebook without running it.
RESULTS_KEY = "arshin_results"
VERDICT_KEY = "arshin_verdict"
QUESTION_KEY = "arshin_question"
QUESTION_ID_KEY = "arshin_question_id"
NOT_RUN_KEY = "arshin_not_run"
WHOSE_KEY = "arshin_whose"


def display(*things: Any, **options: Any) -> None:
    """IPython's `display`, loaded on first use: the site runs the exercises without IPython."""
    import IPython.display

    IPython.display.display(*things, **options)


def show(html: str, text: str, metadata: Mapping[str, Any] | None = None) -> None:
    """Show ready markup, with the same in plain text for a terminal and for nbval."""
    display({"text/html": html, "text/plain": text}, metadata=metadata, raw=True)


def say(text: str) -> None:
    """Show a sentence that depends on computed numbers or on the parameters."""
    display(Sentence(text))


def show_source(*functions: Callable[..., Any]) -> None:
    """Show functions of the package as they stand in their files."""
    for function in functions:
        path = f"{function.__module__.replace('.', '/')}.py"
        source = f"# {path}\n{inspect.getsource(function)}"
        display({"text/markdown": f"```python\n{source}```", "text/plain": source}, raw=True)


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


def show_widget(
    widget: Any, still: Mapping[str, str], metadata: Mapping[str, Any] | None = None
) -> None:
    """Show a widget; a reader with no kernel sees `still`, a MIME bundle, in its place."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({**still, WIDGET_VIEW: view}, metadata=metadata, raw=True)
