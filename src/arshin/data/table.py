"""A user's table, read as it was meant."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import pandas as pd

from arshin.checks import ArshinError
from arshin.data import dates
from arshin.data.columns import Column
from arshin.data.delimited import Delimited
from arshin.data.layout import distinct_names, frame
from arshin.data.limits import check_size
from arshin.data.workbook import SIGNATURES, Workbook
from arshin.text import label, quoted

DAY_FIRST = {"gün": True, "ay": False, "day": True, "month": False}


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    date_order: str | None = None,
) -> pd.DataFrame:
    """A CSV, TSV or Excel file as columns of numbers, dates, truth values and text.

    The separator and the header are found; titles, empty rows and totals are set aside; labels
    that differ only in case or spaces become one. A cell that can be read two ways, such as
    1.234 or 01/02/2024, is settled by its column, then by `decimal` or `date_order` ("gün" or
    "ay", whichever is first), then by the other columns, and is an error otherwise.
    `attrs["notes"]` tells what was set aside or renamed.
    """
    if decimal and decimal not in (".", ","):
        raise ArshinError(f"Onluq işarə nöqtə və ya vergül olmalıdır; verilən: {quoted(decimal)}.")
    if date_order and date_order not in DAY_FIRST:
        raise ArshinError(
            f"Tarixdə əvvəl «gün» və ya «ay» gələ bilər; verilən: {quoted(date_order)}."
        )
    day_first = DAY_FIRST.get(date_order or "")
    notes: list[str] = []
    grid, marks, usual_mark = _read_grid(Path(path), sheet, notes, as_text=False)
    texts = {name: Column(cells) for name, cells in grid.items() if cells.dtype == object}
    marks = marks.union(*(column.marks for column in texts.values()))
    decimal = decimal or (marks.pop() if len(marks) == 1 else usual_mark)
    orders = set().union(*(dates.orders(column.dates.values()) for column in texts.values()))
    if day_first is None and len(orders) == 1:
        day_first = orders.pop()
    columns = {
        name: _whole(texts[name].typed(decimal, day_first, notes) if name in texts else cells)
        for name, cells in grid.items()
    }
    table = pd.DataFrame(columns, copy=False).reset_index(drop=True)
    table.attrs = {"notes": notes, "decimal": decimal, "day_first": day_first}
    return table


def read_cells(path: str | PathLike[str], *, sheet: str | None = None) -> pd.DataFrame:
    """The same table as tidy text, with "" in empty cells and the file's row numbers as index."""
    grid, _, _ = _read_grid(Path(path), sheet, [], as_text=True)
    return grid.astype(object).map(label, na_action="ignore").astype(object).fillna("")


def _whole(column: pd.Series) -> pd.Series:
    """Whole numbers as integers, whether the file says 12 or 12.0."""
    if column.dtype.kind == "f" and ((column.abs() < 2**53) & (column.round() == column)).all():
        return column.astype("int64")
    return column


def peek_names(path: str | PathLike[str]) -> list[str] | None:
    """A text file's column names, from its first lines and after the size check. None for a
    workbook, which must be loaded whole."""
    with _opening(Path(path)) as (file, is_workbook):
        if is_workbook:
            return None
        header = list(Delimited(file).header)
    return distinct_names(header, [False] * len(header), [])


def _read_grid(
    path: Path, sheet: str | None, notes: list[str], as_text: bool
) -> tuple[pd.DataFrame, set[str], str | None]:
    with _opening(path) as (file, is_workbook):
        source = Workbook(file, sheet) if is_workbook else Delimited(file)
        grid, marks = source.grid(as_text)
    table = frame(grid, source.header, notes)
    if source.cut_short and table.index[-1] == grid.index[-1]:
        raise ArshinError(
            f"Fayl sətrin ortasında bitir (sətir {grid.index[-1]}): çox güman, yarımçıq köçürülüb."
            " Onu yenidən yükləyin, yaxud son sətri tamamlayın və ya silin."
        )
    return table, marks, source.usual_mark


@contextmanager
def _opening(path: Path) -> Iterator[tuple[Path, bool]]:
    """The file, and whether it is a workbook. A failure to read it becomes a message."""
    path = path.expanduser()
    name = quoted(path, width=200)
    if not path.is_file():
        trouble = "fayl deyil" if path.exists() else "tapılmadı"
        raise ArshinError(f"{name} {trouble}. Cədvəl faylının yolunu yoxlayın.")
    try:
        check_size(size=path.stat().st_size)
        with path.open("rb") as file:
            is_workbook = file.read(4) in SIGNATURES
        yield path, is_workbook
    except UnicodeError:
        raise ArshinError(
            f"{name} UTF-8 mətni deyil və ya yarımçıq köçürülüb. Onu Excel-də «CSV UTF-8» və ya"
            " xlsx kimi saxlayın."
        ) from None
    except OSError as error:
        raise ArshinError(
            f"{name} açılmadı ({error.strerror}). Faylı başqa proqramda bağlayın və oxumaq"
            " icazənizi yoxlayın."
        ) from None
