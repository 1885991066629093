"""Dates as people spell them: 2024-01-31, 31.01.2024, 1/31/24, 31 yanvar 2024-cü il."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.spelling import fold
from arshin.text import quoted

_MONTH_NAMES = (
    "yanvar fevral mart aprel may iyun iyul avqust sentyabr oktyabr noyabr dekabr",
    "yan fev mar apr may iyn iyl avq sen okt noy dek",
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "янв фев мар апр май июн июл авг сен окт ноя дек",
)
_MONTHS = {name: n for names in _MONTH_NAMES for n, name in enumerate(names.split(), start=1)}
_ISO, _ZONE = re.compile(r"\d{4}-\d\d-\d\d"), re.compile("[-+]")
_YEAR = r"(?P<y>\d{4}|\d\d)(?:(?:-c[iuü])? il)?"
_CLOCK = (
    r"(?:,?[ T](?P<h>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?) ?(?P<half>[AP]M)?"
    r" ?(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
)
_SHAPES = [
    re.compile(shape + _CLOCK, re.I)
    for shape in (
        r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
        r"(?P<d>\d\d?)(?P<gap>[-/.])(?P<m>\d\d?)(?P=gap)" + _YEAR,
        r"(?P<d>\d\d?)[- ](?P<m>[^\W\d]+)\.?,?[- ]" + _YEAR,
        r"(?P<m>[^\W\d]+)\.? (?P<d>\d\d?),? " + _YEAR,
    )
]


class Spelled(NamedTuple):
    """A date's parts. Where `gap` is set, day and month are only the first and second number."""

    year: int
    month: int
    day: int
    clock: str
    gap: str | None


def spell(cell: object) -> Spelled | None:
    """The parts of a cell that is shaped like a date."""
    found = next(filter(None, (shape.fullmatch(str(cell)) for shape in _SHAPES)), None)
    if not found:
        return None
    part = found.groupdict()
    month = int(part["m"]) if part["m"].isdecimal() else _MONTHS.get(fold(part["m"]))
    day = int(part["d"])
    if month is None or min(day, month) > 12 or max(day, month) > 31:  # 55-43-21 is a telephone
        return None
    if part.get("gap") == "." and len(part["y"] + part["m"]) < 4:  # 1.2.10 is a version
        return None
    hour = int(part["h"] or 0)
    if part["half"]:
        hour = hour % 12 + 12 * (part["half"].upper() == "PM")
    clock = f"{hour:02}{part['rest'] or ':00'}{(part['zone'] or '').upper()}"
    return Spelled(int(part["y"]), month, day, clock, part.get("gap"))


class Dates:
    """Cells read as dates, as far as each can be on its own."""

    def __init__(self, cells: Sequence[object]) -> None:
        self.cells = cells
        self.are_iso = all(_ISO.match(str(cell)) for cell in cells)  # which pandas reads at once
        self.spelled = [] if self.are_iso else list(map(spell, cells))
        self.readable = np.array([bool(date) for date in self.spelled] or [True] * len(cells), bool)
        # The dates that prove an order: True that the day comes first, False that the month does.
        self._proofs = {
            date.day > 12: cell
            for cell, date in zip(cells, self.spelled, strict=False)
            if date and date.gap and max(date.day, date.month) > 12
        }
        self.orders = set(self._proofs)

    def values(self, day_first: bool | None, where: str, told: list[str]) -> np.ndarray:
        """The moments, in UTC where a zone is given; NaT for a day that no calendar has.

        `day_first` decides 01/02/2024 if the other dates do not. With dots the day comes first.
        """
        if len(self.orders) == 2:
            raise ArshinError(
                f"{where}{quoted(self._proofs[True])} tarixində gün, {quoted(self._proofs[False])}"
                " tarixində isə ay əvvəl gəlir. Tarixləri bir qaydada yazın, məsələn 2024-01-31."
            )
        order, pivot = next(iter(self.orders), day_first), self._pivot(where, told)
        stamps = list(self.cells)
        for at, date in enumerate(self.spelled):
            year, month, day, clock, gap = date or Spelled(0, 0, 0, "", None)
            if gap in ("/", "-") and order is None and day != month:
                raise ArshinError(
                    f"{where}{quoted(self.cells[at])} tarixində əvvəl günün, yoxsa ayın gəldiyi"
                    " bilinmir. Sıranı göstərin (date_order parametri, --date-order gün və ya ay)"
                    " və ya tarixləri 2024-01-31 kimi yazın."
                )
            if gap and order is False and (gap != "." or self.orders):
                day, month = month, day
            year += 0 if year >= 100 else 1900 if year >= pivot else 2000
            stamps[at] = f"{year:04}-{month:02}-{day:02}T{clock}"
        if any(_ZONE.search(str(stamp), 11) for stamp in stamps):
            told.append("saat qurşağı göstərilən vaxtlar UTC-yə çevrildi.")
        moments = pd.to_datetime(stamps, format="ISO8601", utc=True, errors="coerce")
        return moments.tz_localize(None).as_unit("us").to_numpy()

    def _pivot(self, where: str, told: list[str]) -> int:
        """The first two-digit year of the 1900s. 30–49 go with the decade next to them."""
        decades = {date.year // 10 for date in self.spelled if date and date.year < 100}
        if decades & {3, 4} and (2 in decades) == (5 in decades):
            raise ArshinError(
                f"{where}30–49 kimi ikirəqəmli ilin əsri bilinmir (45 həm 1945, həm 2045 ola"
                " bilər). İlləri dörd rəqəmlə yazın."
            )
        pivot = 30 if 5 in decades and decades & {3, 4} else 50
        if decades:
            told.append(f"ikirəqəmli illər {1900 + pivot}–{1999 + pivot} aralığında sayıldı.")
        return pivot
