"""CSV and TSV files. pandas' C parser converts the columns of bare numbers."""

import csv
import json
import re
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any, TextIO

import pandas as pd

from arshin.checks import ArshinError
from arshin.tables.header import SAMPLE_ROWS, find_header
from arshin.tables.layout import Blanks, Sheet
from arshin.tables.limits import check_size
from arshin.tables.notes import Notes
from arshin.tables.numbers import MISSING, Readings, is_number
from arshin.text import quoted, tidy

SEPARATORS = "\t;,|"
CHUNK_CELLS = 2_000_000
_BARE = r"-?(0|[1-9]\d{0,14})(%s\d+)?([eE][-+]?\d+)?"
_TOO_LONG = (
    "Sətir {} başlıqdakından çox damadan ibarətdir. Çox güman, hansısa dəyərin içində ayırıcı"
    " ({!r}) var: həmin dəyəri dırnağa alın və ya artıq damanı silin."
)
_OPEN_QUOTE = 'Faylda açılmış dırnaq (") bağlanmayıb{}. Dırnağı bağlayın və ya silin.'


def read_delimited(path: Path, encoding: str | None, as_text: bool, notes: Notes) -> Sheet:
    """The separator and the header are found from the first lines."""
    with opened(path, encoding) as text:
        lines = list(islice(iter(partial(text.readline, 2**20), ""), SAMPLE_ROWS))
        separator, rows = split_lines(lines)
        width, (breaks, last) = max(map(len, rows), default=0), _ending(text)
        check_size(rows=breaks - 1, columns=width)
        at = find_header(rows, notes)
        header, sample = rows[at], rows[at + 1 :]
        mark, blanks = (None, {}) if as_text else _bare_columns(sample, width, separator)
        grid = _parse(text, separator, at + 1, width, mark, blanks)
        if separator != "," and (late := _late_fractions(grid[list(blanks)], len(sample))):
            blanks = {place: words for place, words in blanks.items() if place not in late}
            grid = _parse(text, separator, at + 1, width, mark, blanks)
    if len(grid) + at + 1 < breaks + bool(last):
        _refuse_swallowed_rows(grid, separator, len(header) - 1)
    overflow = grid.iloc[:, len(header) :].dropna(how="all").replace(r"^\s*$", None, regex=True)
    if (row := overflow.first_valid_index()) is not None:
        raise ArshinError(_TOO_LONG.format(row, separator))
    # In a comma-separated file 1.234 has a decimal point, but "1,234" may be either.
    commas = any("," in cell and is_number(cell) for row in sample for cell in row)
    usual_mark = "." if separator == "," and not commas else None
    whole = all(len(row) >= len(header) for row in sample[:-1] if any(row))
    ending = _split([last], separator)[0] if last.count('"') % 2 == 0 else []
    cut_short = whole and 0 < len(ending) < len(header)
    return Sheet(header, grid, {mark} if mark else set(), usual_mark, cut_short, blanks, separator)


def read_verbatim(path: Path, encoding: str | None, sheet: Sheet) -> pd.DataFrame:
    """The sheet's grid again, with each cell's text exactly as typed, spaces included."""
    with opened(path, encoding) as text:
        grid = pd.read_csv(
            text,
            sep=sheet.separator,
            names=sheet.grid.columns.tolist(),
            index_col=False,
            skiprows=sheet.grid.index[0] - 1,
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
        )
    return grid.set_axis(grid.index + sheet.grid.index[0])


def opened(path: Path, encoding: str | None = None) -> TextIO:
    """The file as text: in this encoding, or else in the Unicode one that its start shows."""
    with path.open("rb") as file:
        start = file.read(4)
    try:
        return path.open(encoding=encoding or json.detect_encoding(start))
    except LookupError:
        raise ArshinError(
            f"{quoted(encoding)} adlı kodlaşdırma yoxdur. Məsələn, cp1252 və ya cp1254 yazın."
        ) from None


def _ending(text: TextIO) -> tuple[int, str]:
    """The number of line breaks, and what follows the last of them."""
    text.seek(0)
    breaks, last = 0, ""
    for block in iter(partial(text.read, 2**20), ""):
        breaks, last = breaks + block.count("\n"), (last[-(2**16) :] + block).rpartition("\n")[2]
    return breaks, last


