"""The rows under the header that are data, apart from units, totals and remarks."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.spelling import fold
from arshin.tables.header import SAMPLE_ROWS, Row
from arshin.tables.notes import Notes
from arshin.tables.numbers import Readings, is_missing, is_number
from arshin.text import label, listed, quoted, tidy

_TOTAL = re.compile(
    r"(ümumi |grand |общий )?(cəmi?|yekunu?|total|sum|toplam|итого?|всего)( cəmi?)?:?"
)
_AVERAGE = re.compile(r"(orta (göstərici|hesabla)|ortalama|average|среднее):?")
# These may be labels too, so they count only where the row's numbers bear them out.
_MEAN = re.compile(rf"(orta|ədədi orta|mean|avg):?|{_AVERAGE.pattern}")
_GROUP_TOTAL = re.compile(r"(.+?):? (total|cəmi?|yekunu?|toplam.?|итого?|всего)", re.I)
# Unlike "total" and "yekun", these are never a label, so they mark a sum wherever they stand.
_SUBTOTAL = re.compile(r"(cəmi|.{1,60} üzrə (cəmi?|yekunu)|итого( по .{1,60})?):?", re.I)
_REMARK = re.compile(r"[*#`]|(mənbə|qeyd|source|notes?|источник|примечание) ?:")

Blanks = dict[int, set[str]]  # for each converted column, the words that stood for its gaps


class Sheet(NamedTuple):
    """A file's header, and the grid under it, indexed by the file's row numbers."""

    header: Row
    grid: pd.DataFrame  # a column holds numbers, or objects: text, numbers, and gaps
    marks: set[str]  # the decimal marks that the converted columns prove
    usual_mark: str | None = None
    cut_short: bool = False  # whether the last row stops before its end
    blanks: Blanks | None = None
    separator: str | None = None  # a workbook has none


def data_rows(sheet: Sheet, notes: Notes) -> pd.DataFrame:
    """The rows of data, in tidy text and under distinct names."""
    typed = [label(cell) for cell in sheet.header]
    columns, names = {}, dict[str, str]()
    for (place, cells), name in zip(sheet.grid.items(), typed, strict=False):
        new = _distinct(name or f"sütun {place + 1}", name, names, typed)
        cells = _tidied(cells, new, notes)
        if name or cells.notna().any():
            columns[new], names[new] = cells, name
            notes.add_blanks((sheet.blanks or {}).get(place, ()), new)
            if new != name:
                trouble = f"adı təkrarlanır ({quoted(name)})" if name else "adsızdır"
                notes.add(f"Sütun {place + 1} {trouble}; ona {quoted(new)} adı verildi.")
    grid = pd.DataFrame(columns, copy=False)
    blank_rows = grid.index[grid.isna().all(axis=1)]
    for why, find in (
        ("boş sətir", lambda grid: blank_rows),
        ("başlığın təkrarı", lambda grid: _repeated_headers(grid, list(names.values()))),
        ("sütun nömrələri və ya ölçü vahidləri", _second_headers),
        ("yekun", _subtotals),
        ("yekun", _group_totals),
        ("yekun və ya qeyd", _footer),
    ):
        if len(grid) and len(rows := find(grid)):
            grid = grid.drop(index=rows)
            notes.add_rows(why, rows)
    if grid.empty:
        raise ArshinError(f"Faylda sütun adları var ({listed(names, 5)}), amma məlumat yoxdur.")
    if (row := _second_table(grid, blank_rows)) is not None:
        raise ArshinError(
            f"Boş sətirdən sonra, deyəsən, başqa cədvəl başlayır (sətir {row}:"
            f" {listed(grid.loc[row].dropna(), 4)}). Hər cədvəli ayrıca faylda və ya vərəqdə"
            " saxlayın. Cədvəl birdirsə, həmin sətri və ya üstündəki boş sətri silin."
        )
    if sheet.cut_short and grid.index[-1] == sheet.grid.index[-1]:
        raise ArshinError(
            f"Fayl sətrin ortasında bitir (sətir {grid.index[-1]}): çox güman, yarımçıq köçürülüb."
            " Onu yenidən yükləyin, yaxud son sətri tamamlayın və ya silin."
        )
    return grid


def _distinct(stem: str, name: str, given: dict[str, str], typed: list[str]) -> str:
    new, copy = stem, 1
    while new in given or (new != name and new in typed):
        copy += 1
        new = f"{stem} ({copy})"
    return new


def _tidied(column: pd.Series, name: str, notes: Notes) -> pd.Series:
    """Each distinct cell is tidied once."""
    if column.dtype != object:
        return column
    codes, cells = pd.factorize(column.to_numpy())
    tidied = [tidy(c) or None if isinstance(c, str) and not c.isalnum() else c for c in cells]
    if tidied == cells.tolist():
        return column
    notes.add("boşluqlar və görünməyən simvollar səliqəyə salındı.", name)
    return pd.Series(np.array([*tidied, None], object)[codes], column.index, object)


def _repeated_headers(grid: pd.DataFrame, names: list[str]) -> pd.Index:
    if len(names) < 2 or (grid.dtypes != "object").any():
        return grid.index[:0]
    suspects = grid[grid.iloc[:, -1] == names[-1]].fillna("")
    return suspects.index[(suspects == names).all(axis=1)]


def _share_of_numbers(cells: pd.Series) -> float:
    """Among the first cells that hold something; nan if there are too few to tell."""
    kinds = [is_number(cell) for cell in cells.iloc[:SAMPLE_ROWS].dropna() if not is_missing(cell)]
    return sum(kinds) / len(kinds) if len(kinds) > 1 else np.nan


def _second_headers(grid: pd.DataFrame) -> pd.Index:
    """First rows that count the columns above words, or hold words only above numbers."""
    cells, below = grid.iloc[0].dropna(), grid.iloc[1 : SAMPLE_ROWS + 1]
    shares = (_share_of_numbers(below[name]) for name in cells.index)
    if list(map(label, cells)) == [str(n + 1) for n in range(max(grid.shape[1], 3))]:
        is_header = len(below) > 2 and 0 in shares
    else:
        are_words = not any(is_number(c) or (is_missing(c) and c not in "-–—") for c in cells)
        is_header = grid.shape[1] > 1 and are_words and all(share > 0.8 for share in shares)
    return grid.index[: 1 + len(_second_headers(below)) if is_header else 0]


def _subtotals(grid: pd.DataFrame) -> pd.Index:
    texts = grid.loc[:, grid.dtypes == "object"].iloc[:, :2]
    sums = [c for name in texts for c in texts[name].unique() if _SUBTOTAL.fullmatch(str(c))]
    return grid.index[texts.isin(sums).any(axis=1)] if sums else grid.index[:0]


def _group_totals(grid: pd.DataFrame) -> pd.Index:
    """Excel's subtotals: a row «A Total» that holds a sum of the rows called «A»."""
    totals = []
    for name, labels in grid.loc[:, grid.dtypes == "object"].iloc[:, :2].items():
        for cell in labels.unique():
            if isinstance(cell, str) and " " in cell and (found := _GROUP_TOTAL.fullmatch(cell)):
                group = grid[labels == found[1]].drop(columns=name)
                rows = grid[labels == cell].drop(columns=name)
                totals += [at for at, row in rows.iterrows() if _holds(np.sum, group, row)]
    return pd.Index(totals).unique()


