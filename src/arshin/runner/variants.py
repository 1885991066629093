"""A teacher's table of parameter sets: one row is one variant."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pandas as pd

from arshin.checks import ArshinError
from arshin.data.numbers import is_number
from arshin.data.table import read_cells
from arshin.runner.parameters import Parameter, find_parameter
from arshin.spelling import find_column, fold, lookup
from arshin.text import tidy

MAX_VARIANTS = 2000
NAME_WORDS = {
    *("ad", "adi", "soyad", "soyadi", "tələbə", "telebe", "şagird", "variant", "qrup", "nömrə"),
    *("name", "student", "group", "id", "no"),
}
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


def _naming_columns(
    header: Sequence[str], parameters: dict[str, Parameter], chosen: Collection[str]
) -> list[str]:
    """The columns that the user chose, and those whose heading says that they hold names."""
    wanted = {find_column(name, header) for name in chosen}

    def holds_names(column: str) -> bool:
        words = re.split(r"[\s_,.]+", fold(column))
        return not lookup(column, list(parameters)) and not NAME_WORDS.isdisjoint(words)

    return [column for column in header if column in wanted or holds_names(column)]


def _remark_columns(table: pd.DataFrame, parameters: dict[str, Parameter]) -> list[str]:
    """Columns of words that cannot be a misspelled parameter, since only numbers are left."""
    named = {column: lookup(column, list(parameters)) for column in table.columns}
    left = (parameter for name, parameter in parameters.items() if name not in named.values())
    if any(type(parameter.default) not in (int, float) for parameter in left):
        return []
    unknown = (column for column, name in named.items() if name is None)
    return [column for column in unknown if not any(map(is_number, table[column]))]


def _parameter_columns(header: Sequence[str], parameters: dict[str, Parameter]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for column in header:
        try:
            name = find_parameter(column, parameters).name
        except ValueError as error:
            remedy = f'Bu sütun variantı adlandırırsa, --name "{column}" yazın.'
            raise ArshinError(f"Cədvəlin başlığı: {error} {remedy}") from None
        if name in columns:
            raise ArshinError(f"Cədvəldə «{name}» parametri üçün iki sütun var; birini silin.")
        columns[name] = column
    if not columns:
        raise ArshinError(f"Cədvəldə parametr sütunu yoxdur. Parametrlər: {', '.join(parameters)}.")
    return columns


def read_variants(
    path: Path, parameters: dict[str, Parameter], name_columns: Collection[str] = ()
) -> list[Variant]:
    """The table's rows. Cells stay text, so that a bad one fails only its own row."""
    table = read_cells(path)
    if len(table) > MAX_VARIANTS:
        raise ArshinError(
            f"Cədvəldə {len(table)} sətir var, ən çoxu {MAX_VARIANTS} ola bilər; onu bölün."
        )
    header = list(table.columns)
    naming = _naming_columns(header, parameters, name_columns)
    remarks = _remark_columns(table, parameters)
    naming = naming or remarks[:1]
    others = [column for column in header if column not in (*naming, *remarks)]
    columns = _parameter_columns(others, parameters)
    rows = table.to_dict("records")
    names = [
        tidy(" ".join(row[column] for column in naming)) or f"variant-{number:02}"
        for number, row in enumerate(rows, 1)
    ]
    return [
        Variant(name, stem, {key: row[column] for key, column in columns.items() if row[column]})
        for name, stem, row in zip(names, file_stems(names), rows, strict=True)
    ]
