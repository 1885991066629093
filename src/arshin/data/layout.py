"""Finding the table on a sheet: its header, and the rows around it that are not data.

A grid is a DataFrame indexed by the file's row numbers. A column holds numbers, or objects:
tidy text, numbers from a workbook's cells, and None where a cell is empty.
"""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.data.numbers import is_number
from arshin.spelling import fold
from arshin.text import label, listed, quoted, tidy

SAMPLE_ROWS = 200
_TOTAL = re.compile(r"(ümumi |grand )?(cəmi?|yekunu?|total|sum|toplam|итого|всего)( cəmi?)?:?")
_AVERAGE = re.compile(r"(orta (göstərici|hesabla)|ortalama|average|среднее):?")
# Unlike "total" and "yekun", these are never a label, so they mark a sum wherever they stand.
_SUBTOTAL = re.compile(r"(cəmi|.{1,60} üzrə (cəmi?|yekunu)|итого( по .{1,60})?):?", re.I)
_REMARK = re.compile(r"[*#`]|(mənbə|qeyd|source|notes?|источник|примечание) ?:")

Row = Sequence[Any]


def _filled(row: Row) -> list[Any]:
    return [cell for cell in row if cell != ""]


def _has_number(row: Row) -> bool:
    return any(map(is_number, _filled(row)))


