from pathlib import Path

import pytest

from arshin.notebook.lessons import all_lessons, all_pages, find_lesson, read_notebook

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"


@pytest.mark.parametrize("name", ["1", "01", "metrikler", "01_Metrikler", "01_metrikler.ipynb"])
def test_a_checkout_serves_its_own_lessons_by_number_or_name(name):
    assert find_lesson(name) == NOTEBOOKS / "01_metrikler.ipynb"


@pytest.mark.parametrize("name", ["99", "", "missing/01_metrikler.ipynb"])
def test_an_unknown_lesson_lists_the_real_ones(name):
    with pytest.raises(ValueError, match=r"(?s)tapılmadı.*\n  01_metrikler"):
        find_lesson(name)


def test_bridges_follow_their_lesson_and_the_glossary_is_no_lesson(tmp_path, monkeypatch):
    stems = ["03_f1", "03a_bir", "03b_iki", "04_hedd", "13_son", "luget"]
    for stem in stems:
        (tmp_path / f"{stem}.ipynb").touch()
    monkeypatch.setattr("arshin.notebook.lessons.shipped", lambda _: tmp_path)
    assert [path.stem for path in all_pages()] == stems
    assert [path.stem for path in all_lessons()] == stems[:-1]
    assert [find_lesson(name).stem for name in ("3", "3A", "iki", "4", "13")] == stems[:-1]


def test_a_misspelled_lesson_gets_a_suggestion():
    with pytest.raises(ValueError, match="Bəlkə «metrikler»"):
        find_lesson("metriklər")


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\xfe\x00", b'{"nbformat": 4}'])
def test_a_file_that_is_no_notebook_is_named(tmp_path, content):
    (tmp_path / "x.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="Jupyter dəftəri deyil"):
        read_notebook(tmp_path / "x.ipynb")
