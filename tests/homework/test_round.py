"""The whole round: a lecturer assigns, students answer, and the lecturer grades."""

import contextlib
import io
import json
import lzma
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_output
from openpyxl import load_workbook

from arshin.archives import zipped
from arshin.cli.homework import assign, grade
from arshin.homework import answers
from arshin.homework.answers import answers_in
from arshin.homework.key import read_key

NAMES = [f"Tələbə {n:02}" for n in range(1, 11)]
KEY = Path("ev/acar.json")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, line, code=0):
    result = CliRunner().invoke(command, line, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def assigned(names=NAMES, lessons="01", code=0):
    Path("qrup.txt").write_text("\n".join(names), encoding="utf-8")
    output = run(assign, f"{lessons} --roster qrup.txt -o ev", code)
    return output if code else read_key(KEY).students


def handed_out():
    return {path.name: path.read_bytes() for path in Path("ev/telebeler").iterdir()}


def notebook_of(student, *typed):
    notebook = nbformat.read(f"ev/telebeler/{student.stem}.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.id.startswith("cavab")]
    for cell, text in zip(cells, typed, strict=False):
        cell.source = cell.source.replace("...", str(text))
    return notebook


def executed(notebook):
    """Run the cells in this process, with as much of IPython as they use."""
    events = SimpleNamespace(register=lambda *_: None)
    shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=[]), events=events)
    names = {"get_ipython": lambda: shell, "np": np}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        shell.history_manager.input_hist_raw.append(cell.source)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                exec(cell.source, names)
                cell.outputs = [new_output("stream", text=printed.getvalue())]
            except (SyntaxError, NameError, TypeError):
                cell.outputs = [new_output("error", ename="", evalue="", traceback=[])]
    return notebook


def solved(student):
    return executed(notebook_of(student, *(f"{p.answer} * 1" for p in student.problems.values())))


def graded(files):
    contents = {k: v if isinstance(v, bytes) else json.dumps(v).encode() for k, v in files.items()}
    Path("cavablar.zip").write_bytes(zipped(contents))
    run(grade, f"cavablar.zip --key {KEY} -o q.xlsx")
    sheets = {sheet.title: list(sheet.values) for sheet in load_workbook("q.xlsx")}
    return {
        title: [dict(zip(header, row, strict=True)) for row in rows]
        for title, (header, *rows) in sheets.items()
    }


def page(student):
    return Path(f"q_reyler/{student.stem}.html").read_text(encoding="utf-8")


def test_a_notebook_runs_in_a_real_kernel_and_survives_a_platforms_saving():
    (student,) = assigned(NAMES[:1])
    slip = student.problems["01.2"].slips[0]
    notebook = notebook_of(student, "100 * tp / (tp + missed)", f"{slip.value:.1f}", "1 / 0")
    notebook.cells[5].source = notebook.cells[5].source.replace(
        "# Həllinizi bura yazın.", "%time tp = flagged - innocent"
    )
    NotebookClient(notebook, allow_errors=True).execute()
    for cell in notebook.cells:
        del cell["id"]
        cell.metadata = {"id": "xYz"}
    notebook.update(nbformat_minor=0, metadata={"colab": {}})
    sheets = graded({"Copy of Untitled0.ipynb": notebook})
    (row,) = sheets["Qiymətlər"]
    assert [row[task] for task in student.problems] == [1, 0, "yoxlanmadı"]
    assert (row["Cəmi"], row["Diqqət"]) == (1, "xana xəta ilə bitib (01.3)")
    assert sheets["Səhvlər"][0]["Səhv"] == slip.remark and slip.remark in page(student)


