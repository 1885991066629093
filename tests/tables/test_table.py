import sys
import unicodedata
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from arshin.tables import delimited, limits
from arshin.tables.table import read_cells, read_table, read_typed

HEADER = ["Şəhər", "Məbləğ", "Yaş", "İmza"]
ROWS = [
    ["Bakı", 1250.5, 31, "Bəli"],
    ["Gəncə", -80.25, 45, "xeyr"],
    ["Bakı", 2400.0, 28, "Bəli"],
    ["Şəki", 15.75, 52, "Bəli"],
    ["Quba", 999.0, 39, "xeyr"],
    ["Gəncə", 3.5, 60, "Bəli"],
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
LOCAL = TEXT.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", reader=read_table, **options):
        path = tmp_path / "cədvəl.csv"
        path.write_bytes(text.encode(encoding))
        return reader(path, **options)

    return read


@pytest.fixture
def column(read):
    """Cells as the first column of a file with semicolons."""
    return lambda *cells, **options: read(
        "x;other\n" + "".join(f"{cell};a\n" for cell in cells), **options
    )["x"].tolist()


@pytest.fixture
def workbook(tmp_path):
    def write(merge=None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
        book.save(tmp_path / "kitab.xlsx")
        return tmp_path / "kitab.xlsx"

    return write


SAVED_AS = {
    "clean": TEXT,
    "decimal commas": LOCAL,
    "tabs": LOCAL.replace(";", "\t"),
    "bars": TEXT.replace(",", "|"),
    "windows": TEXT.replace("\n", "\r\n"),
    "old mac": TEXT.replace("\n", "\r"),
    "sep line": "sep=;\n" + LOCAL,
    "title": "Hesabat, mart 2024\n\n" + LOCAL,
    "padded title": "Hesabat;;;\nTarix:;01.03.2024;;\n;;;\n" + LOCAL,
    "comments": "# ixrac: 2024\n# mənbə: bank\n" + TEXT,
    "group names": "Müştəri,Kredit,,Sənəd\n" + TEXT,
    "units": TEXT.replace("İmza\n", "İmza\n,AZN,il,\n"),
    "units and dashes": TEXT.replace("İmza\n", "İmza\n,-,il,\n"),
    "empty rows": LOCAL.replace("xeyr\n", "xeyr\n\n;;;\n  \n"),
    "spaces": TEXT.replace(",", " , "),
    "trailing separator": TEXT.replace("\n", ",\n"),
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "cases": TEXT.replace("28,Bəli", "28,BƏLİ").replace("52,Bəli", "52,bəli "),
    "spaced thousands": LOCAL.replace("1250", "1\u00a0250").replace("2400,0", "2 400"),
    "dotted thousands": LOCAL.replace("1250", "1.250").replace("2400,0", "2.400"),
    "comma thousands": TEXT.replace("1250.5", '"1,250.5"').replace("2400.0", '"2,400"'),
    "brackets": TEXT.replace("-80.25", "(80.25)"),
    "currency": LOCAL.replace("15,75", "15,75 ₼"),
    "total": LOCAL + "CƏMİ:;4588,5;;\n",
    "subtotals": LOCAL.replace("Şəki", "Cəmi;3570,25;;\nŞəki") + "Cəmi;1018,25;;\n",
    "named subtotal": LOCAL.replace("Şəki", "Bakı üzrə cəmi;3570,25;;\nŞəki"),
    "average, signature": LOCAL + "Orta göstərici;764,75;42,5;\nDirektor:;;Ə. Əliyev;",
    "numbered columns": LOCAL.replace("İmza\n", "İmza\n1;2;3;4\n"),
    "manat in three ways": LOCAL.replace(",75", ",75 ₼")
    .replace(",25", ",25 AZN")
    .replace(";3,5", ";3,5 man."),
    "short footnote, no line end": LOCAL + "Mənbə: DSK",
    "no line end": LOCAL.rstrip(),
    "unlabelled total": TEXT + ",4588.5,255,\n",
    "source": TEXT + "\nDövlət Statistika Komitəsi\n* ilkin məlumat\n",
    "two files joined": TEXT.replace("Şəki", ",".join(HEADER) + "\nŞəki"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_table(read, form):
    pd.testing.assert_frame_equal(read(SAVED_AS[form]), CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_marks(read, encoding):
    pd.testing.assert_frame_equal(read(LOCAL.replace(";", "\t"), encoding), CLEAN)


def test_rows_set_aside_are_told(read):
    assert "sətir 8" in read(SAVED_AS["total"]).attrs["notes"][0]


@pytest.mark.parametrize("last", ["Quba,,,", "Quba,1,2,", ",7,8,"])
def test_a_sparse_last_row_is_data(read, last):
    assert len(read(f"{TEXT}{last}\n")) == 7


def test_a_label_called_total_is_data_where_it_recurs(read):
    assert len(read("növ,x\nTotal,1\nShell,2\nTotal,3\n")) == 3


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234", "0.5"], [1.234, 0.5]),
        (["1.234", "0,5"], [1234, 0.5]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1,5", "2.5"], [1.5, 2.5]),
        (["15%", "7,5 %"], [0.15, 0.075]),
        (["−3", "4-", "1e3"], [-3, -4, 1000]),
        (["007", "12"], ["007", "12"]),
        (["4169738812345678", "4169738812345679"], ["4169738812345678", "4169738812345679"]),
        (["5 min", "800"], ["5 min", "800"]),
        (["Na", "Ca"], ["Na", "Ca"]),
        (["5 kq", "5 q"], ["5 kq", "5 q"]),
        (["TRUE", "false"], [True, False]),
        (["YES", "yes", "POSITIVE", "positive"], ["YES", "YES", "POSITIVE", "POSITIVE"]),
        (["qız", "QIZ", "İki", "iki"], ["qız", "qız", "İki", "İki"]),
        (["dış", "diş"], ["dış", "diş"]),
        (["+", "-"], ["+", "-"]),
        (["EU", "NA"], ["EU", "NA"]),
        (["None", "Mild"], ["None", "Mild"]),
    ],
)
def test_cells(column, cells, expected):
    assert column(*cells) == expected


@pytest.mark.parametrize("blank", ["", "NA", "n/a", "NULL", "—", "?", "#DIV/0!", "məlum deyil"])
def test_missing_numbers(column, blank):
    np.testing.assert_equal(column("1,5", blank, "2"), [1.5, np.nan, 2])


def test_an_ambiguous_number_is_settled_by_the_file_or_the_user(read, column):
    assert read("a;b\n1.234;0,5\n")["a"].item() == 1234
    assert read("a;b\n1.234;0.5\n")["a"].item() == 1.234
    assert read("a,b\n1.234,x\n")["a"].item() == 1.234
    assert column("1.234", decimal=",") == [1234]
    with pytest.raises(ValueError, match=r"«x».*«1\.234».*1\.234 və ya 1234"):
        column("1.234")


@pytest.mark.parametrize(
    ("late", "expected"), [("1,5", 1.5), ("2.5", 2.5), ("1 000", 1000), ("#N/A", np.nan)]
)
def test_a_spelling_first_met_deep_in_the_file(column, late, expected):
    np.testing.assert_equal(column(*range(500), late), [*range(500), expected])


def test_an_ambiguous_number_deep_in_the_file(column):
    with pytest.raises(ValueError, match="iki cür oxunur"):
        column(*range(500), "1.500")


def test_a_stray_word_is_kept_and_its_row_is_named(read):
    table = read("x,y\n" + "".join(f"{n},a\n" for n in [*range(40), "təxminən 5", 7]))
    assert table["x"][40] == "təxminən 5"
    assert "sətir 42" in table.attrs["notes"][0]


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-02-01", "2024-03-25"),
        ("01.02.2024", "25.03.2024"),
        ("01/02/2024", "25/03/2024"),
        ("2/1/24", "3/25/24"),
        ("2024/2/1", "25-03-2024"),
        ("1 fevral 2024-cü il", "25 MART 2024"),
        ("Feb 1, 2024", "25-Mar-24"),
        ("2024-02-01T04:00:00+04:00", "2024-03-25 00:00Z"),
        ("2/1/2024 12:00 AM", "3/25/2024 0:00"),
    ],
)
def test_dates(column, cells):
    assert column(*cells) == [datetime(2024, 2, 1), datetime(2024, 3, 25)]


def test_an_ambiguous_date_is_settled_by_the_file_or_the_user(read, column):
    assert column("01.02.2024") == [datetime(2024, 2, 1)]
    assert column("01/02/2024", date_order="ay") == [datetime(2024, 1, 2)]
    assert read("a,b\n01/02/2024,01/30/2024\n")["a"].item() == datetime(2024, 1, 2)
    with pytest.raises(ValueError, match=r"«01/02/2024».*--date-order"):
        column("01/02/2024")
    with pytest.raises(ValueError, match=r"«30/01/2024».*«01/30/2024»"):
        column("30/01/2024", "01/30/2024")


def test_codes_that_differ_in_case_stay_apart(column):
    codes = [f"{letter}{n}" for letter in "aA" for n in range(100)]
    assert column(*codes) == codes


def test_details_above_a_table_of_two_columns(read):
    assert read("Filial:;Gəncə\ny;bal\n1;0,5\n0;0,1\n")["bal"].tolist() == [0.5, 0.1]


def test_blank_and_repeated_names(read):
    table = read(",a,a,a (2)\n0,1,2,3\n1,4,5,6\n")
    assert list(table) == ["sütun 1", "a", "a (3)", "a (2)"]
    assert table.iloc[1].tolist() == [1, 4, 5, 6]


def test_a_short_row_ends_in_missing_cells(read):
    assert read("a,b,c\n1,2,3\n4,5\n6,7,8\n")["c"].isna().tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "boşdur"),
        ("a,b\n", "məlumat yoxdur"),
        ("1.5,Bakı\n2.5,Quba\n", "Sütun adları tapılmadı"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Sətir 3 "),
        ("a,b\n" + "1,2\n" * 300 + "3,4,5\n", "Sətir 302 "),
        ("a,b\n" + "1,2\n" * 300 + "3,4,5,6,7\n", "Sətir 302 "),
        ('a,b\n1,x\n2,"y\n3,z\n', "dırnaq.*sətir 3"),
    ],
    ids=range(7),
)
def test_refusals_name_the_cause(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_other_encodings_and_paths_are_refused(read, tmp_path):
    with pytest.raises(ValueError, match="CSV UTF-8"):
        read("şüşe,x\nçay,1\n", "cp1254")
    with pytest.raises(ValueError, match="tapılmadı"):
        read_table(tmp_path / "yox.csv")
    with pytest.raises(ValueError, match="fayl deyil"):
        read_table(tmp_path)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS"])
def test_limits(read, workbook, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(ValueError, match="çox böyükdür"):
        read(TEXT)
    with pytest.raises(ValueError, match="çox böyükdür"):
        read_table(workbook(a=[HEADER, *ROWS]))


def test_cells_as_text_keep_their_spelling_and_row_numbers(read):
    cells = read("Sinif\n\nad;pay\n007;0,30\nAYSEL;\naysel;1\n", reader=read_cells)
    assert cells.to_dict("index") == {
        4: {"ad": "007", "pay": "0,30"},
        5: {"ad": "AYSEL", "pay": ""},
        6: {"ad": "aysel", "pay": "1"},
    }
    assert read("pay\n0,3\n0,4\n", reader=read_cells)["pay"].tolist() == ["0,3", "0,4"]


@pytest.mark.parametrize("seed", range(5))
def test_random_tables_survive_any_separator(read, seed):
    random = np.random.default_rng(seed)
    words = ["a;b", "c, d", 'e "f"', "<b>", "$x$", "ə|ı"]
    table = pd.DataFrame(
        {
            "çəki, kq": (random.normal(size=400) * 10.0**seed).round(4),
            "say": random.integers(-9999, 9999, 400),
            "söz": random.choice(words, 400).tolist(),
        }
    ).mask(random.random((400, 3)) < [0.1, 0, 0.1])
    for separator, decimal in [",.", ";,", "\t,", ",,"]:
        text = table.to_csv(sep=separator, decimal=decimal, index=False)
        pd.testing.assert_frame_equal(read(text), table)


def test_a_workbook_with_a_title_notes_and_typed_in_numbers(workbook):
    rows = [[None, *row] for row in [["Hesabat"], [], HEADER, *ROWS, ["Cəmi", 4588.5]]]
    rows[3][2], rows[5][4] = "1 250,5", " BƏLİ"
    path = workbook(qeyd=[["Oxuyun"], ["2024"]], kredit=rows)
    pd.testing.assert_frame_equal(read_table(path), CLEAN)


def test_a_workbook_s_own_types_and_merged_cells(workbook):
    day = datetime(2024, 2, 1)
    rows = [["a", "b", "c", "d"], ["Bakı", 1.234, day, True], [None, "2,5", "25.03.2024", False]]
    table = read_table(workbook(merge="A2:A3", s=rows))
    assert table.to_numpy().tolist() == [
        ["Bakı", 1.234, day, True],
        ["Bakı", 2.5, datetime(2024, 3, 25), False],
    ]


def test_several_tables_need_a_choice(workbook):
    path = workbook(Yanvar=[HEADER, *ROWS[:2]], İyun=[HEADER, *ROWS])
    pd.testing.assert_frame_equal(read_table(path, sheet="iyun"), CLEAN)
    for sheet in (None, "mart"):
        with pytest.raises(ValueError, match="«Yanvar», «İyun»"):
            read_table(path, sheet=sheet)


def test_a_damaged_workbook_and_a_missing_reader(workbook, monkeypatch):
    path = workbook(a=[HEADER, *ROWS])
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(ValueError, match="zədələnib"):
        read_table(path)
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ValueError, match="pip install python-calamine"):
        read_table(path)


def test_a_file_cut_in_the_middle_of_a_row(read):
    with pytest.raises(ValueError, match=r"ortasında bitir \(sətir 6\)"):
        read(LOCAL[: LOCAL.index("999") + 2])


def test_a_quote_that_swallows_rows(read):
    with pytest.raises(ValueError, match=r"bağlanmayıb \(sətir 3\)"):
        read(LOCAL.replace("Gəncə", '"Gəncə'))
    assert len(read(LOCAL.replace("Şəki", '"Şəki;\nmərkəz;\nev 5"'))) == 6


def test_a_quoted_comma_is_not_taken_for_thousands(read):
    text = 'çəki,boy\n"3,250",50\n"2,980",49\n'
    with pytest.raises(ValueError, match="iki cür oxunur"):
        read(text)
    assert read(text, decimal=",")["çəki"].tolist() == [3.25, 2.98]


def told(table):
    return " ".join(table.attrs["notes"])


@pytest.mark.parametrize(
    "form",
    [
        *("title", "padded title", "comments", "group names", "units", "empty rows", "spaces"),
        *("cases", "currency", "total", "subtotals", "numbered columns", "two files joined"),
    ],
)
def test_no_change_is_silent(read, form):
    assert told(read(SAVED_AS[form]))


def test_notes_name_what_changed_and_a_clean_file_has_none(read):
    assert not told(read(TEXT)) + told(read(LOCAL))
    assert "«Hesabat, mart 2024»): sətir 1." in told(read(SAVED_AS["title"]))
    assert "«BƏLİ → Bəli»" in told(read(SAVED_AS["cases"]))
    assert "«a», «b» sütunlarında «?» boş dama sayıldı" in told(read("a,b\n1,x\n?,?\n2,y\n"))
    assert "vahidi silindi: «km»" in told(read("a;b\n179 250 km;x\n0;y\n"))
    assert "1.234 və ya 1234. İkincisi" in told(read("a;b\n1.234;0,5\n"))


@pytest.mark.parametrize("header", [",şəhər,bal", "Ad:,Şəhər:,Bal:", "# id,şəhər,bal", "ad,,bal"])
def test_a_header_above_a_row_with_a_gap(read, header):
    table = read(f"{header}\nAli,Bakı,NA\nVeli,Gəncə,4\n")
    assert table.iloc[:, 0].tolist() == ["Ali", "Veli"]


def test_an_unnamed_first_column_beside_one_other(read):
    assert read(",bal\nAli,3\nVeli,4\n")["bal"].tolist() == [3, 4]


def test_a_first_row_with_a_gap_is_not_taken_for_names(read):
    with pytest.raises(ValueError, match="Sütun adları tapılmadı"):
        read("2,1,38.5,?,3\n1,1,39.2,88,4\n2,1,38.3,40,1\n")


@pytest.mark.parametrize(
    "rows",
    [
        ["1,2,3", "x,5,6"],
        ["1,2,3", "x,5,6", "7,8,9", "4,4,4"],
        ["naməlum,none,bilinmir", "1,2,3", "4,5,6"],
    ],
)
def test_a_first_row_that_only_looks_like_a_second_header(read, rows):
    assert len(read("\n".join(["a,b,c", *rows, ""]))) == len(rows)


@pytest.mark.parametrize(
    "cells",
    [("70", "80", "3500 q"), ("170", "1.75 m"), ("170", "100$"), ("28 000 AZN", "52 000 $")],
)
def test_mixed_units_stay_text_and_are_named(read, cells):
    table = read("x;y\n" + "".join(f"{cell};a\n" for cell in cells), lenient=True)
    assert table["x"].tolist() == list(cells)
    assert "fərqli vahidlərlə" in table.attrs["mixed_units"]["x"]
    assert table.attrs["mixed_units"]["x"] in table.attrs["notes"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2 790 AZN/m²", "950 ₼/m2"], [2790, 950]),
        (["70 m²", "195 m²"], [70, 195]),
        (["-", "++", "+++"], ["-", "++", "+++"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["AA", "Aa", "aa", "Aa"], ["AA", "Aa", "aa", "Aa"]),
        (["AaBb", "AABB", "aabb"], ["AaBb", "AABB", "aabb"]),
        (["Hə", "HƏ", "hə", "yox"], ["Hə", "Hə", "Hə", "yox"]),
    ],
)
def test_units_signs_versions_and_genotypes(column, cells, expected):
    assert column(*cells) == expected


def test_the_century_of_a_short_year_is_settled_by_its_column_or_asked(column):
    assert [day.year for day in column("15.03.45", "01.01.52", "02.02.03")] == [1945, 1952, 2003]
    assert [day.year for day in column("15.03.35", "01.01.28")] == [2035, 2028]
    with pytest.raises(ValueError, match=r"«x».*dörd rəqəmlə"):
        column("15.03.45")


@pytest.mark.parametrize("word", ["Cəmi (AZN)", "Cəmi 12 mənzil", "Ümumi", "Hamısı", ""])
@pytest.mark.parametrize("write", [str, lambda price: f"{price:_} ₼".replace("_", " ")])
def test_a_row_of_column_sums_is_set_aside_whatever_it_is_called(read, word, write):
    prices = np.random.default_rng(0).integers(50_000, 300_000, 12).tolist()
    text = "rayon;otaq;qiymət\n" + "".join(f"Yasamal;2;{write(price)}\n" for price in prices)
    table = read(f"{text}{word};;{write(sum(prices))}\n")
    assert table["qiymət"].tolist() == prices
    assert "sətir 14" in told(table)
    if word:
        assert len(read(f"{text}{word};3;{write(sum(prices) + 5000)}\n")) == 13


def test_small_numbers_that_add_up_by_chance_are_data(read):
    assert len(read("ad,x\n" + "".join(f"a{n},{x}\n" for n, x in enumerate([1, 2, 3, 6])))) == 4
    assert len(read("ad,x\n" + "a,1\nb,-1\n" * 10 + "c,1\nd,1\n")) == 22


def test_lenient_reads_stray_words_as_missing_and_says_so(read):
    days = [f"{day:02}.03.2024" for day in range(1, 25)]
    text = "x;gün\nqayıb;01.01.2024\n7,5;sabah\n" + "".join(
        f"{n},5;{d}\n" for n, d in enumerate(days)
    )
    table = read(text, lenient=True)
    assert table.isna().sum().tolist() == [1, 1]
    assert (table["x"][1], table["gün"][2]) == (7.5, datetime(2024, 3, 1))
    assert "1 dama boş sayıldı: «qayıb» (ilki: sətir 2)" in told(table)


@pytest.mark.parametrize(("decimal", "value"), [("vergül", 1234), ("NÖQTƏ", 1.234)])
def test_the_decimal_mark_by_name(column, decimal, value):
    assert column("1.234", decimal=decimal) == [value]


@pytest.mark.parametrize("late", ["1 000,5", "#N/A", "qayıb"])
def test_the_chunks_of_a_long_file_change_nothing(read, monkeypatch, late):
    text = "x;y\n" + "".join(f"{n},5;a\n" for n in range(600)) + f"{late};b\n3,5;c\n"
    whole = read(text, lenient=True)
    monkeypatch.setattr(delimited, "CHUNK_CELLS", 750)
    pd.testing.assert_frame_equal(read(text, lenient=True), whole)
    assert whole["x"][599] == 599.5


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "café €"), ("cp1254", "şüşe ığ"), ("cp1251", "чай")]
)
def test_another_encoding_is_asked_for_and_then_read(read, encoding, word):
    text = f"ad;say\n{word};1,5\nsu;2\n"
    with pytest.raises(ValueError, match="--encoding"):
        read(text, encoding)
    table = read(text, encoding, lambda path: read_table(path, encoding=encoding))
    assert table.to_dict("list") == {"ad": [word, "su"], "say": [1.5, 2]}
    typed = read(text, encoding, lambda path: read_typed(path, "", encoding))
    assert typed.to_dict("list") == {"ad": [word, "su"], "say": ["1,5", "2"]}


