"""A teacher's table of parameter sets: one row is one variant."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path

from arshin.checks import ArshinError
from arshin.notebook.names import file_stems
from arshin.notebook.parameters import Parameter
from arshin.spelling import find_column, fold, lookup
from arshin.tables.table import read_cells
from arshin.text import listed, quoted, tidy

MAX_VARIANTS = 2000


@dataclass(frozen=True)
class Variant:
    """A row's name as written, its files' name, and its filled cells by parameter."""

    name: str
    stem: str
    typed: dict[str, str]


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


def read_variants(
    path: Path,
    parameters: dict[str, Parameter],
    name_columns: Collection[str] = (),
) -> tuple[list[Variant], list[str]]:
    """The table's rows, and notes on how it was read.

    Every column that sets no parameter names the row.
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
