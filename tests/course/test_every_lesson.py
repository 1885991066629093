"""The standard that every lesson is held to."""

import importlib
import inspect
import json
import re
from pathlib import Path

import nbformat
import pytest

from arshin.course.exercise import Exercise
from arshin.course.output import WIDGET_VIEW

ROOT = Path(__file__).parents[2]
PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))

each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def module_of(path):
    return importlib.import_module(f"arshin.course.lessons.lesson{path.name[:2]}")


def exercises_of(path):
    return {k: v for k, v in vars(module_of(path)).items() if isinstance(v, Exercise)}


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@each_lesson
def test_has_enough_practice(path):
    least = 1 if path.name.startswith("00") else 4
    assert len(exercises_of(path)) >= least
    assert len(module_of(path).quiz.questions) >= least


@each_lesson
def test_checks_tell_right_blank_and_wrong_apart(path):
    for name, exercise in exercises_of(path).items():
        assert len(exercise.cases) >= 3 and exercise.slips and exercise.tip, name
        assert exercise.check(exercise.reference).status == "right", name
        assert exercise.check(lambda *inputs: ...).status == "untried", name
        assert exercise.check(lambda *inputs: -12345.6).status == "wrong", name
        for slip in exercise.slips:
            verdict = exercise.check(slip.function)
            assert verdict.status == "wrong" and slip.message in verdict.message, name


@each_lesson
def test_every_exercise_is_set_and_no_solution_shows(path):
    code = "\n".join(cell.source for cell in cells_of(path, "code"))
    for name, exercise in exercises_of(path).items():
        arguments = ", ".join(inspect.signature(exercise.reference).parameters)
        assert f"def {name}({arguments}):" in code
        assert f"lesson.{name}.check({name})" in code
        assert exercise.source not in code
    assert "<b>Həll</b>" not in path.read_text(encoding="utf-8")


@each_lesson
def test_quiz_has_one_right_option_and_explains_all(path):
    for question in module_of(path).quiz.questions:
        assert 3 <= len(question.options) <= 5
        assert sum(option.right for option in question.options) == 1
        assert all(len(option.why) > 15 for option in question.options), question.text


@each_lesson
def test_is_stored_so_that_nbval_compares_every_cell(path):
    cells = cells_of(path, "code")
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "nbval" not in json.dumps(cells).lower()
    outputs = [output for cell in cells for output in cell.outputs]
    assert not any(output.get("name") == "stderr" for output in outputs)
    assert not any(WIDGET_VIEW in output.get("data", {}) for output in outputs)
    assert any("image/png" in output.get("data", {}) for output in outputs)


@each_lesson
def test_every_parameter_is_described_and_used(path):
    cells = cells_of(path, "code")
    (parameters,) = [cell for cell in cells if "parameters" in cell.metadata.get("tags", [])]
    rest = "\n".join(cell.source for cell in cells if cell is not parameters)
    rest = re.sub(r"require\..*", "", rest)
    for line in parameters.source.splitlines():
        match = re.fullmatch(r"(\w+) = [^=]+  # [^=]+", line)
        assert match, line
        assert re.search(rf"\b{match[1]}\b", rest), line


@each_lesson
def test_links_to_its_neighbours(path):
    prose = "\n".join(cell.source for cell in cells_of(path, "markdown"))
    links = set(re.findall(r"\]\((\w+\.ipynb)", prose))
    position = PATHS.index(path)
    neighbours = {other.name for other in PATHS[max(position - 1, 0) : position + 2]} - {path.name}
    assert neighbours <= links <= {other.name for other in PATHS}


@each_lesson
def test_formulas_hold_no_azerbaijani_letters(path):
    for cell in cells_of(path, "markdown"):
        prose = re.sub(r"`[^`]*`", "", cell.source)
        for formula in re.findall(r"\$\$.+?\$\$|\$.+?\$", prose, re.DOTALL):
            assert not re.search("[əıöüğşçƏİÖÜĞŞÇ]", formula), formula


def test_the_readme_counts_the_practice():
    exercises = sum(len(exercises_of(path)) for path in PATHS)
    questions = sum(len(module_of(path).quiz.questions) for path in PATHS)
    claim = f"{exercises} self-checking exercises and {questions} quiz questions"
    assert min(exercises, questions) >= 50
    assert claim in (ROOT / "README.md").read_text(encoding="utf-8")
