"""Reading and running the built site in Chromium, on a phone, served under a sub-path."""

import gzip
import json
import re
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from arshin.course.outline import outline

pytestmark = pytest.mark.browser

FIRST, KERNEL = "00_baslangic.html", "08_kernel_shap.html"
LESSONS = {lesson.id: lesson for lesson in outline()}
RIGHT = "def to_centimetres(length):\n    return length * 71"
NOTEBOOK_TALK = re.compile(r"Run All|Shift\+Enter|%pip|Restart Kernel|iki dəfə klik")
NAMES = "(boxes) => boxes.map((box) => box.dataset.exercise)"
# Whatever is cut or too small. A picture's smallest label is measured when it is drawn.
FAULTS = """async () => {
  for (const fold of document.querySelectorAll("main details")) fold.open = true;
  for (const image of document.images) image.loading = "eager";
  await Promise.all([document.fonts.ready, ...[...document.images].map((i) => i.decode())]);
  const faults = [], all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  for (const node of all(".formula, pre, .cm-scroller"))
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`cut: ${node.textContent}`);
  for (const math of all("math").filter((math) => !math.closest(".scrolls, .formula")))
    if (box(math).right > innerWidth) faults.push(`cut: ${math.textContent}`);
  for (const figure of all("figure")) {
    const sizes = all("picture", figure).map((picture) => {
      const { dataset, attributes } = picture.firstElementChild;
      return (dataset.label * box(picture.lastElementChild).width) / attributes.width.value;
    });
    for (const text of all("svg text", figure))
      sizes.push(text.getAttribute("font-size") * text.getScreenCTM().a);
    if (!sizes.length || Math.min(...sizes) < 11)
      faults.push(`label of ${Math.min(...sizes)} px: ${figure.ariaLabel}`);
  }
  for (const explorer of all(".explorer")) {
    const height = box(explorer.querySelector("figure")).bottom - box(explorer).top;
    if (height > innerHeight - box(document.querySelector(".top")).height)
      faults.push(`explorer of ${height} px: ${explorer.ariaLabel}`);
  }
  for (const field of all(".cm-content, textarea, select"))
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push("Safari would zoom");
  return faults;
}"""


@pytest.fixture
def visit(phone):
    return phone()


def move_to_its_ends(explorer, expect):
    for control in explorer.locator("input, select").all():
        seen = set()
        is_switch = control.get_attribute("type") == "checkbox"
        for key in ["Space", "Space"] if is_switch else ["End", "Home"]:
            control.press(key)
            expect(explorer).not_to_have_attribute("aria-busy", "true")
            assert explorer.locator(".failure, .waiting").all_inner_texts() == []
            marks = explorer.locator(".marks").last.inner_html()
            seen.add(marks + explorer.locator(".readout").inner_text())
        assert len(seen) == 2
        if control.get_attribute("type") == "range":  # the next control is tried from the start
            control.fill(control.get_attribute("value"))


@pytest.mark.parametrize("stem", ["index", "luget", "tekrar", *(one.stem for one in outline())])
def test_every_page_can_be_read_at_390_px(phone, host, site_folder, stem):
    host.replaced[data_of(site_folder)["scripts"]["worker"]] = b""  # reading needs no Python
    page = phone()(f"{stem}.html")
    page.wait_for_load_state("networkidle")
    first_screen = [site_folder / name for name in set(host.asked) - set(host.replaced)]
    assert sum(path.stat().st_size for path in first_screen) < 600_000
    if page.locator("[data-exercise]").count():
        page.locator("[data-exercise]").first.scroll_into_view_if_needed()
        page.locator(".cm-content").first.wait_for()
    assert page.evaluate(FAULTS) == []


@pytest.mark.parametrize("lesson", [one for one in LESSONS if not LESSONS[one].is_project])
def test_every_explorer_moves_and_the_solved_lesson_shows_what_it_did(
    visit, expect, answer, lesson
):
    lesson = LESSONS[lesson]
    page = visit(f"{lesson.stem}.html")
    expect(page.locator("h1")).to_have_text(f"{lesson.id} · {lesson.title}")
    said = page.locator(".prose, .output, .question, .hint").all_text_contents()
    assert not list(filter(NOTEBOOK_TALK.search, said))
    printed = printed_on(page)
    for explorer in page.locator(".explorer").all():
        move_to_its_ends(explorer, expect)
    here = {name: task for name, task in lesson.exercises.items() if not task.notebook_only}
    expect(page.locator(".elsewhere:has(.output)")).to_have_count(len(lesson.exercises) - len(here))
    for box in page.locator("[data-exercise]").all():
        task = here.pop(box.get_attribute("data-exercise"))
        wrong = f"{task.source.splitlines()[0]}\n    return -12345.6"
        expect(answer(box, wrong)).to_contain_text("Hələ düz deyil")
        expect(answer(box, task.source)).to_contain_text("✓ Düzdür!")
    assert not here
    for last in page.locator(".live").all()[-1:]:
        last.locator("[data-run]").click()
        expect(last.locator(".message")).to_have_text("✓ İcra olundu.")
    assert page.locator(".live .message .wrong").all_text_contents() == []
    assert printed_on(page) == printed
    expect(page.locator(".live", has_text="hələ həll olunmayıb")).to_have_count(0)


