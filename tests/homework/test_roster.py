import csv
import io
from random import Random

import pytest

from arshin.checks import ArshinError
from arshin.homework import roster
from arshin.homework.roster import read_roster
from arshin.notebook.workbook import workbook

NAMES = ["Şagirdova Birinci", "İkincizadə Ata", "Tələbə 03"]
PLAIN = "\n".join(NAMES)
NUMBERED = "\n".join(f"{n};{name};651" for n, name in enumerate(NAMES, 1))
SPLIT = NUMBERED.replace(" ", ";")
FORMS = {
    "plain lines": PLAIN,
    "gaps": "\r\n " + PLAIN.replace("\n", "\u00a0\r\n\r\n"),
    "a title": f"651 qrupunun siyahısı\n{PLAIN}\nCəmi: 3 nəfər",
    "numbered lines": "Maşın öyrənməsi\n" + NUMBERED.replace(";651", "").replace(";", ". "),
    "one column": f"Ad və soyad\n{PLAIN}",
    "no header": NUMBERED,
    "the dean's": f"Fakültə;;\n;;\n№;S.A.A.;Qrup\n{NUMBERED}\n4;;\nDekan:;Ad Soyadov;",
    "capitals": f"sep=;\nS/S;TƏLƏBƏNİN SOYADI, ADI, ATASININ ADI;QRUPUN ADI\n{NUMBERED}",
    "separate columns": f";Tələbə;;\n№;Soyadı;Adı;Qrup\n{SPLIT}".replace(";", "\t"),
    "a platform's": f"ID number,First name,Last name,Group\n{SPLIT}".replace(";", ","),
    "stray separators": NUMBERED.replace(";651", ";651;").replace(" 03;", " 03;;"),
    "the group first": "Qrup;Tələbə\n" + "\n".join(f"Qrup 651;{name}" for name in NAMES),
    "a broken formula": "№;S.A.A.;Qrup\n" + NUMBERED.replace("2;", "#REF!;"),
    "dashes": "\n".join(f"{n} - {name}" for n, name in enumerate(NAMES, 1)),
    "bullets": "• " + PLAIN.replace("\n", " (qrup nümayəndəsi)\n• "),
    "a bare group": f"651\n№;S.A.A.;Qrup\n{NUMBERED}",
    "a gradebook": "Student,ID\n    Points Possible,\n" + "\n".join(f'"{n}",7' for n in NAMES),
    "an unknown heading": f"№;İştirakçı;Qrup\n{NUMBERED}",
    "two pages": "№;S.A.A.;Qrup\n" + NUMBERED.replace("\n3", "\n№;S.A.A.;Qrup\n"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_names(tmp_path, form, encoding):
    (tmp_path / "qrup.csv").write_bytes(FORMS[form].encode(encoding))
    assert [entry.name for entry in read_roster(tmp_path / "qrup.csv")[0]] == NAMES


def test_columns_with_no_known_heading_are_shown_and_then_chosen(tmp_path):
    path = tmp_path / "qrup.csv"
    path.write_text("Nəsli, İsmi\nŞagirdova, Birinci\nİkincizadə, Ata", encoding="utf-8")
    with pytest.raises(ArshinError, match="2: «İsmi», «Birinci»"):
        read_roster(path)
    assert [entry.name for entry in read_roster(path, ["nəsli", "2"])[0]] == NAMES[:2]
    with pytest.raises(ArshinError, match="1–2"):
        read_roster(path, ["3"])


def test_a_numbered_row_is_a_student_whatever_it_says(tmp_path):
    lines = ["651 qrupu", "1. Ab Cd - qrup nümayəndəsi", "Ödənişli", "2. Ef", "3. Gh", "3 nəfər"]
    (tmp_path / "qrup.txt").write_text("\n".join(lines), encoding="utf-8")
    entries, skipped = read_roster(tmp_path / "qrup.txt")
    assert [entry.name for entry in entries] == [lines[1][3:], "Ef", "Gh"]
    assert skipped == ["651 qrupu", "Ödənişli", "3 nəfər"]


def test_a_workbook_keeps_the_group_but_no_telephone_and_tells_what_was_skipped(tmp_path):
    rows = [[n, name, 651, "050 000 00 00"] for n, name in enumerate(NAMES, 1)]
    sheet = [["Siyahı"], ["№", "S.A.A.", "Qrup", "Telefon"], *rows, [None, "Dekan ____"]]
    (tmp_path / "qrup.xlsx").write_bytes(workbook({"Qeyd": [["Payız"]], "651": sheet}))
    entries, skipped = read_roster(tmp_path / "qrup.xlsx")
    assert entries == [(name, "651") for name in NAMES] and skipped == ["Siyahı", "Dekan ____"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "0 ad tapıldı"),
        ("№;S.A.A.\n".encode(), "0 ad tapıldı"),
        (f"№;İştirakçı;Şəhər\n{NUMBERED}".replace("651", "Bakı").encode(), "hansı sütunlarda"),
        (b"1. Ab Cd;1. Ef Gh\n2. Ij Kl;", "yan-yanadırsa"),
        (f"Ödənişli\n{PLAIN}".encode(), "«Ödənişli» tələbə adıdırmı"),
        (b"Ab Cd\n" * 3_000_000, "çox böyükdür"),
        ("Şagird".encode("cp1254"), "CSV UTF-8"),
        ("Tələbə".encode("cp1254", "replace"), "hərfləri itib"),
        (f'"{PLAIN}'.encode(), "dırnaq"),
        (b"PK\x03\x04", "açılmadı"),
        (workbook({"651": [["Ad"], ["A"]], "652": [["Ad"], ["B"]]}), "bir neçə siyahı"),
        (b"Abc\n" * (roster.MAX_STUDENTS + 1), "ən çoxu 2000"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(tmp_path, content, cause):
    (tmp_path / "qrup").write_bytes(content)
    with pytest.raises(ArshinError, match=cause):
        read_roster(tmp_path / "qrup")


SURNAMES = ["Əliyev", "Məmmədzadə", "Qurbanlı", "İsmayılov", "Xan", "Ağa-zadə", "Kursanov"]
FIRST_NAMES = ["Əli", "Nərgiz", "İlqar", "Aysu", "Şahin", "Ülviyyə", "Ay"]
FATHERS = ["Vaqif oğlu", "Tofiq qızı", "Ramiz"]
# Each name column's heading, and the parts of the name under it.
USUAL_NAMES = [
    {"S.A.A.": "012"},
    {"Tələbənin soyadı, adı, atasının adı": "012"},
    {"Soyadı": "0", "Adı": "1", "Ata adı": "2"},
    {"Təhsilalanın soyadı": "0", "Adı": "1", "Ata adı": "2"},
    {"Familiyası": "0", "Adı": "1", "Ata adı": "2"},
    {"Magistrantın soyadı və adı": "01", "Atasının adı": "2"},
    {"First name": "1", "Last name": "0"},
    {"Ф.И.О.": "012"},
]
ODD_NAMES = [
    {"Kursant": "012"},
    {"Dinləyicinin soyadı": "0", "Adı": "1", "Ata adı": "2"},
    {"Soyad, ad": "01", "Valideyn": "2"},
    {"Nəsli": "0", "İsmi": "1"},
]
USUAL_COLUMNS = {"Qrup": "651a", "Təhsil forması": "əyani", "Telefon": "050 000 00 00", "İmza": ""}
ODD_COLUMNS = {"Şəhər": "Bakı", "Rəhbərin S.A.A.": "Həsənov Rauf", "Şöbə": "qiyabi"}
SERIALS = ["№", "S/S", "Sıra №-si", "№ п/п", ""]
TITLES = ["651", "Bakı Sınaq Universiteti", "651 qrupunun siyahısı", "2026/2027-ci tədris ili"]
STRAYS = ["Ödənişli", "Tərtib etdi", "R. Həsənov", "Dekan müavini ______", "15 yanvar 2027"]


def random_roster(rng):
    """The rows, the names on them, the numbers of the name's columns, and whether it is usual."""
    layout = rng.choice(USUAL_NAMES + ODD_NAMES)
    others = dict(rng.sample([*(USUAL_COLUMNS | ODD_COLUMNS).items()], rng.randrange(3)))
    has_header, is_numbered, lists = (
        rng.random() < 0.8,
        rng.random() < 0.7,
        rng.choice([1, 1, 1, 2]),
    )
    rows, names = [[] for _ in range(rng.randint(3, 12))], []
    for number, row in enumerate(rows * lists):
        person = [rng.choice(part) for part in (SURNAMES, FIRST_NAMES, FATHERS)]
        cells = [" ".join(person[int(at)] for at in parts) for parts in layout.values()]
        serial = [f"{number + 1}{rng.choice(['', '.'])}"] if is_numbered else []
        row += [*serial, *cells, *others.values()]
        names.append(" ".join(cells))
    if is_numbered:
        for stray in rng.sample(STRAYS, rng.randrange(3)):
            rows.insert(rng.choice([0, 2, len(rows)]), [*[""] * rng.randrange(2), stray])
    if has_header:
        rows.insert(0, [*[rng.choice(SERIALS)][:is_numbered], *layout, *others] * lists)
    titles = [[title] for title in rng.sample(TITLES, rng.randrange(3))]
    is_known = layout in USUAL_NAMES and others.keys() <= USUAL_COLUMNS.keys()
    is_usual = lists == 1 and (is_known if has_header else len(layout) == 1 and not others)
    columns = [str(at + 1 + is_numbered) for at in range(len(layout))]
    can_choose = lists == 1 and is_numbered
    return titles + rows, names, columns if can_choose else [], is_usual


@pytest.mark.parametrize("seed", range(4))
def test_a_roster_is_read_rightly_or_refused_with_a_question(tmp_path, seed):
    rng, path, read = Random(seed), tmp_path / "qrup", 0
    for _ in range(150):
        rows, names, columns, is_usual = random_roster(rng)
        text = io.StringIO()
        csv.writer(text, delimiter=rng.choice(";,\t")).writerows(rows)
        path.write_bytes(workbook({"1": rows}) if rng.random() < 0.1 else text.getvalue().encode())
        try:
            assert [entry.name for entry in read_roster(path)[0]] == names, rows
            read += 1
        except ArshinError as question:
            assert not is_usual and ("--name" in str(question) or "?" in str(question)), rows
            if columns:
                assert [entry.name for entry in read_roster(path, columns)[0]] == names, rows
    assert 30 < read < 150


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("1;Ab Cd;651\n2;Ef Gh;652", ["651", "652"]),
        (";1;651;Ab Cd\n;2;652;Ef Gh", ["651", "652"]),
        ("Ab Cd;a@x.az\nEf Gh;e@x.az", ["a@x.az", "e@x.az"]),
    ],
)
def test_with_no_header_the_details_follow_the_first_cell(tmp_path, text, details):
    (tmp_path / "qrup.csv").write_text(text, encoding="utf-8")
    assert read_roster(tmp_path / "qrup.csv")[0] == [*zip(["Ab Cd", "Ef Gh"], details, strict=True)]