@pytest.mark.parametrize("name", ["türk", "base64"])
def test_an_unknown_encoding(read, name):
    with pytest.raises(ValueError, match="kodlaşdırma yoxdur"):
        read(TEXT, reader=lambda path: read_table(path, encoding=name))


@pytest.mark.parametrize(("separator", "sign"), [(";", "."), ("\t", "."), (";", ",")])
@pytest.mark.parametrize(
    "prices", [[1200, 2500, 900], [1200, 2500], [1234, 900], [*range(500, 999), 1200]]
)
def test_another_column_does_not_turn_thousands_into_fractions(read, separator, sign, prices):
    rows = [f"{price:_}{separator}1_75\n".replace("_", sign) for price in prices]
    text = f"qiymət{separator}boy\n" + "".join(rows)
    with pytest.raises(ValueError, match=r"«qiymət».*iki cür oxunur"):
        read(text)
    table = read(text, decimal="," if sign == "." else ".")
    assert table.to_dict("list") == {"qiymət": prices, "boy": [1.75] * len(prices)}


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("repeats", [1, 150])
def test_codes_that_are_equal_as_numbers_stay_apart(read, separator, repeats):
    codes = ["1.1", "1.2"] * repeats + ["1.10", "2.1"]
    text = f"bənd{separator}bal\n" + "".join(f"{code}{separator}0.5\n" for code in codes)
    assert read(text)["bənd"].tolist() == codes
    assert "«1.1» və «1.10»" in told(read(text))
    assert read(text, decimal=".")["bənd"].tolist() == list(map(float, codes))


