"""The site's Python, run here without a browser."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from arshin.course.outline import outline
from arshin.export.site.browser import MOST_PRINTED, check
from arshin.export.site.steps import steps_of
from arshin.notebook.lessons import find_lesson, read_notebook


@pytest.mark.parametrize("lesson", outline(), ids=lambda lesson: lesson.id)
def test_each_solution_passes_on_what_the_site_keeps_of_its_notebook(lesson):
    steps = []
    for step in steps_of(read_notebook(find_lesson(lesson.id))):
        if "check" not in step:
            steps.append(step)
        elif not (task := lesson.exercises[step["name"]]).notebook_only:
            steps.append({**step, "code": task.source, "passed": True})
            verdict = check(lesson.id, steps)
            assert verdict["status"] == "right", verdict["text"]


def test_steps_are_what_needs_no_data():
    source = "import math\nn = [1, 2]\nmodel = fit(n)\nprint(n)\ng = lesson.f.yours()"
    stub = new_code_cell("def f():\n    ...\n\n\nlesson.f.check(f)", id="exercise-f")
    assert list(steps_of(new_notebook(cells=[stub, new_code_cell(source)]))) == [
        {"name": "f", "code": "def f():\n    ...", "check": "lesson.f.check(f)"},
        {"code": "import math"},
        {"code": "n = [1, 2]"},
        {"variable": "g", "name": "f"},
    ]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def santimetr(length): ...", "adı `to_centimetres` olmalıdır"),
        ("\nexit_now()", "Xəta, sətir 2"),
        ("raise SystemExit", "SystemExit"),
        ("print('x' * 10**6)", "adı"),
    ],
)
def test_whatever_the_editor_holds_gets_a_verdict(code, words):
    verdict = check("00", [{"name": "to_centimetres", "code": code}])
    assert verdict["status"] == "wrong" and words in verdict["text"]
    assert len(verdict["printed"]) <= MOST_PRINTED
