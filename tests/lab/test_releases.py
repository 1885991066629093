"""A folder worked through under each release comes over to today's lessons, whatever they are.

The archives hold the cells of commits ddbac31 and 4c4aad8, the record that the second put in each
notebook, and for each exercise the cell with that release's own solution typed in.
"""

import json
import lzma
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from click.testing import CliRunner
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arshin.cli import main
from arshin.cli.report_rows import retired_parameters
from arshin.course.attempts import attempts_in
from arshin.course.cells import EARLIER, GOES_ON, exercises_in, has_tag
from arshin.course.output import WIDGET_VIEW
from arshin.lab.students import read_work, retired, standings
from arshin.lab.update import update_folder
from arshin.notebook.code import assigned
from arshin.notebook.kernel import own_kernel
from arshin.notebook.lessons import all_lessons, all_pages, find_lesson, lesson_id, read_notebook
from arshin.notebook.parameters import parameters_of

ANSWERS = {"first": 60, "second": 117}
RIGHT = {"text/plain": "✓ Düzdür! 5 sınağın hamısı keçdi.", WIDGET_VIEW: {"model_id": "1"}}
NOTE = "Bunu müəllimdən soruşum."
HEADER = re.compile(r"(?m)^def (\w+)\(.*")
MEMORY_CAP = "import resource\nresource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))"


def lessons_of(release):
    archive = Path(__file__).with_name(f"{release}_release_lessons.json.xz")
    return json.loads(lzma.decompress(archive.read_bytes()))


def write_folder(folder, lessons, worked):
    for name, lesson in lessons.items():
        ids = lesson.get("ids") or [f"xana-{place}" for place in range(len(lesson["cells"]))]
        cells = [
            (new_code_cell if kind == "code" else new_markdown_cell)(
                source, id=cell_id, metadata={"tags": tags}
            )
            for cell_id, (kind, tags, source) in zip(ids, lesson["cells"], strict=True)
        ]
        if worked:
            for cell in (cell for cell in cells if cell.id in lesson["answers"]):
                cell.source = lesson["answers"][cell.id]
                cell.outputs = [new_output("display_data", RIGHT)]
            cells[1].source = cells[1].source.replace("seed = 0", "seed = 1")
            cells[-1].source += f"\n\n{NOTE}"
            cells.insert(5, new_code_cell("print(name_that_no_lesson_has)", id="my-own"))
        metadata = nbformat.from_dict(lesson.get("metadata", {}))
        nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / name)
    return {name: (folder / name).read_bytes() for name in lessons}


@pytest.fixture(scope="module", params=ANSWERS)
def updated(request, tmp_path_factory):
    folder, lessons = tmp_path_factory.mktemp("worked"), lessons_of(request.param)
    before = write_folder(folder, lessons, worked=True)
    works = read_work(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        patch.delenv("JUPYTER_RUNTIME_DIR", raising=False)
        news = update_folder(folder)
    return SimpleNamespace(
        folder=folder,
        lessons=lessons,
        before=before,
        works=works,
        news=news,
        answers=ANSWERS[request.param],
    )


@pytest.mark.parametrize("release", ANSWERS)
def test_untouched_lessons_hold_no_work_and_become_todays(tmp_path, release):
    lessons = lessons_of(release)
    write_folder(tmp_path, lessons, worked=False)
    attempts = [each for work in read_work(tmp_path) for each in work.attempts.values()]
    assert {attempt.state for attempt in attempts} == {"untried"}
    assert "artıq dərsdə yoxdur" not in CliRunner().invoke(main, ["status", str(tmp_path)]).output
    assert not update_folder(tmp_path).rebuilt
    for page in all_lessons():
        assert read_notebook(tmp_path / page.name).cells == read_notebook(page).cells


def test_before_the_update_status_counts_or_names_every_answer(updated):
    counted = sum(len(one.named("right")) for one in standings(updated.works))
    assert counted + sum(len(retired(work)) for work in updated.works) == updated.answers


def test_old_files_are_backed_up_and_a_second_update_changes_nothing(updated):
    folder, news = updated.folder, updated.news
    assert {path.name for path in news.rebuilt} >= updated.lessons.keys() - {"luget.ipynb"}
    backups = {path.name: path.read_bytes() for path in (folder / news.backup).iterdir()}
    assert backups == {path.name: updated.before[path.name] for path in news.rebuilt}
    files = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert str(update_folder(folder)).startswith("Yenilik yoxdur")
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == files


def test_every_answer_is_in_its_exercise_or_marked_as_earlier_work(updated):
    answered = 0
    for name, lesson in updated.lessons.items():
        cells = read_notebook(updated.folder / name).cells
        shipped = read_notebook(next(page for page in all_pages() if page.name == name)).cells
        stubs = {head[0] for c in shipped if exercises_in(c) for head in HEADER.finditer(c.source)}
        for answer in lesson["answers"].values():
            function = answer.rpartition("\n\n\n")[0]
            holders = [cell for cell in cells if function in cell.source]
            (kept,) = (cell for cell in holders if exercises_in(cell) or has_tag(cell, EARLIER))
            if HEADER.search(answer)[0] in stubs or not has_tag(kept, EARLIER):
                assert states([kept]) == {HEADER.search(answer)[1]: "right"}
                assert WIDGET_VIEW not in kept.outputs[0].data
            answered += 1
    assert answered == updated.answers


def test_notes_added_cells_and_values_come_along(updated):
    for name, lesson in updated.lessons.items():
        notebook = read_notebook(updated.folder / name)
        assert sum(NOTE in cell.source for cell in notebook.cells) == 1
        assert "my-own" in [cell.id for cell in notebook.cells]
        if "seed = 0" in lesson["cells"][1][2]:
            assert parameters_of(notebook)["seed"].default == 1


@pytest.mark.parametrize("release", ANSWERS)
def test_a_stored_table_of_parameters_finds_every_column_a_meaning(release):
    """A column that sets nothing would be taken for a part of the row's name."""
    for name, lesson in lessons_of(release).items():
        for _, _, source in (cell for cell in lesson["cells"] if "parameters" in cell[1]):
            path = find_lesson(name)
            today = parameters_of(read_notebook(path))
            assert assigned(source).keys() <= {*today, *retired_parameters(path, today)}, name


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap holds only there")
@pytest.mark.parametrize("page", all_lessons(), ids=lesson_id)
def test_run_all_reaches_the_end_in_2_gb_and_carried_answers_are_still_right(updated, page):
    notebook = read_notebook(updated.folder / page.name)
    carried = {name for name, state in states(notebook.cells).items() if state == "right"}
    if not carried and page.name not in updated.lessons:
        pytest.skip("a new lesson that took over no exercise")
    notebook.cells.insert(0, new_code_cell(MEMORY_CAP))
    with own_kernel({}) as manager:
        NotebookClient(notebook, km=manager, allow_errors=True).execute()
    outputs = [(cell, out) for cell in notebook.cells for out in cell.get("outputs", [])]
    failed = [(cell, out.evalue) for cell, out in outputs if out.output_type == "error"]
    assert [(cell.source, error) for cell, error in failed if cell.id != "my-own"] == []
    assert all(has_tag(cell, GOES_ON) for cell, _ in failed)
    assert {name for name in carried if states(notebook.cells)[name] != "right"} == set()


def states(cells):
    return {name: attempt.state for name, attempt in attempts_in(cells).items()}
