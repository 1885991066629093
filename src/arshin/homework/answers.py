"""What a notebook says, read from its cells' text and stored outputs alone."""

import math
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from nbformat import NotebookNode

from arshin.course.problem import typed_number
from arshin.homework.notebook import TOKEN
from arshin.spelling import fold

TASK = r"(\d\d\.\d+)"
# The second group is the argument, where it holds no brackets of its own.
CALL = re.compile(rf"""\bcavab\(\s*["']{TASK}["']\s*,(?:([^()]{{0,80}})\))?""")
RECORD = re.compile(rf"Cavab {TASK} yazıldı: (.{{0,80}}?) +\[\S+ (\w+)\]$", re.M)
# A cell with `0,05` or `25%` in it is no Python, so it cannot be parsed.
COMMENTED = re.compile(r"""#.*|(\"\"\"|''')(?s:.*?)\1""")
GAP = "..."

NOT_RUN = "xana icra olunmayıb"
FAILED = "xana xəta ilə bitib"
TYPED = "xananın nəticəsi yoxdur, yazılmış ədəd götürüldü"
RETYPED = "ədəd icradan sonra dəyişdirilib, yenisi götürüldü"
EDITED = "xana icradan sonra dəyişdirilib, saxlanmış nəticə köhnə ola bilər"
NO_LINE = "cavab sətri silinib və ya pozulub"
NO_NUMBER = "cavab bir ədəd deyil"
BESIDE = "üç nöqtə yerində qalıb, ədəd ondan sonra yazılıb"


@dataclass(frozen=True)
class Answer:
    """`value` is None where there is an attempt but no number to mark; `note` then says why."""

    text: str
    value: float | None
    note: str = ""

    @property
    def is_final(self) -> bool:
        """Whether this is surely the number that the cell, as it stands, gives."""
        return self.value is not None and self.note != EDITED


def tokens_in(notebook: NotebookNode) -> set[str]:
    """Every token in the cells and their outputs."""
    texts = (f"{cell.source}\n{_printed(cell)}" for cell in notebook.cells)
    return {token for text in texts for token in TOKEN.findall(text)}


def bears_name(notebook: NotebookNode, name: str) -> bool:
    """Whether the name still stands in the notebook."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return any(fold(name) in fold(unescape(source)) for source in prose)


def answers_in(notebook: NotebookNode, tasks: Iterable[str]) -> dict[str, list[Answer]]:
    """Every answer given to each task. A task that was left blank has none."""
    answers: dict[str, list[Answer]] = {}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        for task, found in _answers_of(cell):
            answers.setdefault(task, []).extend(found)
    return {task: answers.get(task, [Answer("", None, NO_LINE)]) for task in tasks}


def _answers_of(cell: NotebookNode) -> Iterator[tuple[str, list[Answer]]]:
    """A current output is the answer. A typed number counts only where there is none."""
    checksum = f"{zlib.crc32(''.join(cell.source.split()).encode(errors='replace')):x}"
    calls, current, stale = defaultdict(list), defaultdict(list), {}
    for task, typed in CALL.findall(COMMENTED.sub("", cell.source)):
        calls[task].append(_printable(typed))
    for task, stored, mark in RECORD.findall(_printed(cell)):
        if mark == checksum:
            current[task].append(_printable(stored))
        else:
            stale[task] = _printable(stored)
    for task in dict.fromkeys([*calls, *current, *stale]):
        filled = [typed for typed in calls[task] if typed != GAP]
        if task in current:
            yield task, [_stored(_as_typed(text, filled)) for text in current[task]]
        elif filled:
            yield task, [_unrun(typed, stale.get(task), cell) for typed in filled]
        elif task in stale:
            yield task, [_stored(stale[task], EDITED)]
        elif beside := re.search(rf"""{task}["']\s*,\s*\.\.\.\s*\)(\D*\d.*)""", cell.source):
            is_next_call = CALL.search(beside[1])
            yield task, [] if is_next_call else [Answer(_printable(beside[1])[:80], None, BESIDE)]
        else:
            yield task, [Answer("", None, FAILED)] if _has_failed(cell) else []


def _as_typed(stored: str, calls: list[str]) -> str:
    """Python reads `-0,5` as 0 and 5, so the sign is only in the cell's text."""
    signed = (typed for typed in calls if typed.replace(" ", "") == f"-{stored}")
    return next(signed, stored)


def _stored(text: str, note: str = "") -> Answer:
    value = typed_number(text.strip("()"))  # (67, 2) is 67,2 in brackets, not a debt
    return Answer(text, value, NO_NUMBER if value is None else note)


def _unrun(typed: str, stale: str | None, cell: NotebookNode) -> Answer:
    """What a call stands for when the cell has no output of it as it is written now."""
    literal = typed_number(typed)
    if stale is None:
        if literal is None:
            return Answer(typed, None, FAILED if _has_failed(cell) else NOT_RUN)
        return Answer(typed, literal, TYPED)
    earlier = _stored(stale, EDITED)
    if literal is None:
        return earlier
    is_same = earlier.value is not None and math.isclose(earlier.value, literal)
    return Answer(typed, literal, "" if is_same else RETYPED)


def _has_failed(cell: NotebookNode) -> bool:
    return any(output.get("output_type") == "error" for output in cell.outputs)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text)).strip()


def _printed(cell: NotebookNode) -> str:
    streams = (output for output in cell.outputs if output.get("name") == "stdout")
    return "".join(str(output.get("text", "")) for output in streams)
