"""The site's Python, run here without a browser."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from arshin.course.outline import outline
from arshin.export.site import sheet
from arshin.export.site.steps import built_on_answers, outputs_made

LESSON = next(lesson for lesson in outline() if lesson.id == "00")
NAME, TASK = next(iter(LESSON.exercises.items()))
SET_UP = "from arshin.course.lessons import lesson00 as lesson"


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("IPython.display.display", sheet.display)
    page = sheet.Sheet("00")
    yield lambda code, **more: page.run({"id": "x", "code": code, **more})
    TASK.accepted = None


def said(result):
    return "".join(output["text"] for output in result["outputs"])


def test_cells_share_variables_and_show_their_last_value(run):
    run("n = 20")
    assert said(run("print(n)\nn + 1\nn + 2")) == "20\n22\n"
    assert said(run(f"{TASK.source}\nprint(n)", name=NAME)) == "20\n"


def test_a_failed_edit_leaves_the_lessons_own_variables_to_the_cells_below(run):
    failed = run("n = [1", original="n = 3\nprint('dərs')")
    assert "SyntaxError" in failed["error"] and "dərsin öz kodu" in failed["error"]
    assert said(failed) == "" and said(run("n")) == "3\n"
    assert not run("n = 4", original="n = 3")["error"]
    assert said(run("n")) == "4\n"


def test_a_missing_library_takes_only_what_is_made_with_it(run):
    run("phi = 1")
    assert run("import heavy\nn = 3\nphi = heavy.fit(n)", quiet=True)["error"]
    assert said(run("n")) == "3\n"
    assert "`phi` brauzerdə yoxdur" in run("print(phi)")["error"]
    assert "brauzerdə" not in run("print(fi)")["error"]


def test_later_cells_use_the_answer_once_it_is_right_and_say_so(run):
    use = f"f = lesson.{NAME}.yours()\nf.__module__"
    run(SET_UP)
    assert "arshin.course" in said(run(use))
    assert run(TASK.source, name=NAME)["verdict"]["status"] == "right"
    assert "__main__" in said(run(use)) and "sizin" in said(run(use))


def test_a_verdict_says_when_it_rests_on_the_courses_solution():
    page = sheet.Sheet("01")
    (first, earlier), (second, later) = list(page.exercises.items())[:2]
    page.names |= {first: earlier.yours(), "solution": later.reference}
    code = f"def {second}(*given):\n    {first}\n    return solution(*given)"
    verdict = page.run({"id": "x", "code": code, "name": second})["verdict"]
    later.accepted = None
    assert verdict["status"] == "right" and f"Sizin `{first}` funksiyanız" in verdict["text"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def santimetr(length): ...", f"adı `{NAME}` olmalıdır"),
        ("\nexit_now()", "Xəta, sətir 2"),
        ("def f(:", "Xəta, sətir 1"),
        ("raise SystemExit", "SystemExit"),
        ("print('x' * 10**6)", "adı"),
    ],
)
def test_whatever_the_editor_holds_gets_a_verdict(run, code, words):
    result = run(code, name=NAME)
    assert result["verdict"]["status"] == "wrong" and words in result["verdict"]["text"]
    assert len(said(result)) <= sheet.MOST_PRINTED + 2


PRINTED = new_output("stream", name="stdout", text="1 2\n")
PICTURE = new_output("display_data", {"image/png": "", "text/plain": "<Figure>"})


@pytest.mark.parametrize(
    ("source", "stored", "printed", "error", "made"),
    [
        ("f()", [PRINTED], "1 2\n", "", [0]),
        ("f()", [PRINTED], "1 3\n", "", None),
        ("f()", [PRINTED], "1 2\n", "NameError", None),
        ("f()", [PRINTED, PICTURE], "1 2\n", "", None),
        ("figures.g()\nf()", [PICTURE, PRINTED], "1 2\n", "", [1]),
        ("figures.g()\nf()", [PICTURE, PRINTED], "1 3\n", "", None),
    ],
)
def test_a_cell_runs_only_if_it_gives_its_stored_output(source, stored, printed, error, made):
    rehearsed = {"outputs": [{"text": printed}], "error": error}
    assert outputs_made(new_code_cell(source), stored, rehearsed) == made


def test_what_is_made_with_the_readers_function_is_followed_down_the_lesson():
    sources = {
        "before": "x = 1",
        "takes": "explain = lesson.explain.yours()",
        "calls": "phi = explain(x)",
        "apart": "print(x)",
        "shows": "figures.bars(phi)",
        "anew": "phi = library(x)",
        "after": "print(phi)",
    }
    notebook = new_notebook(cells=[new_code_cell(code, id=id) for id, code in sources.items()])
    assert built_on_answers(notebook) == {"takes", "calls", "shows"}
