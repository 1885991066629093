"""Rows as an Excel workbook. Unlike CSV, it opens the same in every locale."""

import math
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from numbers import Real
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.styles import Font

from arshin.text import UNDEFINED

DIGITS = 15  # Excel would round a longer whole number


def _fill(cell: Cell, value: Any) -> None:
    if isinstance(value, Real) and not isinstance(value, int) and not math.isfinite(value):
        value = UNDEFINED
    if isinstance(value, float) or (isinstance(value, Real) and len(str(value)) <= DIGITS):
        cell.value = value
    elif value is not None and value != "":
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", str(value))
        cell.data_type, cell.number_format = "s", "@"  # text, even when it starts with =


def workbook(sheets: Mapping[str, Iterable[Sequence[Any]]]) -> bytes:
    """Sheets by title, each led by its headings. Numbers stay numbers, and all else is text."""
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = "arshin"
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for row_number, row in enumerate(rows, 1):
            for column_number, value in enumerate(row, 1):
                _fill(sheet.cell(row_number, column_number), value)
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            longest = max(len(cell.value) if cell.data_type == "s" else 0 for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(max(longest + 3, 9), 60)
    content = BytesIO()
    book.save(content)
    return content.getvalue()
