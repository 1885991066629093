import threading

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from arshin.notebook import kernel
from arshin.notebook.execute import execute

INTERACT = "from ipywidgets import interact\n_ = interact(lambda x: print({}), x=3)"


def notebook_of(code):
    parameters = new_code_cell("a = 1\nb = 2", metadata={"tags": ["parameters"]})
    return new_notebook(cells=[parameters, new_code_cell(code)])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", r"^\[2\] nömrəli xanada .*ZeroDivisionError: division by zero$"),
        (INTERACT.format("x / 0"), "^Vidcetin içində .*ZeroDivisionError"),
        ("import os; os._exit(1)", "gözlənilmədən dayandı"),
    ],
)
def test_each_kind_of_failure_is_one_sentence(code, message):
    with pytest.raises(ValueError, match=message):
        execute(notebook_of(code))


def test_a_cell_that_lets_run_all_go_on_still_fails_the_run_with_its_own_sentence():
    notebook = notebook_of("from arshin import ArshinError\nraise ArshinError('«a» yaramır.')")
    notebook.cells[-1].metadata.tags = ["raises-exception"]
    notebook.cells.append(new_code_cell("1 / 0"))
    with pytest.raises(ValueError, match=r"^«a» yaramır\.$"):
        execute(notebook)


def test_printed_pieces_are_joined_and_no_thread_is_left():
    before = set(threading.enumerate())
    done = execute(notebook_of(r"print('1%', end='\r', flush=True); print('100%'); print('x')"))
    assert [output.text for output in done.cells[-1].outputs] == ["100%\nx\n"]
    assert set(threading.enumerate()) <= before


def test_a_result_runs_again_with_its_values_and_shows_what_its_widget_printed():
    original = notebook_of(INTERACT.format("a, b, x"))
    again = execute(execute(original, {"a": 10}), {"b": 20})
    assert [output.text for output in again.cells[-1].outputs] == ["10 20 3\n"]
    assert "widgets" not in again.metadata
    assert len(original.cells) == 2


@pytest.mark.slow
def test_many_output_widgets_do_not_hang_a_run():
    notebook = notebook_of(INTERACT.format("a, b, x"))
    notebook.cells += [new_code_cell(notebook.cells[-1].source) for _ in range(100)]
    rescue = threading.Timer(120, kernel._kill_kernels)
    rescue.start()
    try:
        assert all(cell.outputs for cell in execute(notebook).cells[-100:])
    finally:
        rescue.cancel()
