import pytest
from nbformat.v4 import new_code_cell, new_notebook

from arshin.notebook.parameters import Parameter, parameters_of, parse_values


@pytest.mark.parametrize(
    ("default", "text", "value"),
    [
        (0.5, "0,3", 0.3),
        (0.5, "0,125", 0.125),
        (0.5, "1.125", 1.125),
        (0.5, "2", 2.0),
        (0.5, "15%", 0.15),
        (0.5, "1e-3", 0.001),
        (1, " 05 ", 5),
        (1, "−3", -3),
        (1, "15,0", 15),
        (1, "10 000", 10000),
        (1, "2,5", 2.5),
        (1, "12345678901234567891", 12345678901234567891),
        (True, "XEYR", False),
        (False, "BƏLİ", True),
        ("", "007", "007"),
        ("", "[1 + 1]", "[1 + 1]"),
        ([], "yaş; gəlir, ay", ["yaş", "gəlir, ay"]),
        ([], "['a;b', 'c']", ["a;b", "c"]),
        ([], "[print(1)]", ["[print(1)]"]),
        ([0.5], "0,1; 2", [0.1, 2.0]),
        (None, "0,3", 0.3),
        (None, "Bakı", "Bakı"),
    ],
)
def test_text_is_read_by_the_defaults_type(default, text, value):
    assert repr(Parameter("x", default).parse(text)) == repr(value)


@pytest.mark.parametrize(
    ("default", "text"),
    [
        *[(1, text) for text in ("", "1.000", "10,000", "5 min", "15%", "1+1", "True")],
        *[(0.5, text) for text in ("nan", "inf", "1e999", "1,500")],
        (True, "bəlkə"),
    ],
)
def test_wrong_or_ambiguous_text_is_refused(default, text):
    with pytest.raises(ValueError, match="«x» parametri"):
        Parameter("x", default).parse(text)


def test_descriptions_survive_hashes_equals_signs_and_several_lines():
    source = "%precision 3\nə = '#ə'  # a = b\nn: int = 2\nitems = [\n  1,\n]  # siyahı\nm = n * 2"
    notebook = new_notebook(cells=[new_code_cell(source, metadata={"tags": ["parameters"]})])
    assert list(parameters_of(notebook).values()) == [
        Parameter("ə", "#ə", "a = b"),
        Parameter("n", 2),
        Parameter("items", [1], "siyahı"),
        Parameter("m", None),
    ]


def test_a_parameter_given_twice_is_refused():
    with pytest.raises(ValueError, match="iki dəfə"):
        parse_values([("tp", "1"), ("TP", "2")], {"tp": Parameter("tp", 0)})
