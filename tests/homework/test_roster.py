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
    "surname, name": PLAIN.replace(" ", ", ", 2),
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
    "two pages": "№;S.A.A.;Qrup\n" + NUMBERED.replace("\n3", "\n№;S.A.A.;Qrup\n"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_names(tmp_path, form, encoding):
    (tmp_path / "qrup.csv").write_bytes(FORMS[form].encode(encoding))
    assert [entry.name for entry in read_roster(tmp_path / "qrup.csv")[0]] == NAMES


def test_a_workbook_keeps_the_group_but_no_telephone_and_tells_what_was_skipped(tmp_path):
    rows = [[n, name, 651, "050 000 00 00"] for n, name in enumerate(NAMES, 1)]
    sheet = [["Siyahı"], ["№", "S.A.A.", "Qrup", "Telefon"], *rows, [None, "Dekan ____"]]
    (tmp_path / "qrup.xlsx").write_bytes(workbook({"Qeyd": [["Payız"]], "651": sheet}))
    entries, skipped = read_roster(tmp_path / "qrup.xlsx")
    assert entries == [(name, "651") for name in NAMES] and skipped == ["Siyahı", "Dekan ____"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "ad tapılmadı"),
        ("№;S.A.A.\n".encode(), "ad tapılmadı"),
        (f"№;İştirakçı;Şəhər\n{NUMBERED}".encode(), "hansı sütunda"),
        ("Şagird".encode("cp1254"), "CSV UTF-8"),
        ("Tələbə".encode("cp1254", "replace"), "hərfləri itib"),
        (f'"{PLAIN}'.encode(), "dırnaq"),
        (b"PK\x03\x04", "oxunmadı"),
        (workbook({"651": [["Ad"], ["A"]], "652": [["Ad"], ["B"]]}), "bir neçə siyahı"),
        (b"Ab\n" * (roster.MAX_STUDENTS + 1), "ən çoxu 2000"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(tmp_path, content, cause):
    (tmp_path / "qrup").write_bytes(content)
    with pytest.raises(ArshinError, match=cause):
        read_roster(tmp_path / "qrup")
