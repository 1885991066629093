"""Dates as people spell them: 2024-01-31, 31.01.2024, 1/31/24, 31 yanvar 2024-cü il."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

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
    year = int(part["y"])
    if len(part["y"]) == 2:
        year += 2000 if year < 50 else 1900
    hour = int(part["h"] or 0)
    if part["half"]:
        hour = hour % 12 + 12 * (part["half"].upper() == "PM")
    clock = f"{hour:02}{part['rest'] or ':00'}{(part['zone'] or '').upper()}"
    return Spelled(year, month, day, clock, part.get("gap"))


def orders(dates: Iterable[Spelled]) -> set[bool]:
    """What the dates prove: True that the day comes first, False that the month does."""
    return {date.day > 12 for date in dates if date.gap and (date.day > 12) != (date.month > 12)}


def to_dates(
    cells: Sequence[object], dates: Sequence[Spelled], day_first: bool | None, where: str
) -> pd.DatetimeIndex:
    """The moments, in UTC where a zone is given; NaT for a day that no calendar has.

    `day_first` decides 01/02/2024 if the other dates do not. With dots the day comes first.
    """
    proven = orders(dates)
    if len(proven) == 2:
        one, other = (
            next(cell for cell, date in zip(cells, dates, strict=True) if orders([date]) == {order})
            for order in (True, False)
        )
        raise ArshinError(
            f"{where}{quoted(one)} tarixində gün, {quoted(other)} tarixində isə ay əvvəl gəlir."
            " Tarixləri bir qaydada yazın, məsələn 2024-01-31."
        )
    stamps = []
    order = next(iter(proven), day_first)
    for cell, (year, month, day, clock, gap) in zip(cells, dates, strict=True):
        if gap in ("/", "-") and order is None and day != month:
            raise ArshinError(
                f"{where}{quoted(cell)} tarixində əvvəl günün, yoxsa ayın gəldiyi bilinmir."
                " Sıranı göstərin (date_order parametri, --date-order gün və ya ay)"
                " və ya tarixləri 2024-01-31 kimi yazın."
            )
        if gap and order is False and (gap != "." or proven):
            day, month = month, day
        stamps.append(f"{year:04}-{month:02}-{day:02}T{clock}")
    return from_iso(stamps)


def from_iso(stamps: Sequence[object]) -> pd.DatetimeIndex:
    """ISO 8601 text as moments without a zone; NaT for any other text."""
    moments = pd.to_datetime(stamps, format="ISO8601", utc=True, errors="coerce")
    return moments.tz_localize(None).as_unit("us")
