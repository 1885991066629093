import json
import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from arshin.export import kaggle
from arshin.export.alone import needed_files, runs_alone
from arshin.notebook.lessons import all_lessons, all_pages, find_lesson, lesson_id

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
        names = ZipFile(BytesIO(b64decode(setup.source.split('"')[-2]))).namelist()
        assert f"arshin/course/lessons/lesson{lesson_id(lesson)}/quiz.toml" in names
        assert not [name for name in names if name.startswith("arshin/runner")]


def test_only_the_lessons_that_the_code_imports_are_packed():
    code = "%precision 3\nfrom arshin.course.lessons import lesson01 as lesson  # not lesson08"
    folders = {path.parent.name for path in needed_files([code])}
    assert {"lesson01", "shapley", "data"} <= folders
    assert "lesson08" not in folders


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
