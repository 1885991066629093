import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from types import MappingProxyType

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


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The site, built once for all of pytest's workers, unless ARSHIN_SITE names a built one."""
    if built := os.environ.get("ARSHIN_SITE"):
        return Path(built)
    import fcntl

    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "site" / "sw.js").exists():
            command = [sys.executable, "-m", "arshin", "export", "site", shared / "site"]
            subprocess.run(command, check=True)
    return shared / "site"


class Host(SimpleHTTPRequestHandler):
    """A plain host that serves the site under /kurs/ and knows no type for .mjs or .wasm."""

    extensions_map = MappingProxyType(dict.fromkeys([".mjs", ".wasm"], "application/octet-stream"))

    def log_message(self, *_):
        pass

    def send_head(self):
        server, name = self.server, self.path.removeprefix("/kurs/")
        if server.is_down:  # Playwright's offline mode does not reach a service worker
            self.close_connection = True
            return None
        if server.hides_html and name.endswith(".html"):
            self.send_response(308)
            self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
            return self.end_headers()
        if server.hides_html and name and "." not in name:
            name += ".html"
        server.asked.append(name)
        self.path = f"/{name}"
        if name not in server.replaced:
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        return BytesIO(server.replaced[name])


@pytest.fixture
def host(site_folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site_folder)) as server:
        server.is_down, server.hides_html, server.asked, server.replaced = False, False, [], {}
        server.url = f"http://127.0.0.1:{server.server_port}/kurs/"
        server.handle_error = lambda *_: None  # a page that is closed drops its connections
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def phone(browser, host):
    """Gives a new phone, as a function that opens pages on it.

    Any error on a page, or a request to another host, fails the test.
    """
    contexts, faults = [], []

    def phone(*, offline_copy=False, errors_expected=False):
        workers = "allow" if offline_copy else "block"
        context = browser.new_context(
            viewport={"width": 390, "height": 760}, service_workers=workers
        )
        contexts.append(context)
        context.set_default_timeout(60_000)
        own = (host.url, "data:", "blob:")
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))

        def visit(address):
            page = context.new_page()
            page.on("dialog", lambda dialog: dialog.accept())
            if not errors_expected:
                page.on("pageerror", faults.append)
                page.on("console", lambda m: m.type == "error" and faults.append(m.text))
            page.goto(host.url + address)
            return page

        return visit

    yield phone
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def answer():
    """Type code into a box of the site and run it. Gives the place of its verdict or error."""

    def answer(box, code):
        box.locator(".editor").click()
        box.locator(".cm-content").press("Control+a")  # the editor may undo `fill`'s selection
        box.page.keyboard.insert_text(code)
        box.locator("[data-run]").click()
        return box.locator(".message")

    return answer
