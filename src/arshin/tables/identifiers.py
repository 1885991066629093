"""Columns that say whose a row is, and so teach a model nothing about a new row."""

import re

import pandas as pd

from arshin.spelling import fold

FEW_VALUES = 10

# Headings as `fold` spells them. A code may also name a category, such as a district, and a
# number may count floors or visits.
_OWNER = "(müştəri|abunəçi|hesab|kart|müqavilə|user|customer|client|patient|account)"
_CODE = re.compile(rf"\b({_OWNER}?id|uuid|guid|kodu?|code|{_OWNER} (nömrəsi|no|number))$|^id\b")
_NUMBER = re.compile(r"\b(nömrə(si)?|no|number|key)$|^(#|s/s|sira|index|unnamed.*)$")
_PERSONAL = re.compile(
    r"\b(soyadi?|surname|(full|first|last) name|fin|vöen|e-?mail|e-?poçt|фио|телефон)\b"
    r"|\b(telefonu?|phone)( nömrəsi| number)?$|^(adi?|ata adi|name|s a a)$"
)


def is_identifier(column: pd.Series) -> bool:
    """Whether a column names its rows instead of describing them.

    It holds text or whole numbers, and its heading is a person's name or number, or it is a code
    that most rows have to themselves, or it never repeats and is text or counts the rows.

    >>> is_identifier(pd.Series([7041, 1188, 9302], name="Abunəçi kodu"))
    True
    >>> is_identifier(pd.Series([7041, 1188, 9302], name="Gəlir"))
    False
    """
    cells = column.dropna()
    is_text, distinct = cells.dtype.kind == "O", cells.nunique()
    if distinct < 2 or not (is_text or is_whole(cells)):
        return False
    words = _words(column)
    if _PERSONAL.search(words) and distinct > FEW_VALUES:
        return True
    if (_CODE.search(words) or _NUMBER.search(words)) and distinct > len(column) / 2:
        return True
    if distinct < len(column):
        return False
    return is_text or bool(cells.max() - cells.min() < 1.5 * distinct)  # a count may have gaps


def has_identifier_heading(column: pd.Series) -> bool:
    """Whether the heading calls its cells ids, codes or names, however often they repeat."""
    words = _words(column)
    return bool(_CODE.search(words) or _PERSONAL.search(words))


def is_whole(column: pd.Series) -> bool:
    """Whether a column holds whole numbers, missing cells aside."""
    return column.dtype.kind in "iuf" and bool((column.dropna() % 1 == 0).all())


def _words(column: pd.Series) -> str:
    """The heading with camelCase, snake_case and dotted names taken apart."""
    return fold(re.sub(r"(?<=[a-zə])(?=[A-Z])|[_.]", " ", str(column.name)))
