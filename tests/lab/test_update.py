"""Updates between editions of a tiny course."""

import errno
import json
import os
import re
import socket
from itertools import count
from pathlib import Path

import nbformat
import pytest
from jupyter_core.paths import jupyter_runtime_dir
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arshin import ArshinError
from arshin.course.cells import has_tag
from arshin.course.output import VERDICT_KEY
from arshin.lab import update
from arshin.lab.handout import KEY
from arshin.lab.update import update_folder
from arshin.notebook.files import is_trusted, trust
from arshin.notebook.lessons import read_notebook

STUB = "def area(a, b):\n    return ...\n\n\nlesson.area.check(area)"
ANSWER = STUB.replace("...", "math.prod([a, b])")
FIRST = {
    "title": "# Sahə",
    "parameters": "side = 1  # tərəf\nunit = 'm'  # vahid",
    "setup": "import math\nimport lesson",
    "prose": "# Sahə iki tərəfin hasilidir",
    "exercise-area": STUB,
    "end": "# Yekun",
}
VERDICT = {"lesson": "01", "exercise": "area", "status": "right", "slip": None}


def new_cell(name, source):
    make = new_markdown_cell if source.startswith("# ") else new_code_cell
    return make(source, id=name, metadata={"tags": [name]} if name == "parameters" else {})


class Course:
    def __init__(self, root):
        self.shipped, self.folder = root / "shipped", root / "learner"
        self.shipped.mkdir()
        self.path = self.folder / "01_a.ipynb"

    def release(self, changes=(), name="01_a.ipynb", cells=FIRST):
        sources = cells | dict(changes)
        cells = [new_cell(*pair) for pair in sources.items() if pair[1]]
        nbformat.write(new_notebook(cells=cells), self.shipped / name)

    def work(self, changes):
        notebook = read_notebook(self.path)
        for cell in notebook.cells:
            cell.source = changes.get(cell.id, cell.source)
            if cell.source == ANSWER:
                shown = {"text/html": "<b>✓</b>"}
                cell.outputs = [new_output("display_data", shown, metadata={VERDICT_KEY: VERDICT})]
        nbformat.write(notebook, self.path)
        return notebook

    def update(self, name="01_a.ipynb"):
        self.news = update_folder(self.folder)
        return {cell.id: cell for cell in read_notebook(self.folder / name).cells}

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr("arshin.notebook.lessons.shipped", lambda _: course.shipped)
    course.release()
    course.update()
    return course


def earlier_work(cells):
    return [cell.source for cell in cells.values() if has_tag(cell, "earlier-work")]


def test_a_new_folder_is_trusted_and_a_missing_file_comes_back(course):
    assert is_trusted(read_notebook(course.path))
    assert course.folder / "examples/covid_variantlari.csv" in course.news.added
    course.path.unlink()
    course.update()
    assert str(course.news) == "Yeniliklər: 1 yeni fayl köçürüldü."


def test_an_answer_keeps_its_verdict_and_gets_what_it_needs_to_run(course):
    course.work({"exercise-area": ANSWER})
    course.release({"setup": "import lesson", "exercise-area": STUB[:-1] + ", on=(1, 2))"})
    cells = course.update()
    assert cells["exercise-area"].source == ANSWER[:-1] + ", on=(1, 2))"
    assert cells["exercise-area"].outputs[0].metadata[VERDICT_KEY] == VERDICT
    assert list(cells.values())[4].source.endswith("\nimport math")
    assert "\n" not in str(course.news)


@pytest.mark.parametrize("stub", ["", STUB.replace("a, b", "radius")], ids=["gone", "changed"])
def test_earlier_work_stays_as_text_through_later_editions(course, stub):
    course.work({"exercise-area": ANSWER})
    for title in ("# İkinci", "# Üçüncü"):
        course.release({"exercise-area": stub, "title": title})
        cells = course.update()
        (kept,) = earlier_work(cells)
        assert kept.startswith("> **Əvvəlki işiniz.**")
        assert ANSWER in kept
        assert not [c for c in cells.values() if c.cell_type == "code" and "prod" in c.source]
    assert len(list((course.folder / "ehtiyat").iterdir())) == 2


