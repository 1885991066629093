"""Excel workbooks as grids."""

import zipfile
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.data.layout import SAMPLE_ROWS, find_header, tidy_cells
from arshin.data.limits import check_size
from arshin.spelling import lookup
from arshin.text import listed, quoted, tidy

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Workbook:
    """The one sheet of a workbook that holds a table, and that table's header."""

    usual_mark = None
    cut_short = False

    def __init__(self, path: Path, sheet: str | None) -> None:
        chosen = _load_sheet(path, sheet)
        check_size(rows=chosen.total_height, columns=chosen.total_width + 1)
        rows = chosen.to_python(skip_empty_area=False)
        for (top, left), (bottom, _) in chosen.merged_cell_ranges or ():
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = rows[top][left : left + 1]
        sample = [[_typed(cell) for cell in row] for row in rows[:SAMPLE_ROWS]]
        at = find_header(sample)
        self.header, self._rows, self._skipped = sample[at], rows[at + 1 :], at + 1

    def grid(self, as_text: bool) -> tuple[pd.DataFrame, set[str]]:
        """The rows under the header. Cells typed as numbers prove no decimal mark."""
        cells = np.array(self._rows, object).reshape(len(self._rows), len(self.header))
        grid = pd.DataFrame(dict(enumerate(map(_column, cells.T))))
        grid.index += self._skipped + 1
        return grid, set()


def _typed(cell: Any) -> Any:
    """A number as it is, anything else as tidy text."""
    if type(cell) in (int, float):
        return cell
    return cell.isoformat() if isinstance(cell, date) else tidy(str(cell))


def _column(cells: np.ndarray) -> pd.Series:
    cells[cells == ""] = None
    kinds = set(map(type, cells)) - {type(None)}
    if kinds <= {int, float}:
        return pd.Series(cells.astype(float))
    if kinds != {str}:
        cells = np.array([None if cell is None else _typed(cell) for cell in cells], object)
    return tidy_cells(pd.Series(cells, dtype=object))


def _load_sheet(path: Path, wanted: str | None) -> Any:
    try:
        import python_calamine as calamine
    except ImportError:
        raise ArshinError(
            "Excel faylını oxumaq üçün python-calamine lazımdır: xanada"
            " `%pip install python-calamine` icra edin və ya faylı CSV UTF-8 kimi saxlayın."
        ) from None
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_size(size=sum(part.file_size for part in archive.infolist()))
        with path.open("rb") as file:
            book = calamine.CalamineWorkbook.from_filelike(file)
        if wanted:
            name = lookup(wanted, book.sheet_names)
            if name is None:
                raise ArshinError(
                    f"Faylda {quoted(wanted)} vərəqi yoxdur. Vərəqlər: {listed(book.sheet_names)}."
                )
            return _with_merges(book, name)
        shown = calamine.SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == shown]
        return _only_table([_with_merges(book, name) for name in names or book.sheet_names])
    except (calamine.CalamineError, zipfile.BadZipFile):
        raise ArshinError(
            f"{quoted(path.name)} Excel faylı kimi açılmadı: zədələnib, parolla qorunur, başqa"
            " formatdadır və ya vərəqi çox böyükdür. Cədvəli yeni xlsx faylına köçürün və ya CSV"
            " UTF-8 kimi saxlayın."
        ) from None


def _with_merges(book: Any, name: str) -> Any:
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
