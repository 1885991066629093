import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from arshin.course.lessons import lesson00
from arshin.course.outline import outline
from arshin.export.alone import runs_alone
from arshin.lab.update import update_folder
from arshin.notebook.lessons import find_lesson, read_notebook

TASK = lesson00.to_centimetres
RIGHT, DIVIDED = (lambda length: length * 71), (lambda length: length / 71)
SLIP = TASK.slips[0].message
CODE = "open('ran', 'w')\nlesson.to_centimetres.check(to_centimetres)"
SYNTAX_ERROR = {"output_type": "error", "ename": "SyntaxError", "evalue": "", "traceback": []}


def checked(function):
    verdict = TASK.check(function)
    TASK.accepted = None
    data = {"text/plain": repr(verdict)}
    return {"output_type": "display_data", "data": data, "metadata": verdict.metadata}


def write(name, notebook):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(notebook))


def hand_in(name, *outputs, colab=False):
    notebook = json.loads(find_lesson("00").read_bytes())
    for cell in notebook["cells"]:
        if cell["id"] == "exercise-to_centimetres":
            cell.update(source=CODE, outputs=list(outputs))
        if colab:
            notebook["nbformat_minor"], cell["metadata"] = 0, {"id": cell.pop("id")[::-1]}
            cell["outputs"] = [output | {"metadata": {}} for output in cell.get("outputs", [])]
    write(name, notebook)


def sheet(title, path="veziyyet.xlsx"):
    return list(load_workbook(path)[title].values)[1:]


@pytest.fixture
def group():
    hand_in("qrup/Aysel.ipynb", checked(RIGHT))
    hand_in("qrup/Babək_00_baslangic.ipynb", checked(DIVIDED))
    hand_in("qrup/Cavid_17_assignsubmission_file_/00_baslangic.ipynb", checked(DIVIDED), colab=True)
    hand_in("qrup/=1+1/00_baslangic (1).ipynb", SYNTAX_ERROR)
    hand_in("qrup/Elçin/arshin-dersleri/00_baslangic.ipynb")
    hand_in("qrup/Elçin/arshin-dersleri/ehtiyat/1/00_baslangic.ipynb", checked(RIGHT))
    shutil.copy(find_lesson("00"), "qrup/Fidan 00.ipynb")
    Path("qrup/Günel.ipynb").write_text('{"cells": [')
    write("qrup/qeyd.ipynb", {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []})


@pytest.mark.parametrize("source", ["qrup", "qrup.zip"])
def test_a_class_gets_a_workbook_and_its_commonest_slips(arshin, group, source):
    shutil.make_archive("qrup", "zip", ".", "qrup")
    result = arshin("status", source)
    assert sheet("Tapşırıqlar") == [
        ("=1+1", 0, 1, "✗ səhv"),
        ("Aysel", 1, 0, "✓ düz"),
        ("Babək", 0, 1, "✗ səhv"),
        ("Cavid_17", 0, 1, "✗ səhv"),
        ("Elçin", 0, 0, "? yoxlanmayıb"),
        ("Fidan", 0, 0, "○"),
    ]
    assert load_workbook("veziyyet.xlsx")["Tapşırıqlar"]["A2"].data_type == "s"
    assert sheet("Səhvlər")[0] == ("00 №1 to_centimetres", 2, SLIP, "Babək, Cavid_17")
    assert f"2 tələbə, 00 №1 to_centimetres: «{SLIP}»" in result.output
    assert "Günel.ipynb»: zədələnib" in result.output
    assert "qeyd.ipynb»: kursun dərslərindən biri deyil" in result.output
    assert not Path("ran").exists()


def test_an_edited_workbook_is_never_replaced(arshin, group):
    for _ in range(2):
        assert "xlsx»" not in arshin("status", "qrup", "-o", "qrup/a.xlsx").output
    book = load_workbook("qrup/a.xlsx")
    book.active["F2"] = "danışdım"
    book.save("qrup/a.xlsx")
    edited = Path("qrup/a.xlsx").read_bytes()
    result = arshin("status", "qrup", "-o", "qrup/a.xlsx")
    assert (result.exit_code, Path("qrup/a.xlsx").read_bytes()) == (1, edited)


