import sys
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

import arshin
from arshin.course.lessons import lesson08 as lesson

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "08_kernel_shap.ipynb"
HEIGHTS = np.array([170, 177, 171, 178, 174, 179, 175, 180])


@pytest.mark.parametrize(
    "shown",
    [
        "[170.   2.   3.   5.]",
        "[170.   5.   3.   2.]",
        "[172.5 177.5 172.5 177.5] ortası: 175.0",
        *(f"{z} model: {v}" for z, v in zip(lesson.all_masks(3), HEIGHTS, strict=True)),
        "sol tərəf: [[4, 2], [2, 4]]  sağ tərəf: [14 10]",
        "ən kiçik kvadratlar: [3. 1. 6.]",
        "Shapley dəyərləri: [3. 1. 6.]",
        "hər tənlik bir dəfə: [3.75 3.75 3.75 0.75]",
        "M = 3: [inf, 0.333, 0.333, inf]\nM = 4: [inf, 0.25, 0.125, 0.25, inf]",
        "kernel çəkiləri ilə: 4.00 4.00 4.00 0.00",
        "çəki 1:      4.0 4.0 4.0 0.0\nyenə kernel: 4.2 4.2 4.2 -0.6",
        "orta proqnozun dəyişməsi: +",
        "M = 10: düsturla 2068, mövcud 1022, işlənən 1022",
        "M = 50: düsturla 2148, mövcud 1125899906842622, işlənən 2148",
    ],
)
def test_the_worked_examples(stored, shown):
    assert shown in stored("08").text


def test_the_stored_comparison_agrees_with_shap(stored):
    lines = [line.split() for line in stored("08").text.splitlines()]
    header = lines.index(["əlamət", "arshin.kernel_shap", "shap"])
    _, ours, theirs = zip(*lines[header + 1 : header + 9], strict=True)
    assert ours == theirs


@pytest.mark.parametrize("case", lesson.kernel_shap.cases, ids=["tiny", "five", "eight"])
def test_the_learners_kernel_shap_gives_shapley_values(case):
    predict, x, background = case
    exact = arshin.exact_shapley(
        lambda masks: [predict(np.where(z, x, background)).mean() for z in masks], len(x)
    )
    base, phi = lesson.kernel_shap(*case)
    assert base == pytest.approx(predict(background).mean())
    assert phi == pytest.approx(exact, abs=1e-9)


def test_the_chances_quoted_with_the_last_exercise():
    assert lesson.size_chances(4) == pytest.approx([4 / 11, 3 / 11, 4 / 11])


@pytest.mark.parametrize(
    ("ticked", "ending"),
    [
        ("110 011", "2.00 sm"),
        ("110 011 100", "1.00 sm"),
        ("110 011 100 001", "0.00 sm"),
        ("100 011 010 101", "0.00 sm"),
        ("110 011 010 101", "0.40 sm"),
        ("110 011 010 101 100", "0.50 sm"),
        ("100 010 001 110 101 011", "0.00 sm"),
        ("100 011", "Koalisiya əlavə edin."),
    ],
)
def test_the_explorer_gives_the_printed_answers(ticked, ending):
    explorer = lesson.coalition_explorer(lesson.all_masks(3), HEIGHTS)
    for code, control in explorer.controls.items():
        control.value = code in ticked.split()
    assert explorer.lines[-1].endswith(ending)


def test_a_finished_lesson_without_shap_uses_the_learners_function(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "shap", None)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    names = {}
    with plt.rc_context():
        for cell in nbformat.read(NOTEBOOK, as_version=4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
            for name in ("coalition_value", "kernel_weight", "solve_wls", "kernel_shap"):
                if cell.source.startswith(f"def {name}("):
                    exec(getattr(lesson, name).source, names)
    assert list(names["answers"]) == ["sizin kernel_shap", "arshin.kernel_shap"]
    assert names["phi"] == pytest.approx(names["result"].values[0])
    assert "%pip install shap" in capsys.readouterr().out


def test_parameters_choose_the_person_and_the_background(rerun):
    people, height = lesson.load_people()
    model = GradientBoostingRegressor(random_state=0).fit(people, height)
    base = model.predict(people.sample(7, random_state=0)).mean()
    prediction = model.predict(people[3000:3001])[0]
    assert rerun("08", person=3000, background_size=7).results == pytest.approx(
        {"baza dəyəri": base, "payların cəmi": prediction - base, "proqnoz": prediction}
    )