def find_header(rows: Sequence[Row]) -> int:
    """The position of the row of column names, under any titles, comments and group names."""
    used = [(at, row) for at, row in enumerate(rows) if _filled(row)]
    if not used:
        raise ArshinError("Fayl boşdur: içində cədvəl yoxdur.")
    widths = sorted(len(_filled(row)) for _, row in used)
    width = widths[len(widths) * 9 // 10]
    for place, (at, row) in enumerate(used[:-1]):
        count, below = len(_filled(row)), used[place + 1][1]
        is_narrow = count < max(width, len(_filled(below)))
        is_remark = str(row[0]).startswith("# ") or str(row[0]).endswith(":")
        over_names = not _has_number(below) and any(_has_number(r) for _, r in used[place + 2 :])
        if 2 * count <= width or is_narrow + is_remark + over_names >= 2:
            continue
        _demand_names(row, below, at)
        return at
    return used[-1][0]


def _demand_names(row: Row, below: Row, at: int) -> None:
    """Refuse a table that starts with data. Years and 1, 2, 3 … may be names."""
    above_numbers = [label(a) for a, b in zip(row, below, strict=False) if a != "" and is_number(b)]
    if not above_numbers or not all(map(is_number, above_numbers)):
        return
    if all(re.fullmatch(r"(19|20)\d\d", name) for name in above_numbers):
        return
    counted = [str(n) for n in range(len(above_numbers) + 1)]
    if len(above_numbers) < 3 or above_numbers not in (counted[1:], counted[:-1]):
        raise ArshinError(
            f"Sütun adları tapılmadı: sətir {at + 1} məlumatla başlayır"
            f" ({listed(_filled(row), 4)}). Cədvəlin üstünə sütun adları olan sətir əlavə edin."
        )


def tidy_cells(column: pd.Series) -> pd.Series:
    """A column of a grid from raw cells. Each distinct cell is tidied once."""
    if column.dtype != object:
        return column
    codes, cells = pd.factorize(column.to_numpy())
    tidied = [(tidy(cell) or None) if isinstance(cell, str) else cell for cell in cells]
    return pd.Series(np.array([*tidied, None], object)[codes], column.index, object)


def frame(grid: pd.DataFrame, header: Row, notes: list[str]) -> pd.DataFrame:
    """The data rows of a grid under distinct names. `notes` gains what was set aside."""
    names = [label(cell) for cell in header] + [""] * (grid.shape[1] - len(header))
    filled = grid.notna().to_numpy()
    wanted = [bool(name) or used for name, used in zip(names, filled.any(axis=0), strict=True)]
    grid = grid.set_axis(distinct_names(names, wanted, notes), axis=1).loc[
        filled.any(axis=1), wanted
    ]
    names = [name for name, keep in zip(names, wanted, strict=True) if keep]
    for why, rows in (
        ("başlığın təkrarı", _repeated_headers(grid, names)),
        ("sütun nömrələri", _numbering_rows(grid)),
        ("ölçü vahidləri", _unit_rows(grid)),
        ("yekun və ya qeyd", sorted({*_subtotal_rows(grid), *_footer_rows(grid)})),
    ):
        if rows:
            grid = grid.drop(index=rows, errors="ignore")
            places = ", ".join(map(str, rows[:10])) + (", …" if len(rows) > 10 else "")
            notes.append(f"Məlumat olmayan {len(rows)} sətir oxunmadı ({why}): sətir {places}.")
    if grid.empty:
        raise ArshinError(f"Faylda sütun adları var ({listed(names, 5)}), amma məlumat yoxdur.")
    return grid


def distinct_names(names: list[str], wanted: list[bool], notes: list[str]) -> list[str]:
    """A name for each blank one and a number for each repeat, noted for the wanted columns."""
    written, given = set(names), dict[str, None]()
    for place, (name, keep) in enumerate(zip(names, wanted, strict=True), start=1):
        stem = new = name or f"sütun {place}"
        copy = 1
        while new in given or (new != name and new in written):
            copy += 1
            new = f"{stem} ({copy})"
        given[new] = None
        if keep and new != name:
            trouble = f"adı təkrarlanır ({quoted(name)})" if name else "adsızdır"
            notes.append(f"Sütun {place} {trouble}; ona {quoted(new)} adı verildi.")
    return list(given)


def _repeated_headers(grid: pd.DataFrame, names: list[str]) -> list[int]:
    if len(names) < 2 or (grid.dtypes != "object").any():
        return []
    suspects = grid[grid.iloc[:, -1] == names[-1]].fillna("")
    return suspects.index[(suspects == names).all(axis=1)].tolist()


def _all_numbers(cells: pd.Series) -> bool:
    cells = cells.iloc[:SAMPLE_ROWS].dropna()
    return len(cells) >= 2 and cells.map(is_number).mean() > 0.8


def _numbering_rows(grid: pd.DataFrame) -> list[int]:
    """The first row, if it counts the columns, 1, 2, 3 …, as official forms do."""
    counted = [str(n) for n in range(1, grid.shape[1] + 1)]
    if len(grid) < 3 or len(counted) < 3 or [label(grid[c].iloc[0]) for c in grid] != counted:
        return []
    over_words = not all(map(is_number, grid.iloc[1].dropna().tolist()))
    return [grid.index[0]] if over_words or len(counted) > 6 else []


def _unit_rows(grid: pd.DataFrame) -> list[int]:
    """The first row, if it has only words, and those only over columns of numbers."""
    if grid.shape[0] < 3 or grid.shape[1] < 2:
        return []
    cells = grid.iloc[0].dropna()
    if _has_number(cells.tolist()) or not all(_all_numbers(grid[c].iloc[1:]) for c in cells.index):
        return []
    return [grid.index[0]]


def _subtotal_rows(grid: pd.DataFrame) -> list[int]:
    texts = grid.loc[:, grid.dtypes == "object"].iloc[:, :2]
    sums = {cell for name in texts for cell in texts[name].unique() if _is_subtotal(cell)}
    return grid.index[texts.isin(sums).any(axis=1)].tolist()


def _is_subtotal(cell: object) -> bool:
    return isinstance(cell, str) and bool(_SUBTOTAL.fullmatch(cell))


def _footer_rows(grid: pd.DataFrame) -> list[int]:
    """Totals and remarks at the end."""
    end = len(grid)
    while end > max(1, len(grid) - 20) and _is_footer(grid.iloc[: end - 1], grid.iloc[end - 1]):
        end -= 1
    return grid.index[end:].tolist()


def _is_footer(above: pd.DataFrame, row: pd.Series) -> bool:
    cells = row.dropna()
    words = [(name, c) for name, c in cells.items() if isinstance(c, str) and not is_number(c)]
    if not words:
        return len(above) >= 5 and len(cells) < len(row) and _adds_up(above, cells)
    name, word = words[0]
    if _is_subtotal(word):
        return True
    if above.shape[1] < 2 or (above[name] == word).any():
        return False
    if _TOTAL.fullmatch(fold(word)):
        return len(words) == 1 or name == cells.index[0]
    if len(cells) < len(row) and (_AVERAGE.fullmatch(fold(word)) or word.endswith(":")):
        return name == cells.index[0]  # an average, or a signature such as «Direktor:»
    apart = row.name > above.index[-1] + 1 and above.shape[1] > 2
    alone = len(cells) == 1 and name == above.columns[0]
    return alone and (apart or bool(_REMARK.match(fold(word))) or _all_numbers(above[name]))


def _adds_up(above: pd.DataFrame, cells: pd.Series) -> bool:
    """Whether the cells are their columns' sums, as in a row of totals that has no label."""
    numbers = above[cells.index]
    if (numbers.dtypes == "object").any() or (numbers.fillna(0).ne(0).sum() < 3).any():
        return False
    return np.allclose(numbers.sum(), cells.astype(float), rtol=1e-9)
