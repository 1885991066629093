from pathlib import Path

import nbformat
import pytest
from openpyxl import load_workbook

from arshin.runner.outputs import key_results


def summary(folder):
    header, *rows = load_workbook(f"{folder}/xulase.xlsx").active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_failing_rows_spoil_nothing_and_leave_no_stale_result(arshin, tiny):
    table = "Sinif\n\nTələbə;COUNT;Share\n007;4;0,25\nmənfi;-1;0,5\n=1+1;6;\nsöz;üç;0,5\n"
    Path("sinif.csv").write_text(table, encoding="utf-8-sig")
    Path("out").mkdir()
    Path("out/mənfi.ipynb").write_text("earlier")
    options = ["-t", "sinif.csv", "-p", "label", "=A1", "-o", "out", "-j", "2", "--html"]
    result = arshin("run", tiny(), *options)

    assert result.exit_code == 1
    assert "2/4" in result.output
    assert "mənfi: «count» mənfi ola bilməz." in result.output
    written = {"007.ipynb", "007.html", "1-1.ipynb", "1-1.html", "xulase.xlsx"}
    assert {path.name for path in Path("out").iterdir()} == written | {"mənfi.kohne-1.ipynb"}
    assert Path("out/mənfi.kohne-1.ipynb").read_text() == "earlier"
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
    marked.active["Z2"], marked.properties.lastModifiedBy = "əla", "müəllim"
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
