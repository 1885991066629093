"""CSV and TSV files as grids. pandas' C parser converts the columns of plain numbers."""

import csv
import json
import re
from collections import deque
from collections.abc import Collection
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import TextIO

import pandas as pd

from arshin.checks import ArshinError
from arshin.data.layout import SAMPLE_ROWS, find_header, tidy_cells
from arshin.data.limits import check_size
from arshin.data.numbers import Readings, is_number
from arshin.text import tidy

SEPARATORS = "\t;,|"
_BLANKS = ["", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "NULL", "null", "-", "?"]
_PLAIN = r"-?(0|[1-9]\d{0,14})(%s\d+)?([eE][-+]?\d+)?"
_TOO_LONG = (
    "Sətir {} başlıqdakından çox xanadan ibarətdir. Çox güman, hansısa dəyərin içində ayırıcı"
    " ({!r}) var: həmin dəyəri dırnağa alın və ya artıq xananı silin."
)
_OPEN_QUOTE = 'Faylda açılmış dırnaq (") bağlanmayıb{}. Dırnağı bağlayın və ya silin.'


class Delimited:
    """A text file's separator and header, found from its first lines."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as file:
            lines = list(islice(iter(partial(file.readline, 2**20), ""), SAMPLE_ROWS))
        hint = re.fullmatch(r'"?sep=(.)"?\n', lines[0]) if lines else None
        self.separator = hint[1] if hint else _find_separator(lines)
        rows = [list(map(tidy, row)) for row in _split(lines, self.separator)]
        if hint:
            rows[0] = []
        self.width = max(map(len, rows), default=0)
        self._lines = self._count_lines()
        check_size(rows=self._lines, columns=self.width)
        at = find_header(rows)
        self.header, self._sample, self._skipped = rows[at], rows[at + 1 :], at + 1
        # In a comma-separated file 1.234 has a decimal point, but "1,234" may be either.
        commas = any("," in cell and is_number(cell) for row in self._sample for cell in row)
        self.usual_mark = "." if self.separator == "," and not commas else None

    @property
    def cut_short(self) -> bool:
        """Whether the file stops in the middle of a row, though its rows are otherwise whole."""
        with self._open() as file:
            last = deque(file, maxlen=1)[0]
        whole = all(len(row) >= len(self.header) for row in self._sample[:-1] if any(row))
        unfinished = not last.endswith("\n") and last.count('"') % 2 == 0
        return whole and unfinished and len(_split([last], self.separator)[0]) < len(self.header)

    def _open(self) -> TextIO:
        with self.path.open("rb") as file:
            return self.path.open(encoding=json.detect_encoding(file.read(4)))

    def _count_lines(self) -> int:
        with self.path.open("rb") as file:
            return sum(block.count(b"\n") for block in iter(partial(file.read, 2**22), b"")) - 1

    def grid(self, as_text: bool) -> tuple[pd.DataFrame, set[str]]:
        """The rows under the header, and the decimal marks that converted columns prove."""
        mark, plain = (None, set[int]()) if as_text else self._plain_columns()
        grid = self._parse(range(self.width + 1), plain, mark)
        surprises = [place for place in plain if grid[place].dtype.kind not in "if"]
        if surprises:
            grid[sorted(surprises)] = self._parse(surprises, (), mark)
        grid.index += self._skipped + 1
        if len(grid) + self._skipped <= self._lines:
            self._refuse_swallowed_rows(grid)
        grid = pd.DataFrame({place: tidy_cells(column) for place, column in grid.items()})
        overflow = grid.iloc[:, len(self.header) :].notna().any(axis=1)
        if overflow.any():
            raise ArshinError(_TOO_LONG.format(overflow.idxmax(), self.separator))
        return grid, {mark} if mark else set()

    def _refuse_swallowed_rows(self, grid: pd.DataFrame) -> None:
        """A quote left open runs on to the next one, and takes whole rows into its cell."""
        gaps = len(self.header) - 1
        for _, column in grid.loc[:, grid.dtypes == "object"].items():
            for row, cell in column.dropna().drop_duplicates().items():
                inner = cell.split("\n")[1:-1]
                if gaps > 1 and any(line.count(self.separator) == gaps for line in inner):
                    raise ArshinError(_OPEN_QUOTE.format(f" (sətir {row})"))

    def _plain_columns(self) -> tuple[str | None, set[int]]:
        """The sample's decimal mark, and the columns whose sample has only bare numbers."""
        columns = [
            list({row[place] for row in self._sample if place < len(row)}.difference(_BLANKS))
            for place in range(self.width)
        ]
        readings = [Readings.of(cells) for cells in columns]
        marks = {mark for column in readings if column.readable.all() for mark in column.marks}
        mark = marks.pop() if len(marks) == 1 else None
        bare = re.compile(_PLAIN % (f"[{mark}]" if mark else "(?!)"), re.A).fullmatch
        return mark, {at for at, cells in enumerate(columns) if cells and all(map(bare, cells))}

    def _parse(
        self, places: Collection[int], plain: Collection[int], mark: str | None
    ) -> pd.DataFrame:
        everything = len(places) > self.width
        with self._open() as file:
            for _ in islice(csv.reader(file, **_dialect(self.separator)), self._skipped):
                pass
            try:
                chunks = pd.read_csv(
                    file,
                    **_dialect(self.separator),
                    header=None,
                    names=range(self.width + 1 if everything else max(places) + 1),
                    usecols=None if everything else places,
                    index_col=False,
                    dtype={place: object for place in places if place not in plain},
                    # With no mark proven, only whole numbers may be converted here.
                    decimal=mark or "\x01",
                    na_values={place: _BLANKS if place in plain else [""] for place in places},
                    keep_default_na=False,
                    skip_blank_lines=False,
                    low_memory=False,
                    chunksize=2_000_000 // (self.width + 1),
                )
                return pd.concat(chunks)
            except pd.errors.ParserError as error:
                raise ArshinError(self._explain(str(error))) from None

    def _explain(self, error: str) -> str:
        if found := re.search(r"fields in line (\d+)", error):
            return _TOO_LONG.format(int(found[1]) + self._skipped, self.separator)
        if found := re.search(r"inside string starting at row (\d+)", error):
            return _OPEN_QUOTE.format(f" (sətir {int(found[1]) + self._skipped + 1})")
        return f"Fayl cədvəl kimi oxunmadı ({error.strip()}). Onu CSV və ya xlsx kimi saxlayın."


def _dialect(separator: str) -> dict:
    return {"delimiter": separator, "skipinitialspace": True}


def _split(lines: list[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, **_dialect(separator)))
    except csv.Error:
        raise ArshinError(_OPEN_QUOTE.format(" və ya xana həddindən uzundur")) from None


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
