"""Who is on a list of students. Where the list does not settle that, the lecturer is asked."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from arshin.checks import ArshinError
from arshin.homework.names import bare, words_of
from arshin.spelling import fold
from arshin.tables.delimited import opened, split_lines
from arshin.tables.workbook import is_workbook, load_sheets, unpacked_size
from arshin.text import label, listed, quoted, tidy

MAX_STUDENTS, MAX_NAME = 2000, 120
MAX_BYTES, MAX_TEXT, MAX_CELLS = 20_000_000, 2_000_000, 200_000
SERIAL = re.compile(r"(\d{1,4})(?:\.0$|[.)](?!\d)|(?= |$|[-–—]\D))[ \-–—]*|#REF!$|[•·*\-–—] ")

# These are matched against folded text, in which ı is i.
NAME_HEADING = re.compile(
    r"\b(?:(?P<father>ata(?:sinin)? ?adi?|middle ?name|отчество)"
    r"|(?P<surname>soy ?ad(?:i|lari?)?|familiya(?:si)?|(?:last|sur) ?name|фамилия)"
    r"|(?P<first>ad(?:i|lari?)?|(?:first ?)?name|имя)|s ?a ?a|a ?s ?a|ф ?и ?о|və|tam|full"
    r"|student|студента?|tələbə(?:nin|lər|lərin)?|(?:təhsilalan|magistrant)(?:in)?)\b"
)
DETAIL_HEADING = re.compile(r"\b(qrup|group|section|группа|id\b|kod|bilet|e.?mail|e.?poçt)")
OTHER_HEADING = re.compile(r"\b(ixtisas|fakültə|forma|bölmə|cinsi?\b|status|doğum|ünvan|qeyd|imza)")
REMARK = re.compile(
    r":( |$)|___|^# |^(cəmi|yekun|total|итого|dekan|tyutor|müəllim|imza|qeyd|tarix|mənbə|tərtib)\b"
)
TITLE = re.compile(
    r"\b(siyahi|qrup|fakültə|universitet|kafedra|semestr|tədris|ixtisas|fənn|список"
    r"|(kurs|nəfər|adi|\d{4}|points possible)\b)"
)

Row = list[str]


class Entry(NamedTuple):
    """`details` is the group or the student's number, which tells namesakes apart."""

    name: str
    details: str = ""


def read_roster(path: Path, chosen: Sequence[str] = ()) -> tuple[list[Entry], list[str]]:
    """The students, and the lines that are none. `chosen` has the name's headings or numbers."""
    rows = _only_list(path, chosen)
    header, width = _header(rows, chosen), max(map(len, rows), default=0)
    below = [row for row in rows[rows.index(header) :] if row != header] if header else rows
    details = [at for at, cell in enumerate(header) if DETAIL_HEADING.search(fold(cell))]
    names = [_column(typed, header, width) for typed in chosen]
    names = names or [at for at, cell in enumerate(header) if _parts(cell)]
    numbered = _numbered(below, details)
    students = [row for row in numbered or below if _is_student(row, names)]
    if not 0 < len(students) <= MAX_STUDENTS:
        raise ArshinError(
            f"«{path}» faylında {len(students)} ad tapıldı. Hər sətrə bir tələbənin adını yazın;"
            f" siyahıda ən çoxu {MAX_STUDENTS} ad ola bilər."
        )
    wordy = [at for at in range(width) if any(_has_word(row[at]) for row in students)]
    if not chosen:
        names = _name_columns(header, names, wordy, students)
    if not header:
        details = [at for at in range(_lead(students[0], []) + 1, width) if at not in wordy]
    entries = [
        Entry(bare(_unnumbered(_joined(row, names))), _joined(row, details)) for row in students
    ]
    _check_names([entry.name for entry in entries], is_numbered=bool(numbered))
    used = set(map(tuple, [header, *students]))
    return entries, [tidy(" ".join(row)) for row in rows if tuple(row) not in used]


def _sheets(path: Path) -> dict[str, list[Row]]:
    """Each visible sheet's rows that hold anything, all equally long. A text file is one sheet."""
    if is_workbook(path):
        _check_size(unpacked_size(path), MAX_BYTES, path)
        sheets = load_sheets(path)
        _check_size(sum(sheet.height * sheet.width for sheet in sheets), MAX_BYTES, path)
        return {sheet.name: _grid(sheet.to_python(), path) for sheet in sheets if sheet.height}
    _check_size(path.stat().st_size, MAX_TEXT, path)
    try:
        with opened(path) as text:
            return {"": _grid(split_lines(text.readlines(), strict=True)[1], path)}
    except UnicodeError:
        raise ArshinError(f"«{path}» oxunmadı. Onu xlsx və ya «CSV UTF-8» kimi saxlayın.") from None


def _grid(rows: list[list[Any]], path: Path) -> list[Row]:
    rows, width = list(filter(any, rows)), max(map(len, rows), default=0)
    _check_size(len(rows) * width, MAX_CELLS, path)
    texts = ([tidy(label(cell)) for cell in row] + [""] * (width - len(row)) for row in rows)
    return list(filter(any, texts))


