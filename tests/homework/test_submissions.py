import json
from io import BytesIO
from zipfile import ZipFile, ZipInfo

import pytest

from arshin.archives import zipped
from arshin.checks import ArshinError
from arshin.homework import submissions
from arshin.homework.submissions import DAMAGED, NOT_A_NOTEBOOK, read_submissions

# As Colab saves it: no ids, and a field that the schema forbids.
OUTPUT = {"output_type": "stream", "name": "stdout", "text": ["a\n", "b"], "metadata": {}}
CELL = {"cell_type": "code", "metadata": {}, "source": ["x\n", "y"], "outputs": [OUTPUT]}
NOTEBOOK = json.dumps(
    {"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": [CELL]}
).encode()
FILES = {
    "Tələbə 01_7_assignsubmission_file_/iş.ipynb": NOTEBOOK,
    "__MACOSX/._iş.ipynb": b"\0",
    "a/.ipynb_checkpoints/iş-checkpoint.ipynb": NOTEBOOK,
    "b.zip": zipped({"c/iş.ipynb.txt": NOTEBOOK, ".DS_Store": b""}),
    "cut.ipynb": NOTEBOOK[:-9],
    "cut.zip": zipped({"iş.ipynb": NOTEBOOK})[:-30],
    "iş.pdf": b"%PDF\xff",
    "list.ipynb": b"[1]",
}


def troubles(path):
    return {each.name: each.trouble for each in read_submissions(path)}


def test_a_folder_and_its_zip_read_alike(tmp_path):
    for name, content in FILES.items():
        (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "all" / name).write_bytes(content)
    (tmp_path / "all.zip").write_bytes(zipped(FILES))
    expected = {
        "Tələbə 01_7_assignsubmission_file_/iş.ipynb": "",
        "b.zip/c/iş.ipynb.txt": "",
        "cut.ipynb": DAMAGED,
        "cut.zip": DAMAGED,
        "iş.pdf": NOT_A_NOTEBOOK,
        "list.ipynb": DAMAGED,
    }
    assert troubles(tmp_path / "all") == troubles(tmp_path / "all.zip") == expected
    (cell,) = next(read_submissions(tmp_path / "all.zip")).notebook.cells
    assert (cell.source, cell.execution_count, cell.outputs[0].text) == ("x\ny", None, "a\nb")


@pytest.mark.parametrize("name", ["Əliyev.ipynb", "Иванов.ipynb", "Müller.ipynb"])
def test_a_name_that_zipfile_has_decoded_is_left_as_it_is(name):
    """From Python 3.12 it reads WinRAR's Unicode Path field, and leaves the UTF-8 flag unset."""
    assert submissions._name(ZipInfo(name)) == name
    assert submissions._name(ZipInfo(name.encode().decode("cp437"))) == name  # as macOS writes


def test_nothing_is_unpacked(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/all.zip").write_bytes(zipped({"../iş.ipynb": NOTEBOOK}))
    assert troubles(tmp_path / "in/all.zip") == {"../iş.ipynb": ""}
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "all.zip"]


def test_an_archive_past_the_limit_is_refused_before_any_file_is_read(tmp_path):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr("a.ipynb", NOTEBOOK)
        archive.writestr("b.ipynb", b"")
        archive.getinfo("b.ipynb").file_size = submissions.MAX_UNPACKED
    (tmp_path / "all.zip").write_bytes(packed.getvalue())
    (tmp_path / "outer.zip").write_bytes(zipped({"a.zip": packed.getvalue(), "b.ipynb": NOTEBOOK}))
    with pytest.raises(ArshinError, match="çox böyükdür"):
        next(read_submissions(tmp_path / "all.zip"))
    assert troubles(tmp_path / "outer.zip") == {"a.zip": submissions.TOO_LARGE, "b.ipynb": ""}


def test_a_huge_or_deeply_packed_file_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_FILE", 5000)
    nested = NOTEBOOK
    for _ in range(6):
        nested = zipped({"a.zip": nested})
    files = {"a.zip": nested, "b.ipynb": NOTEBOOK + b" " * 5000, "c.ipynb": NOTEBOOK}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    deep, huge, fine = troubles(tmp_path / "all.zip").values()
    assert "qatdan çox" in deep and "böyükdür" in huge and not fine


@pytest.mark.parametrize(("name", "cause"), [("a.zip", "açılmadı"), ("a.rar", "deyil")])
def test_what_is_no_archive_is_refused(tmp_path, name, cause):
    (tmp_path / name).write_bytes(b"Rar!")
    with pytest.raises(ArshinError, match=cause):
        troubles(tmp_path / name)