def test_numbers_in_a_files_name_tell_students_apart(arshin):
    hand_in("qrup/A/00_baslangic_101.ipynb")
    hand_in("qrup/A/00_baslangic_102.ipynb")
    hand_in("qrup/651_17_00_baslangic.ipynb")
    arshin("status", "qrup")
    assert [row[0] for row in sheet("Tapşırıqlar")] == ["651_17", "A/101", "A/102"]


@pytest.mark.parametrize(
    "copy", ["{} (1)", "{}(2)", "Copy_of_{}", "Copy of {} (1)", "{}-Copy1", "{} - Copy"]
)
def test_a_second_download_is_the_same_learners(arshin, copy):
    hand_in("yüklənənlər/00_baslangic.ipynb", checked(DIVIDED))
    hand_in(f"yüklənənlər/{copy.format('00_baslangic')}.ipynb", checked(RIGHT))
    output = arshin("status", "yüklənənlər").output
    assert "tapşırıqlar: 1." in output and "bir neçə nüsxəsi var" in output
    assert not Path("veziyyet.xlsx").exists()


def test_canvas_gives_each_file_a_number_and_each_user_is_one_student(arshin):
    hand_in("qrup/aliyevaaysel_71_90211_00_baslangic.ipynb", checked(RIGHT))
    hand_in("qrup/aliyevaaysel_72_90213_ev işi.ipynb", checked(DIVIDED))
    shutil.copy(find_lesson("01"), "qrup/aliyevaaysel_LATE_71_90212_01_metrikler-1.ipynb")
    arshin("status", "qrup")
    assert [(row[0], *row[2:]) for row in sheet("Dərslər")] == [
        ("aliyevaaysel_71", 1, 0),
        ("aliyevaaysel_72", 0, None),
    ]


def test_a_whole_folder_counts_with_its_projects_and_without_its_review(arshin):
    update_folder(Path("qrup/Aysel"))
    shutil.copytree("qrup/Aysel", "qrup/Babək")
    output = arshin("status", "qrup").output
    assert "Oxunmayan" not in output and all(lesson.title in output for lesson in outline())


def test_a_second_copy_counts_once_and_a_missing_lesson_is_blank(arshin):
    hand_in("qrup/Aysel/00_baslangic.ipynb", checked(DIVIDED))
    hand_in("qrup/Aysel/00_baslangic-Copy1.ipynb", checked(RIGHT))
    shutil.copy(find_lesson("01"), "qrup/Babək.ipynb")
    assert "ən yaxşı cəhd sayılıb: «Aysel»" in arshin("status", "qrup").output
    assert [(row[0], *row[2:]) for row in sheet("Dərslər")] == [
        ("Aysel", 1, None),
        ("Babək", None, 0),
    ]


def test_the_learners_own_folder_is_the_default(arshin, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: Path("ev"))
    assert "arshin lab" in arshin("status").output
    hand_in("ev/arshin-dersleri/00_baslangic.ipynb", checked(DIVIDED))
    hand_in("ev/arshin-dersleri/ehtiyat/1/00_baslangic.ipynb", checked(RIGHT))
    Path("ev/arshin-dersleri/examples").mkdir()
    output = arshin("status").output
    assert "✗ 0/1; düzəldin: №1 to_centimetres" in output
    assert SLIP in output
    hand_in("ev/arshin-dersleri/köhnə.ipynb", checked(RIGHT))
    assert "tapşırıqlar: 1. Davam edin: 01_metrikler.ipynb." in arshin("status").output
    assert not Path("veziyyet.xlsx").exists()


def test_a_download_from_the_site_is_read(arshin):
    notebook = runs_alone(read_notebook(find_lesson("00")))
    write("qrup/Babək.ipynb", notebook)
    (cell,) = [cell for cell in notebook.cells if cell.id == "exercise-to_centimetres"]
    cell.source, cell.outputs = CODE, [checked(RIGHT)]
    write("qrup/Aysel.ipynb", notebook)
    arshin("status", "qrup")
    assert sheet("Tapşırıqlar") == [("Aysel", 1, 0, "✓ düz"), ("Babək", 0, 0, "○")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("yox", "tapılmadı"), (".", "kursun dərsi tapılmadı"), (". -o a.csv", ".xlsx")],
)
def test_bad_input_is_explained(arshin, line, cause):
    result = arshin("status", *line.split())
    assert result.exit_code == 1
    assert cause in result.output
