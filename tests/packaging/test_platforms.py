"""Each exported lesson runs alone on the versions that Colab and Kaggle have."""

import os

import nbformat
import pytest

from arshin.export.kaggle import standalone
from arshin.notebook.fingerprint import notebook_text
from arshin.notebook.lessons import all_lessons, shipped
from arshin.notebook.outputs import key_results, widget_errors

pytestmark = pytest.mark.packaging

REVIEW = shipped("notebooks") / "tekrar.ipynb"
PLATFORM = [
    *("numpy==2.1.*", "pandas==2.2.*", "scikit-learn==1.6.*", "matplotlib==3.10.*"),
    *("ipywidgets==7.7.1", "ipykernel==6.17.*", "ipython==7.34.*", "tqdm", "nbconvert", "shap"),
]
NO_NETWORK = """\
import sys

def _refuse_the_network(event, arguments):
    if event == "socket.getaddrinfo":
        raise OSError("A lesson must not use the network.")

sys.addaudithook(_refuse_the_network)
"""


@pytest.fixture(scope="module")
def platform(new_environment):
    environment = new_environment(os.environ.get("ARSHIN_PLATFORM_PYTHON", "3.13"), *PLATFORM)
    assert "arshin" not in environment.run("uv", "pip", "freeze", "--python", "venv")
    startup = environment.folder / "ipython/profile_default/startup"
    startup.mkdir(parents=True)
    (startup / "offline.py").write_text(NO_NETWORK)
    return environment


@pytest.mark.parametrize("lesson", [*all_lessons(), REVIEW], ids=lambda path: path.stem)
def test_an_exported_lesson_runs_alone(platform, lesson, tmp_path):
    path = tmp_path / lesson.name
    path.write_text(notebook_text(standalone(lesson, None)), encoding="utf-8")
    platform.run("python", "-m", "nbconvert", "--execute", "--inplace", path, cwd=tmp_path)
    done = nbformat.read(path, 4)
    assert not widget_errors(done)
    outputs = (output for cell in done.cells for output in cell.get("outputs", []))
    assert [output.evalue for output in outputs if output.output_type == "error"] == []
    assert key_results(done).keys() == key_results(nbformat.read(lesson, 4)).keys()
    assert key_results(done) or lesson == REVIEW