def _holds(summary: Callable[[np.ndarray], float], rows: pd.DataFrame, row: pd.Series) -> bool:
    """Whether a number in `row` is the summary of its column in `rows`, to its own decimals."""
    for name, cell in row[row.map(is_number)].items():
        values, stated = _numbers(rows[name], cell)
        if len(values) and np.isclose(_rounded_like(summary(values), stated), stated, 1e-9, 0):
            return True
    return False


def _rounded_like(value: float, other: float) -> float:
    return round(value, next((digits for digits in range(9) if round(other, digits) == other), 9))


def _second_table(grid: pd.DataFrame, blank_rows: pd.Index) -> int | None:
    """The first row that follows a blank one and is a title or a header, with rows under it."""
    starts = grid.index[1:-1].intersection(blank_rows + 1)
    for start in starts[:SAMPLE_ROWS]:
        at = grid.index.get_loc(start)
        cells, below = grid.iloc[at].dropna(), grid.iloc[at + 1 : at + 1 + SAMPLE_ROWS]
        if any(is_number(cell) or is_missing(cell) for cell in cells):
            continue
        if len(cells) == 1:  # a title, if a header follows or has been set aside
            is_repeated = start + 1 not in below.index and start + 1 not in blank_rows
            if is_repeated or _is_header(below.iloc[0].dropna(), grid.iloc[:at], below.iloc[1:]):
                return start
        elif start + 1 in below.index and _is_header(cells, grid.iloc[:at], below):
            return start
    return None


