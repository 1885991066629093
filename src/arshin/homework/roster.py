"""A list of students, as a dean's office saves it. Unlike a table of data, it may lack a header."""

import csv
import json
import re
from io import BytesIO, StringIO
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from arshin.checks import ArshinError
from arshin.spelling import fold
from arshin.tables.delimited import SEPARATORS
from arshin.tables.workbook import SIGNATURES, sheet_with_merges
from arshin.text import label, listed, quoted, tidy

MAX_STUDENTS = 2000
MAX_BYTES = 20_000_000
MAX_NAME = 120

# These are matched against folded text, in which ı is i.
_NAME_WORD = (
    r"s ?a ?a|a ?s ?a|(soy ?)?ad(i|lari?)?|ata(sinin)? ?adi?|tələbə(nin|lər|lərin)?|və|tam"
    r"|(first|last|full|middle|sur) ?name|name|student|ф ?и ?о|фамилия|имя|отчество|студента?"
)
NAME_HEADING = re.compile(rf"(?:{_NAME_WORD})(?: ?(?:{_NAME_WORD})){{0,6}}")
DETAIL_HEADING = re.compile(r"\b(qrup|group|группа|id\b|kod|bilet|e ?mail|e ?poçt)")
REMARK = re.compile(
    r":( |$)|___|^# |^(cəmi|yekun|total|итого|dekan|tyutor|müəllim|imza|qeyd|tarix|mənbə)\b"
)
TITLE = re.compile(
    r"\b(siyahi|qrup|fakültə|universitet|kafedra|semestr|tədris|ixtisas|kurs\b|fənn|список)"
)
NUMBERED = re.compile(r"\d+([.)](?!\d)|$)")
SERIAL = re.compile(r"\d{1,4}(?:[.)] ?| |$)")
SERIAL_HEADINGS = {"no", "n", "#", "s/s", "sira", "sira no"}

Row = list[str]


class Entry(NamedTuple):
    """`details` is the group or the student's number, which tells namesakes apart."""

    name: str
    details: str = ""


def read_roster(path: Path) -> tuple[list[Entry], list[str]]:
    """The students, and the lines that were taken for titles and remarks."""
    rows = [row for row in _rows(path) if any(row)]
    top = takewhile(lambda row: not NUMBERED.match(row[0]), rows[:30])
    header = max(top, key=lambda row: len(_name_columns(row)), default=[])
    names = _name_columns(header)
    details = [at for at, cell in enumerate(header) if DETAIL_HEADING.search(_words(cell))]
    start = rows.index(header) + 1 if names else _first_numbered(rows, path)
    entries, skipped = [], [row for row in rows[:start] if row != header or not names]
    for row in rows[start:]:
        entry = _under_header(row, names, details) if names else _without_header(row)
        if names and row == header:
            continue
        if _is_remark(row, entry.name):
            skipped.append(row)
        else:
            entries.append(entry)
    _check(entries, path)
    return entries, [tidy(" ".join(row)) for row in skipped]


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(cell)))


def _name_columns(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row) if NAME_HEADING.fullmatch(_words(cell))]


def _first_numbered(rows: list[Row], path: Path) -> int:
    """In a numbered list, what stands above number 1 is its title."""
    for row in rows:
        if fold(row[0]) in SERIAL_HEADINGS:
            raise ArshinError(
                f"«{path}»: adların hansı sütunda olduğu bilinmir ({listed(filter(None, row), 8)})."
                " Həmin sütunun başlığını «S.A.A.» yazın."
            )
    firsts = (next(filter(None, row)) for row in rows)
    return next((at for at, cell in enumerate(firsts) if re.match(r"0*1([.) ](?!\d)|$)", cell)), 0)


def _joined(row: Row, columns: list[int]) -> str:
    return tidy(" ".join(row[at] for at in columns if at < len(row)))


def _unnumbered(cell: str) -> str:
    return cell[serial.end() :] if (serial := SERIAL.match(cell)) else cell


