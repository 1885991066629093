"""The site's first checked answer against JupyterLite's first result, and its sliders.

Usage: python benchmarks/site_speed.py SITE LITE

SITE is a built site. LITE is a JupyterLite site on the same Pyodide, with numpy among its wheels.
docs/benchmarks/site.md has the set-up.
"""

import shutil
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from urllib.parse import quote

from playwright.sync_api import sync_playwright

RUNS = 7
MOVES = 20
ANSWER = "def to_centimetres(length):\n    return length * 71"
LITE_CODE = "import numpy as np\nprint('cavab', np.array([2]) * 71)"
LESSONS = ["01_metrikler", "02_harmonik_orta", "03_f1_ve_accuracy", "04_qerar_heddi"]
# From a key press to the first frame after the picture has changed.
WATCH = """picture => {
  window.drawn = new Promise(resolve => {
    let pressed;
    addEventListener("keydown", () => pressed = performance.now(), {once: true, capture: true});
    const observer = new MutationObserver(() => {
      observer.disconnect();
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


def wait_for_text(page, selector, text):
    """A locator would look only every half second, which is a quarter of the site's time."""
    holds = "([s, t]) => [...document.querySelectorAll(s)].some(e => e.textContent.includes(t))"
    page.wait_for_function(holds, arg=[selector, text], polling=25)


def first_answer_on_site(page, address):
    page.goto(f"{address}/00_baslangic.html")
    page.locator("[data-exercise]").scroll_into_view_if_needed()
    page.locator(".cm-content").fill(ANSWER)
    page.get_by_role("button", name="Yoxla").click()
    wait_for_text(page, ".message", "Düzdür!")


def first_answer_in_lite(page, address):
    """Its console, which loads less than its JupyterLab, and no check: only numpy and a print."""
    page.goto(f"{address}/repl/index.html?kernel=python&code={quote(LITE_CODE)}")
    wait_for_text(page, "body", "cavab [142]")


def cpu_seconds(browser):
    """The time that each of the browser's processes has used."""
    session = browser.new_browser_cdp_session()
    return {p["id"]: p["cpuTime"] for p in session.send("SystemInfo.getProcessInfo")["processInfo"]}


def cold(browser, reach, address):
    """Seconds by the clock, and CPU seconds, which other work on the machine disturbs less."""
    with browser.new_context() as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        before, start = cpu_seconds(browser), time.perf_counter()
        reach(page, address)
        clock, after = time.perf_counter() - start, cpu_seconds(browser)
        return clock, sum(used - before.get(process, 0) for process, used in after.items())


def move_time(browser, address, lesson):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.goto(f"{address}/{lesson}.html")
        page.locator("#offline", has_text="internetsiz").wait_for()
        explorer = page.locator(".explorer:has([type=range])").first
        slider, picture = explorer.locator("[type=range]").first, explorer.locator(".marks").first
        picture.scroll_into_view_if_needed()
        keys = ["ArrowLeft", "ArrowRight"][:: -1 if slider.input_value() == "0" else 1]
        times = []
        for move in range(MOVES + 2):
            picture.evaluate(WATCH)
            slider.press(keys[move % 2])
            times.append(page.evaluate("drawn"))
            page.wait_for_timeout(150)
        return median(times[2:])


def main(site_folder, lite_folder):
    with sync_playwright() as playwright, served(site_folder) as site, served(lite_folder) as lite:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        runs = [
            (cold(browser, first_answer_on_site, site), cold(browser, first_answer_in_lite, lite))
            for _ in range(RUNS)
        ]
        for place, unit in enumerate(["Clock", "CPU"]):
            ours, theirs = (median(run[side][place] for run in runs) for side in (0, 1))
            print(f"{unit}: site {ours:.1f} s, JupyterLite {theirs:.1f} s, {theirs / ours:.1f}×")
        for lesson in LESSONS:
            print(f"{lesson}: {move_time(browser, site, lesson):.0f} ms a move")


if __name__ == "__main__":
    main(*sys.argv[1:])