def _is_header(cells: pd.Series, above: pd.DataFrame, below: pd.DataFrame) -> bool:
    """Whether the cells are all words, and one repeats its column's heading or stands where one
    side has numbers, or all are new and a column's labels change at them."""
    if any(is_number(cell) or is_missing(cell) for cell in cells):
        return False
    sides = above.tail(SAMPLE_ROWS), below
    shares = (_share_of_numbers(rows[name]) for name in cells.index for rows in sides)
    if any(fold(cell) == fold(str(name)) for name, cell in cells.items()):
        return True
    if any(share > 0.8 for share in shares):
        return True
    are_new = not any((rows[cells.index] == cells).any(axis=None) for rows in sides)
    return are_new and any(_labels_change(*(rows[name] for rows in sides)) for name in above)


def _labels_change(above: pd.Series, below: pd.Series) -> bool:
    """Whether one side's cells repeat, as labels or gaps do, and the other has none of them."""
    repeat = any(side.duplicated(keep=False).mean() > 0.8 for side in (above, below))
    return repeat and len(below) > 1 and not below.isin(above).any()


def _footer(grid: pd.DataFrame) -> pd.Index:
    """Totals and remarks at the end."""
    end = len(grid)
    while end > max(1, len(grid) - 20) and _is_footer(grid.iloc[: end - 1], grid.iloc[end - 1]):
        end -= 1
    return grid.index[end:]


def _is_footer(above: pd.DataFrame, row: pd.Series) -> bool:
    cells = row.dropna()
    words = [(name, c) for name, c in cells.items() if isinstance(c, str) and not is_number(c)]
    name, word = words[0] if words else (None, "")
    if words and (above[name] == word).any():
        return False
    # The more numbers add up to the row's, the less it can be chance.
    addends = sum(_addends(above[at], cell) for at, cell in cells.items() if is_number(cell))
    if addends >= (2 if _TOTAL.match(fold(word)) else 8) or _SUBTOTAL.fullmatch(word):
        return True
    if not words or above.shape[1] < 2:
        return False
    if _TOTAL.fullmatch(fold(word)):
        return len(words) == 1 or name == cells.index[0]
    if _MEAN.fullmatch(fold(word)) and len(above) > 2 and _holds(np.mean, above, row):
        return True
    if len(cells) < len(row) and (_AVERAGE.fullmatch(fold(word)) or word.endswith(":")):
        return name == cells.index[0]  # an average, or a signature such as «Direktor:»
    apart = row.name > above.index[-1] + 1 and above.shape[1] > 2
    is_remark = apart or bool(_REMARK.match(fold(word))) or _share_of_numbers(above[name]) > 0.8
    return is_remark and len(cells) == 1 and name == above.columns[0]


def _addends(column: pd.Series, total: object) -> int:
    """How many of the column's numbers, each smaller than `total`, add up to it."""
    for part in column.iloc[:SAMPLE_ROWS], column:  # most columns fail on their first rows
        values, stated = _numbers(part, total)
        if abs(values).max(initial=0) >= abs(stated):
            return 0
    return len(values[values != 0]) if np.isclose(values.sum(), stated, rtol=1e-6) else 0


def _numbers(column: pd.Series, cell: object) -> tuple[np.ndarray, float]:
    """The column's numbers, and one more cell read with the same decimal mark."""
    cells = Readings.of([*(column.dropna() if column.dtype == object else ()), cell])
    read = cells.either("," if "," in cells.marks else ".")
    values = read[:-1] if column.dtype == object else column.to_numpy(float)
    return values[~np.isnan(values)], read[-1]
