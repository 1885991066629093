"""A folder worked through under commit ddbac31 comes over to today's lessons, whatever they are.

The archive holds that commit's cells, and for each exercise the cell with its solution typed in.
"""

import json
import lzma
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arshin.course.cells import has_tag
from arshin.course.output import VERDICT_KEY, WIDGET_VIEW
from arshin.lab.update import update_folder
from arshin.notebook.kernel import own_kernel
from arshin.notebook.lessons import all_pages, read_notebook
from arshin.notebook.parameters import parameters_of

ARCHIVE = Path(__file__).with_name("first_release_lessons.json.xz")
LESSONS = json.loads(lzma.decompress(ARCHIVE.read_bytes()))
RIGHT = {"text/plain": "✓ Düzdür! 5 sınağın hamısı keçdi.", WIDGET_VIEW: {"model_id": "1"}}
NOTE = "Bunu müəllimdən soruşum."
HEADER = re.compile(r"def \w+\(.*")


def write_folder(folder, worked):
    for name, lesson in LESSONS.items():
        cells = [
            (new_code_cell if kind == "code" else new_markdown_cell)(
                source, id=f"xana-{place}", metadata={"tags": tags}
            )
            for place, (kind, tags, source) in enumerate(lesson["cells"])
        ]
        if worked:
            for cell in (cell for cell in cells if cell.id in lesson["answers"]):
                cell.source = lesson["answers"][cell.id]
                cell.outputs = [new_output("display_data", RIGHT)]
            cells[1].source = cells[1].source.replace("seed = 0", "seed = 1")
            cells[-1].source += f"\n\n{NOTE}"
            cells.insert(5, new_code_cell("print(name_that_no_lesson_has)", id="my-own"))
        nbformat.write(new_notebook(cells=cells), folder / name)
    return {name: (folder / name).read_bytes() for name in LESSONS}


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worked")
    before = write_folder(folder, worked=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        patch.delenv("JUPYTER_RUNTIME_DIR", raising=False)
        return folder, before, update_folder(folder)


def test_untouched_lessons_become_todays(tmp_path):
    write_folder(tmp_path, worked=False)
    news = update_folder(tmp_path)
    assert [path.name for path in news.replaced] == list(LESSONS)
    for page in all_pages():
        assert read_notebook(tmp_path / page.name).cells == read_notebook(page).cells


def test_old_files_are_backed_up_and_a_second_update_changes_nothing(updated):
    folder, before, news = updated
    assert [path.name for path in news.rebuilt] == list(LESSONS)
    assert {path.name: path.read_bytes() for path in (folder / news.backup).iterdir()} == before
    files = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert str(update_folder(folder)).startswith("Yenilik yoxdur")
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == files


def test_every_answer_is_in_its_exercise_or_marked_as_earlier_work(updated):
    folder, _, _ = updated
    stubs = {
        (page.name, cell.id, HEADER.match(cell.source)[0])
        for page in all_pages()
        for cell in read_notebook(page).cells
        if HEADER.match(cell.source)
        and f".{cell.id.removeprefix('exercise-')}.check(" in cell.source
    }
    answered = 0
    for name, lesson in LESSONS.items():
        cells = read_notebook(folder / name).cells
        for old_id, answer in lesson["answers"].items():
            function = answer.rpartition("\n\n\n")[0]
            header = HEADER.match(lesson["cells"][int(old_id.removeprefix("xana-"))][2])[0]
            holders = [cell for cell in cells if function in cell.source]
            (kept,) = (cell for cell in holders if cell.source.startswith(("def ", ">")))
            if (name, f"exercise-{header[4:].partition('(')[0]}", header) in stubs:
                assert kept.outputs[0].metadata[VERDICT_KEY]["status"] == "right"
                assert WIDGET_VIEW not in kept.outputs[0].data
            else:
                assert has_tag(kept, "earlier-work") or verdicts(kept) == ["right"]
            answered += 1
    assert answered == 60


@pytest.mark.parametrize("name", LESSONS)
def test_notes_added_cells_and_values_come_along(updated, name):
    notebook = read_notebook(updated[0] / name)
    assert sum(NOTE in cell.source for cell in notebook.cells) == 1
    assert "my-own" in [cell.id for cell in notebook.cells]
    if "seed = 0" in LESSONS[name]["cells"][1][2]:
        assert any("seed = 1" in cell.source for cell in notebook.cells)
        assert "seed" not in parameters_of(notebook) or parameters_of(notebook)["seed"].default == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", [page.name for page in all_pages()])
def test_run_all_reaches_the_end_and_carried_answers_are_still_right(updated, name):
    notebook = read_notebook(updated[0] / name)
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    carried = [cell for cell in code if verdicts(cell) == ["right"]]
    if not carried and name not in LESSONS:
        pytest.skip("a new lesson that took over no exercise")
    with own_kernel({}) as manager:
        NotebookClient(notebook, km=manager, allow_errors=True).execute()
    outputs = [(cell, out) for cell in notebook.cells for out in cell.get("outputs", [])]
    failed = [(cell, out.evalue) for cell, out in outputs if out.output_type == "error"]
    assert [(cell.source, error) for cell, error in failed if cell.id != "my-own"] == []
    assert all(has_tag(cell, "raises-exception") for cell, _ in failed)
    assert {c.id: verdicts(c) for c in carried} == {cell.id: ["right"] for cell in carried}


def verdicts(cell):
    found = (output.get("metadata", {}).get(VERDICT_KEY) for output in cell.outputs)
    return [verdict["status"] for verdict in found if verdict]