def _under_header(row: Row, names: list[int], details: list[int]) -> Entry:
    return Entry(_unnumbered(_joined(row, names)), _joined(row, details))


def _without_header(row: Row) -> Entry:
    first, *others = filter(None, row)
    cells = [_unnumbered(first), *others]
    names = [
        at for at, cell in enumerate(cells) if sum(map(str.isalpha, cell)) > 1 and "@" not in cell
    ]
    names = [at for at in names if at == names[0] or not re.search(r"\d", cells[at])]
    rest = [at for at in range(len(cells)) if at not in names]
    return Entry(_joined(cells, names), _joined(cells, rest))


def _is_remark(row: Row, name: str) -> bool:
    """A numbered row with a name is a student, whatever the name."""
    first = next(filter(None, row))
    if not any(map(str.isalpha, name)):
        return True
    is_remark = REMARK.search(fold(first)) or REMARK.search(fold(name)) or TITLE.search(fold(name))
    return bool(is_remark) and not NUMBERED.match(first)


def _check(entries: list[Entry], path: Path) -> None:
    if not entries:
        raise ArshinError(f"«{path}» faylında ad tapılmadı. Hər sətrə bir tələbənin adını yazın.")
    if len(entries) > MAX_STUDENTS:
        raise ArshinError(
            f"Siyahıda {len(entries)} ad var, ən çoxu {MAX_STUDENTS} ola bilər; onu bölün."
        )
    for name, _ in entries:
        if len(name) > MAX_NAME or "\ufffd" in name or "?" in name:
            raise ArshinError(
                f"«{path}»: {quoted(name)} ada oxşamır: çox uzundur və ya hərfləri itib. Hər"
                " sətirdə bir ad olsun; faylı xlsx və ya «CSV UTF-8» kimi saxlayın."
            )


def _rows(path: Path) -> list[Row]:
    _check_size(path.stat().st_size, path)
    content = path.read_bytes()
    try:
        rows = _sheet(content, path) if content[:4] in SIGNATURES else _lines(content)
    except (UnicodeError, csv.Error, CalamineError, BadZipFile):
        raise ArshinError(
            f"«{path}» siyahı kimi oxunmadı. Onu xlsx və ya «CSV UTF-8» kimi saxlayın; dırnaq"
            " açılıbsa, bağlayın."
        ) from None
    return [[tidy(label(cell)) for cell in row] for row in rows]


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise ArshinError(f"«{path}» siyahı üçün çox böyükdür: hədd {MAX_BYTES // 10**6} MB-dır.")


def _lines(content: bytes) -> list[Row]:
    text = re.sub(r'^"?sep=."?\s', "", content.decode(json.detect_encoding(content)))
    lines = text.splitlines()
    separator = max(SEPARATORS, key=lambda sign: sum(sign in line for line in lines))
    source = StringIO(text, newline=None)
    return list(csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))


def _sheet(content: bytes, path: Path) -> list[list[object]]:
    if content.startswith(b"PK"):
        _check_size(sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()), path)
    book = CalamineWorkbook.from_filelike(BytesIO(content))
    shown = (own.name for own in book.sheets_metadata if own.visible == SheetVisibleEnum.Visible)
    loaded = [sheet_with_merges(book, name) for name in shown]
    _check_size(sum(sheet.height * sheet.width for sheet in loaded), path)
    sheets = {sheet.name: sheet.to_python() for sheet in loaded if sheet.height}
    headed = {
        name: rows
        for name, rows in sheets.items()
        if any(_name_columns([label(cell) for cell in row]) for row in rows[:30])
    }
    if len(lists := headed or sheets) > 1:
        raise ArshinError(
            f"«{path}» faylında bir neçə siyahı var: {listed(lists)}. Lazım olanı ayrıca saxlayın."
        )
    return [list(row) for rows in lists.values() for row in rows]