@pytest.mark.parametrize("other", ["3", "3.05", "3.00"])
def test_prices_typed_unevenly_are_numbers(column, other):
    assert column("2.5", "2.50", other) == [2.5, 2.5, float(other)]


@pytest.mark.parametrize(("own", "grand"), [("Total", "Grand Total"), ("Итог", "Общий итог")])
def test_excel_s_subtotals_are_set_aside(read, own, grand):
    table = read(f"qrup;x\nA;1,5\nA;2\nA {own};3,5\nB;7\nB {own};7\n{grand};10,5\n")
    assert table.to_dict("list") == {"qrup": ["A", "A", "B"], "x": [1.5, 2, 7]}
    assert "sətir 4, 6" in told(table)


def test_a_label_that_ends_in_total_and_sums_nothing_is_data(read):
    assert len(read("test,x\nBilirubin,3\nBilirubin total,11\nProtein total,70\nNa,140\n")) == 4


@pytest.mark.parametrize(("last", "rows"), [("71,3", 3), ("71", 3), ("71,333333", 3), ("75", 4)])
def test_a_last_row_called_orta_is_set_aside_if_it_holds_the_mean(read, last, rows):
    assert len(read(f"ad;bal\nƏli;60\nAysel;84\nNigar;70\nOrta;{last}\n")) == rows


