"""What a notebook says, read from its cells' text and stored outputs alone."""

import math
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from nbformat import NotebookNode

from arshin.homework.notebook import TOKEN
from arshin.spelling import fold
from arshin.tables.numbers import parse_number

TASK = r"(\d\d\.\d+)"
# The second group is the argument, where it holds no brackets of its own.
CALL = re.compile(rf"""^[ \t]*cavab\(\s*["']{TASK}["']\s*,(?:([^()#]{{0,80}})\))?""", re.M)
RECORD = re.compile(rf"^Cavab {TASK} yazıldı: (.{{0,80}}?) +\[\S+ (\w+)\]$", re.M)

NOT_RUN = "xana icra olunmayıb"
FAILED = "xana xəta ilə bitib"
TYPED = "xananın nəticəsi yoxdur, yazılmış ədəd götürüldü"
RETYPED = "ədəd icradan sonra dəyişdirilib, yenisi götürüldü"
EDITED = "xana icradan sonra dəyişdirilib, saxlanmış nəticə götürüldü"
NO_LINE = "cavab sətri silinib və ya pozulub"
NO_NUMBER = "cavab bir ədəd deyil"


@dataclass(frozen=True)
class Answer:
    """`value` is None where there is an attempt but no number to mark; `note` then says why."""

    text: str
    value: float | None
    note: str = ""


def tokens_in(notebook: NotebookNode) -> set[str]:
    """Every token in the cells and their outputs."""
    texts = (f"{cell.source}\n{_printed(cell)}" for cell in notebook.cells)
    return {token for text in texts for token in TOKEN.findall(text)}


def bears_name(notebook: NotebookNode, name: str) -> bool:
    """Whether the name still stands in the notebook."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return any(fold(name) in fold(unescape(source)) for source in prose)


def answers_in(notebook: NotebookNode, tasks: Iterable[str]) -> dict[str, Answer]:
    """Each attempted task's answer. Of several, the lowest in the notebook that has a number."""
    answers: dict[str, Answer] = {}
    for cell in notebook.cells:
        for task, answer in _answers_of(cell) if cell.cell_type == "code" else ():
            if answer.value is not None or task not in answers:
                answers[task] = answer
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    asked = {task for source in code for task, _ in CALL.findall(source)}
    return {task: Answer("", None, NO_LINE) for task in tasks if task not in asked} | answers


def _answers_of(cell: NotebookNode) -> Iterator[tuple[str, Answer]]:
    calls = {
        task: typed.strip() for task, typed in CALL.findall(cell.source) if typed.strip() != "..."
    }
    records = {task: (text, mark) for task, text, mark in RECORD.findall(_printed(cell))}
    checksum = f"{zlib.crc32(''.join(cell.source.split()).encode(errors='replace')):x}"
    for task in calls.keys() | records.keys():
        typed, (stored, mark) = calls.get(task, ""), records.get(task, ("", ""))
        typed, stored = ("".join(filter(str.isprintable, text)) for text in (typed, stored))
        literal, value = _number(typed), _number(stored)
        if literal is not None:  # what stands in the cell is newer than any output of it
            is_stale = mark != checksum and value != literal
            yield task, Answer(typed, literal, (RETYPED if mark else TYPED) if is_stale else "")
        elif mark:
            note = NO_NUMBER if value is None else EDITED if mark != checksum else ""
            yield task, Answer(stored, value, note)
        else:
            failed = any(output.get("output_type") == "error" for output in cell.outputs)
            yield task, Answer(typed, None, FAILED if failed else NOT_RUN)


def _printed(cell: NotebookNode) -> str:
    streams = (output for output in cell.outputs if output.get("name") == "stdout")
    return "".join(str(output.get("text", "")) for output in streams)


def _number(text: str) -> float | None:
    """A comma is always a decimal mark here, and 25% is 0.25.

    >>> [_number(text) for text in ("0,25", "0, 25", "'25%'", "-1.250", "tp / 4", "nan")]
    [0.25, 0.25, 0.25, -1.25, None, None]
    """
    text = text.strip("'\"").replace(", ", ",")
    value = parse_number(text, "," if "," in text else ".")
    return value if value is not None and math.isfinite(value) else None
