"""Excel workbooks as grids."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.spelling import lookup
from arshin.tables.header import SAMPLE_ROWS, find_header
from arshin.tables.layout import Sheet
from arshin.tables.limits import check_size
from arshin.tables.notes import Notes
from arshin.text import listed, quoted, tidy


def is_workbook(path: Path) -> bool:
    """Whether the file starts as an xlsx or an xls file does, whatever it is called."""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def unpacked_size(path: Path) -> int:
    """The bytes that a workbook holds. An xlsx file is a zip."""
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(part.file_size for part in archive.infolist())
    except zipfile.BadZipFile:
        return path.stat().st_size


def read_workbook(path: Path, sheet: str | None, notes: Notes) -> Sheet:
    """The one sheet that holds a table. Cells typed as numbers prove no decimal mark."""
    sheets = load_sheets(path, sheet)
    chosen = _only_table(sheets)
    if len(sheets) > 1:
        notes.add(f"Vərəqlərdən yalnız {quoted(chosen.name)} oxundu.")
    check_size(rows=chosen.total_height, columns=chosen.total_width + 1)
    rows = chosen.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in chosen.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
            notes.add("Birləşdirilmiş damaların dəyəri onların hər sətrinə yazıldı.")
    sample = [[_typed(cell) for cell in row] for row in rows[:SAMPLE_ROWS]]
    at = find_header(sample, notes)
    cells = np.array(rows[at + 1 :], object).reshape(-1, len(sample[at]))
    grid = pd.DataFrame(dict(enumerate(map(_column, cells.T))))
    grid.index += at + 2
    return Sheet(sample[at], grid, set())


def _typed(cell: Any) -> Any:
    """A number as it is, anything else as tidy text; str() writes a date in ISO form."""
    return cell if type(cell) in (int, float) else tidy(str(cell))


def _column(cells: np.ndarray) -> pd.Series:
    cells[cells == ""] = None
    kinds = set(map(type, cells)) - {type(None)}
    if kinds <= {int, float}:
        return pd.Series(cells.astype(float))
    if kinds != {str}:
        cells = np.array(
            [cell if isinstance(cell, str | None) else _typed(cell) for cell in cells], object
        )
    return pd.Series(cells, dtype=object)


def load_sheets(path: Path, wanted: str | None = None) -> list[Any]:
    """calamine's sheet of this name, or else all that are visible."""
    try:
        import python_calamine as calamine
    except ImportError:
        raise ArshinError(
            "Excel faylını oxumaq üçün python-calamine lazımdır: xanada"
            " `%pip install python-calamine` icra edin və ya faylı CSV UTF-8 kimi saxlayın."
        ) from None
    check_size(size=unpacked_size(path))
    try:
        with path.open("rb") as file:
            book = calamine.CalamineWorkbook.from_filelike(file)
        shown = calamine.SheetVisibleEnum.Visible
        names: list[Any] = [own.name for own in book.sheets_metadata if own.visible == shown]
        names = [lookup(wanted, book.sheet_names)] if wanted else names or book.sheet_names
        if None in names:
            raise ArshinError(
                f"Faylda {quoted(wanted)} vərəqi yoxdur. Vərəqlər: {listed(book.sheet_names)}."
            )
        return [_with_merges(book, name) for name in names]
    except calamine.CalamineError:
        raise ArshinError(
            f"{quoted(path.name)} Excel faylı kimi açılmadı: zədələnib, parolla qorunur, başqa"
            " formatdadır və ya vərəqi çox böyükdür. Cədvəli yeni xlsx faylına köçürün və ya CSV"
            " UTF-8 kimi saxlayın."
        ) from None


def _with_merges(book: Any, name: str) -> Any:
    """A calamine workbook's sheet, with its merged ranges loaded."""
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except TypeError:  # conda-forge's release has no such option and always loads them
        return book.get_sheet_by_name(name)


def _only_table(sheets: list[Any]) -> Any:
    tables = [sheet for sheet in sheets if min(sheet.height, sheet.width) > 1]
    if len(tables) > 1:
        raise ArshinError(
            f"Faylda bir neçə cədvəl var: {listed(sheet.name for sheet in tables)}."
            " Vərəqi seçin (sheet parametri, --sheet) və ya onu ayrıca faylda saxlayın."
        )
    return max(tables or sheets, key=lambda sheet: sheet.height)
