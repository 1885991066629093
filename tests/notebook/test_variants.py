import pytest
from openpyxl import Workbook

from arshin.notebook.lessons import find_lesson, read_notebook, shipped
from arshin.notebook.names import file_stems
from arshin.notebook.parameters import Parameter, parameters_of, parse_values
from arshin.notebook.variants import MAX_VARIANTS, read_variants

PARAMETERS = {"tp": Parameter("tp", 1), "share": Parameter("share", 0.5)}
EXPECTED = [("007", {"tp": 15, "share": 0.3}), ("İkinci qrup", {"tp": 4})]


def read(path, *name_columns, parameters=PARAMETERS):
    variants, _ = read_variants(path, parameters, name_columns)
    return [(row.name, parse_values(row.typed.items(), parameters)) for row in variants]


@pytest.fixture
def table(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "table.csv").write_text(text, encoding=encoding)
        return tmp_path / "table.csv"

    return write


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ad,tp,share\n007,15,0.3\nİkinci qrup,4,\n", "utf-8"),
        ("Siyahı\n\nTƏLƏBƏNİN ADI; TP ;Share\n007;15;0,3\n;;\nİkinci qrup;4;\n", "utf-8-sig"),
        ("share\ttp\tVariant\n0,3\t15\t007\n\t4\tİkinci qrup\n", "utf-16"),
        ("№;S.A.A.;TP;share\n007;;15;0,3\n;İkinci qrup;4;\n", "utf-8"),
        ("ad,soyad,tp,share\n007,,15,0.3\nİkinci,qrup,4,\n", "utf-8"),
    ],
)
def test_tables_as_teachers_save_them(table, text, encoding):
    assert read(table(text, encoding)) == EXPECTED


def test_a_workbook_with_a_chosen_name_column(tmp_path):
    workbook = Workbook()
    for row in (["Sinif"], ["kod", "tp", "share"], ["007", 15, 0.3], ["İkinci qrup", 4]):
        workbook.active.append(row)
    workbook.save(tmp_path / "table.xlsx")
    assert read(tmp_path / "table.xlsx", "KOD") == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shaer,tp\n0.1,2\n", "Bəlkə «share»"),
        ("ad,ty,share\na,1,2\n", "Bəlkə «tp»"),
        ("ad,tp,TP\na,1,2\n", "iki sütun"),
        ("ad\na\nb\n", "parametr sütunu yoxdur"),
        ("ad,tp\n" + "a,1\n" * (MAX_VARIANTS + 1), f"ən çoxu {MAX_VARIANTS}"),
    ],
    ids=["misspelled", "one letter", "repeated", "no parameter", "too long"],
)
def test_a_table_that_cannot_be_meant_is_refused(table, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(table(text))


def test_words_are_no_near_miss_of_a_number_and_name_settles_the_rest(table):
    numbers = {"a": Parameter("a", 1), "b": Parameter("b", 1)}
    assert read(table("ad,b\nLalə,2\n"), parameters=numbers) == [("Lalə", {"b": 2})]
    assert read(table("ad,b\n7,2\n"), "ad", parameters=numbers) == [("7", {"b": 2})]


def test_a_text_parameter_can_be_misspelled_too(table):
    with pytest.raises(ValueError, match="Bəlkə «label»"):
        read(table("tp,lable\n1,a\n"), parameters=PARAMETERS | {"label": Parameter("label", "")})


def test_file_names_are_safe_and_distinct():
    stems = file_stems(["a", "A", "a-2", "..", "", "c:\\x", "ə" * 300, "con", "a.kohne-1"])
    assert len({stem.lower() for stem in stems}) == 9
    assert all(stem.replace("-", "").isalnum() and len(stem.encode()) < 220 for stem in stems)
    assert "con" not in stems


def test_the_shipped_example_gives_everyone_other_counts():
    """The first release's tables are like it, so lesson 03 must keep these four parameters."""
    parameters = parameters_of(read_notebook(find_lesson("03")))
    rows = read(shipped("examples") / "covid_variantlari.csv", parameters=parameters)
    assert all(list(values) == ["tp", "fp", "fn", "tn"] for _, values in rows)
    assert len({tuple(values.values()) for _, values in rows}) == len(rows) == 24
