"""A class's results as one workbook. Unlike CSV, it opens the same in Excel in every locale."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from arshin.text import UNDEFINED

AUTHOR = "arshin"


@dataclass
class Outcome:
    """What became of one variant."""

    name: str
    values: dict[str, Any]
    results: dict[str, Any] = field(default_factory=dict)
    file: str = ""
    error: str = ""


def _rows(outcomes: Sequence[Outcome]) -> list[list[Any]]:
    given = list(dict.fromkeys(name for outcome in outcomes for name in outcome.values))
    found = list(dict.fromkeys(name for outcome in outcomes for name in outcome.results))
    headings = [f"{name} (nəticə)" if name in given else name for name in found]
    rows: list[list[Any]] = [["Variant", "Vəziyyət", *given, *headings, "Fayl", "Xəta"]]
    for outcome in outcomes:
        results = (outcome.results.get(name, "") for name in found)
        rows.append(
            [
                outcome.name,
                "alınmadı" if outcome.error else "hazırdır",
                *(outcome.values.get(name, "") for name in given),
                *(UNDEFINED if result is None else result for result in results),
                outcome.file,
                outcome.error,
            ]
        )
    return rows


def summary_workbook(outcomes: Sequence[Outcome]) -> bytes:
    """One row per variant: its name, state, parameters, key results, file and error."""
    workbook = Workbook()
    workbook.properties.creator = workbook.properties.lastModifiedBy = AUTHOR
    sheet = workbook.active
    sheet.title, sheet.freeze_panes = "Xülasə", "B2"
    for row_number, row in enumerate(_rows(outcomes), 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number)
            if isinstance(value, int | float):
                cell.value = value
            elif value not in ("", None):
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", str(value))
                cell.data_type, cell.number_format = "s", "@"  # text, even when it starts with =
    for heading, *cells in sheet.columns:
        heading.font = Font(bold=True)
        longest = max(len(str(cell.value)) for cell in (heading, *cells) if cell.data_type == "s")
        sheet.column_dimensions[heading.column_letter].width = min(max(longest + 3, 9), 60)
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def is_untouched(path: Path) -> bool:
    """Whether this is a summary that no one has since saved, with marks added for instance."""
    try:
        return load_workbook(BytesIO(path.read_bytes())).properties.lastModifiedBy == AUTHOR
    except Exception:  # whatever cannot be read as a workbook is not ours
        return False
