"""A short run of the site in Firefox and in WebKitGTK, which is Safari's engine but no iPhone."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

RIGHT = "def to_centimetres(length):\n    return length * 71"
# A download's dialog cannot be driven in every browser, so the file is taken on its way there.
CATCH_DOWNLOAD = """
URL.createObjectURL = (blob) => { blob.text().then((text) => (window.saved = text)); return "#" };
HTMLAnchorElement.prototype.click = () => {};
"""


@contextmanager
def firefox():
    from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

    options = FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr", "firefox")
    with Firefox(options, FirefoxService(shutil.which("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = WebKitGTKService(program("WebKitWebDriver"), env=environment)
            with WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"No {names[0]}")


@pytest.mark.parametrize("opened", [firefox, webkit])
def test_open_check_move_save_and_load(host, tmp_path, opened):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.wait import WebDriverWait

    with opened() as driver:
        driver.implicitly_wait(90)
        until = WebDriverWait(driver, 90).until

        def find(selector):
            found = driver.find_element("css selector", selector)
            driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
            return found

        def text(selector):
            return find(selector).get_attribute("textContent")

        driver.get(f"{host.url}00_baslangic.html")
        assert text("h1") == "00 · Başlanğıc"
        find("[data-exercise]")
        find("[data-exercise] .cm-content").click()
        typing = "document.execCommand('selectAll'); document.execCommand('insertText', false, "
        driver.execute_script(f"{typing}arguments[0])", RIGHT)
        until(lambda _: "71" in driver.execute_script("return JSON.stringify(localStorage)"))
        find("[data-exercise] [data-run]").click()
        until(lambda _: "✓ Düzdür!" in text("[data-exercise] .message"))

        before = text(".readout")
        find(".explorer input[type=range]").send_keys(Keys.END)
        until(lambda _: not find(".explorer").get_attribute("aria-busy"))
        assert text(".readout") != before and "Python" not in text(".readout")

        driver.execute_script(CATCH_DOWNLOAD)
        find("footer [data-work]").send_keys(Keys.ENTER)
        until(lambda _: find("#work").is_displayed())
        find("#work [data-save]").click()
        content = until(lambda _: driver.execute_script("return window.saved"))
        assert json.loads(content)["work"]["answer:00:to_centimetres"]["code"] == RIGHT
        (file := tmp_path / "work.json").write_text(content)

        driver.execute_script("localStorage.clear()")
        driver.get(host.url)
        find("footer [data-work]").send_keys(Keys.ENTER)
        driver.execute_script("document.querySelector('#work input').hidden = false")
        find("#work input").send_keys(str(file))
        until(lambda _: "1/1 tapşırıq" in text("[data-lesson='00']"))
