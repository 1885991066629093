"""Each command works from an installed package, with no checkout in sight."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from openpyxl import load_workbook
from sklearn.datasets import load_breast_cancer

from arshin.notebook.outputs import key_results

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, new_environment, tmp_path_factory):
    if request.param == "git":
        return new_environment(sys.executable, f"arshin @ git+{ROOT.as_uri()}")
    built = tmp_path_factory.mktemp("dist")
    subprocess.run(["uv", "build", "--python", sys.executable, "-o", built, ROOT], check=True)
    return new_environment(sys.executable, *built.glob("*.whl"))


def test_lab(installed):
    command = ["arshin", "lab", "kurs", "--no-browser"]
    options = {"cwd": installed.folder, "env": installed.variables, "encoding": "utf-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
        try:
            found = (re.search(r"http://\S+", line) for line in server.stdout)
            address = next(filter(None, found))[0]
            browser = build_opener(ProxyHandler({}))
            assert b"JupyterLab" in browser.open(address, timeout=120).read()
            lesson = json.load(browser.open(address.replace("/lab/tree/", "/api/contents/")))
        finally:
            server.terminate()
    assert lesson["name"] == "00_baslangic.ipynb"
    code = [cell for cell in lesson["content"]["cells"] if cell["cell_type"] == "code"]
    assert all(cell["metadata"]["trusted"] for cell in code)
    assert sorted(path.name for path in installed.folder.glob("kurs/*.ipynb")) == LESSONS
    assert (installed.folder / "kurs/examples/covid_variantlari.csv").exists()


def test_run(installed):
    counts = ["-p", "tp", "15", "-p", "fn", "5"]
    installed.run("arshin", "run", "03", *counts, "-o", "out.ipynb", "--html")
    results = key_results(nbformat.read(installed.folder / "out.ipynb", 4))
    f1 = next(value for name, value in results.items() if name.startswith("F1"))
    assert f1 == pytest.approx(2 / 3)
    assert "<math" in (installed.folder / "out.html").read_text(encoding="utf-8")


def test_run_with_a_table(installed):
    (installed.folder / "sinif.csv").write_text("ad;tp;fn\na;15;5\nb;5;15\n")
    installed.run("arshin", "run", "03", "--table", "sinif.csv", "-o", "sinif")
    header, *rows = load_workbook(installed.folder / "sinif/xulase.xlsx").active.values
    f1 = next(place for place, name in enumerate(header) if name.startswith("F1"))
    assert [row[f1] for row in rows] == pytest.approx([2 / 3, 2 / 7])


def test_report(installed):
    table = load_breast_cancer(as_frame=True).frame.iloc[:, -6:]
    table.to_csv(installed.folder / "data.csv", index=False)
    installed.run("arshin", "report", "data.csv", "--target", "target", "-o", "report.html")
    assert "worst concave points" in (installed.folder / "report.html").read_text(encoding="utf-8")
    assert (installed.folder / "report.ipynb").exists()


def test_export(installed):
    installed.run("arshin", "export", "kaggle", "kaggle")
    exported = sorted(installed.folder.glob("kaggle/*/*.ipynb"))
    assert [path.name for path in exported] == LESSONS
    setup = nbformat.read(exported[1], 4).cells[0].source
    script = installed.folder / "unpack.py"
    script.write_text(f"{setup}\nimport arshin.text\nprint(arshin.__file__)", encoding="utf-8")
    assert "site-packages" not in installed.run("python", script)
