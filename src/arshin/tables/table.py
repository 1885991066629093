"""A user's table, read as it was meant."""

from os import PathLike
from pathlib import Path

import pandas as pd

from arshin.checks import ArshinError, one_of
from arshin.spelling import fold
from arshin.tables.columns import Column
from arshin.tables.delimited import read_delimited, read_verbatim
from arshin.tables.layout import Sheet, data_rows
from arshin.tables.limits import check_size
from arshin.tables.notes import Notes
from arshin.tables.workbook import is_workbook, read_workbook
from arshin.text import label, quoted

MARKS = {"nöqtə": ".", "vergül": ",", ".": ".", ",": ","}
DAY_FIRST = {"gün": True, "ay": False, "day": True, "month": False}


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
) -> pd.DataFrame:
    """A CSV, TSV or Excel file as columns of numbers, dates, truth values and text.

    A cell that can be read two ways, such as 1.234 or 01/02/2024, is settled by its column, then
    by `decimal` or `date_order` ("gün" or "ay", whichever is first), then by the other columns,
    and is an error otherwise. Numbers or dates with a stray word among them stay text, unless
    `lenient` reads that word as missing. `attrs["notes"]` tells all that was changed or set aside.
    `encoding` is Python's name for that of a text file that is neither UTF-8 nor UTF-16.
    """
    mark = MARKS[one_of("decimal", fold(str(decimal)), MARKS)] if decimal else None
    order = date_order and one_of("date_order", fold(str(date_order)), DAY_FIRST)
    day_first = DAY_FIRST.get(order or "")
    notes = Notes()
    grid, source = _read(path, sheet, encoding, notes)
    texts = {name: Column(cells, notes) for name, cells in grid.items() if cells.dtype == object}
    marks = source.marks.union(*(column.marks for column in texts.values()))
    orders = set().union(*(column.orders for column in texts.values()))
    if day_first is None and len(orders) == 1:
        day_first = orders.pop()

    def typed(column: Column) -> pd.Series:
        if column.twins and not mark:
            return column.as_codes()
        own_mark = mark or column.mark_from(marks) or source.usual_mark
        return column.typed(own_mark, day_first, lenient)

    columns = {
        name: _whole(typed(texts[name]) if name in texts else cells) for name, cells in grid.items()
    }
    table = pd.DataFrame(columns, copy=False).reset_index(drop=True)
    mixed = {name: f"{quoted(name)} sütununda {c.mixed}" for name, c in texts.items() if c.mixed}
    table.attrs = {"notes": notes.written(), "mixed_units": mixed}
    return table


def read_cells(path: str | PathLike[str], *, sheet: str | None = None) -> pd.DataFrame:
    """The same table as tidy text, with "" in empty cells and the file's row numbers as index."""
    notes = Notes()
    grid, _ = _read(path, sheet, None, notes, as_text=True)
    table = grid.astype(object).map(label, na_action="ignore").astype(object).fillna("")
    table.attrs = {"notes": notes.written()}
    return table


def read_typed(path: str | PathLike[str], sheet: str, encoding: str) -> pd.DataFrame:
    """The rows and headings that `read_table` finds, with each cell's text exactly as typed."""
    rows, source = _read(path, sheet, encoding, Notes())
    if source.separator:
        grid = read_verbatim(Path(path).expanduser(), encoding, source)
    else:
        grid = source.grid.astype(object).map(label, na_action="ignore")
    headings = [label(cell) for cell in source.header]
    columns = {name: grid[headings.index(name)] for name in rows if name in headings}
    return pd.DataFrame(columns, rows.index).fillna("").reset_index(drop=True)


def _whole(column: pd.Series) -> pd.Series:
    """Whole numbers as integers, whether the file says 12 or 12.0."""
    if column.dtype.kind == "f" and (column.round() == column).all() and column.abs().max() < 2**53:
        return column.astype("int64")
    return column


def _read(
    file: str | PathLike[str],
    sheet: str | None,
    encoding: str | None,
    notes: Notes,
    as_text: bool = False,
) -> tuple[pd.DataFrame, Sheet]:
    path = Path(file).expanduser()
    name = quoted(path, width=200)
    if not path.is_file():
        trouble = "fayl deyil" if path.exists() else "tapılmadı"
        raise ArshinError(f"{name} {trouble}. Cədvəl faylının yolunu yoxlayın.")
    try:
        check_size(size=path.stat().st_size)
        source = (
            read_workbook(path, sheet, notes)
            if is_workbook(path)
            else read_delimited(path, encoding, as_text, notes)
        )
    except UnicodeError:
        raise ArshinError(
            f"{name} {encoding or 'UTF-8'} mətni deyil və ya yarımçıq köçürülüb. Onu Excel-də «CSV"
            " UTF-8» və ya xlsx kimi saxlayın, yaxud kodlaşdırmasını göstərin (encoding parametri,"
            " --encoding): Qərbi Avropa dilləri üçün cp1252, türk dili üçün cp1254, rus dili"
            " üçün cp1251."
        ) from None
    except OSError as error:
        raise ArshinError(
            f"{name} açılmadı ({error.strerror}). Faylı başqa proqramda bağlayın və oxumaq"
            " icazənizi yoxlayın."
        ) from None
    return data_rows(source, notes), source
