import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from arshin.runner import report as reporting

TARGET, FEATURE, LABEL = "'); 1/0 # <i>", "<script>x</script> $a$ **b** 名", "<img src=x>"


@pytest.fixture
def report(arshin):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 300)).round(4)
    table = {"ID": range(300), FEATURE: a, "b": b, "qiymət": a + noise / 2}
    table[TARGET] = np.where(a + b + noise > 0, LABEL, "xeyr")
    pd.DataFrame(table).to_csv("ə.csv", sep=";", decimal=",", index=False)
    return lambda *arguments: arshin("report", "ə.csv", *arguments)


def page_at(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def headings(page):
    return [heading.get_text().rstrip("¶") for heading in page.select("h2")]


def test_a_trained_model_s_page(report):
    result = report("--target", TARGET, "--positive", LABEL, "--drop", "QİYMƏT", "-o", "out/r.html")
    assert result.exit_code == 0, result.output
    page = page_at(Path("out/r.html"))
    text = page.main.get_text()
    assert text.index("baza modelindən yaxşı") < text.index("Bölgü və sızma")
    assert all(name in text for name in (TARGET, FEATURE, LABEL, "«ID» identifikatordur"))
    assert not any(
        word in text for word in ("Tapşırıq", "import ", "Özünüzü", "Warning", str(Path.cwd()))
    )
    assert not page.select("script, link, main i, a[href$='.ipynb']")
    assert [image["src"][:10] for image in page.select("img")] == ["data:image"] * 8
    assert "Qərar həddi" in headings(page)
    notebook = nbformat.read(Path("out/r.ipynb"), as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")


def test_steps_that_were_not_needed_leave_no_heading(report):
    result = report("--target", "qiymət", "--prediction", FEATURE)
    assert result.exit_code == 0, result.output
    page = page_at(Path("ə_hesabat.html"))
    assert headings(page) == ["Məlumat", "Bölgü və sızma yoxlaması", "Model nə qədər yaxşıdır?"]
    assert "RMSE" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "qiymet"], "Bəlkə «qiymət»? Sütunlar: «ID»"),
        (["--target", TARGET], f"«{LABEL}», «xeyr»"),
        (["--target", "b", "-o", "ə.csv"], ".html"),
        (["--target", "b", "--decimal", ";"], "nöqtə və ya vergül"),
        ([], "--target"),
    ],
)
def test_mistakes_are_told_and_nothing_is_written(report, arguments, cause):
    before = Path("ə.csv").read_bytes()
    result = report(*arguments)
    assert result.exit_code in (1, 2) and cause in result.stderr
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_a_large_file_s_names_are_checked_before_the_notebook_runs(report, monkeypatch):
    monkeypatch.setattr(sys.modules["arshin.cli.report"], "CHECKED_FIRST_BYTES", 0)
    monkeypatch.delattr(reporting, "execute")
    assert "Bəlkə «qiymət»?" in report("--target", "b", "--drop", "qiymet").stderr


def test_an_interrupted_run_leaves_the_earlier_page(report, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(reporting, "execute", interrupt)
    Path("r.html").write_text("earlier")
    assert report("--target", "b", "-o", "r.html").exit_code == 130
    assert Path("r.html").read_text() == "earlier"


def test_the_user_s_own_notebook_is_not_replaced(report):
    nbformat.write(nbformat.v4.new_notebook(), Path("r.ipynb"))
    result = report("--target", "b", "-o", "r.html")
    assert result.exit_code == 1 and "--force" in result.stderr
