"""Columns that are no features: identifiers, free text and constants."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from arshin.spelling import fold
from arshin.study.targets import is_measure, is_whole

MAX_LEVELS = 50
MIN_DISTINCT = 15
# What a name's last word says: the values point at people or things, or sort them into kinds.
_ID = re.compile(r"\b((user|customer|client|patient)?id|uuid|guid|fin|vöen|nömrə(si)?)$|^id\b")
_CODE = re.compile(
    r"\b(kodu?|code|no|number|key|telefon|phone|email)$|^(#|s/s|sira|index|unnamed.*)$"
)
_PERSON = re.compile(r"(pasiyent|xəstə|müştəri|şagird|tələbə|işçi|patient|customer|student)")


class Role(NamedTuple):
    """Why a column is no feature, and whether its repeated values tie rows together."""

    why: str
    ties_rows: bool = False


IDENTIFIER = Role("identifikatordur")
ENTITY = Role("təkrarlanan identifikatordur", ties_rows=True)
FREE_TEXT = Role("çox sayda fərqli mətndən ibarətdir", ties_rows=True)
CONSTANT = Role("dəyişmir")


def is_named_like_code(name: str) -> bool:
    """Whether a column's name says that its values are codes.

    >>> [is_named_like_code(name) for name in ("PassengerId", "müştəri_kodu", "№", "idman")]
    [True, True, True, False]
    """
    return bool(_ID.search(_words(name)) or _CODE.search(_words(name)))


def _words(name: str) -> str:
    return fold(re.sub(r"(?<=[a-zə])(?=[A-Z])|[_.]", " ", name))


def role_of(column: pd.Series) -> Role | None:
    """Why the column cannot be a feature, or None if it can."""
    cells = column.dropna()
    distinct = cells.nunique()
    if distinct + (len(cells) < len(column)) <= 1:
        return CONSTANT
    is_text = column.dtype.kind == "O"
    # A column that is mostly empty says something by being filled, whatever it holds.
    if distinct < MIN_DISTINCT or 2 * len(cells) < len(column) or not (is_text or is_whole(column)):
        return None
    named = is_named_like_code(str(column.name))
    if distinct >= 0.9 * len(cells) and (named or is_text or _is_serial(cells)):
        return IDENTIFIER if distinct == len(cells) else ENTITY
    many = distinct > min(2 * MAX_LEVELS, len(cells) / 10)
    words = _words(str(column.name))
    if _ID.search(words) or (named and many) or (is_text and _PERSON.fullmatch(words)):
        return ENTITY
    if is_text and distinct > MAX_LEVELS and has_small_groups(pd.factorize(cells)[0]):
        return FREE_TEXT
    return None


def has_small_groups(codes: np.ndarray) -> bool:
    """Whether a typical row shares its code with fewer than twenty others."""
    return bool(np.median(np.bincount(codes)[codes]) <= 20)


def _is_serial(cells: pd.Series) -> bool:
    """Whether whole numbers count the rows, in any order, or are long codes of one length."""
    if not is_measure(cells):
        return False
    values = cells.drop_duplicates()
    low, high = float(values.min()), float(values.max())
    ordered = values.is_monotonic_increasing or values.is_monotonic_decreasing
    dense = high - low < (10 if ordered else 1.1) * len(values)
    return dense or (low >= 1e8 and len(str(int(low))) == len(str(int(high))))
