"""A learner's first minutes, in a real JupyterLab and a real Chromium."""

import re

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("home") / "dərslər"


@pytest.fixture(scope="module")
def lab(open_lab, folder):
    with open_lab(folder) as lab:
        lab.run_all()
        yield lab


@pytest.fixture
def page(lab):
    return lab.page


def test_the_lesson_runs_without_an_error(page, expect):
    expect(page.get_by_text("Ödəyəcəyiniz məbləğ: 60.00 manat.")).to_be_visible()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)


def test_a_slider_changes_the_number_and_the_picture(page, expect):
    picture = page.locator(".widget-html-content > svg")
    expect(picture.locator("path")).to_have_count(5)
    expect(page.get_by_text("355 sm / 71 sm = 5.00 arşın")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("355 sm / 70 sm = 5.07 arşın")).to_be_visible()
    expect(picture.locator("path")).to_have_count(6)
    expect(page.locator("div.widget-label")).to_have_text("70")
    expect(page.locator(".widget-readout")).to_be_hidden()  # where a typed 0,4 would become 0
    assert picture.bounding_box() == pytest.approx(
        page.locator("img.widget-image").bounding_box(), abs=1
    )


def test_a_quiz_option_opens_its_own_explanation(page, expect):
    right, wrong = page.get_by_text("üzə çıxır"), page.get_by_text("hamısında düz deyəcək")
    expect(right).to_be_hidden()
    page.get_by_text("B) Başqa süfrələrdə").click()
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
def test_text_stands_out_in_both_themes(lab, page, expect, theme, is_light_text):
    lab.menu("Settings", "Theme", f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    shade = re.compile(r"rgba?\(2\d\d, " if is_light_text else r"rgba?\(\d?\d, ")
    for words in [
        "355 sm /",
        "arşının uzunluğu, sm",
        "Hələ cəhd etməmisiniz.",
        "A) Həmin süfrələrdə",
    ]:
        expect(page.locator(".jp-OutputArea").get_by_text(words)).to_have_css("color", shade)


def test_the_terminal_runs_the_lesson_s_command_in_the_learner_s_folder(lab, page, expect, folder):
    page.set_viewport_size({"width": 1280, "height": 800})
    lab.menu("File", "New", "Terminal")
    page.locator(".jp-Terminal .xterm-screen").click()
    page.wait_for_timeout(3000)  # keys pressed before the shell connects are lost
    page.keyboard.type("arshin run 00 -p cloth 2.5 -o parca.ipynb\n")
    expect(page.locator(".jp-DirListing").get_by_text("parca.ipynb")).to_be_visible()
    assert "30.00 manat" in (folder / "parca.ipynb").read_text(encoding="utf-8")
