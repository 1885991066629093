"""A roster's file as rows of text. Unlike a table of data, it may have no header and one column."""

import csv
import json
import re
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from arshin.checks import ArshinError
from arshin.tables.delimited import SEPARATORS
from arshin.tables.workbook import SIGNATURES, sheet_with_merges
from arshin.text import label, tidy

MAX_BYTES = 20_000_000  # of a workbook, unpacked
MAX_TEXT = 2_000_000
MAX_CELLS = 200_000
MAX_ROWS = 5000

Row = list[str]


def read_sheets(path: Path) -> dict[str, list[Row]]:
    """Each visible sheet's rows that hold anything, all equally long. A text file is one sheet."""
    _check_size(path.stat().st_size, MAX_BYTES, path)
    content = path.read_bytes()
    try:
        sheets = _sheets(content, path) if content[:4] in SIGNATURES else _lines(content, path)
    except (UnicodeError, csv.Error, CalamineError, BadZipFile):
        raise ArshinError(
            f"«{path}» siyahı kimi oxunmadı. Onu xlsx və ya «CSV UTF-8» kimi saxlayın; dırnaq"
            " açılıbsa, bağlayın."
        ) from None
    return {name: grid for name, rows in sheets.items() if (grid := _tidied(rows, path))}


def _tidied(rows: list[list[Any]], path: Path) -> list[Row]:
    rows = [row for row in rows if any(row)]
    _check_size(len(rows), MAX_ROWS, path)
    width = max(map(len, rows), default=0)
    _check_size(len(rows) * width, MAX_CELLS, path)
    texts = ([tidy(label(cell)) for cell in row] + [""] * (width - len(row)) for row in rows)
    return [row for row in texts if any(row)]


def _check_size(size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise ArshinError(f"«{path}» siyahı üçün çox böyükdür. Adları ayrıca fayla köçürün.")


def _lines(content: bytes, path: Path) -> dict[str, list[list[Any]]]:
    _check_size(len(content), MAX_TEXT, path)
    text = re.sub(r'^"?sep=."?\s', "", content.decode(json.detect_encoding(content)))
    lines = text.splitlines()
    separator = max(SEPARATORS, key=lambda sign: sum(sign in line for line in lines))
    source = StringIO(text, newline=None)
    return {"": list(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))}


def _sheets(content: bytes, path: Path) -> dict[str, list[list[Any]]]:
    if content.startswith(b"PK"):
        parts = ZipFile(BytesIO(content)).infolist()
        _check_size(sum(part.file_size for part in parts), MAX_BYTES, path)
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    shown = (own.name for own in book.sheets_metadata if own.visible == SheetVisibleEnum.Visible)
    loaded = [sheet_with_merges(book, name) for name in shown]
    _check_size(sum(sheet.height * sheet.width for sheet in loaded), MAX_BYTES, path)
    return {sheet.name: sheet.to_python() for sheet in loaded}
