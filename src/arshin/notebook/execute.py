"""Run a notebook through papermill, and say briefly why it failed."""

import logging
import textwrap
from collections.abc import Mapping
from typing import Any

import papermill
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from papermill.translators import PythonTranslator, papermill_translators

from arshin.checks import ArshinError
from arshin.notebook.kernel import in_threads, own_kernel
from arshin.notebook.outputs import freeze, widget_errors
from arshin.notebook.parameters import find_parameter, parameters_of

KERNEL = "arshin"
PROGRESS = {
    "bar_format": "{desc}: {percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} [{elapsed}]",
    "disable": None,  # no bar unless stderr is a terminal
    "leave": False,
    "mininterval": 0.5,
    "miniters": 1,
}


class _Readable(PythonTranslator):
    """Writes the injected cell in Azerbaijani, with ə as ə and not as an escape."""

    @classmethod
    def translate_str(cls, val: str) -> str:
        return repr(val)

    @classmethod
    def codify(cls, parameters: Mapping[str, Any], comment: str = "") -> str:
        return super().codify(parameters, "Bu icranın parametrləri").rstrip()


def execute(
    notebook: NotebookNode, values: Mapping[str, Any] | None = None, *, progress: str | None = None
) -> NotebookNode:
    """An executed copy of the notebook, with stills for widgets. Any failure is an ArshinError.

    `progress` labels a bar on stderr. The kernel works in the current folder.
    """
    return in_threads([lambda: execute_in_thread(notebook, values or {}, {}, progress)])[0]


def execute_in_thread(
    notebook: NotebookNode,
    values: Mapping[str, Any],
    environment: Mapping[str, str],
    progress: str | None = None,
) -> NotebookNode:
    """`execute` as a job for `in_threads`, with defaults for the kernel's variables."""
    papermill_translators.register(KERNEL, _Readable)
    # Its warnings are in English, and each is about something that is checked here.
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    known = parameters_of(notebook)
    given = {find_parameter(name, known).name: value for name, value in values.items()}
    if given:
        earlier = parameters_of(notebook, "injected-parameters")
        given = {name: parameter.default for name, parameter in earlier.items()} | given
    try:
        with own_kernel(environment) as manager:
            done = papermill.execute_notebook(
                notebook,
                None,
                given,
                kernel_name=KERNEL,
                language="python",
                progress_bar={"desc": progress, **PROGRESS} if progress else False,
                km=manager,
                force_raise_errors=True,  # a lesson lets Run All past its set-up cell; this stops
            )
    except papermill.PapermillExecutionError as error:
        place = f"[{error.exec_count}] nömrəli xanada"
        raise ArshinError(_explain(place, error.ename, error.evalue)) from None
    except (DeadKernelError, RuntimeError) as error:
        raise ArshinError(
            "Python prosesi gözlənilmədən dayandı. Çox güman ki, yaddaş çatmadı."
        ) from error
    if caught := next(iter(widget_errors(done)), None):
        raise ArshinError(_explain("Vidcetin içində", caught["ename"], caught["evalue"]))
    return freeze(done)


def _explain(place: str, kind: str, message: str) -> str:
    """The package's own refusals already name the cause; other errors get their place."""
    if kind == ArshinError.__name__:
        return message
    return f"{place} xəta baş verdi: {kind}: {textwrap.shorten(message, 300, placeholder=' …')}"
