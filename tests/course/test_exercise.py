from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest

from arshin.course import grading, require
from arshin.course.exercise import Slip, exercise
from arshin.course.grading import agrees, conformed


def halved(values):
    return sum(values) / 2


@exercise(
    cases=[([1, 2, 6],), ([4],), ([0, 5],)],
    hint="toplayın",
    why="çünki",
    slips=[Slip(sum, "bölməyi unutmusunuz")],
    planted=halved,
)
def mean(values: list[int]) -> float:
    # the total first
    total = sum(values)
    return total / len(values)


def untouched(values):
    return (sum(values)) / 2  # a comment is no attempt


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
        (untouched, "untried", "səhvi tapın"),
        (lambda values: 0.5 * sum(values), "wrong", "səhv yerində qalıb"),
        (mean, "untried", "kursun öz həllidir"),
        (lambda values: 10**5000, "wrong", "çox böyük"),
        (lambda values: 1 / 0, "wrong", "Sıfra bölmə"),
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
    with pytest.raises(ValueError, match="«tp» 0 ilə 10 arasında tam ədəd"):
        require.whole("tp", value, 0, 10)


def test_an_endless_loop_is_stopped_even_where_it_catches_errors(monkeypatch):
    def endless(values):
        while True:
            with suppress(Exception):
                values[0] += 1

    monkeypatch.setattr(grading, "LIMIT_SECONDS", 0.05)
    assert "sonsuz dövr" in mean.check(endless).message
    assert mean.check(lambda values: sum(values) / len(values))


def test_the_readers_own_input_is_tried_too():
    def short_only(values):
        return np.mean(values[:3])

    assert mean.check(short_only)
    assert "`values=[1, 1, 1, 5]`" in mean.check(short_only, on=([1, 1, 1, 5],)).message


@exercise(cases=[([1, 2, 6],), ([0, 5],)], hint="çıxın", why="çünki")
def centred(values: list[int]) -> np.ndarray:
    return np.array(values) - mean(values)


def learner(tmp_path, source):
    (tmp_path / "cells.py").write_text(
        f"import numpy as np\nfrom fractions import Fraction\n{source}"
    )
    names = {}
    exec(compile((tmp_path / "cells.py").read_text(), tmp_path / "cells.py", "exec"), names)
    return names


# np.sqrt refuses an array of Fractions.
CENTRED = "def centred(values):\n    return list(values - np.sqrt(np.array([mean(values)]) ** 2))\n"


@pytest.mark.parametrize("earlier", ["def mean(values):\n    return sum(values)\n", ""])
def test_a_right_answer_is_pointed_back_to_the_wrong_one_that_it_calls(tmp_path, earlier):
    names = learner(tmp_path, earlier + CENTRED)
    before = dict(names)
    assert not mean.check(names.get("mean"))
    verdict = centred.check(names["centred"])
    assert verdict.status == "wrong" and "çağırdığı `mean` hələ düz deyil" in verdict.message
    assert names == before


def test_whatever_passes_works_in_later_exercises_and_cells(tmp_path, capsys):
    earlier = "def mean(values):\n    return Fraction(sum(values), len(values))\n"
    names = learner(tmp_path, earlier + CENTRED)
    assert mean.check(names["mean"]) and centred.check(names["centred"])
    result = centred.yours()([1, 3])
    assert result.dtype == float and result.tolist() == [-1, 1]
    assert "sizin «centred»" in capsys.readouterr().out
    assert not centred.check(no_body)
    assert centred.yours() is centred.reference
    assert "kursun həlli" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("result", "model", "expected"),
    [
        (2.0, 1, "2"),
        (2.5, 1, "2.5"),
        ([1.5], np.arange(2), "array([1.5])"),
        ([1], (True,), "(True,)"),
    ],
)
def test_conforming_never_changes_a_value(result, model, expected):
    assert repr(conformed(result, model)) == expected


def test_an_answer_that_changes_its_input_spoils_no_later_cell():
    def in_place(values):
        values[:] = [value - np.mean(values) for value in values]
        return values

    assert centred.check(in_place)
    heights = np.array([1.0, 3.0])
    assert centred.usable(heights).tolist() == [-1, 1] and heights.tolist() == [1, 3]