def printed_on(page):
    """A reader's function may give 6 where the course's gives 6.0."""
    texts = page.locator(".live .outputs pre").all_text_contents()
    return [re.sub(r"\.0\b", "", text) for text in texts]


def data_of(site_folder):
    page = BeautifulSoup((site_folder / FIRST).read_text(), "html.parser")
    return json.loads(page.find(id="site").string)


def test_links_lead_somewhere_and_terms_to_their_place(site_folder):
    pages = {path.name: path.read_text() for path in site_folder.glob("*.html")}
    for name, page in pages.items():
        for address, place in re.findall(r'(?:href|src)="([^":#]*)(?:#([^"]*))?"', page):
            assert (site_folder / (address or name)).is_file(), (name, address)
            assert not place or f'id="{unquote(place)}"' in pages[address or name], (name, place)
    rows = BeautifulSoup(pages["luget.html"], "html.parser").select("tbody tr")
    placed = [row for row in rows if row.select("td:last-child a[href*='#']")]
    assert len(placed) > 0.9 * len(rows)


def test_the_sites_python_carries_no_figures_and_tasks_only_for_the_review(site_folder):
    python = data_of(site_folder)["python"]
    zips = (gzip.decompress((site_folder / name).read_bytes()) for name in python["packages"])
    names = {Path(name).name for packed in zips for name in ZipFile(BytesIO(packed)).namelist()}
    assert "explorers.py" in names and not names & {"figures.py", "homework.py"}
    assert python["megabytes"] < 15


def test_slips_hints_solutions_and_errors(visit, expect, answer):
    box = visit(FIRST).locator("[data-exercise]")
    box.get_by_role("button", name="Yoxla").click()
    expect(box.locator(".message")).to_contain_text("Hələ cəhd etməmisiniz")
    expect(answer(box, RIGHT.replace("*", "/"))).to_contain_text("Bölmüsünüz")
    expect(answer(box, RIGHT.replace(":", ""))).to_contain_text("Xəta, sətir 1")
    verdict = answer(box, f"for n in range(999): print('<b>salam</b>')\n{RIGHT}")
    expect(box.locator(".outputs")).to_contain_text("<b>salam</b>")
    assert verdict.bounding_box()["y"] < box.locator(".outputs").bounding_box()["y"]
    assert box.bounding_box()["height"] < 760
    box.get_by_role("button", name="İpucu").click()
    expect(box.locator(".hint")).to_be_visible()
    box.get_by_role("button", name="Həlli göstər").click()
    expect(box.locator(".solution")).to_contain_text("return length * 71")


def test_a_verdict_belongs_to_its_code(visit, expect, answer):
    box = visit(FIRST).locator("[data-exercise]")
    expect(verdict := answer(box, RIGHT)).to_contain_text("✓ Düzdür!")
    box.page.wait_for_timeout(600)  # or the editor undoes both changes as one
    box.locator(".cm-content").press("Tab")
    expect(verdict).to_be_empty()
    box.page.keyboard.press("Control+z")
    expect(verdict).to_contain_text("✓ Düzdür!")
    box.locator("[data-reset]").click()
    expect(box.locator(".cm-content")).to_contain_text("...")
    expect(verdict).to_be_empty()


def test_a_cell_can_be_changed_kept_and_put_back(visit, expect, answer):
    page = visit(KERNEL)
    cell, box = page.locator(".live").first, page.locator("[data-exercise]").last
    code, shown = cell.locator(".editor").inner_text(), cell.locator(".outputs").text_content()
    answer(cell, f"{code}\nmənim = 6 * 7\nmənim + 1000")
    expect(cell.locator(".outputs")).to_contain_text("1042")
    answer(box, "print(mənim)")
    expect(box.locator(".outputs")).to_have_text("42")
    page.reload()
    expect(cell.locator(".outputs")).to_contain_text("1042")
    cell.locator("[data-reset]").click()
    expect(cell.locator(".outputs")).to_have_text(shown)
    expect(box.locator(".message")).to_contain_text("NameError")


