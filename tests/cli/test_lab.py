import json
import os
import re
import signal
import socket
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from arshin.runner.lab import copy_course
from arshin.runner.lessons import all_lessons

OPEN_TO_ALL = {"ServerApp": {"ip": "127.0.0.2", "token": ""}, "IdentityProvider": {"token": ""}}


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        return json.load(response)


def test_copies_are_trusted_and_work_is_never_overwritten():
    first, *others = (Path("kurs", lesson.name) for lesson in all_lessons())
    assert {first, *others, Path("kurs/examples/covid_variantlari.csv")} == set(
        copy_course(Path("kurs"))
    )
    assert NotebookNotary().check_signature(nbformat.read(first, 4))
    first.write_text("my work")
    others[0].unlink()
    assert copy_course(Path("kurs")) == [others[0]]
    assert first.read_text() == "my work"


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_the_server_demands_its_token_whatever_the_users_settings(launch, tmp_path):
    home = tmp_path / "home"
    (home / ".jupyter").mkdir(parents=True)
    (home / ".jupyter/jupyter_server_config.json").write_text(json.dumps(OPEN_TO_ALL))
    process = launch("lab", "--no-browser", HOME=str(home), JUPYTER_TOKEN="")
    addresses = (re.search(r"(http://[\d.:]+)(/\S+)(\?token=\w+)", line) for line in process.stdout)
    server, page, token = next(filter(None, addresses)).groups()

    assert server.startswith("http://127.0.0.1:")
    assert page == "/lab/tree/00_baslangic.ipynb"
    with pytest.raises(HTTPError, match="403"):
        fetch(f"{server}/api/contents")
    listed = {entry["name"] for entry in fetch(f"{server}/api/contents{token}")["content"]}
    assert listed == {path.name for path in (home / "arshin-dersleri").iterdir()}
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 0


def test_a_busy_port_is_named(arshin):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = arshin("lab", "kurs", "--no-browser", "--port", str(port))
    assert result.exit_code == 1
    assert f"{port} portu məşğuldur" in result.output