def test_an_answer_follows_its_exercise_to_another_lesson(course):
    course.work({"exercise-area": ANSWER})
    course.release({"exercise-area": ""})
    course.release(name="01a_b.ipynb", cells={"exercise-area": STUB})
    borrowed, answer = course.update("01a_b.ipynb").values()
    assert (borrowed.source.endswith("import math\nimport lesson"), answer.source) == (True, ANSWER)
    assert answer.outputs[0].metadata[VERDICT_KEY]["lesson"] == "01a"


@pytest.mark.parametrize(
    ("typed", "shipped", "result", "is_whole"),
    [
        ("side = 2.5  # tərəf", "n = 0\nside = 3  # ən", "n = 0\nside = 2.5  # ən", True),
        ("side = 1  # tərəf", "side = 3", "side = 3", True),
        ("side = 2  # tərəf", "width = 1", "width = 1", False),
        ("side = 2  # tərəf", "side = [1]", "side = [1]", False),
        ("side = 2  # mənim otağım", "side = 1", "side = 2", False),
        ("side = (2  # tərəf", "side = 1", "side = 1", False),
    ],
    ids=["chosen", "default", "renamed", "other kind", "own comment", "syntax error"],
)
def test_chosen_values_come_along_or_stay_in_sight(course, typed, shipped, result, is_whole):
    mine = f"{typed}\nunit = 'ş'  # vahid"
    course.work({"parameters": mine})
    course.release({"parameters": f"{shipped}\nunit = 'sm'"})
    cells = course.update()
    assert cells["parameters"].source.startswith(result)
    assert ("'ş'" in cells["parameters"].source) == ("(" not in typed)
    assert [mine in kept for kept in earlier_work(cells)] == ([] if is_whole else [True])


def test_edits_and_added_cells_stay_beside_their_neighbours(course):
    notebook = course.work({"title": "# Sahə!", "prose": FIRST["prose"] + ", deyəsən"})
    notebook.cells.insert(4, new_code_cell("1 / 0", id="mine"))
    nbformat.write(notebook, course.path)
    reworded = {"title": "# Sahə", "new": "# Yeni", "other": "# Sahə iki tərəfin hasilidir, bəli"}
    course.release(cells=reworded | {"end": "# Son"})
    cells = course.update()
    assert list(cells) == ["title", "new", "other", "evvelki-1", "mine", "end"]
    assert cells["title"].source == "# Sahə!"
    assert cells["evvelki-1"].source.endswith(", deyəsən")
    assert has_tag(cells["mine"], "raises-exception")


def test_work_is_found_after_an_editor_has_dropped_the_ids(course):
    notebook = course.work({"exercise-area": ANSWER})
    notebook.nbformat_minor = 4
    for cell in notebook.cells:
        del cell["id"]
    course.path.write_text(json.dumps(notebook))
    course.release({"end": "# Son"})
    cells = course.update()
    assert (list(cells), cells["exercise-area"].source) == (list(FIRST), ANSWER)


@pytest.mark.parametrize("was_trusted", [False, True])
def test_outputs_are_trusted_only_if_they_were(course, was_trusted):
    course.work({"exercise-area": ANSWER})
    if was_trusted:
        trust(read_notebook(course.path))
    course.release({"end": "# Son"})
    course.update()
    assert is_trusted(read_notebook(course.path)) == was_trusted


@pytest.mark.parametrize("content", ['{"cells": [{"sou', nbformat.writes(new_notebook())])
def test_a_damaged_or_foreign_file_is_named_and_stops_nothing(course, content):
    course.path.write_text(content)
    course.release(name="02_b.ipynb")
    course.update("02_b.ipynb")
    assert course.path.read_text() == content
    assert "toxunulmadı: 01" in str(course.news)


def test_a_folder_from_a_newer_release_is_left_whole(course):
    notebook = read_notebook(course.path)
    notebook.metadata[KEY] = {"release": "10.0.0", "cells": ["in some later form"]}
    nbformat.write(notebook, course.path)
    course.release(name="02_b.ipynb")
    before = course.files()
    assert "daha yeni buraxılış" in str(update_folder(course.folder))
    assert course.files() == before


