"""How a lesson's kernel meets a mistake: it explains it in place and shows no stale result."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from arshin.checks import ArshinError
from arshin.colours import RED
from arshin.course.cells import PARAMETERS, exercises_in
from arshin.course.errors import cause_of, place_of
from arshin.course.output import NOT_RUN_KEY, show
from arshin.text import card, inline

_RUN_ALL = "menyudan Run → Run All Cells seçin."
_NOT_STARTED = f"Dərs hələ işə salınmayıb: {_RUN_ALL}"
_UNREAD = "Parametrlər xanası oxunmadı: mətni dırnaqda, kəsr ədədi nöqtə ilə yazın."
_USES_LESSON = re.compile(r"\blesson\.(\w+\.(check|yours)|quiz\.\w+)\(")
_CHECKS_INPUT = re.compile(r"(?m)^start\(\)|\brequire\.\w+\(")


class _Session:
    """Follows the cells of one kernel. While `trouble` stands, the lesson's cells do not run."""

    def __init__(self) -> None:
        self.shell: Any = None
        self.trouble = ""
        self.parameters: set[str] = set()
        self.are_parameters_read = True

    def watch(self, shell: Any) -> None:
        if shell is self.shell:
            return
        self.shell = shell
        shell.input_transformers_post.append(self.hold_back)
        shell.events.register("pre_run_cell", self.before_cell)
        shell.events.register("post_run_cell", self.after_cell)
        if (last := shell.last_execution_result) and last.info.cell_id == PARAMETERS:
            self.note_parameters(last)

    def hold_back(self, lines: list[str]) -> list[str]:
        """Run All leaves the reader at the end of the page, so the cause must be seen there too."""
        source = "".join(lines)
        is_unstarted = "lesson" not in self.shell.user_ns and _USES_LESSON.search(source)
        if not (self.trouble or is_unstarted) or _may_mend(source):
            return lines
        return [f"__import__('importlib').import_module({__name__!r}).remind()\n"]

    def before_cell(self, cell: Any) -> None:
        if cell.cell_id == PARAMETERS:  # or a mistyped name would leave the old value in force
            for name in self.parameters:
                self.shell.user_ns.pop(name, None)

    def after_cell(self, result: Any) -> None:
        if not result:
            return
        source, error = result.info.raw_cell, result.error_before_exec or result.error_in_exec
        if result.info.cell_id == PARAMETERS:
            self.note_parameters(result)
        if not error:
            return
        self.withdraw_answers(source, result.info.cell_id)
        if not isinstance(error, ArshinError):
            _warn(place_of(error, self.shell.user_global_ns), cause_of(error))
            if _CHECKS_INPUT.search(source):
                self.trouble = f"Dərsin hazırlığı yarımçıq qaldı. {cause_of(error)}"

    def note_parameters(self, result: Any) -> None:
        self.parameters |= set(re.findall(r"(?m)^(\w+) *=", result.info.raw_cell))
        self.are_parameters_read = result.success
        if not result.success:
            self.trouble = _UNREAD

    def withdraw_answers(self, source: str, cell_id: str | None) -> None:
        """A broken exercise cell may never reach its check, and what passed earlier is gone."""
        lesson = self.shell.user_ns.get("lesson")
        for name in exercises_in({"cell_type": "code", "source": source, "id": cell_id}):
            with suppress(AttributeError):
                getattr(lesson, name).withdraw()


_session = _Session()


def load_ipython_extension(shell: Any) -> None:
    """`arshin lab` and Binder load this in each kernel, so a lesson that is not started says so."""
    _session.watch(shell)


def start() -> None:
    """Begin a lesson: set the figures' style, and have errors explained in Azerbaijani."""
    from IPython import get_ipython

    from arshin.plots.style import use_style

    use_style()
    _session.trouble = ""
    if shell := get_ipython():
        _session.watch(shell)
    if not _session.are_parameters_read:
        with good_input():
            raise ArshinError(_UNREAD)


@contextmanager
def good_input() -> Iterator[None]:
    """Stop the lesson on bad input: one sentence is shown, here and in place of each later cell."""
    try:
        yield
    except ArshinError as error:
        sentence = _session.trouble = str(error)
        error._render_traceback_ = lambda: [sentence]  # type: ignore[attr-defined]
        raise


def remind() -> None:
    """Say why this cell did not run."""
    mend = f"{_session.trouble} Dərsin əvvəlindəki parametri düzəldin və {_RUN_ALL}"
    cause = mend if _session.trouble else _NOT_STARTED
    _warn("Bu xana icra olunmadı.", cause, {NOT_RUN_KEY: True})


def _may_mend(source: str) -> bool:
    """Whether the cell starts the lesson, installs something or only sets parameters."""
    if "start()" in source or source.startswith("get_ipython()"):
        return True
    with suppress(SyntaxError):
        tree = ast.parse(source)
        calls = any(isinstance(node, ast.Call | ast.Subscript) for node in ast.walk(tree))
        return not calls and all(isinstance(node, ast.Assign) for node in tree.body)
    return True  # it cannot run, and its own error says why


def _warn(heading: str, text: str, metadata: dict[str, bool] | None = None) -> None:
    show(card(f"<b>{heading}</b> {inline(text)}", RED), f"{heading} {text}", metadata)
