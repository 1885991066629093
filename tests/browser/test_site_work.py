"""What a reader does on the site is kept, moved between devices and merged, in Chromium."""

import json
import re
import subprocess
import sys
from datetime import datetime, timedelta
from itertools import groupby
from pathlib import Path
from urllib.parse import urljoin

import nbformat
import pytest

from arshin.course.outline import outline
from arshin.course.output import VERDICT_KEY
from arshin.course.quiz import find_question, quiz_of
from arshin.export.site.tools import WEB
from arshin.notebook.lessons import find_lesson, read_notebook

pytestmark = pytest.mark.browser

FIRST, METRICS, OWN_DATA = "00_baslangic.html", "01_metrikler.html", "12_oz_melumatiniz.html"
RIGHT = "def to_centimetres(length):\n    return length * 71"
TOTAL = sum(len(lesson.exercises) for lesson in outline())
STORED_BY_V2 = json.loads(Path(__file__).with_name("site_work_v2.json").read_bytes())


@pytest.fixture
def downloaded(tmp_path):
    def downloaded(button):
        with button.page.expect_download() as download:
            button.click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    return downloaded


@pytest.fixture
def saved(downloaded):
    def saved(page):
        page.locator("footer [data-work]").click()
        path = downloaded(page.locator("#work [data-save]"))
        page.keyboard.press("Escape")
        return path

    return saved


@pytest.fixture
def load(expect):
    def load(page, path):
        page.locator("footer [data-work]").click()
        page.locator("#work input").set_input_files(path)
        expect(told := page.locator("#work [role=status]")).to_contain_text(path.name)
        page.keyboard.press("Escape")
        return told.text_content()

    return load


def storage(page):
    return page.evaluate("({...localStorage})")


