"""People's names as the names of files."""

import os
import re
import unicodedata
from collections.abc import Sequence
from itertools import count

from arshin.spelling import fold

WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def file_stems(names: Sequence[str]) -> list[str]:
    """Names that are safe on every system, and distinct even where letter case is ignored.

    >>> file_stems(["Tələbə 1", "../tələbə/1", "NUL", "?"])
    ['Tələbə-1', 'tələbə-1-2', 'variant-NUL', 'variant']
    """
    stems: dict[str, str] = {}
    for name in names:
        words = re.findall(r"\w+", unicodedata.normalize("NFC", name))
        base = "-".join(words)[:50].rstrip("-") or "variant"
        if WINDOWS_DEVICES.fullmatch(base):
            base = f"variant-{base}"
        options = (base if number == 1 else f"{base}-{number}" for number in count(1))
        stem = next(option for option in options if fold(option) not in stems)
        stems[fold(stem)] = stem
    return list(stems.values())


def on_disk(name: str) -> str:
    """The name as a part of a path: in UTF-8, even where the locale has no ə."""
    return os.fsdecode(name.encode())
