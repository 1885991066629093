"""When two pieces of typed text are the same word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from arshin.checks import ArshinError
from arshin.text import listed, quoted, tidy

_LOOK_ALIKES = str.maketrans("İIıǝƎәӘ’‘–—", "iiiəəəə''--")
_REPEATS = re.compile(r"(?:([a-z])/?\1++)+")


def fold(text: str) -> str:
    """A key that ignores letter case. Capital I is both ı and the English i, so all four agree.

    >>> fold("BƏLİ") == fold("bəli "), fold("QIZ") == fold("qız"), fold("ID") == fold("id")
    (True, True, True)
    """
    composed = unicodedata.normalize("NFKC", tidy(text))
    return composed.translate(_LOOK_ALIKES).casefold().replace("i\u0307", "i")


def _dots(text: str) -> str:
    """The word's i-letters as dotted (i), dotless (ı) or either (I)."""
    return "".join(re.findall("[iıI]", text.replace("İ", "i")))


def _clash(first: str, second: str) -> bool:
    return any({a, b} == {"i", "ı"} for a, b in zip(_dots(first), _dots(second), strict=False))


def unify(spellings: Iterable[str]) -> dict[str, str]:
    """Map each spelling to the first one that differs from it in letter case alone.

    Words that differ in i and ı stay apart; a capital I then counts as ı. Letters that only
    repeat, as in the genotypes AA, Aa and aa, spell no word, so their case is kept.

    >>> list(unify(["Bəli", "BƏLİ", "qir", "qır", "QIR", "QİR"]).values())
    ['Bəli', 'Bəli', 'qir', 'qır', 'qır', 'qir']
    """
    spellings = list(spellings)
    groups = defaultdict(list)
    for spelling in spellings:
        plain = spelling.isascii()
        groups[spelling.lower() if plain else fold(spelling)].append(spelling)
    chosen = {spelling: spelling for spelling in spellings}
    for group in (
        group for key, group in groups.items() if group[1:] and not _REPEATS.fullmatch(key)
    ):
        apart = any(_clash(a, b) for a in group for b in group)
        first: dict[str, str] = {}
        for spelling in group:
            key = _dots(spelling).replace("I", "ı") if apart else ""
            chosen[spelling] = first.setdefault(key, spelling)
    return chosen


def lookup(typed: str, options: Sequence[str]) -> str | None:
    """The one option that the user means, whatever the case and the marks between words.

    >>> lookup("AYLIQ GƏLİR", ["yaş", "aylıq_gəlir"])
    'aylıq_gəlir'
    """
    for key in (tidy, _azerbaijani_lower, fold, lambda text: re.sub("[ _]", "", fold(text))):
        wanted = key(typed)
        matches = [option for option in options if key(option) == wanted]
        if len(matches) == 1:
            return matches[0]
    return None


def _azerbaijani_lower(text: str) -> str:
    return tidy(text).replace("İ", "i").replace("I", "ı").lower()


def padded(typed: str) -> str:
    """A lesson's number as its file spells it.

    >>> padded("3a"), padded("12")
    ('03a', '12')
    """
    return re.sub(r"^\d(?!\d)", r"0\g<0>", typed)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the closest name, where one is close.

    >>> suggestion("Sed", ["seed", "tp"])
    ' Bəlkə «seed»?'
    """
    by_key = {fold(name): name for name in names}
    close = get_close_matches(fold(typed), by_key, n=1, cutoff=0.55)
    return f" Bəlkə {quoted(by_key[close[0]])}?" if close else ""


def find_column(typed: str, columns: Sequence[str]) -> str:
    """The column that the user means, or an error that lists the real ones."""
    found = lookup(typed, columns)
    if found is not None:
        return found
    guess = suggestion(typed, columns)
    raise ArshinError(
        f"Cədvəldə {quoted(typed)} sütunu yoxdur.{guess} Sütunlar: {listed(columns, 100)}."
    )
