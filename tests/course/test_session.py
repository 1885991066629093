"""Mistakes on a kernel that has already run, with cells sent as JupyterLab sends them."""

import re
from contextlib import contextmanager

import pytest
from jupyter_client.manager import start_new_kernel

from arshin.course.cells import GOES_ON, PARAMETERS, SET_UP, has_tag
from arshin.notebook.lessons import all_lessons, find_lesson, lesson_id, read_notebook

NOT_RUN = "Bu xana icra olunmadı."


@contextmanager
def kernel(folder, *arguments):
    manager, client = start_new_kernel(cwd=folder, extra_arguments=list(arguments))

    def run(source, cell_id=""):
        """What the cell showed, and whether it ended well."""
        content = {"code": source, "silent": False, "stop_on_error": False}
        request = client.session.msg("execute_request", content, metadata={"cellId": cell_id})
        client.shell_channel.send(request)

        def answer(receive):
            """A kernel that was slow to start also answers the greetings that were repeated."""
            while True:
                message = receive(timeout=120)
                if message["parent_header"].get("msg_id") == request["msg_id"]:
                    return message["content"]

        shown = ""
        while (message := answer(client.get_iopub_msg)).get("execution_state") != "idle":
            if "comm_id" not in message:
                text = message.get("data", {}).get("text/plain")
                shown += text or message.get("text") or message.get("evalue", "")
        return shown, answer(client.get_shell_msg)["status"] == "ok"

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def code_of(path):
    return [cell for cell in read_notebook(path).cells if cell.cell_type == "code"]


def run_all(run, cells, parameters=None):
    """What each cell after the set-up shows. As in JupyterLab, an untagged error ends the run."""
    shown = []
    for cell in cells:
        text, is_ok = run(
            parameters if parameters and cell.id == PARAMETERS else cell.source, cell.id
        )
        shown = [] if has_tag(cell, SET_UP) else [*shown, text]
        if not (is_ok or has_tag(cell, GOES_ON)):
            pytest.fail(f"{cell.source}\n{text}")
    return shown


def mistyped(source, cells):
    """The first parameter typed wrongly, and how many cells after the set-up still have to run.

    A misspelled name is valid Python, so the lesson stops where the name is first used.
    """
    name = source.partition(" = ")[0]
    rest = source.partition("\n")[2]
    for value in ["Kreditlər 2024.csv", "90%", r'"C:\Users\a.csv"', "bəli"]:
        yield f"{name} = {value}\n{rest}", 0
    uses = [bool(re.search(rf"\b{name}\b", cell.source)) for cell in cells[1:]]
    yield f"{name}x = 1\n{rest}", uses.index(True)


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=lesson_id(path), marks=[pytest.mark.slow] * (lesson_id(path) != "00"))
        for path in all_lessons()
    ],
)
def test_a_mistyped_parameter_leaves_one_sentence_and_no_earlier_result(path, tmp_path):
    cells = code_of(path)
    (parameters,) = [cell.source for cell in cells if cell.id == PARAMETERS]
    with kernel(tmp_path) as run:
        first = run_all(run, cells)
        assert NOT_RUN not in "".join(first)
        for typed, stop in mistyped(parameters, cells):
            later = list(filter(None, run_all(run, cells, typed)[stop:]))
            assert later and all(text.startswith(NOT_RUN) for text in later), typed
        mended = run_all(run, cells[:5])
        assert mended and mended == first[: len(mended)]


def test_a_reopened_lesson_asks_for_run_all_and_a_broken_answer_is_no_longer_used(tmp_path):
    cells = code_of(find_lesson("02"))
    stub = next(cell for cell in cells if cell.id.startswith("exercise-"))
    name = stub.id.removeprefix("exercise-")
    with kernel(tmp_path, "--ext=arshin.course.session") as run:
        assert run("1 + 1") == ("2", True)
        for source in (stub.source, "lesson.quiz.show()"):
            assert run(source) == (
                f"{NOT_RUN} Dərs hələ işə salınmayıb: menyudan Run → Run All Cells seçin.",
                True,
            )
        run_all(run, cells[:2])
        check = f"lesson.{name}.check({name})"
        assert "✓ Düzdür" in run(f"exec(lesson.{name}.source)\n{check}", stub.id)[0]
        assert "sizin" in run(f"f = lesson.{name}.yours()")[0]
        assert "oxuya bilmədi" in run(f"def {name}(:\n{check}", stub.id)[0]
        assert "kursun həlli" in run(f"f = lesson.{name}.yours()")[0]


def test_a_broken_cell_withdraws_the_result_of_a_projects_step(tmp_path):
    cells = code_of(find_lesson("06a"))
    stub = next(cell for cell in cells if cell.id.startswith("exercise-"))
    name = stub.id.removeprefix("exercise-")
    check, accepted = f"lesson.{name}.check({name})", f"list(lesson.{name}.project.accepted)"
    with kernel(tmp_path) as run:
        run_all(run, cells[: cells.index(stub)])
        assert "✓ Düzdür" in run(f"exec(lesson.{name}.source)\n{check}", stub.id)[0]
        assert run(accepted) == (repr([name]), True)
        run(f"{name} = (\n{check}", stub.id)
        assert run(accepted) == ("[]", True)
