import os
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from arshin.cli import main

PARAMETERS = "count = 1  # say, 0 <= say\nshare = 0.5  # pay\nlabel = 'a'  # ad"
RECORD = """\
from IPython.display import display
from arshin import ArshinError
if count < 0:
    raise ArshinError("«count» mənfi ola bilməz.")
results = {"hasil": count * share, "mətn": label, "boş": None}
display("hazır", metadata={"arshin_results": results})"""


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Each test works in an empty folder, and leaves the developer's Jupyter files alone."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter-data"))
    monkeypatch.delenv("JUPYTER_RUNTIME_DIR", raising=False)
    monkeypatch.delenv("KAGGLE_USERNAME", raising=False)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def arshin():
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def launch():
    """Start the command as a process of its own, which a test can signal."""
    processes = []
    # A shell's background job ignores Ctrl-C, and would hand that on to the command.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments, **environment):
        command = [sys.executable, "-m", "arshin", *arguments]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        processes.append(subprocess.Popen(command, env=os.environ | environment, **options))
        return processes[-1]

    yield start
    signal.signal(signal.SIGINT, before)
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def tiny():
    """Write a small notebook with three parameters, and return its name."""

    def write(code=RECORD, name="tiny.ipynb"):
        parameters = new_code_cell(PARAMETERS, metadata={"tags": ["parameters"]})
        cells = [new_markdown_cell("# Kiçik dərs"), parameters, new_code_cell(code)]
        nbformat.write(new_notebook(cells=cells), Path(name))
        return name

    return write
