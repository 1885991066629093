"""What a column of cells holds: numbers, dates, truth values or labels."""

from typing import Any

import numpy as np
import pandas as pd

from arshin.spelling import unify
from arshin.tables import dates
from arshin.tables.notes import Notes
from arshin.tables.numbers import MISSING, NO_MEASURE, Readings, is_number
from arshin.text import label, listed, quoted


class Column:
    """A column of objects, as its distinct cells: each is read once, however often it occurs."""

    def __init__(self, cells: pd.Series, notes: Notes) -> None:
        self.name, self.rows, self.notes = cells.name, cells.index, notes
        self.codes, self.cells = pd.factorize(cells.to_numpy(object))
        self.counts = np.bincount(self.codes + 1)[1:]
        self.measured = ~_among(NO_MEASURE, self.cells)
        measures = self.cells[self.measured]
        # The first cells only spare plain text the cost of being read as numbers and dates.
        self.numbers = Readings.of(measures if any(map(is_number, measures[:50])) else [])
        self.dates = dates.Dates(measures if any(map(dates.spell, measures[:50])) else [])
        self.twins = _twin_codes(self.numbers)
        is_numbers = self._mostly(self.numbers.readable) and not self.twins
        self.marks = self.numbers.marks if is_numbers else set()
        self.orders = self.dates.orders if self._mostly(self.dates.readable) else set()
        is_mixed = self._mostly(self.numbers.readable) and len(self.numbers.units) > 1
        units = listed(sorted(unit or "vahidsiz" for unit in self.numbers.units))
        self.mixed = f"ədədlər fərqli vahidlərlə yazılıb: {units}." if is_mixed else ""

    def mark_from(self, other_columns: set[str]) -> str | None:
        """The one decimal mark that the other columns prove, unless this one speaks against it."""
        if len(other_columns) != 1 or not self.numbers.ambiguous.any():
            return None
        (mark,) = other_columns
        return None if self.numbers.look_grouped_by(mark) else mark

    def as_codes(self) -> pd.Series:
        """Text, since as numbers the `twins` would become one."""
        self._tell(
            f"{' və '.join(map(quoted, self.twins))} ayrı kodlar ola bilər, ona görə sütun mətn"
            " kimi qaldı. Bunlar ədəddirsə, onluq işarəni göstərin (decimal parametri, --decimal)."
        )
        return self._as_labels()

    def typed(self, mark: str | None, day_first: bool | None, lenient: bool) -> pd.Series:
        """The column in the type that its cells fit."""
        where, told = f"{quoted(self.name)} sütunu: ", list[str]()
        if self.mixed:
            self._tell(self.mixed)
            return self._as_labels()
        if self._mostly(self.numbers.readable):
            kind, values = "ədəd", self.numbers.values(mark, where, told)
        elif self._mostly(self.dates.readable):
            kind, values = "tarix", self.dates.values(day_first, where, told)
        else:
            return self._as_labels()
        strays = np.flatnonzero(self.measured)[pd.isna(values)]
        if strays.size:
            rows = self.rows[np.isin(self.codes, strays)]
            outcome = "boş sayıldı" if lenient else "var, ona görə sütun mətn kimi qaldı"
            shown = listed(self.cells[strays], 3)
            self._tell(
                f"{kind} olmayan {len(rows)} dama {outcome}: {shown} (ilki: sətir {rows[0]})."
            )
            if not lenient:
                return self._as_labels()
        for sentence in told:
            self._tell(sentence)
        return self._spread(values, self.measured, "NaT" if kind == "tarix" else np.nan)

    def _mostly(self, fitting: np.ndarray) -> bool:
        """Whether the other cells are none, rare, or a few words such as «qayıb» that recur."""
        if fitting.all() or fitting.sum() <= 10:  # a few values beside words are codes
            return fitting.size > 0 and bool(fitting.all())
        share = np.average(fitting, weights=self.counts[self.measured])
        return bool(share >= 0.95 or ((~fitting).sum() <= 5 and share > 0.5))

    def _as_labels(self) -> pd.Series:
        """Text in which each label has its commonest spelling. In codes, case may matter."""
        present = ~_missing_labels(self.cells, ~self.measured)
        texts = np.array(list(map(label, self.cells[present])), object)
        if not texts.size:
            return self._spread(np.zeros(0), present, np.nan)
        if len(texts) <= max(100, len(self.rows) / 2):
            chosen = unify(texts[np.argsort(-self.counts[present], kind="stable")])
            if merged := [f"{old} → {new}" for old, new in chosen.items() if old != new]:
                self._tell(f"eyni sözün yazılışları birləşdirildi: {listed(merged, 5)}.")
                texts = np.array([chosen[text] for text in texts], object)
        if all(text.lower() in ("true", "false") for text in texts):
            truths = np.array([text.lower() == "true" for text in texts], object)
            column = self._spread(truths, present, None)
            return column.astype("boolean" if column.hasnans else bool)
        return self._spread(texts, present, np.nan)

    def _spread(self, values: np.ndarray, among: np.ndarray, blank: Any) -> pd.Series:
        """One value per row, from one value for each distinct cell in `among`."""
        self.notes.add_blanks(self.cells[~among], self.name)
        per_cell = np.full(len(self.cells) + 1, blank, values.dtype)
        per_cell[:-1][among] = values
        return pd.Series(per_cell[self.codes], self.rows)

    def _tell(self, sentence: str) -> None:
        self.notes.add(sentence, self.name)


def _twin_codes(numbers: Readings) -> list[object]:
    """Two codes, such as 1.1 and 1.10, that are the same number."""
    if not numbers.may_be_codes:
        return []
    cells = set(numbers.cells)
    return next(([cell, f"{cell}0"] for cell in numbers.cells if f"{cell}0" in cells), [])


def _among(words: set[str], cells: np.ndarray) -> np.ndarray:
    return np.array([isinstance(cell, str) and cell.lower() in words for cell in cells], bool)


def _missing_labels(cells: np.ndarray, suspects: np.ndarray) -> np.ndarray:
    """A dash beside pluses is a test's result, NA beside EU and AS is a place, Na is sodium."""
    missing = suspects & (cells != "Na")
    missing[missing] = _among(MISSING, cells[missing])
    others = cells[~missing]
    if missing.any() and others.size:
        if any(str(cell).endswith("+") and not str(cell)[:-1].strip("+1234") for cell in others):
            missing &= ~_among({"-", "--", "---", "–", "—"}, cells)
        if all(len(str(cell)) == 2 and str(cell).isupper() for cell in others):
            missing &= cells != "NA"
    return missing