@pytest.mark.parametrize(
    "second",
    [
        "rayon,sahə,otaq\nXətai,70,2\nSəbail,90,3",
        "rayon,sahə\nXətai,70\nSəbail,90",
        "rayon,küçə,növ\nXətai,Nobel,köhnə\nSəbail,Nizami,yeni",
        "Mənzillər\nrayon,sahə,otaq\nXətai,70,2\nSəbail,90,3",
        "Mənzillər\n\nrayon,sahə,otaq\nXətai,70,2\nSəbail,90,3",
        "İkinci qrup\nad,bal,yaş\nRəna,70,21\nTural,90,23",
    ],
)
def test_a_second_table_is_not_stacked_under_the_first(read, second):
    with pytest.raises(ValueError, match=r"başqa cədvəl başlayır \(sətir 7"):
        read(f"ad,bal,yaş\nƏli,60,19\nAysel,84,20\nNigar,70,22\n\n\n{second}\n")


@pytest.mark.parametrize(
    "more", ["ad,bal\nRəna,70\nTural,90", "Rəna,\nTural,90", "Rəna,qayıb\n\nTural,90"]
)
def test_one_table_may_have_blank_rows(read, more):
    table = read(f"ad,bal\nƏli,60\nAysel,84\nNigar,70\n\n{more}\n")
    assert table["ad"].tolist() == ["Əli", "Aysel", "Nigar", "Rəna", "Tural"]


