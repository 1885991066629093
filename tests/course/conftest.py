import os
from dataclasses import dataclass
from pathlib import Path

import nbformat
import papermill
import pytest

from arshin.course.output import RESULTS_KEY

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PROBE = Path(__file__).with_name("probe.py")


@dataclass
class Shown:
    """What a notebook's outputs show."""

    text: str
    results: dict

    @classmethod
    def of(cls, notebook):
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        # A printed line may arrive in pieces, so only the other outputs get a line break.
        lines = [o.get("text") or f"{o.get('data', {}).get('text/plain', '')}\n" for o in outputs]
        results = {}
        for output in outputs:
            results |= output.get("metadata", {}).get(RESULTS_KEY, {})
        return cls("".join(lines), results)


def read_lesson(number):
    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    return nbformat.read(path, as_version=4)


@pytest.fixture
def stored():
    """What the committed notebook shows; nbval proves that a fresh run shows the same."""
    return lambda number: Shown.of(read_lesson(number))


@pytest.fixture
def rerun(tmp_path):
    """Rerun a lesson through papermill, then put its widgets and solutions through probe.py."""

    def run(number, **parameters):
        notebook = read_lesson(number)
        start = f"import runpy\n_probe = runpy.run_path({os.fspath(PROBE)!r})['Probe']()"
        notebook.cells.insert(0, nbformat.v4.new_code_cell(start))
        notebook.cells.append(nbformat.v4.new_code_cell("_probe.finish(globals())"))
        nbformat.write(notebook, tmp_path / "lesson.ipynb")
        executed = papermill.execute_notebook(
            tmp_path / "lesson.ipynb", None, parameters, progress_bar=False, cwd=tmp_path
        )
        return Shown.of(executed)

    return run
