"""What an executed notebook holds: key results, widgets and their stills."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from arshin.course.attempts import keep_verdicts
from arshin.course.output import RESULTS_KEY, WIDGET_VIEW

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def key_results(notebook: NotebookNode) -> dict[str, Any]:
    """Everything that the notebook passed to `arshin.course.record`."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    records = (output.get("metadata", {}).get(RESULTS_KEY, {}) for output in outputs)
    return {name: value for record in records for name, value in record.items()}


def _widgets(notebook: NotebookNode) -> dict[str, Any]:
    models = notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    return {model_id: model["state"] for model_id, model in models.items()}


def widget_errors(notebook: NotebookNode) -> list[dict[str, Any]]:
    """Exceptions that `Output` and `interact` caught, and that so failed no cell."""
    outputs = (out for state in _widgets(notebook).values() for out in state.get("outputs", []))
    return [output for output in outputs if output["output_type"] == "error"]


def _captured(model_id: str, widgets: dict[str, Any]) -> Iterator[NotebookNode]:
    state = widgets.get(model_id.removeprefix("IPY_MODEL_"), {})
    for output in state.get("outputs", []):
        yield from _stills(nbformat.from_dict(output), widgets)
    for child in state.get("children", []):
        yield from _captured(child, widgets)


def _stills(output: NotebookNode, widgets: dict[str, Any]) -> list[NotebookNode]:
    """The output without its widget view. A widget with no still gives what it captured."""
    view = output.get("data", {}).pop(WIDGET_VIEW, None)
    if view and set(output.data) <= {"text/plain"}:
        return list(_captured(view["model_id"], widgets)) or [output]
    return [output]


def drop_widgets(notebook: Mapping[str, Any]) -> None:
    """Remove widgets' views and state. JupyterLab prefers even a dead view to the still by it."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_saving(model: Mapping[str, Any], path: str, contents_manager: Any, **_: Any) -> None:
    """Jupyter's `pre_save_hook`: a saved lesson keeps its stills, and the verdicts of its code."""
    if model.get("type") == "notebook" and (notebook := model.get("content")):
        drop_widgets(notebook)
        with suppress(OSError, ValueError, LookupError, TypeError):  # no earlier notebook is there
            saved = json.loads(Path(contents_manager.root_dir, path.strip("/")).read_bytes())
            keep_verdicts(notebook["cells"], saved["cells"])


def _joined(outputs: Iterable[NotebookNode]) -> Iterator[NotebookNode]:
    """Printed pieces as one text, each line as it was last drawn (a progress bar redraws).

    nbclient's `coalesce_streams` takes time quadratic in a line's length.
    """
    for stream, group in groupby(outputs, key=lambda output: output.get("name")):
        if stream is None:
            yield from group
        else:
            lines = "".join(output.text for output in group).split("\n")
            text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
            yield nbformat.v4.new_output("stream", name=stream, text=text)


def freeze(notebook: NotebookNode) -> NotebookNode:
    """Put a still in place of each widget, which is dead without its kernel, and drop timings."""
    widgets = _widgets(notebook)
    for key in ("widgets", "papermill"):
        notebook.metadata.pop(key, None)
    notebook.metadata.update(nbformat.from_dict(METADATA))
    for cell in notebook.cells:
        for key in ("execution", "papermill"):
            cell.metadata.pop(key, None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
        if cell.cell_type == "code":
            stills = (still for output in cell.outputs for still in _stills(output, widgets))
            cell.outputs = list(_joined(stills))
    return notebook
