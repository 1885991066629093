import json
import os
import signal
import time
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_notebook
from openpyxl import load_workbook
from sklearn.metrics import roc_auc_score

from arshin.notebook.files import write_results
from arshin.notebook.lessons import find_lesson
from arshin.notebook.outputs import key_results


def test_lesson_03_shows_f1_for_the_given_counts(arshin):
    result = arshin("run", "03", "-p", "tp", "15", "-p", "fn", "5", "-o", "out.ipynb", "--html")
    assert result.exit_code == 0, result.output
    done = nbformat.read("out.ipynb", 4)
    f1 = next(value for name, value in key_results(done).items() if name.startswith("F1"))
    assert f1 == pytest.approx(2 / 3)
    page = Path("out.html").read_text(encoding="utf-8")
    assert "66.7%" in page
    assert "<math" in page
    assert "widget-view" not in Path("out.ipynb").read_text(encoding="utf-8")
    assert NotebookNotary().check_signature(done)


def test_text_stays_text_and_braces_stay_in_paths(arshin, tiny):
    label = "ə\"'\n\\{count} + open('made', 'w')"
    values = ["-p", "share", "0,3", "-p", "COUNT", "10", "-p", "label", label]
    result = arshin("run", tiny(name="{a}.ipynb"), *values, "-o", "new/{b}.ipynb")
    assert result.exit_code == 0, result.output
    results = key_results(nbformat.read("new/{b}.ipynb", 4))
    assert results == {"hasil": 3.0, "mətn": label, "boş": None}


def test_the_users_own_python3_kernel_is_not_used(arshin, tiny):
    kernel = Path(os.environ["JUPYTER_DATA_DIR"], "kernels", "python3")
    kernel.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Broken", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    assert arshin("run", tiny()).exit_code == 0
    assert key_results(nbformat.read("tiny_netice.ipynb", 4))["hasil"] == 0.5


def test_parameters_are_listed_with_their_descriptions(arshin, tiny):
    lines = arshin("run", tiny(), "--list").output.splitlines()
    assert lines == ["count = 1    say, 0 <= say", "share = 0.5  pay", "label = 'a'  ad"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-p cuont 3 -o out.ipynb", "Bəlkə «count»?"),
        ("-p count üç -o out.ipynb", "«count» parametri ədəd olmalıdır"),
        ("-p count -1 -o out.ipynb", "Xəta: «count» mənfi ola bilməz.\n"),
        ("-o tiny.ipynb --force", "giriş faylıdır"),
        ("-o data.csv", ".ipynb və ya .html"),
        ("-o out.ipynb/inside.ipynb", "qovluq deyil"),
    ],
)
def test_a_failure_is_short_and_changes_no_file(arshin, tiny, arguments, cause):
    tiny()
    write_results({Path("out.ipynb"): new_notebook()})
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = arshin("run", "tiny.ipynb", *arguments.split())
    assert result.exit_code == 1
    assert cause in result.output
    assert "Traceback" not in result.output
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("options", [["-o", "out.ipynb"], ["-t", "t.csv", "-o", "."]])
def test_an_edit_saved_during_the_run_is_kept(arshin, tiny, options):
    Path("t.csv").write_text("ad,count\nout,1\n")
    result = arshin("run", tiny("open('out.ipynb', 'w').write('saved meanwhile')"), *options)
    assert "--force" in result.output
    assert Path("out.ipynb").read_text() == "saved meanwhile"


def test_a_source_lesson_is_never_the_output(arshin, tiny, monkeypatch):
    monkeypatch.setattr("arshin.notebook.rerun.execute", lambda *_, **__: pytest.fail("ran"))
    result = arshin("run", tiny(), "-o", str(find_lesson("01")), "--force")
    assert result.exit_code == 1
    assert "dərslərin əslinin" in result.output


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(
    ("stop", "options"), [(signal.SIGINT, "-o out.ipynb"), (signal.SIGTERM, "-t t.csv -o . -j 1")]
)
def test_being_stopped_leaves_no_kernel_and_no_new_file(launch, tiny, stop, options):
    tiny("import os, time\nif count:\n    os.mkdir(f'pid-{os.getpid()}')\n    time.sleep(600)")
    Path("t.csv").write_text("ad,count\nout,0\nsecond,2\nthird,3\n")
    Path("out.ipynb").write_text("earlier")
    process = launch("run", "tiny.ipynb", "--force", *options.split())
    while not list(Path().glob("pid-*")):
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.05)
    process.send_signal(stop)
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 130
    assert output.endswith("Dayandırıldı.\n")
    assert "Traceback" not in output
    (marker,) = Path().glob("pid-*")
    with pytest.raises(ProcessLookupError):
        os.kill(int(marker.name[4:]), 0)
    assert {path.name for path in Path().iterdir()} == {
        "tiny.ipynb",
        "t.csv",
        "out.ipynb",
        marker.name,
    }
    assert Path("out.ipynb").read_text() == "earlier"


@pytest.mark.slow
def test_rows_of_a_first_release_table_that_bring_a_model_run_as_the_report(arshin):
    rng = np.random.default_rng(0)
    score = rng.random(300)
    data = {"y": (rng.random(300) < score).astype(int), "bal": score, "cavab": 1 * (score > 0.5)}
    pd.DataFrame(data).to_csv("k.csv", index=False)
    rows = ["A;k.csv;y;1;bal;;", "B;k.csv;y;1;;cavab;sinif", "C;k.csv;y;1;yoxdur;;"]
    Path("t.csv").write_text("\n".join(["ad;file;target;positive;score;prediction;kind", *rows]))
    for _ in range(2):
        result = arshin("run", "12", "--table", "t.csv", "-o", "n")
        assert "arshin report" in result.output and "2/3" in result.output
    header, *rows = load_workbook("n/xulase.xlsx").active.values
    assert [(row[0], row[-2]) for row in rows] == [("A", "A.html"), ("B", "B.html"), ("C", None)]
    assert "«yoxdur»" in rows[2][-1] and rows[0][header.index("score")] == "bal"
    assert f"{roc_auc_score(data['y'], score):.3f}" in Path("n/A.html").read_text(encoding="utf-8")
