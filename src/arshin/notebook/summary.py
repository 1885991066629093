"""A batch's results as the rows of one sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from openpyxl import load_workbook

from arshin.notebook.workbook import workbook
from arshin.text import UNDEFINED

SHEET = "Xülasə"
FIRST, LAST = ("Variant", "Vəziyyət"), ("Fayl", "Xəta")


@dataclass
class Outcome:
    """What became of one variant."""

    name: str
    values: dict[str, Any]
    results: dict[str, Any] = field(default_factory=dict)
    file: str = ""
    error: str = ""


def _row(outcome: Outcome, given: set[str]) -> dict[str, Any]:
    results = {
        f"{name} (nəticə)" if name in given else name: UNDEFINED if result is None else result
        for name, result in outcome.results.items()
    }
    values = {
        f"{name} (parametr)" if name in (*FIRST, *LAST) else name: value
        for name, value in outcome.values.items()
    }
    state = "alınmadı" if outcome.error else "hazırdır"
    own = zip((*FIRST, *LAST), (outcome.name, state, outcome.file, outcome.error), strict=True)
    return values | results | dict(own)


def earlier_rows(path: Path) -> list[dict[str, Any]]:
    """The rows of the summary at `path`, if there is one."""
    try:
        header, *rows = load_workbook(BytesIO(path.read_bytes()), data_only=True)[SHEET].values
    except Exception:  # openpyxl meets a foreign file with errors of many kinds
        return []
    records = (dict(zip(header, row, strict=True)) for row in rows)
    return [record for record in records if record.get("Variant")]


def summary_workbook(outcomes: Sequence[Outcome], earlier: Sequence[dict[str, Any]] = ()) -> bytes:
    """One row per variant, after the earlier rows that these outcomes do not replace."""
    names = {outcome.name for outcome in outcomes}
    files = {outcome.file for outcome in outcomes}
    given = {*FIRST, *LAST, *(name for outcome in outcomes for name in outcome.values)}
    rows = [row for row in earlier if row["Variant"] not in names and row.get("Fayl") not in files]
    rows += [_row(outcome, given) for outcome in outcomes]
    middle = dict.fromkeys(name for row in rows for name in row if name not in (*FIRST, *LAST))
    header = [*FIRST, *middle, *LAST]
    return workbook({SHEET: [header, *([row.get(name) for name in header] for row in rows)]})
