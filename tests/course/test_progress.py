import json
import re
import shutil
from datetime import datetime, timedelta

import pytest

from arshin.course import progress
from arshin.course.attempts import attempts_in, keep_verdicts, lesson_in
from arshin.course.outline import outline
from arshin.course.output import NOT_RUN_KEY, VERDICT_KEY
from arshin.course.review.history import write_history
from arshin.course.review.schedule import recorded
from arshin.course.standing import UNREAD
from arshin.notebook.lessons import all_lessons, find_lesson, lesson_id


@pytest.fixture
def the_map(monkeypatch):
    shown = []
    monkeypatch.setattr(progress, "display", lambda bundle, raw: shown.append(bundle))
    return lambda folder: progress.show_map(folder) or shown[-1]["text/markdown"]


def save(folder, lesson, *states):
    """Save the lesson with these states in its first exercises, and give all their names."""
    notebook = json.loads(find_lesson(lesson).read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["id"].startswith("exercise-")]
    for cell, state in zip(cells, states, strict=False):
        cell["outputs"][0]["metadata"][VERDICT_KEY]["status"] = state
    (folder / find_lesson(lesson).name).write_text(json.dumps(notebook))
    return [cell["id"].removeprefix("exercise-") for cell in cells]


def test_before_any_work_the_map_is_the_same_in_every_folder(the_map, tmp_path):
    text = the_map(tmp_path)
    assert text == the_map(all_lessons()[0].parent)
    assert all(
        f"]({lesson.stem}.ipynb)" in text and lesson.question in text for lesson in outline()
    )
    assert re.findall(r"\[(\w+) · [^|]*★", text) == ["01", "02", "03", "07", "08"]


def test_the_map_shows_what_is_solved_what_is_wrong_and_where_to_go_on(the_map, tmp_path):
    save(tmp_path, "00", "right")
    names = save(tmp_path, "01", "right", "wrong")
    text = the_map(tmp_path).replace("&#95;", "_")
    assert f"✓✗{'○' * (len(names) - 2)} 1/{len(names)}; düzəldin: №2 {names[1]} |" in text
    assert f"(01_metrikler.ipynb), tapşırıq №2 {names[1]}" in text
    save(tmp_path, "01", *["right"] * len(names))
    assert f"tapşırıqlar: {len(names) + 1}. Davam edin: [02 · " in the_map(tmp_path)


@pytest.mark.parametrize(
    "content", ["", "{", "[]", "{}", '{"cells": [1]}', "[" * 10**5, "\udcff"], ids=range(7)
)
def test_a_damaged_file_is_named_and_stops_nothing(the_map, tmp_path, content):
    save(tmp_path, "00", "right")
    (tmp_path / "01_metrikler.ipynb").write_text(content, errors="surrogateescape")
    (tmp_path / "02_harmonik_orta.ipynb").mkdir()
    text = the_map(tmp_path)
    assert text.count(UNREAD) == 2
    assert "✓ 1/1" in text


def test_alone_the_map_has_no_dead_links(the_map, tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "find_spec", lambda name: None)
    shutil.copy(find_lesson("00"), tmp_path)
    text = the_map(tmp_path)
    assert "](" not in text
    assert all(lesson.title in text for lesson in outline())


@pytest.mark.parametrize("path", all_lessons(), ids=lesson_id)
def test_a_shipped_lesson_is_recognised_and_untried(path):
    cells = json.loads(path.read_bytes())["cells"]
    (lesson,) = [lesson for lesson in outline() if lesson.id == lesson_in(cells)]
    assert lesson.stem == path.stem
    states = {name: attempt.state for name, attempt in attempts_in(cells).items()}
    assert states == dict.fromkeys(lesson.exercises, "untried")


@pytest.mark.parametrize("lesson", outline()[:4], ids=lambda lesson: lesson.id)
def test_the_sentence_alone_gives_the_verdict_and_the_slip(lesson):
    for name, exercise in lesson.exercises.items():
        answers = [lambda *_: None, *(slip.function for slip in exercise.slips), exercise.reference]
        for verdict in map(exercise.check, answers):
            outputs = [{"data": {"text/plain": [repr(verdict)]}}]
            cell = {"cell_type": "code", "source": f"lesson.{name}.check(f)", "outputs": outputs}
            attempt = attempts_in([cell])[name]
            assert (attempt.state, attempt.slip) == (verdict.status, verdict.slip or "")
        exercise.accepted = None


def test_an_error_is_wrong_and_a_solved_copy_of_the_cell_counts():
    broken = {"cell_type": "code", "id": "exercise-f", "outputs": [{"ename": "SyntaxError"}]}
    assert attempts_in([broken])["f"].state == "wrong"
    outputs = [{"data": {"text/plain": "✓ Düzdür! 4 sınağın hamısı keçdi."}}]
    copy = {"cell_type": "code", "source": "lesson.f.check(g)", "outputs": outputs}
    assert attempts_in([copy, broken])["f"].state == "right"


def test_the_short_path_is_offered_where_it_leaves_the_course(the_map, tmp_path):
    save(tmp_path, "03b", *["right"] * 20)
    assert re.search(r"Davam edin: \[04 .* Qısa yolla gedirsinizsə: \[07 ", the_map(tmp_path))


def test_the_map_says_when_a_review_is_due(the_map, tmp_path):
    now = datetime.now().astimezone()
    write_history(tmp_path, recorded({}, "01.1", False, now))
    assert "tekrar.ipynb" not in the_map(tmp_path)
    write_history(tmp_path, recorded({}, "01.1", False, now - timedelta(1)))
    assert "(tekrar.ipynb) vaxtıdır: 1 sual" in the_map(tmp_path)
    write_history(tmp_path, recorded({}, "01/no-longer-asked", False, now - timedelta(1)))
    assert "tekrar.ipynb" not in the_map(tmp_path)


def test_a_cell_run_before_the_lesson_was_started_is_not_wrong():
    error = {"ename": "NameError", "evalue": "name 'lesson' is not defined"}
    cell = {"cell_type": "code", "source": "lesson.f.check(f)", "outputs": [error]}
    assert attempts_in([cell])["f"].state == "unchecked"


@pytest.mark.parametrize(("edit", "state"), [("", "right"), ("f = 2\n", "unchecked")])
def test_a_cell_that_was_kept_from_running_keeps_the_verdict_of_its_code(edit, state):
    right = {"data": {"text/plain": "✓ Düzdür! 4 sınağın hamısı keçdi."}}
    saved = {"cell_type": "code", "source": "lesson.f.check(f)", "outputs": [right]}
    now = saved | {"source": edit + saved["source"], "outputs": [{"metadata": {NOT_RUN_KEY: True}}]}
    for _ in range(2):
        keep_verdicts([now], [saved])
    assert attempts_in([now])["f"].state == state
    assert now["outputs"].count(right) == (state == "right")
