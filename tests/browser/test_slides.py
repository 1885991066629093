"""Every lesson's slides in Chromium, at the sizes of a wide and of an old projector."""

import pytest

from arshin.export.slides import export_slides
from arshin.notebook.lessons import all_lessons, lesson_id

pytestmark = pytest.mark.browser

SIZES = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
SMALLEST = 12  # pixels, for any text but an index or a fraction
SHOWN = "section:not([hidden])"
# Turns every slide, opens each answer, and measures the text and pictures themselves.
FAULTS = """(smallest) => {
  const faults = [], floor = document.querySelector("footer").getBoundingClientRect().top;
  document.querySelectorAll("section").forEach((slide, number) => {
    for (const answer of [{}, ...slide.querySelectorAll("details")]) {
      answer.open = true;
      if (slide.hidden) faults.push([number + 1, "hidden"]);
      const walker = document.createTreeWalker(slide), range = document.createRange();
      for (let node; (node = walker.nextNode()); ) {
        const isText = node.nodeType === Node.TEXT_NODE && node.data.trim();
        const parent = node.parentElement;
        if (!(isText || node.tagName === "IMG") || !parent.checkVisibility()) continue;
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > floor)
          faults.push([number + 1, "cut off", node.textContent]);
        const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
        const size = parseFloat(getComputedStyle(parent).fontSize) * scale * parent.currentCSSZoom;
        if (isText && size < smallest && !parent.closest("math, sub, sup"))
          faults.push([number + 1, size, node.textContent]);
      }
    }
    dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  });
  return faults.slice(0, 5);
}"""
# Every piece of the lesson's text stands on some slide.
LOST = """() => {
  const shown = document.querySelector("main").textContent, lost = [];
  const walker = document.createTreeWalker(document.querySelector("#lesson"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); )
    lost.push(...node.data.split("\\n").filter((line) => !shown.includes(line.trim())));
  return lost;
}"""


@pytest.mark.parametrize("lesson", list(map(lesson_id, all_lessons())))
def test_nothing_is_cut_off_lost_or_too_small(browser, tmp_path, lesson):
    address = export_slides(lesson, tmp_path / "slides.html").as_uri()
    for size in SIZES:
        with browser.new_page(viewport=size, offline=True) as page:
            problems = []
            page.on("pageerror", problems.append)
            page.on("console", problems.append)
            page.goto(address)
            assert page.locator("section").count() > 5
            assert page.evaluate(FAULTS, SMALLEST) == []
            assert page.evaluate(LOST) == []
            assert problems == []


def test_keys_answers_and_a_change_of_window(browser, expect, tmp_path):
    with browser.new_page(viewport=SIZES[0]) as page:
        page.goto(export_slides("01", tmp_path / "slides.html").as_uri())
        for key, number in [("PageDown", 2), ("Space", 3), ("ArrowLeft", 2), ("Home", 1)]:
            page.keyboard.press(key)
            expect(page.locator("#count")).to_contain_text(f"{number} /")
        page.get_by_label("Növbəti slayd").click()
        page.reload()
        expect(page.locator("#count")).to_contain_text("2 /")

        while not page.locator(f"{SHOWN} .question").count():
            assert not page.locator("section:last-child").is_visible()
            page.keyboard.press("ArrowRight")
        slide = page.locator(SHOWN)
        expect(slide.get_by_text("✓ Düzdür.")).to_be_hidden()
        slide.locator("details", has_text="✗ Düz deyil.").first.locator("summary").click()
        expect(slide.get_by_text("✗ Düz deyil.").first).to_be_visible()
        page.keyboard.press("Enter")
        expect(slide.get_by_text("✓ Düzdür.")).to_be_visible()

        question = slide.locator(".question b").first.inner_text()
        page.set_viewport_size(SIZES[1])
        expect(slide.get_by_text("✓ Düzdür.")).to_be_hidden()
        expect(slide).to_contain_text(question)
