import json
import os
import re
import signal
import socket
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import Config

from arshin.course.attempts import attempts_in
from arshin.course.output import NOT_RUN_KEY, WIDGET_VIEW
from arshin.lab.handout import KEY
from arshin.lab.update import update_folder
from arshin.notebook.kernel import LearnersKernel

BINDER = Path(__file__).parents[2] / "binder"
STILL = {"text/html": "<b>şəkil</b>"}
OPEN_TO_ALL = {"ServerApp": {"ip": "127.0.0.2", "token": ""}, "IdentityProvider": {"token": ""}}


def fetch(url, method="GET", body=None):
    request = Request(url, body and json.dumps(body).encode(), method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)


def with_a_live_widget():
    output = new_output("display_data", {**STILL, WIDGET_VIEW: {"model_id": "1"}})
    notebook = new_notebook(cells=[new_code_cell(outputs=[output])], metadata={"widgets": {}})
    return {"type": "notebook", "content": notebook}


def assert_only_the_still_is_in(path):
    saved = nbformat.read(path, 4)
    assert (saved.cells[0].outputs[0].data, saved.metadata) == (STILL, {})


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_a_day_with_the_server(launch, tmp_path):
    home = tmp_path / "home"
    settings, folder = home / ".jupyter/jupyter_server_config.json", home / "arshin-dersleri"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps(OPEN_TO_ALL))
    process = launch("lab", "--no-browser", HOME=str(home), JUPYTER_TOKEN="")
    addresses = (re.search(r"(http://[\d.:]+)(/\S+)(\?token=\w+)", line) for line in process.stdout)
    server, page, token = next(filter(None, addresses)).groups()

    assert server.startswith("http://127.0.0.1:")
    assert page == "/lab/tree/00_baslangic.ipynb"
    with pytest.raises(HTTPError, match="403"):
        fetch(f"{server}/api/contents")
    listed = {entry["name"] for entry in fetch(f"{server}/api/contents{token}")["content"]}
    assert listed == {path.name for path in folder.iterdir()}

    kernel = fetch(f"{server}/api/kernelspecs{token}")["kernelspecs"]["python3"]
    assert "--ext=arshin.course.session" in kernel["spec"]["argv"]

    fetch(f"{server}/api/contents/new.ipynb{token}", "PUT", with_a_live_widget())
    assert_only_the_still_is_in(folder / "new.ipynb")

    opened, closed = sorted(folder.glob("0*.ipynb"))[:2]
    for path in (opened, closed):
        notebook = nbformat.read(path, 4)
        notebook.metadata[KEY].edition = "earlier"
        nbformat.write(notebook, path)
    fetch(f"{server}/api/sessions{token}", "POST", {"path": opened.name, "type": "notebook"})
    before, news = opened.read_bytes(), update_folder(folder)
    assert (news.in_use, news.replaced, opened.read_bytes()) == ([opened], [closed], before)

    workspace = Request(
        f"{server}/lab/api/workspaces/default{token}",
        json.dumps({"data": {}, "metadata": {"id": "default"}}).encode(),
        method="PUT",
    )
    build_opener(ProxyHandler({})).open(workspace, timeout=60).close()
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 0
    assert list(settings.parent.iterdir()) == [settings]
    assert update_folder(folder).replaced == [opened]


def test_binders_server_saves_stills_too():
    name = "jupyter_server_config.json"
    assert f"cp binder/{name} ~/.jupyter/" in (BINDER / "postBuild").read_text()
    config = Config(json.loads((BINDER / name).read_bytes()))
    FileContentsManager(config=config, root_dir=".").save(with_a_live_widget(), "new.ipynb")
    assert_only_the_still_is_in("new.ipynb")


def test_a_verdict_outlives_a_save_of_a_cell_that_was_kept_from_running():
    config = Config({"ContentsManager": {"pre_save_hook": "arshin.notebook.outputs.before_saving"}})
    manager = FileContentsManager(config=config, root_dir=".")
    right = new_output("display_data", {"text/plain": "✓ Düzdür!"})
    not_run = new_output("display_data", {"text/plain": "…"}, metadata={NOT_RUN_KEY: True})

    def saved(source, output):
        notebook = new_notebook(cells=[new_code_cell(source, outputs=[output])])
        manager.save({"type": "notebook", "content": json.loads(json.dumps(notebook))}, "a.ipynb")
        return attempts_in(nbformat.read("a.ipynb", 4).cells)["f"].state

    assert saved("lesson.f.check(f)", right) == saved("lesson.f.check(f)", not_run) == "right"
    assert saved("f = 0\nlesson.f.check(f)", not_run) == "unchecked"


def test_a_cell_of_a_reopened_lesson_says_to_run_all():
    notebook = new_notebook(cells=[new_code_cell("lesson.quiz.show()")])
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=LearnersKernel())
    NotebookClient(notebook, km=manager).execute(cleanup_kc=True)
    (output,) = notebook.cells[0].outputs
    assert "Run All" in output.data["text/plain"]


def test_a_busy_port_is_named(arshin):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = arshin("lab", "kurs", "--no-browser", "--port", str(port))
    assert result.exit_code == 1
    assert f"{port} portu məşğuldur" in result.output