def _bare_columns(sample: list[list[str]], width: int, separator: str) -> tuple[str | None, Blanks]:
    """The sample's decimal mark; its columns of bare numbers, with the words for their gaps."""
    columns = [{row[at] for row in sample if at < len(row)} - {""} for at in range(width)]
    blanks = [{cell for cell in cells if cell.lower() in MISSING} for cells in columns]
    readings = [Readings.of(list(columns[at] - blanks[at])) for at in range(width)]
    marks = {mark for column in readings if column.readable.all() for mark in column.marks}
    mark = marks.pop() if len(marks) == 1 else None
    bare = re.compile(_BARE % (f"[{mark}]" if mark else "(?!)"), re.A).fullmatch

    def is_bare(column: Readings) -> bool:
        is_settled = separator == "," or bool(column.marks) or not column.ambiguous.any()
        return is_settled and not column.may_be_codes and all(bare(str(c)) for c in column.cells)

    return mark, {at: blanks[at] for at, own in enumerate(readings) if own.cells and is_bare(own)}


def _late_fractions(numbers: pd.DataFrame, n_sampled: int) -> list[int]:
    """The columns whose first fraction comes after the sample: it may be a number such as 1.200."""
    whole_at_first = [at for at in numbers if not _has_fractions(numbers[at].iloc[:n_sampled])]
    return [at for at in whole_at_first if _has_fractions(numbers[at])]


def _has_fractions(column: pd.Series) -> bool:
    return column.dtype.kind == "f" and bool((column % 1 > 0).any())


def _parse(
    text: TextIO, separator: str, skipped: int, width: int, mark: str | None, blanks: Blanks
) -> pd.DataFrame:
    """Where a column of bare numbers holds anything else, that chunk of it comes as text."""
    text.seek(0)
    dialect: Any = {"delimiter": separator, "skipinitialspace": True}
    list(islice(csv.reader(text, **dialect), skipped))
    places = range(width + 1)  # one more, to catch a row that is too long
    try:
        chunks = pd.read_csv(
            text,
            **dialect,
            header=None,
            names=places,
            index_col=False,
            dtype={place: object for place in places if place not in blanks},
            decimal=mark or "\x01",  # with no mark proven, only whole numbers are converted
            na_values={place: ["", *blanks.get(place, ())] for place in places},
            keep_default_na=False,
            skip_blank_lines=False,
            low_memory=False,
            chunksize=CHUNK_CELLS // len(places),
        )
        grid = pd.concat(chunks)
    except pd.errors.ParserError as error:
        message = f"Fayl cədvəl kimi oxunmadı ({str(error).strip()}). Onu xlsx kimi saxlayın."
        if found := re.search(r"fields in line (\d+)", str(error)):
            message = _TOO_LONG.format(int(found[1]) + skipped, separator)
        elif found := re.search(r"inside string starting at row (\d+)", str(error)):
            message = _OPEN_QUOTE.format(f" (sətir {int(found[1]) + skipped + 1})")
        raise ArshinError(message) from None
    grid.index += skipped + 1
    return grid.astype({at: object for at in blanks if grid[at].dtype.kind not in "if"})


def _refuse_swallowed_rows(grid: pd.DataFrame, separator: str, gaps: int) -> None:
    """A quote left open runs on to the next one, and takes whole rows into its cell."""
    for _, column in grid.loc[:, grid.dtypes == "object"].items():
        for row, cell in column.dropna().drop_duplicates().items():
            inner = str(cell).split("\n")[1:-1]
            if gaps > 1 and any(line.count(separator) == gaps for line in inner):
                raise ArshinError(_OPEN_QUOTE.format(f" (sətir {row})"))


def split_lines(lines: list[str], *, strict: bool = False) -> tuple[str, list[list[str]]]:
    """The separator, and the rows of tidy cells. If `strict`, every quote must be closed."""
    hint = re.fullmatch(r'"?sep=(.)"?\n', lines[0]) if lines else None
    separator = hint[1] if hint else _find_separator(lines)
    rows = _split(["\n", *lines[1:]] if hint else lines, separator, strict)
    return separator, [list(map(tidy, row)) for row in rows]


def _split(lines: list[str], separator: str, strict: bool = False) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict))
    except csv.Error:
        raise ArshinError(_OPEN_QUOTE.format(" və ya dama həddindən uzundur")) from None


def _find_separator(lines: list[str]) -> str:
    """The separator that splits the longest unbroken run of lines. A comma loses a tie."""
    one_column = lines and not set(SEPARATORS) & set(lines[0])
    if one_column and all(re.fullmatch(r"\s*(-?\d+(,\d+)?)?\s*", line) for line in lines[1:]):
        return ";"
    unquoted = re.sub(r'"[^"]*"', "q", "".join(lines)).split("\n")

    def longest_run(separator: str) -> int:
        runs = groupby(separator in line for line in unquoted)
        return max((len(list(run)) for splits, run in runs if splits), default=0)

    return max(SEPARATORS, key=longest_run)