PEOPLE = "ad,şəhər,peşə\nƏli,Bakı,həkim\nAysel,Quba,aşpaz\nRəna,Bakı,dərzi\nTural,Quba,rəssam\n"


@pytest.mark.parametrize(
    "second",
    [
        "məhsul,rəng,ölkə\nalma,qırmızı,İran\narmud,sarı,Çin",
        "Mallar\nməhsul,rəng,ölkə\nalma,qırmızı,İran\narmud,sarı,Çin",
        "mağaza,yer\nUlduz,Bakı\nGünəş,Quba",
        "Ad,yer,dil\nOrxan,Bakı,rus\nLalə,Quba,fars",
    ],
    ids=["other labels", "a title", "fewer columns", "a shared heading"],
)
def test_a_second_table_of_text_is_not_stacked_under_the_first(read, second):
    with pytest.raises(ValueError, match=r"başqa cədvəl başlayır \(sətir 8"):
        read(f"{PEOPLE}\n\n{second}\n")


@pytest.mark.parametrize("is_sorted", [False, True])
def test_blank_rows_change_no_table_of_text(read, is_sorted):
    rng = np.random.default_rng(0)
    for size in rng.integers(8, 60, 40):
        towns = ["Bakı", "Quba", "Şəki", "Qax"]
        towns = [*rng.choice(towns, size, p=[0.6, 0.25, 0.1, 0.05]), *towns, *towns]
        rows = [[f"ad {n}", town] for n, town in enumerate(sorted(towns) if is_sorted else towns)]
        text = "".join(f"{name},{town}\n" + "\n" * (rng.random() < 0.2) for name, town in rows)
        assert read(f"ad,şəhər\n{text}").to_numpy().tolist() == rows


def test_a_new_label_after_a_blank_row_is_data_if_the_old_ones_go_on(read):
    assert len(read(f"{PEOPLE}\nOrxan,Qax,mühəndis\nLalə,Bakı,aktyor\nElçin,Şəki,usta\n")) == 7
