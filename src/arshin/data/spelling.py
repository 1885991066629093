"""When two pieces of typed text are the same word."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff]")
_LOOK_ALIKES = str.maketrans("İIıǝƎәӘ’‘–—", "iiiəəəə''--")


def tidy(text: str) -> str:
    r"""Text with single spaces, none at the ends, composed letters and nothing invisible.

    >>> tidy(" Şəki\u00a0 şəhəri\n")
    'Şəki şəhəri'
    """
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def label(value: object) -> str:
    """A cell as people write it: a whole number has no decimals.

    >>> label(1.0), label(0.5), label("bəli")
    ('1', '0.5', 'bəli')
    """
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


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

    Words that differ in i and ı stay apart; a capital I then counts as ı.

    >>> list(unify(["Bəli", "BƏLİ", "qir", "qır", "QIR", "QİR"]).values())
    ['Bəli', 'Bəli', 'qir', 'qır', 'qır', 'qir']
    """
    spellings = list(spellings)
    groups = defaultdict(list)
    for spelling in spellings:
        plain = spelling.isascii()
        groups[spelling.lower() if plain else fold(spelling)].append(spelling)
    chosen = {spelling: spelling for spelling in spellings}
    for group in (group for group in groups.values() if len(group) > 1):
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


def quoted(value: object, width: int = 60) -> str:
    """A user's text inside a message, cut if it is long."""
    text = tidy(label(value))
    return f"«{text if len(text) <= width else text[: width - 1] + '…'}»"


def listed(values: Iterable[object], most: int = 40) -> str:
    """Some quoted values, and how many more there are.

    >>> listed("abc", most=2)
    '«a», «b» və daha 1'
    """
    values = list(values)
    more = f" və daha {len(values) - most}" if len(values) > most else ""
    return ", ".join(map(quoted, values[:most])) + more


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
    raise ValueError(
        f"Cədvəldə {quoted(typed)} sütunu yoxdur.{guess} Sütunlar: {listed(columns, 100)}."
    )
