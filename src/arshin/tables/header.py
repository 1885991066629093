"""Which row names the columns."""

import re
from collections.abc import Sequence
from typing import Any

from arshin.checks import ArshinError
from arshin.tables.notes import Notes
from arshin.tables.numbers import is_missing, is_number
from arshin.text import label, listed

SAMPLE_ROWS = 200

Row = Sequence[Any]


def find_header(rows: Sequence[Row], notes: Notes) -> int:
    """The position of the row of column names, under any titles, comments and group names."""
    places = [at for at, row in enumerate(rows) if _filled(row)]
    if not places:
        raise ArshinError("Fayl boşdur: içində cədvəl yoxdur.")
    used = [rows[at] for at in places]
    width = sorted(len(_filled(row)) for row in used)[len(used) * 9 // 10]
    k = next((k for k in range(len(used) - 1) if not _is_heading(width, *used[k:])), len(used) - 1)
    if k + 1 < len(used) and _is_data(used[k], used[k + 1]):
        raise ArshinError(
            f"Sütun adları tapılmadı: sətir {places[k] + 1} məlumatla başlayır"
            f" ({listed(_filled(used[k]), 4)}). Cədvəlin üstünə sütun adları olan sətir əlavə edin."
        )
    titles = listed((_filled(row)[0] for row in used[:k]), 3)
    notes.add_rows(f"sütun adlarından yuxarıda: {titles}", [at + 1 for at in places[:k]])
    return places[k]


def _filled(row: Row) -> list[Any]:
    return [cell for cell in row if cell != ""]


def _is_heading(width: int, row: Row, below: Row, *further: Row) -> bool:
    """Whether the row is a title, or has two of three signs of standing above the names."""
    cells = _filled(row)
    if row[0] == "" and len(cells) + 1 == len(row) == width:
        return False  # pandas and R leave the first column unnamed
    is_narrow = len(cells) < max(width, len(_filled(below)))
    colons = [str(cell).endswith(":") for cell in cells]
    is_remark = str(row[0]).startswith("# ") or (colons[0] and not all(colons))
    is_names = not any(is_number(cell) or is_missing(cell) for cell in below)
    over_names = is_names and any(is_number(cell) for other in further for cell in other)
    return 2 * len(cells) <= width or is_narrow + is_remark + over_names >= 2


def _is_data(row: Row, below: Row) -> bool:
    """Whether only numbers stand above numbers. Years and 1, 2, 3 … may be names."""
    pairs = zip(row, below, strict=False)
    names = [label(a) for a, b in pairs if a != "" and not is_missing(a) and is_number(b)]
    counted = [str(n) for n in range(len(names) + 1)]
    is_count = len(names) > 2 and names in (counted[1:], counted[:-1])
    are_years = all(re.fullmatch(r"(19|20)\d\d", name) for name in names)
    return all(map(is_number, names)) and not (is_count or are_years)
