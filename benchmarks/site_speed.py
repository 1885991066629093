"""The site against JupyterLite and against the released JupyterLab explorers, in one Chromium.

Usage: python benchmarks/site_speed.py SITE LITE RELEASED_ARSHIN

SITE is a built site. LITE is a JupyterLite site on the same Pyodide, with numpy among its wheels.
RELEASED_ARSHIN is the `arshin` command of commit ddbac31. docs/benchmarks/site.md has the set-up.
"""

import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote

from playwright.sync_api import sync_playwright

RUNS = 3
MOVES = 20
ANSWER = "def to_centimetres(length):\n    return length * 71"
LITE_CODE = "import numpy as np\nprint('cavab', np.array([2]) * 71)"
LESSONS = ["01_metrikler", "02_harmonik_orta", "03_f1_ve_accuracy", "04_qerar_heddi"]
# From a key press to the first frame after the picture has changed.
WATCH = """picture => {
  window.drawn = new Promise(resolve => {
    let pressed;
    addEventListener("keydown", () => pressed = performance.now(), {once: true, capture: true});
    const observer = new MutationObserver(async () => {
      observer.disconnect();
      await picture.decode?.();
      requestAnimationFrame(() => resolve(performance.now() - pressed));
    });
    observer.observe(picture, {attributes: true, childList: true});
  });
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def released_lab(command):
    with TemporaryDirectory() as folder:
        start = [command, "lab", folder, "--no-browser"]
        with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield next(filter(None, (re.search(r"http://\S+", s) for s in server.stdout)))[0]
            finally:
                server.terminate()


def first_answer_on_site(page, address):
    page.goto(f"{address}/00_baslangic.html")
    page.locator(".exercise").scroll_into_view_if_needed()
    page.locator(".cm-content").fill(ANSWER)
    page.get_by_role("button", name="Yoxla").click()
    page.locator(".verdict").get_by_text("Düzdür!").wait_for()


def first_answer_in_lite(page, address):
    """Its console, which loads less than its JupyterLab, and no check: only numpy and a print."""
    page.goto(f"{address}/repl/index.html?kernel=python&code={quote(LITE_CODE)}")
    page.get_by_text("cavab [142]").wait_for()


def cold(browser, reach, address):
    with browser.new_context() as context:
        context.set_default_timeout(180_000)
        page, start = context.new_page(), time.perf_counter()
        reach(page, address)
        return time.perf_counter() - start


def slider_on_site(page, address, lesson):
    page.goto(f"{address}/{lesson}.html")
    page.locator("#offline", has_text="internetsiz").wait_for()
    return page.locator(".explorer input").first, page.locator(".marks").first


def slider_in_lab(page, address, lesson):
    page.goto(address.replace("00_baslangic", lesson) + "&reset")
    page.get_by_text("| Idle").wait_for()
    page.locator(".lm-MenuBar-itemLabel", has_text="Run").click()
    page.get_by_text("Run All Cells", exact=True).click()
    page.wait_for_timeout(15_000)
    page.get_by_text("| Idle").wait_for()
    for _ in range(100):  # JupyterLab draws only the cells that are near the window
        if page.get_by_role("slider").first.is_visible():
            break
        page.locator(".jp-WindowedPanel-outer").evaluate("e => e.scrollBy(0, -400)")
        page.wait_for_timeout(200)
    return page.get_by_role("slider").first, page.locator("img.widget-image").first


def move_times(browser, find, address, lesson):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        slider, picture = find(page, address, lesson)
        picture.scroll_into_view_if_needed()
        times = []
        for move in range(MOVES + 2):
            picture.evaluate(WATCH)
            slider.press("ArrowLeft" if move % 2 == 0 else "ArrowRight")
            times.append(page.evaluate("drawn"))
            page.wait_for_timeout(150)
        return median(times[2:])


def main(site_folder, lite_folder, released):
    with sync_playwright() as playwright, served(site_folder) as site, served(lite_folder) as lite:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [
            (cold(browser, first_answer_on_site, site), cold(browser, first_answer_in_lite, lite))
            for _ in range(RUNS)
        ]
        ours, theirs = map(median, zip(*runs, strict=True))
        print(f"First answer: site {ours:.1f} s, JupyterLite {theirs:.1f} s, {theirs / ours:.1f}×")
        with released_lab(released) as lab:
            for lesson in LESSONS:
                ours = move_times(browser, slider_on_site, site, lesson)
                theirs = move_times(browser, slider_in_lab, lab, lesson)
                print(f"{lesson}: site {ours:.0f} ms, lab {theirs:.0f} ms, {theirs / ours:.1f}×")
    size = sum(path.stat().st_size for path in Path(site_folder).glob("python/**/*.*"))
    print(f"Python: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
