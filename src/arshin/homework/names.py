"""When two spellings are one person's name."""

import re

from arshin.spelling import fold
from arshin.text import tidy

_ASIDE = re.compile(r"\([^()]*\)$")


def words_of(text: str) -> list[str]:
    """The words, without letter case or punctuation.

    >>> words_of("S.A.A."), words_of("Əliyev_Əli")
    (['s', 'a', 'a'], ['əliyev', 'əli'])
    """
    return re.findall(r"[^\W_]+", fold(text))


def bare(name: str) -> str:
    """The name without a remark after it.

    >>> bare("Əliyev Əli (qrup nümayəndəsi)")
    'Əliyev Əli'
    """
    return tidy(_ASIDE.sub("", name))


def person(name: str) -> frozenset[str]:
    """The name, whichever of its parts a roster puts first."""
    return frozenset(words_of(bare(name)))