def test_work_is_shared_by_tabs_and_outlives_them(phone, expect, answer):
    visit = phone()
    first, second, home = visit(FIRST), visit(FIRST), visit("")
    expect(first.locator(".unkept:visible")).to_have_count(0)
    expect(answer(first.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    first.locator("#unkept").get_by_role("button", name="Aydındır").click()
    expect(second.locator("[data-exercise]")).to_contain_text("length * 71")
    second.goto(second.url.replace(FIRST, METRICS))
    for place, order in enumerate([["right", "wrong"], ["wrong", "right"]]):
        question = second.locator(".question").nth(place)
        for kind in order:
            question.locator(f".{kind} summary").first.click()
            expect(question.locator(".first")).not_to_be_empty()
        key = f"arshin:{question.get_attribute('data-question')}"  # a toggle is saved a task later
        second.wait_for_function("(k) => JSON.parse(localStorage[k]).opened.length == 2", arg=key)
    expect(home.locator("[data-lesson='00']")).to_contain_text("1/1 tapşırıq")
    expect(home.locator("[data-lesson='01']")).to_contain_text(re.compile(r", 1/\d sual"))
    expect(home.locator("#total")).to_contain_text(f"1 / {TOTAL}")
    for page in (first, second, home):
        page.close()
    again = visit(FIRST)
    expect(again.locator("[data-exercise] .message")).to_contain_text("✓ Düzdür!")
    expect(visit(METRICS).locator(".question details[open]")).to_have_count(4)
    expect(again.locator("#unkept")).to_be_hidden()
    expect(visit("").get_by_role("link", name="Davam edin")).to_contain_text("01")


def test_a_warm_up_is_asked_afresh(phone, expect):
    visit, earlier = phone(), quiz_of("02").earlier[0]
    question = visit("02_harmonik_orta.html").locator(".question").first
    expect(question).to_contain_text(find_question(earlier).text.replace("`", ""))
    question.locator(".right summary").click()
    expect(question.locator(".first")).to_have_text("İlk cavabınız düz idi.")
    expect(visit(f"{find_lesson(earlier[:2]).stem}.html").locator("details[open]")).to_have_count(0)


def test_a_file_moves_all_work_and_overwrites_nothing_newer(phone, expect, answer, saved, load):
    home, office = phone(), phone()
    home(OWN_DATA).locator("textarea").fill("1. Mənim <b>nəticəm</b>")
    page = home(FIRST)
    page.locator(".question .right summary").first.click()
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    file = saved(page)

    other = office(FIRST)
    assert "3 qeyd" in load(other, file)
    expect(other.locator("[data-exercise] .message")).to_contain_text("✓ Düzdür!")
    expect(other.locator(".question details[open]")).to_have_count(1)
    expect(office(OWN_DATA).locator("textarea")).to_have_value("1. Mənim <b>nəticəm</b>")
    expect(answer(other.locator("[data-exercise]"), "yeni = 1")).to_contain_text("düz deyil")
    for _ in range(2):
        assert "yeni iş yoxdur" in load(other, file)
    expect(other.locator("[data-exercise]")).to_contain_text("yeni = 1")
    expect(other.locator("#earlier pre")).to_have_text([RIGHT])

    load(page, saved(other))
    expect(page.locator("[data-exercise]")).to_contain_text("yeni = 1")
    expect(page.locator("#earlier pre")).to_have_text([RIGHT])


def test_a_notebook_goes_out_with_the_answers_and_comes_back_with_more(
    phone, expect, answer, downloaded, load
):
    page = phone()(FIRST)
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    path = downloaded(page.get_by_role("button", name="Dəftəri endir"))
    notebook = nbformat.reads(path.read_text(encoding="ascii"), 4)
    nbformat.validate(notebook)
    (cell,) = [cell for cell in notebook.cells if cell.id == "exercise-to_centimetres"]
    assert cell.source == f"{RIGHT}\n\n\nlesson.to_centimetres.check(to_centimetres)"
    assert cell.outputs[0].metadata[VERDICT_KEY]["status"] == "right"
    status = [sys.executable, "-m", "arshin", "status", path.parent]
    assert re.search("Başlanğıc.*✓", subprocess.check_output(status, encoding="utf-8"))

    assert "yeni iş yoxdur" in load(page, path)
    cell.source = cell.source.replace("length * 71", "71 * length")
    nbformat.write(notebook, path)
    load(page, path)
    expect(page.locator("[data-exercise]")).to_contain_text("71 * length")
    expect(answer(page.locator("[data-exercise]"), "yeni = 1")).to_contain_text("düz deyil")
    load(page, path)
    expect(page.locator("[data-exercise]")).to_contain_text("yeni = 1")


def test_a_project_is_downloaded_and_its_solved_steps_count(phone, expect, downloaded, load):
    visit, project = phone(), next(lesson for lesson in outline() if lesson.is_project)
    page = visit(f"{project.stem}.html")
    page.locator("textarea").first.fill("Arayışım")
    path = downloaded(page.get_by_role("button", name="Dəftəri endir").first)
    notebook = read_notebook(path)
    assert "_unpack" in notebook.cells[0].source
    assert any(re.fullmatch(r"### Sizin .*\s+Arayışım", cell.source) for cell in notebook.cells)
    name = next(iter(project.exercises))
    (cell,) = [cell for cell in notebook.cells if cell.id == f"exercise-{name}"]
    cell.source = cell.source.replace("...", "42")
    cell.outputs = [nbformat.v4.new_output("display_data", {"text/plain": "✓ Düzdür!"})]
    nbformat.write(notebook, path)
    home = phone()("")
    assert "2 qeyd" in load(home, path)
    row = home.locator(f"[data-lesson='{project.id}']")
    expect(row).to_contain_text(f"1/{len(project.exercises)} tapşırıq")


def test_a_bad_file_changes_nothing_and_a_files_text_stays_text(phone, expect, load, tmp_path):
    page = phone()(FIRST)
    markup = "<img src=x onerror=alert(1)>"
    typed = {"code": markup, "ran": markup, "verdict": {"status": "right", "text": markup}}
    good = {"format": "arshin-work", "version": 1, "work": {"answer:00:gone": typed}}
    bad = {
        "empty": "",
        "cut": json.dumps(good)[:-9],
        "list": "[1]",
        "later": json.dumps(good | {"version": 2}),
        "half": json.dumps(good | {"work": good["work"] | {"quiz:00:a": {"opened": 1}}}),
        "key": json.dumps(good | {"work": {"theme": {}}}),
        "cards": json.dumps({"cards": {"01.1": {"streak": "x"}}}),
        "foreign": nbformat.writes(nbformat.v4.new_notebook()),
        "cells": json.dumps({"cells": [{"metadata": {"tags": 1}}], "metadata": {}}),
    }
    for name, content in bad.items():
        (tmp_path / name).write_text(content)
        assert "Heç nə dəyişmədi" in load(page, tmp_path / name)
    assert [key for key in storage(page) if "place" not in key] == []
    shows = f"class A:\n    def _repr_html_(self): return '<b onclick=x>a</b>{markup}'\nA()"
    good["work"]["answer:00:to_centimetres"] = typed | {"code": shows, "ran": shows}
    (tmp_path / "good").write_text(json.dumps(good), encoding="utf-8-sig")
    load(page, tmp_path / "good")
    expect(page.locator("#earlier .card")).to_have_text(markup)
    expect(page.locator("[data-exercise] .outputs b")).to_have_text("a")
    expect(page.locator("img[src=x], [onclick=x]")).to_have_count(0)


def test_work_stored_by_version_2_opens_whole(phone, expect, saved):
    """The file is that release's localStorage after lessons 00 and 08 were worked through."""
    visit = phone()
    home = visit("")
    home.evaluate("(stored) => Object.assign(localStorage, stored)", STORED_BY_V2)
    home.reload()
    old = {key.removeprefix("arshin:"): json.loads(text) for key, text in STORED_BY_V2.items()}
    work = json.loads(saved(home).read_bytes())["work"]
    assert old.keys() - {"theme"} <= work.keys()
    for lesson in outline():
        answers = {key: typed for key, typed in old.items() if f"answer:{lesson.id}:" in key}
        kept = [name for name in lesson.exercises if f"answer:{lesson.id}:{name}" in answers]
        if answers:
            row = home.locator(f"[data-lesson='{lesson.id}']")
            expect(row).to_contain_text(f"{len(kept)}/{len(lesson.exercises)} tapşırıq")
    page = visit("08_kernel_shap.html")
    for key, typed in old.items():
        if key.startswith("answer:08:"):
            name = key.rpartition(":")[2]
            box = page.locator(f"[data-exercise={name}], #earlier .exercise, .elsewhere .own")
            shown = box.filter(has_text=typed["code"].splitlines()[-1]).filter(has_text="✓ Düzdür")
            expect(shown.first).to_be_visible()
    expect(page.locator(".first", has_text="düz idi").first).to_be_visible()


def test_version_2s_quiz_answers_show_or_else_travel_in_the_file(phone, expect, saved, load):
    table = json.loads((WEB / "src" / "questions-v2.json").read_bytes())
    old = {f"quiz:{key}": {"opened": [right], "right": True} for key, (_, right) in table.items()}
    old["quiz:00:60e5cda57957f622"] = {"opened": ["cfe2ec90a4aad8e9"], "right": True}  # removed
    home = phone()("")
    stored = {f"arshin:{key}": json.dumps(choices) for key, choices in old.items()}
    home.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    home.reload()
    page = phone()("")
    load(page, saved(home))
    work = json.loads(saved(page).read_bytes())["work"]
    assert {key: work[key] for key in old} == old
    stems = {lesson.id: lesson.stem for lesson in outline()}
    for lesson, ids in groupby(sorted(id for id, _ in table.values()), lambda id: id.split(":")[0]):
        page.goto(urljoin(page.url, f"{stems[lesson]}.html"))
        for id in ids:
            question = page.locator(f"[data-question='quiz:{id}']")
            expect(question.locator(".first")).to_have_text("İlk cavabınız düz idi.")
            expect(question.locator("details[open]")).to_have_class("right")


def test_the_review_deals_marks_and_falls_due(phone, expect):
    visit = phone()
    expect(visit("tekrar.html").locator("#nothing-begun")).to_be_visible()
    visit(METRICS).locator(".question .right summary").first.click()
    page = visit("tekrar.html")
    box = page.locator("#review")
    expect(box).to_contain_text("Sual 1 /")
    count = int(re.search(r"Sual 1 / (\d+)", box.text_content())[1])
    for place in range(1, count + 1):
        expect(box).to_contain_text(f"Sual {place} /")
        if box.locator("input").count():
            for typed, told in [("bilmirəm", "bir ədədlə"), ("-12345,6", "Düz deyil")]:
                box.locator("input").fill(typed)
                box.locator("input").press("Enter")
                expect(box.locator(".message")).to_contain_text(told)
        else:
            box.locator(".option").first.click()
            expect(box.locator(".option:enabled")).to_have_count(0)
        box.get_by_role("button", name="Növbəti").click()
    expect(box).to_contain_text("Təkrar bitdi")
    home = visit("")
    expect(home.locator("#total")).not_to_be_empty()
    expect(home.locator("#due")).to_be_hidden()
    home.clock.set_fixed_time(datetime.now() + timedelta(days=4))
    home.reload()
    expect(home.locator("#due")).to_contain_text(f"{count} sual")


@pytest.mark.parametrize("hides_html", [False, True])
def test_everything_works_offline_after_one_visit(
    phone, expect, host, answer, saved, load, downloaded, hides_html
):
    host.hides_html = hides_html
    visit = phone(offline_copy=True)
    page = visit(FIRST)
    expect(page.locator("#offline")).to_contain_text("internetsiz")
    python = [name for name in host.asked if name.endswith((".zip", ".bin"))]
    assert len(python) == len(set(python))
    host.is_down = True
    page.reload()
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    for path in [saved(page), downloaded(page.get_by_role("button", name="Dəftəri endir"))]:
        assert "yeni iş yoxdur" in load(page, path)
    expect(visit("tekrar.html").locator("#review")).to_contain_text("Sual 1 /")
    expect(visit("").locator("[data-lesson='00']")).to_contain_text("1/1 tapşırıq")


def test_an_update_arrives_and_keeps_work_whose_exercise_is_gone(
    phone, expect, host, site_folder, answer, downloaded
):
    page = phone(offline_copy=True)(FIRST)
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    expect(page.locator("#offline")).to_contain_text("internetsiz")
    host.replaced[FIRST] = (site_folder / FIRST).read_bytes().replace(b"to_centi", b"to_")
    page.reload()
    expect(page.locator("[data-exercise=to_metres]")).to_be_visible()
    expect(page.locator("#earlier")).to_contain_text("return length * 71")
    notebook = read_notebook(downloaded(page.get_by_role("button", name="Dəftəri endir")))
    assert "length * 71" in notebook.cells[-1].source
