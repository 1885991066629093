"""How a lesson's kernel meets a mistake: it explains it in place and shows no stale result."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from arshin.checks import ArshinError
from arshin.colours import RED
from arshin.course.errors import cause_of, place_of
from arshin.course.output import show
from arshin.text import card, inline

PARAMETERS_CELL = "parameters"

_stopped_by: list[ArshinError] = []


def start() -> None:
    """Begin a lesson: set the figures' style, and have errors explained in Azerbaijani."""
    from IPython import get_ipython

    from arshin.plots import use_style

    use_style()
    _stopped_by.clear()
    if not (shell := get_ipython()):
        return
    if _hold_back not in shell.input_transformers_post:
        shell.input_transformers_post.append(_hold_back)
        shell.events.register("post_run_cell", _explain)
    last = shell.last_execution_result
    if last and not last.success and last.info.cell_id == PARAMETERS_CELL:
        with good_input():
            raise ArshinError(
                "Parametrlər xanası oxunmadı: mətni dırnaqda, kəsr ədədi nöqtə ilə yazın."
            )


@contextmanager
def good_input() -> Iterator[None]:
    """Stop the lesson on bad input: one sentence is shown, here and in place of each later cell."""
    try:
        yield
    except ArshinError as error:
        sentence = str(error)
        error._render_traceback_ = lambda: [sentence]  # type: ignore[attr-defined]
        _stopped_by[:] = [error]
        raise


def remind() -> None:
    """Say why this cell did not run."""
    advice = "Dərsin əvvəlindəki parametri düzəldin və Run → Run All Cells seçin."
    _warn("Bu xana icra olunmadı.", f"{_stopped_by[0]} {advice}")


def _hold_back(lines: list[str]) -> list[str]:
    """Run All leaves the reader at the end of the page, so the cause must be seen there too."""
    if not _stopped_by or _may_mend("".join(lines)):
        return lines
    return [f"__import__('importlib').import_module({__name__!r}).remind()\n"]


def _may_mend(source: str) -> bool:
    """Whether the cell starts the lesson, installs something or only sets parameters."""
    if "start()" in source or source.startswith("get_ipython()"):
        return True
    with suppress(SyntaxError):
        tree = ast.parse(source)
        calls = any(isinstance(node, ast.Call | ast.Subscript) for node in ast.walk(tree))
        return not calls and all(isinstance(node, ast.Assign) for node in tree.body)
    return True  # it cannot run, and its own error says why


def _explain(result: Any) -> None:
    from IPython import get_ipython

    error = result and (result.error_before_exec or result.error_in_exec)
    if error and not isinstance(error, ArshinError):
        _warn(place_of(error, get_ipython().user_global_ns), cause_of(error))


def _warn(heading: str, text: str) -> None:
    show(card(f"<b>{heading}</b> {inline(text)}", RED), f"{heading} {text}")