@pytest.mark.parametrize(
    ("owner", "step", "error"),
    [(os, "fsync", OSError(errno.ENOSPC, "full")), (Path, "replace", KeyboardInterrupt())],
    ids=["full disk", "interruption"],
)
def test_a_failure_at_any_write_loses_nothing(course, monkeypatch, owner, step, error):
    course.work({"exercise-area": ANSWER})
    old, real = course.path.read_bytes(), getattr(owner, step)
    course.release({"end": "# Son"})
    course.release(name="02_b.ipynb")
    for failing in range(3):  # the backup, the new lesson and the worked one
        calls = count()

        def fragile(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise error
            return real(*arguments)

        with monkeypatch.context() as patch, pytest.raises(type(error)):
            patch.setattr(owner, step, fragile)
            update_folder(course.folder)
        assert course.path.read_bytes() == old
        assert not list(course.folder.rglob("*.tmp"))
    cells = course.update()
    assert (cells["exercise-area"].source, cells["end"].source) == (ANSWER, "# Son")


def test_a_killed_updates_drafts_are_cleared_and_the_review_is_left_alone(course):
    drafts = [course.folder / place / ".arshin-0123456789ab.tmp" for place in ("", "ehtiyat/1")]
    own = [course.folder / "tekrar.json", course.folder / ".arshin-mine.tmp"]
    for path in drafts + own:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("{}")
    course.release({"end": "# Son"})
    course.update()
    assert not any(map(Path.exists, drafts)) and [path.read_text() for path in own] == ["{}"] * 2


IMPORT = "from arshin.course.lessons import lesson00 as lesson"


@pytest.mark.parametrize(
    ("mine", "gone"),
    [
        ("twice = 2 * width", "`width`"),
        ("twice = lesson.plot_area(1)", "`lesson.plot_area`"),
        ("twice = old_way(1)", "`arshin.study.old_way`"),
        ("twice = helper()", "`width`"),
    ],
)
def test_a_cell_that_needs_what_is_gone_says_so_and_where_the_old_copy_is(course, mine, gone):
    helpers = "from arshin.study import old_way\ndef helper():\n    return width"
    course.release({"setup": f"{IMPORT}\nwidth = 2\n{helpers}"})
    course.update()
    notebook = read_notebook(course.path)
    added = {"mine": mine, "next": "print(twice)", "fine": "lesson.quiz.show(), side, typo"}
    notebook.cells += [new_code_cell(source, id=name) for name, source in added.items()]
    nbformat.write(notebook, course.path)
    course.release({"setup": IMPORT})
    cells = course.update()
    first, second = earlier_work(cells)
    assert "Dərs dəyişib" in first and gone in first and mine in first and "`twice`" in second
    backup = re.search(r"nüsxəsi: `(.+?)`", first)[1]
    assert read_notebook(course.folder / backup).cells == notebook.cells
    assert cells["fine"].cell_type == "code"


def test_an_answer_that_needs_what_is_gone_stays_live_under_a_note(course):
    course.release({"setup": "import lesson\nwidth = 2"})
    course.update()
    answer = STUB.replace("...", "a * b") + "\nprint(width)"
    course.work({"exercise-area": answer})
    course.release({"setup": "import lesson"})
    *_, note, kept, _ = course.update().values()
    assert "`width`" in note.source and (kept.cell_type, kept.source) == ("code", answer)


def test_a_projects_step_has_no_function_and_is_kept_all_the_same(course):
    step = "share = ...\n\nlesson.share.check(share)"
    course.release({"exercise-share": step})
    course.update()
    course.work({"exercise-share": step.replace("...", "0.3")})
    course.release({"exercise-share": f"import math  # yeni\n{step}"})
    assert course.update()["exercise-share"].source == step.replace("...", "0.3")


def test_a_save_during_the_update_is_kept(course, monkeypatch):
    course.release({"end": "# Son"})
    monkeypatch.setattr(update, "open_in_jupyter", lambda _: course.work({"end": "# Mən"}) and [])
    with pytest.raises(ArshinError, match="elə indi dəyişdi"):
        course.update()
    assert read_notebook(course.path).cells[-1].source == "# Mən"


def test_a_silent_server_may_hold_anything_and_a_dead_one_holds_nothing(course, monkeypatch):
    monkeypatch.setattr("arshin.lab.servers.PATIENCE_SECONDS", 0.05)
    course.release({"end": "# Son"})
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        server = {"pid": os.getpid(), "url": url, "token": "", "root_dir": str(course.folder)}
        Path(jupyter_runtime_dir()).mkdir(exist_ok=True)
        Path(jupyter_runtime_dir(), "jpserver-1.json").write_text(json.dumps(server))
        assert course.update()["end"].source == "# Yekun"
        assert "açıq olduğu üçün yenilənmədi: 01" in str(course.news)
    assert course.update()["end"].source == "# Son"