def test_the_readers_kernel_shap_explains_on_the_page(visit, expect, answer):
    page, tasks = visit(KERNEL), LESSONS["08"].exercises
    for name in page.locator("[data-exercise]").evaluate_all(NAMES):
        expect(answer(page.locator(f"[data-exercise={name}]"), tasks[name].source)).to_contain_text(
            "✓"
        )
    heading, _, body = tasks["kernel_shap"].source.partition("\n")
    own = f"{heading}\n    print('mənim kodum')\n{body}"
    verdict = answer(page.locator("[data-exercise=kernel_shap]"), own)
    expect(verdict).to_contain_text("✓ Düzdür!")
    below = page.locator(".live", has_text="sizin «kernel_shap» funksiyanız").first
    expect(below.locator(".outputs")).to_contain_text("mənim kodum")
    compared = page.locator(".stored", has_text="shap.KernelExplainer(").first
    expect(compared).to_contain_text("sizin funksiyanızla yox, kursun həlli ilə")


@pytest.mark.parametrize("endless", ["while True:\n    print(1)", "sum(iter(int, 1))"])
def test_a_runaway_is_blamed_on_its_own_box_and_runs_do_not_queue(visit, expect, answer, endless):
    page = visit("01_metrikler.html")
    first, second = page.locator("[data-exercise]").all()[:2]
    expect(answer(first, "1")).to_contain_text("Hələ düz deyil")
    answer(first, endless)
    for _ in range(6):
        first.locator(".cm-content").press("Control+Enter")
    verdict = answer(second, LESSONS["01"].exercises[second.get_attribute("data-exercise")].source)
    expect(verdict).to_contain_text("✓ Düzdür!", timeout=29_000)
    expect(first.locator(".message")).to_contain_text("bitmək bilmədi")


@pytest.mark.parametrize("broken", [b"", gzip.compress(b"text")], ids=["cut", "no WebAssembly"])
def test_python_that_fails_to_start_says_so_and_can_be_tried_again(
    phone, host, site_folder, expect, answer, broken
):
    host.replaced[data_of(site_folder)["python"]["interpreter"]] = broken
    box = phone(errors_expected=True)(FIRST).locator("[data-exercise]")
    expect(answer(box, RIGHT)).to_contain_text("Python işə düşmədi")
    host.replaced.clear()
    box.get_by_role("button", name="Yenidən cəhd et").click()
    expect(box.locator(".message")).to_contain_text("✓ Düzdür!")


def test_search_and_theme_by_keyboard(visit, expect):
    page = visit("")
    page.get_by_role("button", name="Axtar").press("Enter")
    page.keyboard.type("qarisiqliq matr")
    expect(page.locator("dialog li").first).to_contain_text("qarışıqlıq matrisi")
    for key in ["ArrowDown", "ArrowDown", "ArrowUp"]:
        page.keyboard.press(key)
    expect(page.locator("dialog li a").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("tr:target")).to_contain_text("confusion matrix")
    page.locator("tr:target a").first.press("Enter")
    expect(page.locator(":target")).to_contain_text(re.compile("qarışıqlıq matris", re.I))
    page.locator("#theme").press("Enter")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")


def test_the_editor_can_be_left_by_keyboard(visit, expect):
    page = visit(FIRST)
    page.locator("[data-exercise] .cm-content").press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Yoxla")).to_be_focused()


def test_the_contents_and_the_place_where_one_stopped_are_a_tap_away(visit, expect):
    page = visit("01_metrikler.html")
    expect(page.locator(".resume:visible")).to_have_count(0)
    page.get_by_role("button", name="Mündəricat").click()
    page.locator("#contents").get_by_text("Birinci məşğələ bitdi").click()
    expect(page.locator("#contents")).to_be_hidden()
    expect(page.locator(".sitting-end").first).to_be_in_viewport()
    page.wait_for_function("localStorage['arshin:place:01']")
    later = visit("01_metrikler.html")
    later.locator(".resume:visible").click()
    assert abs(later.evaluate("scrollY") - page.evaluate("scrollY")) < 760


def test_the_short_path_can_be_followed_alone(visit, expect):
    page = visit("")
    page.get_by_label("Yalnız qısa yolu göstər").check()
    path = [lesson for lesson in outline() if lesson.is_on_short_path]
    expect(page.locator(".number:visible")).to_have_text([lesson.id for lesson in path])
    page.locator("#go-on").click()
    for lesson in path:
        expect(page.locator("h1")).to_contain_text(f"{lesson.id} · ")
        if lesson != path[-1]:
            page.locator(".onward a", has_text=re.compile("[qQ]ısa yolda")).click()
