import json
import re
import subprocess
import sys
import tarfile
import tomllib
from base64 import b85decode
from io import BytesIO
from pathlib import Path

import nbformat
import pytest

from arshin.export import kaggle
from arshin.export.alone import needed_files, runs_alone
from arshin.notebook.lessons import PACKAGE, all_lessons, all_pages, find_lesson, lesson_id, shipped

NOTEBOOK = Path("k/01_metrikler/01_metrikler.ipynb")
METADATA = NOTEBOOK.with_name("kernel-metadata.json")


@pytest.fixture
def one_lesson(monkeypatch):
    monkeypatch.setattr(kaggle, "all_pages", lambda: [find_lesson("01")])


def test_every_lesson_is_exported_whole_small_and_without_dangling_links(arshin):
    assert arshin("export", "kaggle", "k", "--user", "someone").exit_code == 0
    ids = {json.loads(path.read_text())["id"] for path in Path("k").glob("*/*.json")}
    assert len(ids) == len(all_pages())
    assert all(path.read_bytes().isascii() for path in Path("k").glob("*/*"))
    for lesson in all_lessons():
        folder = Path("k", lesson.stem)
        metadata = json.loads((folder / "kernel-metadata.json").read_text())
        assert metadata["id"] == "someone/" + metadata["title"].lower().replace(" ", "-")
        assert (metadata["is_private"], metadata["enable_internet"]) == (True, False)
        assert (folder / metadata["code_file"]).stat().st_size < 900_000

        setup, *cells = nbformat.read(folder / metadata["code_file"], 4).cells
        for cell, original in zip(cells, nbformat.read(lesson, 4).cells, strict=True):
            if cell.cell_type == "code":
                assert cell.source == original.source
            else:
                assert not re.search(r"\]\((?!https?:|#)[^)]+\.\w+(#.*)?\)|href=", cell.source)
                assert set(re.findall(r"kaggle.com/code/([^)]+)", cell.source)) <= ids
        with tarfile.open(fileobj=BytesIO(b85decode(setup.source.split('"')[-2]))) as archive:
            names = archive.getnames()
        assert f"arshin/course/lessons/lesson{lesson_id(lesson)}/__init__.py" in names
        commands = r"arshin/(cli|export|homework|lab|notebook)/|.*/homework\.py"
        assert not [name for name in names if re.match(commands, name)]


def carried(*cells):
    return {path.relative_to(PACKAGE).as_posix() for path in needed_files(list(cells))}


def test_only_what_the_code_reaches_is_packed():
    assert carried("import arshin") == {"__init__.py", "lazy.py"}
    means = carried("%precision 3\nimport arshin as a  # a.explain", "a.harmonic_mean([1])")
    assert "metrics/means.py" in means and not [name for name in means if "engine" in name]
    assert "data/nhanes.csv" in carried("def f():\n    from arshin.data import nhanes")
    assert not carried("if TYPE_CHECKING:\n    from arshin.data import nhanes")


def test_a_lesson_carries_the_quizzes_of_its_warm_up_and_the_review_all_cards():
    quizzes = sorted(PACKAGE.glob("course/lessons/*/quiz.toml"))
    for quiz in quizzes:
        files = carried(f"from arshin.course.lessons import {quiz.parent.name}")
        for question in tomllib.loads(quiz.read_text(encoding="utf-8")).get("warm_up", []):
            assert f"course/lessons/lesson{question.split('/')[0]}/quiz.toml" in files
    review = nbformat.read(shipped("notebooks") / "tekrar.ipynb", 4)
    files = needed_files([cell.source for cell in review.cells if cell.cell_type == "code"])
    assert {*quizzes, *PACKAGE.glob("course/lessons/*/homework.py")} <= set(files)


@pytest.mark.usefixtures("one_lesson")
def test_the_first_lesson_is_small_and_loads_no_engine(arshin):
    assert arshin("export", "kaggle", "k").exit_code == 0
    assert NOTEBOOK.stat().st_size < 185_000
    cells = [cell.source for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code"]
    assert not [name for name in carried(*cells[1:]) if name.startswith(("engine", "report"))]


# The package may be installed too, and then an import that was left out would still succeed.
RUN_ALONE = """
import json, sys
from IPython import InteractiveShell
shell = InteractiveShell.instance()
for cell in json.load(open(sys.argv[1])):
    shell.run_cell(cell).raise_error()
own = [module for name, module in sys.modules.items() if name.partition(".")[0] == "arshin"]
assert own and all(module.__file__.startswith(sys.argv[2]) for module in own)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in all_pages() if page.stem != "luget"], ids=lesson_id
)
def test_an_exported_page_runs_on_what_it_carries(page, tmp_path, monkeypatch):
    cells = kaggle.standalone(page, None).cells
    Path("cells.json").write_text(json.dumps([c.source for c in cells if c.cell_type == "code"]))
    for name, value in {"TMPDIR": tmp_path, "IPYTHONDIR": tmp_path, "MPLBACKEND": "agg"}.items():
        monkeypatch.setenv(name, str(value))
    command = [sys.executable, "-c", RUN_ALONE, "cells.json", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]


def test_a_page_without_code_needs_no_package():
    page = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Lüğət")])
    assert runs_alone(page) == page


@pytest.mark.usefixtures("one_lesson")
def test_exporting_again_keeps_edits(arshin):
    assert arshin("export", "kaggle", "k").exit_code == 0
    METADATA.write_text(json.dumps(json.loads(METADATA.read_text()) | {"is_private": False}))
    assert arshin("export", "kaggle", "k", "--user", "someone").exit_code == 0
    metadata = json.loads(METADATA.read_text())
    assert (metadata["id"], metadata["is_private"]) == ("someone/arshin-01-metrikler", False)

    edited = nbformat.read(NOTEBOOK, 4)
    edited.cells[-1].source = "my notes"
    nbformat.write(edited, NOTEBOOK)
    assert arshin("export", "kaggle", "k").exit_code == 1
    assert nbformat.read(NOTEBOOK, 4) == edited
    assert arshin("export", "kaggle", "k", "--force").exit_code == 0
    assert nbformat.read(NOTEBOOK, 4) != edited


@pytest.mark.usefixtures("one_lesson")
def test_a_lesson_past_kaggles_limit_is_refused(arshin, monkeypatch):
    monkeypatch.setattr(kaggle, "SIZE_LIMIT", 1000)
    assert "həddinə sığmır" in arshin("export", "kaggle", "k").output
    assert not Path("k").exists()
