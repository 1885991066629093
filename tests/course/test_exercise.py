from fractions import Fraction

import numpy as np
import pytest

from arshin.course import require
from arshin.course.exercise import Slip, exercise
from arshin.course.grading import agrees


@exercise(
    cases=[([1, 2, 6],), ([4],), ([0, 5],)],
    hint="toplayın",
    why="çünki",
    slips=[Slip(sum, "bölməyi unutmusunuz")],
    planted=lambda values: sum(values) / 2,
)
def mean(values: list[int]) -> float:
    # the total first
    total = sum(values)
    return total / len(values)


def no_body(values):
    pass


def gap_in_a_condition(values):
    if ...:
        return 0
    return 1


def gap_in_arithmetic(values):
    total = ...
    return total / len(values)


def leans_on_a_gap(values):
    return gap_in_arithmetic(values)


def forgets_to_return(values):
    print(sum(values) / len(values))


def uses_numpy_dots(values):
    first = 0
    return np.array(values)[..., first]


def empties_its_input(values):
    values.clear()
    return 1


@pytest.mark.parametrize(
    ("function", "status", "words"),
    [
        (lambda values: Fraction(sum(values), len(values)), "right", "3 sınağın"),
        (np.mean, "right", "çünki"),
        (no_body, "untried", "`...`"),
        (gap_in_a_condition, "untried", "`...`"),
        (gap_in_arithmetic, "untried", "`...`"),
        (lambda values: 0.5 * sum(values), "untried", "səhvi tapın"),
        (leans_on_a_gap, "untried", "əvvəlki tapşırığı"),
        (forgets_to_return, "wrong", "`return`"),
        (uses_numpy_dots, "wrong", "`3` olmalıdır, sizdə `1`"),
        (lambda values: sum(values), "wrong", "bölməyi unutmusunuz"),
        (lambda values: 3, "wrong", "`values=[4]`"),
        (lambda values: values[9], "wrong", "IndexError"),
        (lambda values: str(np.mean(values)), "wrong", "'3.0'"),
        (3.0, "wrong", "mötərizəsiz"),
    ],
)
def test_verdicts(function, status, words):
    verdict = mean.check(function)
    assert (verdict.status, bool(verdict)) == (status, status == "right")
    assert words in verdict.message


def test_a_learner_cannot_spoil_the_cases():
    mean.check(empties_its_input)
    assert mean.cases[0] == ([1, 2, 6],)


def test_the_solution_appears_only_while_the_button_is_down():
    button, panel = mean.check(no_body).solution_button().children
    assert panel.value == ""
    button.value = True
    assert "def mean(values):\n    # the total first\n    total = sum(values)" in panel.value
    button.value = False
    assert panel.value == ""


@pytest.mark.parametrize(
    ("got", "expected"),
    [([1, 2], np.array([[1, 2]])), (1, np.ones(2)), ({"a": 1}, {"b": 1}), (0, float("nan"))],
)
def test_shapes_keys_and_undefined_values_must_match(got, expected):
    assert not agrees(got, expected)


@pytest.mark.parametrize("value", [-1, 11, 2.5, "3", True, None, float("nan")])
def test_an_impossible_parameter_is_named(value):
    with pytest.raises(ValueError, match="«tp» parametri 0 ilə 10 arasında tam ədəd"):
        require.whole("tp", value, 0, 10)