def test_a_notebook_is_small_valid_and_holds_nothing_but_the_problems():
    first, second = assigned(NAMES[:2], "01 13")
    text = Path(f"ev/telebeler/{first.stem}.ipynb").read_text(encoding="utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert len(text) < 15_000 and first.name in text and second.token not in text
    assert re.findall(r"import \w+", text) == ["import zlib"]
    for problem in first.problems.values():
        assert repr(problem.answer) not in text or problem.answer == round(problem.answer, 1)
        assert problem.method[:30] not in text
    KEY.parent.rename("other")
    (again,) = assigned(NAMES[:1], "01 13")
    assert again.token != first.token and again.problems != first.problems


@pytest.mark.parametrize(
    ("ran", "left", "value", "note"),
    [
        ("1 / 4", None, 0.25, ""),
        ("np.array([0.25])", None, 0.25, ""),
        ("0,25", None, 0.25, ""),
        ("-0,5", None, -0.5, ""),
        ("'25%'", None, 0.25, ""),
        ("0.1234567890123456", None, 0.123456789012, ""),
        ("(67,2)", None, 67.2, ""),
        ("0,05", None, 0.05, answers.TYPED),
        ("25%", None, 0.25, answers.TYPED),
        ("...", "1.250", 1.25, answers.TYPED),
        ("0.3", "0.25", 0.25, answers.RETYPED),
        ("0.3", "1 / 4", 0.3, answers.EDITED),
        ("...", "1 / 4", None, answers.NOT_RUN),
        ("...", "round(0.25, 2)", None, answers.NOT_RUN),
        ("recall", None, None, answers.FAILED),
        ("np.ones(2)", None, None, answers.NO_NUMBER),
        ("np.nan", None, None, answers.NO_NUMBER),
    ],
)
def test_what_was_run_and_what_was_left_in_the_cell(ran, left, value, note):
    (student,) = assigned(NAMES[:1])
    notebook = executed(notebook_of(student, ran))
    notebook.cells[5].source = notebook_of(student, left or ran).cells[5].source
    (answer,), *others = answers_in(notebook, student.problems).values()
    assert (answer.value, answer.note) == (value, note) and not any(others)


@pytest.mark.parametrize(
    ("cell", "ran", "mark", "note"),
    [
        ('cavab("01.1", {right} * 1)\n"""\ncavab("01.1", 1)\n"""', True, 1, None),
        ("'''\ncavab('01.1', 1)\n'''\ncavab('01.1', {right})", False, 1, answers.TYPED),
        ('if False:\n    cavab("01.1", 1)\ncavab("01.1", {right} * 1)', True, 1, None),
        ('print("Nəticə:", end=" ")\ncavab("01.1", {right} * 1)', True, 1, None),
        ('x = {right}; cavab("01.1", x)  # cavab("01.1", 1)', True, 1, None),
        ('cavab("01.1", 1)\ncavab("01.1", {right})', True, "yoxlanmadı", "fərqli cavab"),
        ('cavab("01.1", 1)\ncavab("01.1", 1 + 1)', True, 0, None),
        ('cavab("01.1", ...) {right}', True, "yoxlanmadı", answers.BESIDE),
        ('cavab("01.1", ...)\n{right}', True, "yoxlanmadı", answers.BESIDE),
        ('cavab = {right}\ncavab("01.1", ...)', True, "yoxlanmadı", answers.FAILED),
        ('cavab("01.1", ...)', True, "cavabsız", "heç bir cavab"),
    ],
)
def test_a_right_answer_is_never_marked_wrong(cell, ran, mark, note):
    (student,) = assigned(NAMES[:1])
    notebook = notebook_of(student)
    notebook.cells[5].source = cell.format(right=round(student.problems["01.1"].answer, 3))
    del notebook.cells[6:]
    notebook.cells += [new_code_cell(f'cavab("01.{n}", ...)') for n in (2, 3)]
    (row,) = graded({"1.ipynb": executed(notebook) if ran else notebook})["Qiymətlər"]
    assert row["01.1"] == mark and (note in row["Diqqət"] if note else not row["Diqqət"])


def test_a_line_pasted_into_the_next_task_or_mended_after_its_run_goes_to_the_lecturer():
    (student,) = assigned(NAMES[:1])
    notebook = notebook_of(student, student.problems["01.1"].answer, "...", "0 + 1")
    notebook.cells[7].source += '\ncavab("01.1", 0 + 1)'
    executed(notebook).cells[9].source += " # düzəltdim"
    (row,) = graded({"1.ipynb": notebook})["Qiymətlər"]
    assert [row[task] for task in student.problems] == ["yoxlanmadı", "cavabsız", "yoxlanmadı"]


def test_run_all_goes_on_past_a_task_that_fails_or_takes_the_name_cavab():
    (student,) = assigned(NAMES[:1])
    notebook = notebook_of(student, "cavab", "1 / 0", f"{student.problems['01.3'].answer} * 1")
    notebook.cells[5].source = f"cavab = 5\n{notebook.cells[5].source}"
    NotebookClient(notebook).execute()  # like JupyterLab, it stops at an untagged error
    (row,) = graded({"1.ipynb": notebook})["Qiymətlər"]
    assert [row[task] for task in student.problems] == ["yoxlanmadı", "yoxlanmadı", 1]


def test_a_corrected_file_whose_name_was_edited_counts_as_sent_twice():
    (student,) = assigned(NAMES[:1])
    corrected = solved(student)
    corrected.cells[1].source = "Mən, 651"
    (row,) = graded({"1.ipynb": notebook_of(student, 1), "2.ipynb": corrected})["Qiymətlər"]
    assert [row[task] for task in student.problems] == ["yoxlanmadı", 1, 1]
    assert "2 dəfə göndərilib" in row["Diqqət"]


def test_namesakes_are_told_apart_in_their_notebooks_and_their_marks():
    assigned(["Ad;Qrup", "Tələbə 01;651", "Tələbə 01;651"])
    students = assigned(["Ad;Qrup", "Tələbə 01;652"])
    captions = ["Tələbə 01 (651, adaş № 1)", "Tələbə 01 (651, adaş № 2)", "Tələbə 01 (652)"]
    for student, caption in zip(students, captions, strict=True):
        assert caption in unescape(notebook_of(student).cells[1].source)
    rows = graded({"1.ipynb": solved(students[2])})["Qiymətlər"]
    assert [row["Tələbə"] for row in rows] == captions and captions[2] in page(students[2])
    assert assigned(["Ad;Qrup;E-mail", "Tələbə 01;652;t@example.org"]) == students


def test_the_whole_list_is_printed_and_a_question_is_answered_with_name():
    Path("qrup.txt").write_text("1;Sınaqlı Bir;Sınaqlı Üç\n2;Sınaqlı İki;", encoding="utf-8")
    assert "--name" in run(assign, "01 --roster qrup.txt -o ev", 1) and not KEY.exists()
    output = run(assign, "01 --roster qrup.txt -o ev --name 2")
    assert "1. Sınaqlı Bir\n" in output and "2. Sınaqlı İki\n" in output
    run(assign, "01 --roster qrup.txt -o ev --name 3")
    assert [each.name[8:] for each in read_key(KEY).students] == ["Bir", "İki", "Üç"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="file names follow the locale only there")
def test_a_round_under_an_ascii_locale():
    Path("qrup.txt").write_text("Tələbə 01", encoding="utf-8")
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for line in "assign 01 --roster qrup.txt -o ev", f"grade ev/telebeler --key {KEY} -o q.xlsx":
        subprocess.run([sys.executable, "-m", "arshin", *line.split()], env=plain, check=True)
    assert list(handed_out()) == ["Tələbə-01.ipynb"] and Path("q_reyler/Tələbə-01.html").exists()


def test_homework_set_by_the_second_release_is_extended_and_marked():
    """The archive holds what commit 4c4aad8 wrote for lessons 01-15, and its roster."""
    archive = Path(__file__).with_name("second_release_homework.json.xz")
    stored = json.loads(lzma.decompress(archive.read_bytes()))
    for name, text in stored.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    files, old = handed_out(), json.loads(stored[KEY.as_posix()])["students"]
    roster = [*stored["qrup.csv"].splitlines(), "3;Sınaqlı Üçüncü;651"]
    first, second, late = assigned(roster, "01-15")
    assert files.items() < handed_out().items() and late.name == "Sınaqlı Üçüncü"
    right = [f"{problem['answer']} * 1" for problem in old[0]["problems"].values()]
    slips = [problem["slips"][0] for problem in old[1]["problems"].values()]
    sent = [executed(notebook_of(first, *right)), notebook_of(second, *slips), solved(late)]
    sheets = graded({f"{number}.ipynb": notebook for number, notebook in enumerate(sent)})
    assert [row["Cəmi"] for row in sheets["Qiymətlər"]] == [45, 0, len(late.problems)]
    assert page(second).count("Ehtimal olunan səhv") == 45


def test_an_answer_given_without_its_line_goes_to_the_lecturer():
    (student,) = assigned(NAMES[:1])
    notebook = solved(student)
    notebook.cells[5] = new_code_cell("cavab = 25")
    (row,) = graded({"1.ipynb": notebook})["Qiymətlər"]
    assert (row["01.1"], row["Diqqət"]) == ("yoxlanmadı", f"{answers.NO_LINE} (01.1)")


def test_a_task_left_blank_is_explained_only_in_a_notebook_that_was_marked():
    tried, idle = assigned(NAMES[:2])
    graded({"1.ipynb": notebook_of(tried, 0), "2.ipynb": notebook_of(idle)})
    assert (page(tried).count("Həll yolu"), page(idle).count("Həll yolu")) == (3, 0)


def test_each_trouble_is_named_and_none_scores_zero():
    (stranger,) = assigned(NAMES[:1])
    stray = solved(stranger)
    KEY.parent.rename("other")
    s = assigned()
    unrun = notebook_of(s[3], *["1 + 1"] * 3)
    retried = solved(s[5])
    retried.cells[5].source = 'cavab("01.1", 1)'
    retried.cells.append(new_code_cell("open('ran', 'w')"))
    renamed = solved(s[0])
    renamed.cells[1].source, renamed.cells[5].source = s[6].name, 'cavab("01.1", 1)'
    mixed = solved(s[8])
    mixed.cells[5] = solved(s[0]).cells[5]
    sheets = graded(
        {
            "a/b.zip": zipped({"x.ipynb": json.dumps(solved(s[0])).encode()}),
            "Tələbə 03_77_assignsubmission_file_/ev.ipynb": b'{"cells": [',
            "4.ipynb": unrun,
            "5.ipynb": notebook_of(s[4]),
            "6.ipynb": solved(s[5]),
            "6 (1).ipynb": retried,
            "tələbə07_12_34_ev.ipynb": renamed,
            "08 Tələbə/ev.ipynb": stray,
            "9.ipynb": mixed,
            "10.ipynb": solved(s[9]),
            "10 (1).ipynb": notebook_of(s[9]),
        }
    )
    expected = [
        (3, "«Tələbə 07» adı ilə göndərilib, içindəki ad dəyişdirilib"),
        (None, "tapılmadı"),
        (None, "zədələnib"),
        (None, "icra olunmayıb (01.1, 01.2, 01.3)"),
        (None, "heç bir cavab yoxdur"),
        (2, "2 dəfə göndərilib; bir neçə fərqli cavab var (01.1)"),
        (None, "«Tələbə 01» üçün yazılmış"),
        (None, "başqa ev tapşırığının"),
        (None, "bir neçə tələbənin kodu"),
        (3, "2 dəfə göndərilib"),
    ]
    for row, (total, note) in zip(sheets["Qiymətlər"], expected, strict=True):
        assert row["Cəmi"] == total and note in row["Diqqət"]
        assert 0 not in [row[task] for task in s[0].problems]
    assert len(sheets["Fayllar"]) == 11 and not Path("ran").exists()
    assert "Tələbə 01" not in page(s[6]) and "Düz cavab" not in page(s[3])


def test_a_longer_or_reordered_roster_changes_nobodys_homework():
    before = assigned(["Ad;Qrup", "Tələbə 01;651", "Tələbə 02;651", "Tələbə 03;651"])
    files = handed_out()
    Path("ev/telebeler/Tələbə-03.ipynb").unlink()
    after = assigned(["Ad;Qrup", "Tələbə 01;652", "Tələbə 03;", "TƏLƏBƏ 01;651"], "1")
    assert after[:3] == before and files.items() < handed_out().items()
    assert [(each.stem, each.details) for each in after[3:]] == [("Tələbə-01-2", "652")]
    rows = graded({"Tələbə 01/ev.ipynb": solved(after[3])})["Qiymətlər"]
    assert [row["Cəmi"] for row in rows] == [None, None, None, 3] and not rows[3]["Diqqət"]


def test_handed_out_homework_is_never_replaced():
    assigned()
    files, key = handed_out(), KEY.read_bytes()
    assert "başqa ev tapşırığı" in assigned(lessons="02", code=1)
    assert "tapşırığı yoxdur" in assigned(lessons="03a", code=1)
    assert KEY.read_bytes() == key
    KEY.write_bytes(key[:-9])
    assert "zədələnib" in assigned(code=1)
    KEY.unlink()
    assert "acar.json yoxdur" in assigned(code=1) and handed_out() == files


def test_grading_again_replaces_only_an_unedited_sheet():
    first, second = assigned(NAMES[:2])
    graded({"1.ipynb": solved(first)})
    rows = graded({"1.ipynb": solved(first), "2.ipynb": solved(second)})["Qiymətlər"]
    assert [row["Cəmi"] for row in rows] == [3, 3] and "3 / 3" in page(second)
    book = load_workbook("q.xlsx")
    book.active["C2"] = 2
    book.save("q.xlsx")
    edited = Path("q.xlsx").read_bytes()
    assert "toxunulmadı" in run(grade, f"cavablar.zip --key {KEY} -o q.xlsx", 1)
    assert Path("q.xlsx").read_bytes() == edited


def test_marks_kept_among_the_submissions_are_not_taken_for_one():
    assigned()
    for _ in range(2):
        assert "Yoxlanmayan" not in run(grade, f"ev --key {KEY} -o ev/q.xlsx")


def test_names_and_answers_stay_text():
    name = "=A1+<i>$x$</i> *../b*"
    (student,) = assigned(["Ad", name])
    assert list(handed_out()) == ["A1-i-x-i-b.ipynb"]
    assert not re.search(r"<i>|\$|\*", notebook_of(student).cells[1].source)
    notebook = executed(notebook_of(student, "'=<i>'", 1))
    notebook.cells.append(new_code_cell('cavab("01.3", \ud800\uffff)'))
    sheets = graded({"=1.ipynb": notebook})
    assert sheets["Qiymətlər"][0]["Tələbə"] == name and sheets["Cavablar"][0]["Cavabı"] == "=<i>"
    cells = (cell for sheet in load_workbook("q.xlsx") for row in sheet for cell in row)
    assert all(cell.data_type != "f" for cell in cells) and "<i>" not in page(student)