def _check_size(size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise ArshinError(f"«{path}» siyahı üçün çox böyükdür. Adları ayrıca fayla köçürün.")


def _only_list(path: Path, chosen: Sequence[str]) -> list[Row]:
    sheets = _sheets(path)
    lists = {name: rows for name, rows in sheets.items() if _header(rows, chosen)} or sheets
    if len(lists) > 1:
        raise ArshinError(
            f"«{path}» faylında bir neçə siyahı var: {listed(lists)}. Lazım olanı ayrıca saxlayın."
        )
    return next(iter(lists.values()), [])


def _parts(heading: str) -> set[str]:
    """The parts of a name under a known heading: all three, unless it names some."""
    text = " ".join(words_of(heading))
    if not text or NAME_HEADING.sub("", text).strip():
        return set()
    named = {match.lastgroup for match in NAME_HEADING.finditer(text) if match.lastgroup}
    return named or set(NAME_HEADING.groupindex)


def _header(rows: list[Row], chosen: Sequence[str]) -> Row:
    wanted = {fold(typed) for typed in chosen if not typed.isdecimal()}

    def known(row: Row) -> int:
        return sum(bool(_parts(cell)) or fold(cell) in wanted for cell in row)

    return max(filter(known, rows[:30]), key=known, default=[])


def _column(typed: str, header: Row, width: int) -> int:
    if typed.isdecimal() and 1 <= int(typed) <= width:
        return int(typed) - 1
    places = [at for at, cell in enumerate(header) if fold(cell) == fold(typed)]
    if len(places) != 1:
        raise ArshinError(
            f"{quoted(typed)} başlıqlı {len(places)} sütun var. --name ilə sütunun nömrəsini"
            f" yazın (1–{width})."
        )
    return places[0]


def _lead(row: Row, details: list[int]) -> int:
    """Where the row's serial number would stand."""
    return next((at for at, cell in enumerate(row) if cell and at not in details), 0)


def _unnumbered(cell: str) -> str:
    return cell[serial.end() :] if (serial := SERIAL.match(cell)) else cell


def _numbered(rows: list[Row], details: list[int]) -> list[Row]:
    """If rows count on, those with a number, and a latecomer who has only the others' group."""
    serials = [SERIAL.match(row[_lead(row, details)]) for row in rows]
    numbers = [int(serial[1]) if serial and serial[1] else -1 for serial in serials]
    if not any(first > 0 and second == first + 1 for first, second in pairwise(numbers)):
        return []
    pairs = list(zip(rows, serials, strict=True))
    groups = {row[at] for row, serial in pairs if serial for at in details} - {""}
    return [row for row, serial in pairs if serial or any(row[at] in groups for at in details)]


def _is_student(row: Row, names: list[int]) -> bool:
    """Whether the row has a name, and is either plainly numbered or no title or signature."""
    texts = [_unnumbered(row[at]) for at in names or range(len(row))]
    name = fold(bare(next((text for text in texts if any(map(str.isalpha, text))), "")))
    first = fold(bare(next(filter(None, row))))
    is_remark = REMARK.search(first) or REMARK.search(name) or TITLE.search(name)
    return bool(name) and (not is_remark or bool(re.match(r"\d{1,3}([.)](?!\d)|$)", first)))


def _has_word(cell: str) -> bool:
    """Whether the cell could be a name, or a part of one."""
    words = (word for word in _unnumbered(cell).split() if not re.search(r"[\d@]", word))
    return any(sum(map(str.isalpha, word)) > 1 for word in words)


def _name_columns(header: Row, headed: list[int], wordy: list[int], rows: list[Row]) -> list[int]:
    """The columns under known headings, or the only one with words. Anything else is a question."""
    if header:
        unheaded = {at: fold(header[at]) for at in wordy if at not in headed}.values()
        is_known = all(DETAIL_HEADING.search(h) or OTHER_HEADING.search(h) for h in unheaded)
        parts = [part for at in headed for part in _parts(header[at])]
        if is_known and len(parts) == len(set(parts)):
            return headed
    elif len(wordy) == 1:
        return wordy
    seen = "".join(
        f"\n  {at + 1}: {listed(filter(None, (row[at] for row in [header, *rows] if row)), 3)}"
        for at in sorted({*headed, *wordy})
    )
    raise ArshinError(
        f"Adın hansı sütunlarda olduğu bilinmir:{seen}\nAdın hər sütununu --name ilə göstərin,"
        " məsələn, --name 2 --name 3. Siyahılar yan-yanadırsa, əmri hər biri üçün ayrıca işlədin."
    )


def _joined(row: Row, columns: list[int]) -> str:
    return tidy(" ".join(row[at] for at in columns))


def _check_names(names: list[str], is_numbered: bool) -> None:
    single = [name for name in names if " " not in name]
    if single and len(single) < len(names) / 2 and not is_numbered:
        raise ArshinError(
            f"{listed(single, 5)} tələbə adıdırmı? Elədirsə, adı tam yazın; deyilsə, sətri silin."
        )
    for name in names:
        if len(name) > MAX_NAME or "\ufffd" in name or "?" in name:
            raise ArshinError(
                f"{quoted(name)} ada oxşamır: çox uzundur və ya hərfləri itib. Hər sətirdə bir"
                " ad olsun; faylı xlsx və ya «CSV UTF-8» kimi saxlayın."
            )
