"""The standard that every lesson is held to."""

import ast
import importlib
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from arshin.course.cells import SET_UP, has_tag
from arshin.course.exercise import Exercise
from arshin.course.grading import attempt
from arshin.course.outline import SHORT_PATH
from arshin.course.output import VERDICT_KEY, WIDGET_VIEW
from arshin.course.quiz import find_question

ROOT = Path(__file__).parents[2]
PAGES = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"), key=lambda path: path.name.split("_")[0])
PATHS = [path for path in PAGES if "_layihe_" not in path.name]
OTHER_PAGES = {"luget.ipynb", "tekrar.ipynb"}
TIME = runpy.run_path(ROOT / "scripts/lesson_time.py")

each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def number_of(path):
    return path.name.split("_")[0]


def module_of(path):
    return importlib.import_module(f"arshin.course.lessons.lesson{number_of(path)}")


def exercises_of(path):
    return {k: v for k, v in vars(module_of(path)).items() if isinstance(v, Exercise)}


def imported(source):
    aliases = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.alias))
    return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@each_lesson
def test_has_enough_practice(path):
    is_first = path.name.startswith("00")
    assert len(exercises_of(path)) >= (1 if is_first else 4)
    assert is_first or len(module_of(path).quiz.questions) >= 4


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
def test_every_solution_agrees_with_an_independent_answer(path):
    tests = runpy.run_path(ROOT / f"tests/course/test_lesson{number_of(path)}.py")
    exercises = exercises_of(path)
    assert set(tests["INDEPENDENT"]) == set(exercises)
    for name, other_way in tests["INDEPENDENT"].items():
        for case in exercises[name].cases:
            assert exercises[name].fault(case, attempt(other_way, case)) is None, name


@each_lesson
def test_every_stub_agrees_with_its_exercise_and_no_solution_shows(path):
    cells = cells_of(path, "code")
    stubs = {cell.id: cell for cell in cells if cell.id.startswith("exercise-")}
    assert set(stubs) == {f"exercise-{name}" for name in exercises_of(path)}
    for name, exercise in exercises_of(path).items():
        stub = stubs[f"exercise-{name}"]
        assert exercise.source.splitlines()[0] in stub.source.splitlines()
        assert "raises-exception" in stub.metadata.tags
        verdicts = [output.get("metadata", {}).get(VERDICT_KEY) for output in stub.outputs]
        untried = {"lesson": number_of(path), "exercise": name, "status": "untried", "slip": None}
        assert untried in verdicts, name
        assert not any(exercise.source in cell.source for cell in cells)
    shown = [output.get("data") for cell in cells for output in cell.outputs]
    assert not re.search("<b>Həll</b>|✓ Düzdür", str(shown))


@each_lesson
def test_a_stub_has_its_solutions_imports_and_the_set_up_has_no_idle_one(path):
    cells = cells_of(path, "code")
    (set_up,) = [cell.source for cell in cells if has_tag(cell, SET_UP)]
    sources = {cell.id: cell.source for cell in cells}
    solutions = {name: exercise.source for name, exercise in exercises_of(path).items()}
    for name, solution in solutions.items():
        assert imported(solution) <= imported(set_up) | imported(sources[f"exercise-{name}"]), name
    code = ast.parse("\n".join([*sources.values(), *solutions.values()]))
    assert imported(set_up) <= {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


@each_lesson
def test_starts_the_kit(path):
    assert any(re.search(r"^start\(\)", c.source, re.MULTILINE) for c in cells_of(path, "code"))


def test_exercises_and_explorers_load_with_numpy_alone():
    folders = [Path(module_of(path).__file__).parent for path in PATHS]
    names = [f.name for f in folders] + [
        f"{f.name}.explorers" for f in folders if (f / "explorers.py").exists()
    ]
    code = (
        "import sys\n"
        "for name in 'pandas matplotlib sklearn scipy IPython ipywidgets joblib'.split():\n"
        "    sys.modules[name] = None\n"
    )
    imports = "".join(f"import arshin.course.lessons.{name}\n" for name in names)
    assert subprocess.run([sys.executable, "-c", code + imports]).returncode == 0


@each_lesson
def test_nothing_depends_on_an_exercise_that_the_site_cannot_run(path):
    code = "\n".join(cell.source for cell in cells_of(path, "code"))
    for name, exercise in exercises_of(path).items():
        assert not (exercise.notebook_only and f"lesson.{name}.yours()" in code), name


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
    position = PAGES.index(path)
    neighbours = {other.name for other in PAGES[max(position - 1, 0) : position + 2]} - {path.name}
    assert neighbours <= links <= {*OTHER_PAGES, *(other.name for other in PAGES)}


@each_lesson
def test_states_the_time_of_each_sitting_and_none_is_long(path):
    sittings = TIME["sittings"](path)
    assert len(sittings) <= 3 and max(map(TIME["minutes"], sittings)) <= 45
    said = re.search(r"\*\*Vaxt:\*\* (.*?) dəqiqə", cells_of(path, "markdown")[0].source)[1]
    assert [int(n) for n in re.findall(r"\d+", said)] == list(map(TIME["stated"], sittings))


@each_lesson
def test_no_cell_has_over_15_lines(path):
    for cell in cells_of(path, "code"):
        lines = [line for line in cell.source.splitlines() if line.strip()]
        assert has_tag(cell, SET_UP) or len(lines) <= 15, cell.source


@each_lesson
def test_opens_with_three_questions_of_earlier_lessons(path):
    lesson, quiz = number_of(path), module_of(path).quiz
    earlier = {find_question(name).id.partition("/")[0] for name in quiz.earlier}
    assert len(set(quiz.earlier)) == (3 if lesson >= "02" else 0)
    assert all(other < lesson for other in earlier)
    assert lesson not in SHORT_PATH or earlier <= set(SHORT_PATH)
    is_shown = any(cell.source == "lesson.quiz.warm_up()" for cell in cells_of(path, "code"))
    assert is_shown == bool(earlier)


@each_lesson
def test_questions_have_lasting_ids(path):
    ids = [question.id.partition("/")[2] for question in module_of(path).quiz.questions]
    assert len(set(ids)) == len(ids) and all(re.fullmatch(r"[a-z][a-z0-9-]+", each) for each in ids)


@each_lesson
def test_the_reader_calls_a_standard_library(path):
    uses_one = any(exercise.notebook_only for exercise in exercises_of(path).values())
    assert uses_one or number_of(path) < "03a"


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
