"""The built site in Chromium, served under a sub-path."""

import json
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest

from arshin.course.outline import outline
from arshin.course.output import VERDICT_KEY

pytestmark = pytest.mark.browser

FIRST = "00_baslangic.html"
RIGHT = "def to_centimetres(length):\n    return length * 71"
NOTEBOOK_TALK = re.compile(
    r"Run All|Shift\+Enter|%pip|Restart Kernel|[Xx]ana\w* (yenidən )?icra edin"
)


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_head(self):
        if self.server.is_down:  # Playwright's offline mode does not reach a service worker
            self.close_connection = True
            return None
        self.server.asked.append(self.path)
        return super().send_head()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "kurs"
    subprocess.run([sys.executable, "-m", "arshin", "export", "site", folder], check=True)
    return folder


@pytest.fixture
def server(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        server.is_down, server.asked = False, []
        server.url = f"http://127.0.0.1:{server.server_port}/kurs/"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def visit(browser, server):
    """Open pages as one visitor with a phone. Any error, or a request elsewhere, fails the test."""
    contexts, faults = [], []

    def visit(address, *, offline_copy=False, errors_expected=False):
        if not contexts:
            contexts.append(
                browser.new_context(
                    viewport={"width": 390, "height": 800},
                    service_workers="allow" if offline_copy else "block",
                )
            )
            own = (server.url, "data:", "blob:")
            contexts[0].on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        page = contexts[0].new_page()
        if not errors_expected:
            page.on("pageerror", faults.append)
            page.on("console", lambda m: m.type == "error" and faults.append(m.text))
        page.goto(server.url + address)
        return page

    yield visit
    contexts[0].close()
    assert faults == []


def answer(box, code):
    box.locator(".cm-content").fill(code)
    box.get_by_role("button", name="Yoxla").click()
    return box.locator(".verdict")


def move_to_its_ends(explorer, expect):
    for control in explorer.locator("input, select").all():
        seen = set()
        for key in (
            ["Space"] * 2 if control.get_attribute("type") == "checkbox" else ["End", "Home"]
        ):
            control.press(key)
            expect(explorer).not_to_have_attribute("aria-busy", "true")
            assert explorer.locator(".failure, .waiting").all_inner_texts() == []
            seen.add(
                explorer.locator(".marks").inner_html() + explorer.locator(".readout").inner_text()
            )
        assert len(seen) == 2
        if control.get_attribute("type") == "range":  # the next control is tried from the start
            control.fill(control.get_attribute("value"))


@pytest.mark.parametrize("lesson", outline(), ids=lambda lesson: lesson.id)
def test_every_explorer_moves_and_every_exercise_is_judged(visit, expect, lesson):
    page = visit(f"{lesson.stem}.html")
    expect(page.locator("h1")).to_have_text(f"{lesson.id} · {lesson.title}")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    said = page.locator(".prose, .result, .printed, .question, .hint").all_text_contents()
    assert not list(filter(NOTEBOOK_TALK.search, said))
    explorers = page.locator(".explorer").all()
    assert explorers
    for explorer in explorers:
        move_to_its_ends(explorer, expect)
    here = {name: task for name, task in lesson.exercises.items() if not task.notebook_only}
    expect(page.locator(".elsewhere")).to_have_count(len(lesson.exercises) - len(here))
    for box in page.locator("[data-exercise]").all():
        task = here.pop(box.get_attribute("data-exercise"))
        box.get_by_role("button", name="Yoxla").click()
        expect(box.locator(".verdict")).to_contain_text("Hələ cəhd etməmisiniz")
        wrong = f"{task.source.splitlines()[0]}\n    return -12345.6"
        expect(answer(box, wrong)).to_contain_text("Hələ düz deyil")
        expect(answer(box, task.source)).to_contain_text("✓ Düzdür!")
    assert not here


def test_links_lead_somewhere(folder):
    for page in folder.glob("*.html"):
        for address, place in re.findall(
            r'(?:href|src)="([^":#]*)(?:#([^"]*))?"', page.read_text()
        ):
            target = folder / (address or page.name)
            assert target.is_file(), (page.name, address)
            assert not place or f'id="{place}"' in target.read_text(), (page.name, place)


def test_slips_hints_solutions_and_errors(visit, expect):
    box = visit(FIRST).locator("[data-exercise]")
    expect(answer(box, RIGHT.replace("*", "/"))).to_contain_text("Bölmüsünüz")
    expect(answer(box, RIGHT.replace(":", ""))).to_contain_text("Xəta, sətir 1")
    expect(answer(box, "print('<b>salam</b>')\n" + RIGHT)).to_contain_text("<b>salam</b>")
    box.get_by_role("button", name="İpucu").click()
    expect(box.locator(".hint")).to_be_visible()
    box.get_by_role("button", name="Həlli göstər").click()
    expect(box.locator(".solution")).to_contain_text("return length * 71")


@pytest.mark.parametrize("endless", ["while length:\n        print(1)", "sum(iter(int, 1))"])
def test_endless_code_is_stopped_and_the_next_answer_is_checked(visit, expect, endless):
    box = visit(FIRST).locator("[data-exercise]")
    code = f"def to_centimetres(length):\n    {endless}"
    expect(answer(box, code)).to_contain_text("bitmək bilmədi")
    expect(answer(box, RIGHT)).to_contain_text("✓ Düzdür!")


def test_work_is_shared_by_tabs_and_outlives_them(visit, expect):
    first, second, home = visit(FIRST), visit(FIRST), visit("")
    expect(answer(first.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    second.locator(".question details.right summary").first.click()
    expect(second.locator(".cm-content")).to_contain_text("length * 71")
    expect(home.locator("[data-lesson='00']")).to_contain_text(
        re.compile(r"1/1 tapşırıq, 1/\d sual")
    )
    for page in (first, second, home):
        page.close()
    again = visit(FIRST)
    expect(again.locator(".verdict")).to_contain_text("✓ Düzdür!")
    expect(again.locator(".question details[open]")).to_have_count(1)
    expect(visit("").get_by_role("link", name="Davam edin")).to_contain_text("01")


def test_the_download_holds_the_answer_and_its_verdict(visit, expect, tmp_path):
    page = visit(FIRST)
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    with page.expect_download() as download:
        page.get_by_role("button", name="Dəftəri endir").click()
    path = shutil.copy(download.value.path(), tmp_path / download.value.suggested_filename)
    notebook = nbformat.reads(path.read_text(encoding="ascii"), 4)
    nbformat.validate(notebook)
    (cell,) = [cell for cell in notebook.cells if cell.id == "exercise-to_centimetres"]
    assert cell.source == f"{RIGHT}\n\n\nlesson.to_centimetres.check(to_centimetres)"
    assert cell.outputs[0].metadata[VERDICT_KEY]["status"] == "right"
    assert "_unpack_arshin" in notebook.cells[0].source
    status = [sys.executable, "-m", "arshin", "status", tmp_path]
    assert re.search("Başlanğıc.*✓", subprocess.check_output(status, encoding="utf-8"))


def test_search_and_theme_by_keyboard(visit, expect):
    page = visit("")
    page.get_by_role("button", name="Axtar").press("Enter")
    page.keyboard.type("qarisiqliq matr")
    expect(page.locator("dialog li").first).to_contain_text("qarışıqlıq matrisi")
    page.keyboard.press("Enter")
    expect(page.locator("tr:target")).to_contain_text("confusion matrix")
    page.locator("#theme").press("Enter")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")


def test_the_editor_can_be_left_by_keyboard(visit, expect):
    page = visit(FIRST)
    page.locator(".cm-content").press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Yoxla")).to_be_focused()


def test_a_lesson_shows_without_python_and_says_that_it_failed(visit, expect, folder, server):
    hidden = (folder / "python").rename(folder / "hidden")
    try:
        page = visit("08_kernel_shap.html", errors_expected=True)
        expect(page.locator("#status")).to_contain_text("Python yüklənmədi")
        files = [folder.parent / path[1:] for path in server.asked if "/python/" not in path]
        assert sum(path.stat().st_size for path in files) < 600_000
    finally:
        hidden.rename(folder / "python")
    assert sum(path.stat().st_size for path in folder.glob("python/**/*.*")) < 15_000_000
    box = page.locator("[data-exercise]").first
    box.scroll_into_view_if_needed()
    box.get_by_role("button", name="Yoxla").click()
    expect(box.locator(".verdict")).to_contain_text("Hələ cəhd etməmisiniz")


def test_everything_works_offline_after_one_visit(visit, expect, server):
    page = visit(FIRST, offline_copy=True)
    expect(page.locator("#offline")).to_contain_text("internetsiz")
    python = [path for path in server.asked if "/python/" in path]
    assert len(python) == len(set(python))
    server.is_down = True
    page.reload()
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    move_to_its_ends(visit("04_qerar_heddi.html").locator(".explorer").first, expect)
    expect(visit("").locator("[data-lesson='00']")).to_contain_text("1/1 tapşırıq")


def test_an_update_arrives_and_keeps_work_whose_exercise_is_gone(visit, expect, folder):
    page = visit(FIRST, offline_copy=True)
    expect(answer(page.locator("[data-exercise]"), RIGHT)).to_contain_text("✓ Düzdür!")
    expect(page.locator("#offline")).to_contain_text("internetsiz")
    released = (folder / FIRST).read_text()
    try:
        (folder / FIRST).write_text(released.replace("to_centimetres", "to_metres"))
        page.reload()
        expect(page.locator("[data-exercise=to_metres]")).to_be_visible()
        expect(page.locator("#earlier")).to_contain_text("return length * 71")
        with page.expect_download() as download:
            page.get_by_role("button", name="Dəftəri endir").click()
        assert "length * 71" in json.loads(download.value.path().read_text())["cells"][-1]["source"]
    finally:
        (folder / FIRST).write_text(released)
