import json
import subprocess
import sys
from pathlib import Path

import joblib
import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from arshin.notebook.execute import execute
from arshin.report import files

TARGET, FEATURE, LABEL = "'); 1/0 # <i>", "<script>x</script> $a$ **b** 名", "<img src=x>"
A, B, NOISE = np.random.default_rng(0).normal(size=(3, 300)).round(4)
TABLE = pd.DataFrame({"ID": [f"=A{k}" for k in range(300)], FEATURE: A, "b": B})
TABLE = TABLE.assign(qiymət=A + NOISE / 2, **{TARGET: np.where(A + B + NOISE > 0, LABEL, "xeyr")})


@pytest.fixture
def report(arshin):
    TABLE.to_csv("ə.csv", sep=";", decimal=",", index=False)
    return lambda *arguments: arshin("report", "ə.csv", *arguments)


def page_at(path):
    return BeautifulSoup(Path(path).read_text(encoding="utf-8"), "html.parser")


def test_a_trained_model_s_page(report):
    options = ["--drop", "QİYMƏT", "--decimal", "vergül", "-o", "out/r.html", "--json", "r.json"]
    result = report("--target", TARGET, "--positive", LABEL, *options)
    assert result.exit_code == 0 and not result.stderr, result.output
    page = page_at("out/r.html")
    for_manager, _, for_analyst = page.main.get_text().partition("Analitik üçün")
    assert "baza modelindən aşkar yaxşıdır" in for_manager and for_manager.count("--") == 1
    assert all(name in for_manager for name in (TARGET, FEATURE, LABEL)) and "«ID»" in for_analyst
    assert not any(word in page.main.get_text() for word in ("import ", "Warning", str(Path.cwd())))
    assert not page.select("script, link, main i")
    assert [image["src"][:10] for image in page.select("img")] == ["data:image"] * 7
    notebook = nbformat.read(Path("out/r.ipynb"), as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    found = json.loads(Path("r.json").read_text(encoding="utf-8"))
    first = found["figures"][0]
    assert (found["rows"], found["rows_used"]) == (300, 300)
    assert (first["metric"], first["held_out"], first["baseline"]) == ("roc_auc", None, 0.5)
    assert f"{first['low']:.3f} … {first['high']:.3f}" in result.stdout


@pytest.mark.slow
def test_a_saved_model_with_costs_and_reasons_twice(report):
    X, y = TABLE[["b", FEATURE]], TABLE[TARGET]
    joblib.dump(model := LogisticRegression().fit(X, y), "m.joblib")
    options = ["--model", "m.joblib", "--cost-fp", "2,5", "--cost-fn", "10 000", "--by", "b"]
    for _ in range(2):
        result = report("--target", TARGET, "--positive", LABEL, *options, "--reasons", "s.xlsx")
        assert result.exit_code == 0, result.output
    area = roc_auc_score(y == LABEL, model.predict_proba(X)[:, 0])
    assert f"{area:.3f}" in result.stdout and "qiyməti 2.5" in result.stdout
    sheet = openpyxl.load_workbook("s.xlsx").active
    assert (sheet.max_row, sheet["B2"].value, sheet["B2"].data_type) == (301, "=A0", "s")


@pytest.mark.slow
def test_the_notebook_holds_what_its_code_gives(report):
    assert report("--target", TARGET, "--positive", LABEL, "--score", FEATURE).exit_code == 0
    stored = nbformat.read("ə_hesabat.ipynb", as_version=4)
    nbformat.validate(stored)
    expected = stored.cells[-1].outputs.pop().data
    (again,) = execute(stored, {}).cells[-1].outputs
    assert again.data == expected and "<img" in expected["text/html"]


def test_a_mistyped_column_is_refused_before_the_libraries_load(report):
    code = (
        "import sys; from arshin.cli import main\n"
        "try: main(['report', 'ə.csv', '--target', 'yox'])\n"
        "finally: print({'sklearn', 'matplotlib', 'nbformat'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.stdout.strip() == "set()" and "«yox» sütunu yoxdur" in done.stderr


@pytest.mark.slow
def test_the_process_is_left_as_it_was_found(report):
    """`arshin run` calls `write_report` between other steps, and a library may call the command."""
    code = """
import gc, sys
from pathlib import Path
from arshin.cli import main
from arshin.report.choices import Choices
from arshin.report.command import write_report

def state():
    return gc.get_threshold(), {name for name, module in sys.modules.items() if module is None}

before = state()
try:
    main(["report", "ə.csv", "--target", "yox"])
except SystemExit:
    assert state() == before
write_report(Choices("qiymət", file="ə.csv", prediction=["b"]), Path("r.html"))
assert state() == before
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_steps_that_were_not_needed_leave_no_heading(report):
    result = report("--target", "qiymət", "--prediction", FEATURE)
    assert result.exit_code == 0 and "MAE" in result.stdout, result.output
    headings = [heading.get_text() for heading in page_at("ə_hesabat.html").select("h2")]
    assert headings == ["Model nə qədər yaxşıdır?", "Analitik üçün"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "qiymet"], "Bəlkə «qiymət»? Sütunlar: «ID»"),
        (["--target", "b", "-o", "ə.csv"], ".html"),
        (["--target", "b", "--json", "ə.csv"], ".json"),
        (["--target", "b", "--group", "ID", "--group", "b"], "--group yalnız bir dəfə"),
        (["--target", "b", "--threshold", "çox"], "--threshold"),
        (["--target", "b", "--cost-fp", "5"], "--cost-fn"),
        (["--target", "b", "--score", "qiymət", "--reasons", "s.xlsx"], "--model"),
        (["--target", "b", "--model", "m.pkl"], "«m.pkl» tapılmadı"),
        ([], "--target"),
    ],
)
def test_mistakes_are_told_and_nothing_is_written(report, arguments, cause):
    before = Path("ə.csv").read_bytes()
    result = report(*arguments)
    assert result.exit_code in (1, 2) and cause in result.stderr
    assert len(result.stderr.splitlines()) == result.exit_code  # a usage error adds a line
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_an_interrupted_run_leaves_the_earlier_page(report, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(files, "study_table", interrupt)
    Path("r.html").write_text("earlier")
    assert report("--target", "b", "-o", "r.html", "--force").exit_code == 130
    assert Path("r.html").read_text() == "earlier"


@pytest.mark.parametrize("name", ["r.ipynb", "r.html", "r.json"])
def test_the_user_s_own_file_is_not_replaced(report, name):
    nbformat.write(nbformat.v4.new_notebook(), Path(name))
    result = report("--target", "b", "-o", "r.html", "--json", "r.json")
    assert result.exit_code == 1 and "--force" in result.stderr
