from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from openpyxl import load_workbook

from arshin.notebook.files import write_results
from arshin.notebook.outputs import key_results


def summary(folder):
    header, *rows = load_workbook(f"{folder}/xulase.xlsx").active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_failing_rows_spoil_nothing_and_leave_no_stale_result(arshin, tiny):
    table = "Sinif\n\nTələbə;COUNT;Share\n007;4;0,25\nmənfi;-1;0,5\n=1+1;6;\nsöz;üç;0,5\n"
    Path("sinif.csv").write_text(table, encoding="utf-8-sig")
    Path("out").mkdir()
    write_results({Path("out/mənfi.ipynb"): new_notebook(cells=[new_markdown_cell("earlier")])})
    options = ["-t", "sinif.csv", "-p", "label", "=A1", "-o", "out", "-j", "2", "--html"]
    result = arshin("run", tiny(), *options)

    assert result.exit_code == 1
    assert "2/4" in result.output
    assert "adına yazılır: «Tələbə»." in result.output
    assert "mənfi: «count» mənfi ola bilməz." in result.output
    written = {"007.ipynb", "007.html", "1-1.ipynb", "1-1.html", "xulase.xlsx"}
    assert {path.name for path in Path("out").iterdir()} == written | {"mənfi.kohne-1.ipynb"}
    assert nbformat.read("out/mənfi.kohne-1.ipynb", 4).cells[0].source == "earlier"
    page = Path("out/1-1.html").read_text(encoding="utf-8")
    assert "<b>=1+1</b>" in unescape(page)
    assert "<title>=1+1 · Kiçik dərs</title>" in page
    assert key_results(nbformat.read("out/007.ipynb", 4))["hasil"] == 1
    rows = summary("out")
    assert [(row["Variant"], row["Vəziyyət"], row["hasil"], row["Fayl"]) for row in rows] == [
        ("007", "hazırdır", 1, "007.ipynb"),
        ("mənfi", "alınmadı", None, None),
        ("=1+1", "hazırdır", 3, "1-1.ipynb"),
        ("söz", "alınmadı", None, None),
    ]
    assert [rows[2][name] for name in ("share", "mətn", "boş")] == [0.5, "=A1", "təyin olunmayıb"]
    assert "«üç»" in rows[3]["Xəta"]
    cells = load_workbook("out/xulase.xlsx").active
    assert not [cell for row in cells for cell in row if cell.data_type == "f"]


def test_a_second_run_keeps_the_teachers_marks_and_the_students_work(arshin, tiny):
    Path("t.csv").write_text("count\n2\n")
    assert arshin("run", tiny(), "-t", "t.csv", "--html").exit_code == 0
    marked = load_workbook("t_netice/xulase.xlsx")
    marked.active["Z2"] = "əla"
    marked.save("t_netice/xulase.xlsx")

    Path("t.csv").write_text("count\n8\n")
    assert arshin("run", "tiny.ipynb", "-t", "t.csv").exit_code == 0
    assert summary("t_netice")[0]["hasil"] == 4
    assert load_workbook("t_netice/xulase.kohne-1.xlsx").active["Z2"].value == "əla"
    assert not Path("t_netice/variant-01.html").exists()

    solved = nbformat.read("t_netice/variant-01.ipynb", 4)
    solved.cells[-1].source += "\n# cavab"
    nbformat.write(solved, "t_netice/variant-01.ipynb")
    result = arshin("run", "tiny.ipynb", "-t", "t.csv")
    assert result.exit_code == 1
    assert "--force" in result.output
    assert nbformat.read("t_netice/variant-01.ipynb", 4) == solved


def test_a_second_table_adds_rows_and_a_locked_summary_changes_nothing(arshin, tiny, monkeypatch):
    for name in ("Aygün", "Samir"):
        Path("t.csv").write_text(f"ad,count\n{name},2\n", encoding="utf-8")
        assert arshin("run", tiny(), "-t", "t.csv", "-o", "out").exit_code == 0
    assert [(row["Variant"], row["hasil"]) for row in summary("out")] == [
        ("Aygün", 1),
        ("Samir", 1),
    ]

    before, replace = {path: path.read_bytes() for path in Path("out").iterdir()}, Path.replace

    def as_under_excel(draft, target):
        if target.suffix == ".xlsx":
            raise PermissionError(13, "Access is denied", str(target))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_under_excel)
    result = arshin("run", "tiny.ipynb", "-t", "t.csv", "-o", "out", "-p", "share", "3")
    assert "xulase.xlsx»: icazə yoxdur" in result.output
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-p count 3", "həm cədvəldə, həm də -p"), ("-o out.ipynb", "qovluq adı olmalıdır")],
)
def test_contradictions_are_refused_before_the_run(arshin, tiny, options, cause):
    Path("t.csv").write_text("count\n2\n")
    result = arshin("run", tiny(), "-t", "t.csv", *options.split())
    assert result.exit_code != 0
    assert cause in result.output
    assert {path.name for path in Path().iterdir()} == {"t.csv", "tiny.ipynb"}
