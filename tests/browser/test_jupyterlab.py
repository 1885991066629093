"""A learner's first minutes, in a real JupyterLab and a real Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def lab_url(home):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    arshin = Path(sys.executable).with_name("arshin")
    log = home / "lab.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [arshin, "lab", home / "dərslər", "--no-browser", "--port", str(port)],
            env={**os.environ, "HOME": str(home)},
            stdout=output,
            stderr=output,
        )
    try:
        for _ in range(120):
            with pytest.raises(subprocess.TimeoutExpired):
                server.wait(0.5)
            found = re.search(r"http://127\S+00_baslangic\S+token=\w+", log.read_text("utf-8"))
            with socket.socket() as probe:
                if found and probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
        assert found, log.read_text("utf-8")
        yield found[0]
    finally:
        server.terminate()
        server.wait(30)


@pytest.fixture(scope="module")
def expect():
    from playwright.sync_api import expect  # only the dev group has it

    expect.set_options(timeout=90_000)
    return expect


def menu(page, *names):
    page.locator(".lm-MenuBar-itemLabel", has_text=names[0]).click()
    for name in names[1:]:
        page.locator(".lm-Menu-itemLabel").get_by_text(name, exact=True).click()


@pytest.fixture(scope="module")
def page(lab_url, expect):
    """Lesson 00 after Run All, in a window tall enough to hold every cell."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 7000})
        page.set_default_timeout(90_000)
        page.goto(lab_url)
        expect(page.get_by_role("heading", name="00 · Başlanğıc")).to_be_visible()
        expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible()
        menu(page, "Run", "Run All Cells")
        expect(page.get_by_role("slider")).to_be_visible()
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
        yield page


def test_the_lesson_runs_without_an_error(page, expect):
    expect(page.get_by_text("Ödəyəcəyiniz məbləğ: 60.00 manat.")).to_be_visible()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_a_slider_changes_the_number_and_the_picture(page, expect):
    picture = page.locator("img.widget-image")
    before = picture.get_attribute("src")
    expect(page.get_by_text("355 sm / 71 sm = 5.00 arşın")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("355 sm / 70 sm = 5.07 arşın")).to_be_visible()
    expect(picture).not_to_have_attribute("src", before)


def test_a_quiz_option_opens_its_own_explanation(page, expect):
    right, wrong = page.get_by_text("Python dəyişikliyi yalnız"), page.get_by_text("Xana öz-özünə")
    expect(right).to_be_hidden()
    page.get_by_text("B) Xananı yenidən icra etməli").click()
    expect(right).to_contain_text("✓ Düzdür.")
    expect(right).to_be_visible()
    expect(wrong).to_be_hidden()


def test_the_hint_and_the_solution_open_on_request(page, expect):
    hint = page.get_by_text("Python-da vurma işarəsi")
    expect(hint).to_be_hidden()
    page.locator("summary", has_text="İpucu").click()
    expect(hint).to_be_visible()
    expect(page.get_by_text("return length * 71")).to_have_count(0)
    page.get_by_role("button", name="Həlli göstər").click()
    expect(page.get_by_text("return length * 71")).to_be_visible()


@pytest.mark.parametrize(("theme", "is_light_text"), [("Dark", True), ("Light", False)])
def test_text_stands_out_in_both_themes(page, expect, theme, is_light_text):
    menu(page, "Settings", "Theme", f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    shade = re.compile(r"rgba?\(2\d\d, " if is_light_text else r"rgba?\(\d?\d, ")
    for words in ["355 sm /", "arşının uzunluğu, sm", "Hələ cəhd etməmisiniz.", "A) Faylı yadda"]:
        expect(page.locator(".jp-OutputArea").get_by_text(words)).to_have_css("color", shade)


def test_the_terminal_runs_the_lesson_s_command_in_the_learner_s_folder(page, expect, home):
    page.set_viewport_size({"width": 1280, "height": 800})
    menu(page, "File", "New", "Terminal")
    page.locator(".jp-Terminal .xterm-screen").click()
    page.wait_for_timeout(3000)  # keys pressed before the shell connects are lost
    page.keyboard.type("arshin run 00 -p cloth 2.5 -o parca.ipynb\n")
    expect(page.locator(".jp-DirListing").get_by_text("parca.ipynb")).to_be_visible()
    assert "30.00 manat" in (home / "dərslər" / "parca.ipynb").read_text(encoding="utf-8")
