"""What a column of cells holds: numbers, dates, truth values or labels."""

import re
from typing import Any

import numpy as np
import pandas as pd

from arshin.data import dates
from arshin.data.numbers import Readings, is_number
from arshin.spelling import unify
from arshin.text import label, listed, quoted

_MISSING = re.compile(
    r"(?-i:NA|na)|n/a|nan|nat|null|<na>|\\n|[-–—?]+"
    r"|#(n/a|div/0!|value!|ref!|name\?|num!|null!|н/д)",
    re.I,
)
# These may be real labels (Na is sodium), so they are missing only among numbers and dates.
_MISSING_MEASURE = re.compile(r"none|n\.?a\.?|\.+|…|missing|naməlum|məlum deyil|bilinmir|н/д", re.I)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Column:
    """A column of objects, as its distinct cells: each is read once, however often it occurs."""

    def __init__(self, cells: pd.Series) -> None:
        self.name, self._rows = cells.name, cells.index
        self._codes, self._cells = pd.factorize(cells.to_numpy(object))
        self._present = ~_missing_labels(self._cells)
        self._measured = self._present & ~_matches(_MISSING_MEASURE, self._cells)
        measures = self._cells[self._measured]
        first = measures[:50]
        self.numbers = (
            Readings.of(measures) if 2 * sum(map(is_number, first)) > len(first) else None
        )
        self._dated = 2 * sum(bool(dates.spell(cell)) for cell in first) > len(first)
        self._iso = self._dated and all(_ISO_DATE.match(str(cell)) for cell in measures)
        spelled = enumerate(map(dates.spell, measures)) if self._dated and not self._iso else ()
        self.dates = {place: date for place, date in spelled if date}

    @property
    def marks(self) -> set[str]:
        """The decimal marks that this column proves."""
        return self.numbers.marks if self.numbers and self.numbers.readable.all() else set()

    def typed(self, mark: str | None, day_first: bool | None, notes: list[str]) -> pd.Series:
        """The column in the type that all of its cells fit."""
        if not self._present.any():
            return pd.Series(np.nan, self._rows)
        if self.numbers and self.numbers.readable.all() and self.numbers.one_scale:
            return self.as_numbers(mark)
        if self.mostly_dates:
            moments = self._moments(day_first)
            if not np.isnat(moments).any():
                return self._spread(moments, self._measured, np.datetime64("NaT"))
            notes.append(self._stray(np.isnat(moments), "tarix"))
        elif self.numbers and self.mostly_numbers:
            notes.append(self.mixed_units or self._stray(~self.numbers.readable, "ədəd"))
        return self._as_labels()

    @property
    def mostly_numbers(self) -> bool:
        """Whether this is a measurement with stray words in it, not a set of codes."""
        readable = self.numbers.readable if self.numbers else np.zeros(0, bool)
        return bool(readable.sum() > 10) and self._mostly(readable)

    @property
    def mostly_dates(self) -> bool:
        """Whether this is a column of dates, stray words aside."""
        places = np.arange(self._measured.sum())
        return self._iso or (self._dated and self._mostly(np.isin(places, list(self.dates))))

    def _mostly(self, fitting: np.ndarray) -> bool:
        """Whether the other cells are rare, or a few words such as «qayıb» and «<5» that recur."""
        share = np.average(fitting, weights=self._counts()[self._measured])
        return bool(share >= 0.95 or (fitting.sum() > 10 and (~fitting).sum() <= 5 and share > 0.5))

    @property
    def mixed_units(self) -> str:
        """A sentence that names the numbers' units, if they cannot be compared."""
        if not self.numbers or self.numbers.one_scale:
            return ""
        units = listed(sorted(unit or "vahidsiz" for unit in self.numbers.units))
        return f"{quoted(self.name)} sütununda ədədlər fərqli vahidlərlə yazılıb: {units}."

    def as_dates(self, day_first: bool | None) -> pd.Series:
        """The cells that are dates; the others are missing."""
        return self._spread(self._moments(day_first), self._measured, np.datetime64("NaT"))

    def _moments(self, day_first: bool | None) -> np.ndarray:
        measures = self._cells[self._measured]
        if self._iso:
            return dates.from_iso(measures).to_numpy()
        places, where = list(self.dates), f"{quoted(self.name)} sütunu: "
        moments = np.full(len(measures), "NaT", "datetime64[us]")
        moments[places] = dates.to_dates(
            measures[places].tolist(), list(self.dates.values()), day_first, where
        )
        return moments

    def as_numbers(self, mark: str | None) -> pd.Series:
        """The cells that are numbers; the others are missing."""
        numbers = self.numbers or Readings.of(self._cells[self._measured].tolist())
        values = numbers.values(mark, f"{quoted(self.name)} sütunu: ")
        return self._spread(values, self._measured, np.nan)

    def _as_labels(self) -> pd.Series:
        """Text in which each label has its commonest spelling. In codes, case may matter."""
        texts = np.array(list(map(label, self._cells)), object)
        by_use = np.argsort(-self._counts(), kind="stable")
        are_codes = len(texts) > max(100, len(self._rows) / 2)
        chosen = {} if are_codes else unify(texts[by_use[self._present[by_use]]])
        labels = [chosen.get(text, text) for text in texts[self._present]]
        if all(text.lower() in ("true", "false") for text in labels):
            truths = np.array([text.lower() == "true" for text in labels], object)
            column = self._spread(truths, self._present, None)
            return column.astype("boolean" if column.hasnans else bool)
        return self._spread(np.array(labels, object), self._present, np.nan)

    def _counts(self) -> np.ndarray:
        return np.bincount(self._codes + 1, minlength=len(self._cells) + 1)[1:]

    def _spread(self, values: np.ndarray, among: np.ndarray, blank: Any) -> pd.Series:
        """One value per row, from one value for each distinct cell in `among`."""
        per_cell = np.full(len(self._cells) + 1, blank, values.dtype)
        per_cell[:-1][among] = values
        return pd.Series(per_cell[self._codes], self._rows)

    def _stray(self, strays: np.ndarray, kind: str) -> str:
        code = np.flatnonzero(self._measured)[strays.argmax()]
        row = self._rows[np.argmax(self._codes == code)]
        return (
            f"{quoted(self.name)} sütununda {kind} olmayan xana var:"
            f" sətir {row}, {quoted(self._cells[code])}."
        )


def _matches(pattern: re.Pattern[str], cells: np.ndarray) -> np.ndarray:
    return np.array([isinstance(c, str) and bool(pattern.fullmatch(c)) for c in cells], bool)


def _missing_labels(cells: np.ndarray) -> np.ndarray:
    """A dash beside a plus is a test's result, and NA beside EU and AS is a place."""
    missing = _matches(_MISSING, cells)
    others = cells[~missing]
    if missing.any() and others.size:
        if (others == "+").any():
            missing &= cells != "-"
        if all(re.fullmatch("[A-Z]{2}", str(cell)) for cell in others):
            missing &= cells != "NA"
    return missing
