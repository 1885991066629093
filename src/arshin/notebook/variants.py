"""A teacher's table of parameter sets: one row is one variant."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import count, product
from pathlib import Path

from arshin.checks import ArshinError
from arshin.lab.handout import first_release
from arshin.notebook.parameters import Parameter
from arshin.spelling import find_column, fold, lookup
from arshin.tables.table import read_cells
from arshin.text import listed, quoted, tidy

MAX_VARIANTS = 2000
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@dataclass(frozen=True)
class Variant:
    """A row's name as written, its files' name, and its filled cells by parameter."""

    name: str
    stem: str
    typed: dict[str, str]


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


def _is_near(heading: str, name: str) -> bool:
    """Whether the heading is one slip of the hand from the name, most of it, or one of its words.

    >>> [_is_near(*pair) for pair in [("fm", "fn"), ("pt", "tp"), ("waist", "waist_limit")]]
    [True, True, True]
    >>> [_is_near(*pair) for pair in [("№", "fn"), ("qrup", "group"), ("id", "kind")]]
    [False, False, False]
    """
    typed, meant = fold(heading), fold(name)
    shared = sum(block.size for block in SequenceMatcher(None, typed, meant).get_matching_blocks())
    longer = max(len(typed), len(meant))
    one_slip = sorted(typed) == sorted(meant) or (
        shared == longer - 1 and (typed[:1] == meant[:1] or typed[-1:] == meant[-1:])
    )
    return one_slip or shared >= 0.7 * longer or typed in meant.split("_")


def _could_set(parameter: Parameter, cells: Iterable[str]) -> bool:
    for cell in filter(None, cells):
        with suppress(ArshinError):
            parameter.parse(cell)
            return True
    return False


def _parameter_columns(
    cells: Mapping[str, list[str]], parameters: dict[str, Parameter]
) -> dict[str, str]:
    """Each parameter's column. A near miss is refused, or its parameter would keep its default."""
    columns: dict[str, str] = {}
    for column in cells:
        if name := lookup(column, list(parameters)):
            if name in columns:
                raise ArshinError(f"Cədvəldə «{name}» parametri üçün iki sütun var; birini silin.")
            columns[name] = column
    others = [column for column in cells if column not in columns.values()]
    for column, name in product(others, parameters):
        is_free = name not in columns
        if is_free and _is_near(column, name) and _could_set(parameters[name], cells[column]):
            raise ArshinError(
                f"Cədvəlin başlığı: {quoted(column)} adlı parametr yoxdur. Bəlkə «{name}»? "
                f'Bu sütun variantı adlandırırsa, --name "{column}" yazın.'
            )
    if not columns:
        raise ArshinError(f"Cədvəldə parametr sütunu yoxdur. Parametrlər: {', '.join(parameters)}.")
    return columns


def _refuse_retired(cells: Mapping[str, list[str]], lesson: str) -> None:
    """A stored table may set what the lesson once took. As a name, it would be silently ignored."""
    earlier = first_release()[lesson].parameters if lesson in first_release() else {}
    for column in cells:
        if lookup(column, list(earlier)) and any(cells[column]):
            raise ArshinError(
                f"{quoted(column)} artıq bu dərsin parametri deyil. Həmin işi indi `arshin report` "
                "görür; dərsi onsuz icra etmək üçün sütunu silin."
            )


def read_variants(
    path: Path,
    parameters: dict[str, Parameter],
    name_columns: Collection[str] = (),
    lesson: str = "",
) -> tuple[list[Variant], list[str]]:
    """The table's rows, and notes on how it was read.

    Every column that sets no parameter of `lesson`, a file name, names the row.
    Cells stay text, so that a bad one fails only its own row.
    """
    table = read_cells(path)
    if len(table) > MAX_VARIANTS:
        raise ArshinError(
            f"Cədvəldə {len(table)} sətir var, ən çoxu {MAX_VARIANTS} ola bilər; onu bölün."
        )
    header = list(table.columns)
    chosen = [find_column(name, header) for name in name_columns]
    columns = _parameter_columns(table.drop(columns=chosen).to_dict("list"), parameters)
    _refuse_retired(table.drop(columns=[*chosen, *columns.values()]).to_dict("list"), lesson)
    naming = [column for column in header if column not in columns.values()]
    rows = table.to_dict("records")
    names = [
        tidy(" ".join(row[column] for column in naming)) or f"variant-{number:02}"
        for number, row in enumerate(rows, 1)
    ]
    variants = [
        Variant(name, stem, {key: row[column] for key, column in columns.items() if row[column]})
        for name, stem, row in zip(names, file_stems(names), rows, strict=True)
    ]
    named = [f"Parametr olmayan sütunlar variantın adına yazılır: {listed(naming)}."]
    return variants, [*table.attrs["notes"], *(named if naming else [])]
