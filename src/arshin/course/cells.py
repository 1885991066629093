"""What a cell of a lesson is for. The stored lessons carry it as tags, which every tool reads."""

import re
from collections.abc import Mapping
from typing import Any

Cell = Mapping[str, Any]

PARAMETERS = "parameters"  # also that cell's id
SET_UP = "set-up"
EXERCISE = "exercise"
EXPLORER = "explorer"
FIGURE = "figure"  # only calls the lesson's drawing code
QUIZ = "quiz"
SITTING_END = "sitting-end"
SUMMARY = "summary"
OWN_WORDS = "own-words"  # prose that the reader completes
EARLIER = "earlier-work"  # what an update kept of a reader's work that has no cell any more
NOTEBOOK_ONLY = "notebook-only"
GOES_ON = "raises-exception"  # Run All goes on past an error in a cell with this tag

EXERCISE_ID = "exercise-"  # an exercise's cell has this id, followed by the exercise's name

_CHECK = re.compile(r"(?m)^[^#\n]*\blesson\.(\w+)\.check\(")


def text_of(value: Any) -> str:
    """A file keeps a text whole or as a list of lines."""
    return "".join(map(str, value)) if isinstance(value, list) else str(value or "")


def has_tag(cell: Cell, tag: str) -> bool:
    """Whether the cell carries this tag."""
    return tag in cell["metadata"].get("tags", [])


def exercises_in(cell: Cell) -> list[str]:
    """The exercises that a cell checks. Colab drops ids, and a learner may delete the check."""
    if cell.get("cell_type") != "code":
        return []
    checked = _CHECK.findall(text_of(cell.get("source")))
    return checked or re.findall(rf"^{EXERCISE_ID}(\w+)$", text_of(cell.get("id")))
