import json
import os
import sqlite3
from io import BytesIO

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook
from openpyxl import load_workbook

from arshin import ArshinError
from arshin.notebook.files import check_output, set_aside, trust, write_files, write_results
from arshin.notebook.workbook import workbook


def add_a_sheet(path):
    with pd.ExcelWriter(path, mode="a") as writer:
        pd.DataFrame({"bal": [5]}).to_excel(writer, sheet_name="ballar")


def retype(path):
    path.write_bytes(path.read_bytes().replace(b"first", b"other"))


RESULTS = {
    "a.ipynb": (new_notebook(cells=[new_code_cell("first")]), retype),
    "a.html": ('<p>first "arshin_fingerprint": "0123456789abcdef"</p>', retype),
    "a.json": ('{"ə": "first"}', retype),
    "a.xlsx": (workbook({"a": [["first"]]}), add_a_sheet),
}


@pytest.mark.parametrize("name", RESULTS)
def test_only_our_own_unchanged_file_is_replaced_without_force(tmp_path, name):
    (content, edit), path, other = RESULTS[name], tmp_path / name, tmp_path / "other.html"
    path.write_text("someone's own")
    with pytest.raises(ArshinError, match="--force"):
        check_output(path)
    write_results({path: content}, force=True)
    write_results({path: content})
    edit(path)
    edited = path.read_bytes()
    with pytest.raises(ArshinError, match="--force"):
        write_results({other: "new", path: content})
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], edited)


def test_fingerprinted_files_still_open_and_a_notebook_may_be_looked_at(tmp_path):
    write_results({tmp_path / name: content for name, (content, _) in RESULTS.items()})
    assert json.loads((tmp_path / "a.json").read_bytes())["ə"] == "first"
    for engine in ("openpyxl", "calamine"):
        assert list(pd.read_excel(tmp_path / "a.xlsx", engine=engine)) == ["first"]
    opened = nbformat.read(tmp_path / "a.ipynb", 4)
    opened.metadata.language_info = {"name": "python", "version": "3.13"}
    nbformat.write(opened, tmp_path / "a.ipynb")
    check_output(tmp_path / "a.ipynb")


def test_text_stays_text_in_a_workbook():
    given = ["=1+1", "007", "#N/A", "a\x07b", 10**20 + 1, np.int64(3), 1 / 4, float("nan"), None]
    sheet = load_workbook(BytesIO(workbook({"Ballar": [given, [1] * 9]})))["Ballar"]
    kept = ["=1+1", "007", "#N/A", "a b", str(10**20 + 1), 3, 0.25, "təyin olunmayıb", None]
    assert [cell.value for cell in sheet[1]] == kept
    assert "".join(cell.data_type for cell in sheet[1]) == "sssssnnsn"


def test_a_full_disk_under_the_list_of_trusted_notebooks_is_no_failure(tmp_path, monkeypatch):
    tried = []

    def sign(self, notebook):
        tried.append(notebook)
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(NotebookNotary, "sign", sign)
    trust(new_notebook())
    assert len(tried) == 1


def test_a_failed_write_changes_none_of_the_files(tmp_path):
    (tmp_path / "a").write_text("earlier")
    with pytest.raises(UnicodeError):
        write_files({tmp_path / "a": "new", tmp_path / "b": "\ud800"})
    assert list(tmp_path.iterdir()) == [tmp_path / "a"]
    assert (tmp_path / "a").read_text() == "earlier"


@pytest.mark.skipif(os.name != "posix", reason="uses links and modes")
def test_links_are_followed_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real.html", tmp_path / "link.html"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with pytest.raises(ValueError, match="giriş faylıdır"):
        check_output(link, [real], force=True)
    write_files({link: "new"})
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


def test_setting_aside_twice_loses_nothing(tmp_path):
    for text in ("first", "second"):
        (tmp_path / "a.html").write_text(text)
        set_aside(tmp_path / "a.html")
    kept = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert kept == {"a.kohne-1.html": "first", "a.kohne-2.html": "second"}
