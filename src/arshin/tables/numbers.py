"""Numbers as people type them: 1234.5, 1 234,5, 1.234,5, (12), 15%, 20 ₼."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.text import quoted, tidy

MISSING = {sign * times for sign in "-–—?" for times in (1, 2, 3)}
MISSING |= {"na", "n/a", "nan", "nat", "null", "<na>", "\\n"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#н/д"}
# These may be real labels, so they are missing only among numbers and dates.
NO_MEASURE = MISSING | {"none", "n.a", "n.a.", "missing", "naməlum", "məlum deyil", "bilinmir"}
NO_MEASURE |= {"н/д", ".", "..", "...", "…"}


def _grammar(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}}){{1,4}}"
    body = rf"(?:{whole})(?:[{mark}]\d+)?|[{mark}]\d+|[1-9]\d*[{mark}]\d+"
    return re.compile(rf"[-+]?(?:(?:{body})(?:e[-+]?\d+)?|inf|infinity)", re.I | re.A)


# A leading zero or more than 15 digits marks a code, such as a telephone or a card number.
_WITH_POINT, _WITH_COMMA = _grammar(".", ","), _grammar(",", ".")
_FROM_POINT = str.maketrans("", "", ", '")
_FROM_COMMA = str.maketrans(",", ".", ". '")
_CURRENCY = "[$€£₼₽]|azn|usd|eur"
_MEASURE = "%|manat|man|kq|kg|qr|q|g|km|sm|cm|mm|ml|m2|m|l|°c|san|s|dəq|min|saat|gün|ay|il|yaş"
_UNIT = f"(?:{_CURRENCY}|{_MEASURE})(?: ?/ ?(?:{_MEASURE}|sot))?"
_DRESSED = re.compile(rf"(-?)({_CURRENCY})? ?([-+]?[\d.,][\d.,' ]*?) ?({_UNIT})?\.?(-?)", re.I)
_SAME_UNIT = {"$": "usd", "€": "eur", "kg": "kq", "cm": "sm"}
_SAME_UNIT |= dict.fromkeys(["₼", "manat", "man"], "azn")
_CODE = re.compile(r"\d+\.[1-9]\d?")  # an item of a numbered list, such as 2.10
_REAL = int | float | np.integer
_NOT_A_NUMBER = (math.nan, math.nan, "")


def _both_ways(text: str) -> tuple[float, float]:
    return (
        float(text.translate(_FROM_POINT)) if _WITH_POINT.fullmatch(text) else math.nan,
        float(text.translate(_FROM_COMMA)) if _WITH_COMMA.fullmatch(text) else math.nan,
    )


def _read(cell: object) -> tuple[float, float, str]:
    """The cell's value if the decimal mark is a point, if it is a comma, and its unit."""
    if not isinstance(cell, str):
        return (float(cell), float(cell), "") if isinstance(cell, _REAL) else _NOT_A_NUMBER
    point, comma = _both_ways(cell)
    if point == point or comma == comma:
        return point, comma, ""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    dressed = _DRESSED.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text)) if len(text) < 40 else None
    if not dressed:
        return _NOT_A_NUMBER
    minus, before, digits, after, late_minus = dressed.groups("")
    point, comma = _both_ways(minus + late_minus + digits)
    scale = 100 if after == "%" else 1
    units = re.split(" ?/ ?", (before + after).lower())
    return point / scale, comma / scale, "/".join(_SAME_UNIT.get(unit, unit) for unit in units)


def is_missing(cell: object) -> bool:
    """Whether the cell says that there is no measurement."""
    return isinstance(cell, str) and cell.lower() in NO_MEASURE


def is_number(cell: object) -> bool:
    """Whether the cell is a number with either decimal mark."""
    point, comma, _ = _read(cell)
    return not (math.isnan(point) and math.isnan(comma))


class Readings(NamedTuple):
    """Cells read with a decimal point and with a decimal comma; nan where that makes no sense."""

    cells: Sequence[object]
    point: NDArray[np.float64]
    comma: NDArray[np.float64]
    units: set[str]  # a bare number has the unit "", but beside manats it is in manats

    @classmethod
    def of(cls, cells: Sequence[object]) -> "Readings":
        """Read every cell both ways."""
        points, commas, units = zip(*map(_read, cells), strict=True) if len(cells) else ((), (), ())
        point, comma = np.array(points, float), np.array(commas, float)
        used = {unit for unit, x in zip(units, np.fmax(point, comma), strict=True) if abs(x) > 0}
        return cls(cells, point, comma, used - {""} if "azn" in used else used)

    @property
    def readable(self) -> NDArray[np.bool_]:
        """Which cells are numbers."""
        return ~np.isnan(np.fmax(self.point, self.comma))

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves: 1,5 proves the comma, 1,500 nothing."""
        only = {".": np.isnan(self.comma), ",": np.isnan(self.point)}
        return {mark for mark, cells in only.items() if (cells & self.readable).any()}

    @property
    def ambiguous(self) -> NDArray[np.bool_]:
        """Which cells are two different numbers, as 1.234 is."""
        return (self.point < self.comma) | (self.point > self.comma)

    @property
    def may_be_codes(self) -> bool:
        """Whether every cell could number an item of a list, as 2.10 can and 2, 2.05 cannot."""
        return len(self.cells) > 0 and all(_CODE.fullmatch(str(cell)) for cell in self.cells)

    def look_grouped_by(self, sign: str) -> bool:
        """Whether `sign` may well set off thousands: 1.200 stands beside 900, or beside 2.500."""
        cells = [str(cell) for cell in self.cells if sign in str(cell)]
        has_whole = bool((self.point == self.comma).any())
        return bool(cells) and (has_whole or all(re.search(r"0\D*$", cell) for cell in cells))

    def either(self, mark: str) -> NDArray[np.float64]:
        """The numbers, read with `mark` wherever that makes sense."""
        first, second = (self.point, self.comma) if mark == "." else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)

    def values(self, mark: str | None, where: str, told: list[str]) -> NDArray[np.float64]:
        """The numbers. `mark` decides a cell such as 1.234 if the other cells do not."""
        marks = self.marks or set(mark or ".,")
        values = self.either(max(marks))
        if self.ambiguous.any():
            at = int(self.ambiguous.argmax())
            low, high = sorted([self.point[at], self.comma[at]], key=abs)
            both = f"{quoted(self.cells[at])} iki cür oxunur: {low:g} və ya {high:g}."
            if len(self.marks) > 1:
                raise ArshinError(
                    f"{where}{both} Sütunda həm nöqtə, həm vergül işlənib: birini saxlayın."
                )
            if len(marks) > 1:
                raise ArshinError(
                    f"{where}{both} Onluq işarəni göstərin (decimal parametri, --decimal) və ya"
                    " ədədi birmənalı yazın: minlik ayırıcısı olmadan, kəsrin sonunda əlavə 0 ilə."
                )
            if not self.marks and values[at] == high:
                told.append(f"{both} İkincisi götürüldü.")
        for unit in self.units - {""}:
            removed = f"ədədlərin vahidi silindi: {quoted(unit)}."
            told.append("faizlər 100-ə bölündü." if unit == "%" else removed)
        return values


def parse_number(text: str, decimal: str | None = None) -> float | None:
    """One typed number, or None for other text. 1.234 is an error unless `decimal` is given.

    >>> parse_number("0,3"), parse_number("1 234.5"), parse_number("15%"), parse_number("Bakı")
    (0.3, 1234.5, 0.15, None)
    """
    value = float(Readings.of([tidy(text)]).values(decimal, "", [])[0])
    return None if math.isnan(value) else value
