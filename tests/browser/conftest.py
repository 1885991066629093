import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def expect():
    from playwright.sync_api import expect  # only the dev group has it

    expect.set_options(timeout=45_000)
    return expect


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


class Lab:
    """One lesson in JupyterLab, in a window tall enough to hold every cell."""

    def __init__(self, page, expect):
        self.page, self.expect = page, expect

    def menu(self, *names):
        self.page.locator(".lm-MenuBar-itemLabel", has_text=names[0]).click()
        for name in names[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(name, exact=True).click()

    def rewrite(self, old, new):
        self.page.locator(".jp-CodeCell .cm-content", has_text=old).first.fill(new)

    def run_all(self):
        last = self.page.locator(".jp-CodeCell .jp-InputPrompt").last
        last.evaluate("prompt => prompt.textContent = 'köhnə'")
        self.menu("Run", "Run All Cells")
        self.expect(last).not_to_have_text("köhnə")
        self.expect(self.page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)


def wait_for_address(server, log, port):
    for _ in range(180):
        with pytest.raises(subprocess.TimeoutExpired):
            server.wait(0.5)
        with socket.socket() as probe:
            found = re.search(r"http://127\S+token=(\w+)", log.read_text("utf-8"))
            if found and probe.connect_ex(("127.0.0.1", port)) == 0:
                return f"http://127.0.0.1:{port}/lab/tree/00_baslangic.ipynb?token={found[1]}"
    pytest.fail(log.read_text("utf-8"))


@pytest.fixture(scope="session")
def open_lab(browser, expect):
    """Start a server on a folder, with the folder's parent as home, and open lesson 00."""

    @contextmanager
    def opened(folder, command=("arshin", "lab")):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        program, log = Path(sys.executable).with_name(command[0]), folder.with_name("lab.log")
        with log.open("w") as output:
            server = subprocess.Popen(
                [program, *command[1:], folder, "--no-browser", "--port", str(port)],
                env={**os.environ, "HOME": str(folder.parent)},
                stdout=output,
                stderr=output,
            )
        try:
            with browser.new_page(viewport={"width": 1280, "height": 7000}) as page:
                page.set_default_timeout(90_000)
                page.goto(wait_for_address(server, log, port))
                expect(page.get_by_role("heading", name="00 · Başlanğıc")).to_be_visible()
                expect(page.get_by_text(re.compile(r"\| Idle"))).to_be_visible()
                yield Lab(page, expect)
        finally:
            server.terminate()
            server.wait(30)

    return opened
