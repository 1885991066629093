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
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_code_cell, new_notebook, new_output
from traitlets.config import Config

from arshin.course.output import WIDGET_VIEW
from arshin.lab.handout import KEY
from arshin.lab.update import update_folder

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


def test_a_busy_port_is_named(arshin):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = arshin("lab", "kurs", "--no-browser", "--port", str(port))
    assert result.exit_code == 1
    assert f"{port} portu məşğuldur" in result.output
