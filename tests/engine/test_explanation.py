import sys
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from arshin.engine.explanation import Explanation

NAMES = ["yaş", "şəhər", "tarix", "evli"]
DATA = np.array(
    [
        [30.0, "Bakı", pd.Timestamp("2024-03-21"), True],
        [np.nan, None, pd.NaT, pd.NA],
        [55.5, "Gəncə", pd.Timestamp("2025-01-02 08:30"), False],
    ],
    dtype=object,
)
PHI = np.array([[1.0, -4, 2, 0], [-3, 1, 0.5, 0], [2, 1, -0.5, 0]])
ONE = Explanation(PHI, np.full(3, 10.0), np.zeros((3, 4)), DATA, NAMES)


def several(names):
    """Output k has (k + 1) times the values of ONE."""
    times = np.arange(1, len(names) + 1)
    values = PHI[..., None] * times
    return Explanation(values, np.full((3, 1), 10.0) * times, abs(values) / 10, DATA, NAMES, names)


def two_class():
    values = np.stack([-PHI, PHI], axis=2) / 100
    base = np.tile([0.8, 0.2], (3, 1))
    return Explanation(values, base, 0 * values, DATA, NAMES, ["xeyr", "bəli"], "probability")


def test_predictions_and_importance():
    assert ONE.predictions.tolist() == [9, 8.5, 12.5]
    assert ONE.importance.tolist() == [2, 2, 1, 0]
    assert several(["a", "b"]).importance.tolist() == [[2, 4], [2, 4], [1, 2], [0, 0]]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (1, [1]),
        (np.int64(-1), [2]),
        (slice(1, None), [1, 2]),
        ([2, 0], [2, 0]),
        (np.array([True, False, True]), [0, 2]),
        (pd.Series([False, True, True], index=[7, 8, 9]), [1, 2]),
    ],
)
def test_selecting_rows_keeps_every_array_in_step(rows, expected):
    whole = several(["a", "b"])
    part = whole[rows]
    for name in ("values", "stderr", "base_values"):
        assert np.array_equal(getattr(part, name), getattr(whole, name)[expected])
    assert str(part.data) == str(DATA[expected])


def test_it_iterates_over_rows_and_converts_to_its_values():
    assert [row.predictions.item() for row in ONE] == [9, 8.5, 12.5]
    assert np.array_equal(np.abs(ONE), np.abs(PHI))


@pytest.mark.parametrize(
    ("rows", "error", "words"),
    [
        (3, IndexError, "3 sətir var"),
        (0.5, IndexError, "tam nömrə"),
        ([True, False], IndexError, "maska"),
        ([False] * 3, ValueError, "Heç bir sətir"),
        ((..., 1), TypeError, r"\.output"),
        ("yaş", TypeError, "yalnız sətir"),
    ],
)
def test_bad_rows(rows, error, words):
    with pytest.raises(error, match=words):
        ONE[rows]


def test_an_integer_is_a_label_and_never_a_position():
    grades = several(["1", "2", "3"])
    assert np.array_equal(grades.output(1).values, PHI)
    assert np.array_equal(grades.output(position=1).values, 2 * PHI)
    assert grades.output("3").base_values.tolist() == [30] * 3
    assert grades.output(position=-1).output_names == ["3"]
    with pytest.raises(ValueError, match=r"«0» çıxışı tapılmadı.*«1», «2», «3».*position"):
        grades.output(0)


def test_unnamed_outputs_go_by_number():
    unnamed = replace(several(["a", "b"]), output_names=None)
    assert np.array_equal(unnamed.output(1).values, 2 * PHI)


def test_only_complementary_probabilities_have_a_default_output():
    assert ONE.output() is ONE
    assert np.array_equal(two_class().output().values, PHI / 100)
    assert two_class().output().scale_name == "«bəli» üçün ehtimal"
    with pytest.raises(ValueError, match="Bir çıxış seçin"):
        several(["boy", "kilo"]).output()


@pytest.mark.parametrize("choice", [{"position": 2}, {"name": "a", "position": 0}, {"name": "c"}])
def test_bad_output(choice):
    with pytest.raises(ValueError, match="position"):
        several(["a", "b"]).output(**choice)


def test_a_chosen_output_does_not_answer_to_another_name():
    with pytest.raises(ValueError, match="«xeyr» çıxışı tapılmadı"):
        two_class().output("bəli").output("xeyr")


def test_one_row_shows_its_values_and_their_sum():
    table = ONE[0].table()
    assert table.rows == [
        ["şəhər", "Bakı", "-4.00"],
        ["tarix", "2024-03-21", "+2.00"],
        ["yaş", "30", "+1.00"],
        ["evli", "True", "+0.00"],
    ]
    assert "Baza dəyəri: 10.00; φ-lərin cəmi: -1.00; proqnoz: 9.00." in table.note
    assert [row[1] for row in ONE[1].table().rows] == ["(boş)"] * 4


def test_standard_errors_show_when_there_are_any():
    table = several(["a", "b"]).output("a")[0].table()
    assert (table.header[-1], table.rows[0][-1]) == ("standart xəta", "0.40")


def test_many_rows_show_importance_and_the_scale():
    table = replace(ONE, scale="log_odds").table()
    assert table.rows == [["yaş", "2.00"], ["şəhər", "2.00"], ["tarix", "1.00"], ["evli", "0.00"]]
    assert "Şkala: log-odds" in table.note
    assert "«bəli» üçün ehtimal" in repr(two_class())
    assert several(["a", "b"]).table().rows[0] == ["yaş", "2.00", "4.00"]


@pytest.mark.parametrize("shape", [(1, 300), (2000, 300), (1, 300, 40), (9, 300, 40)])
def test_the_display_stays_short(shape):
    values = np.random.default_rng(0).normal(size=shape)
    names = [f"{'uzun ad ' * 30}{i}" for i in range(300)]
    wide = Explanation(values, values[:, 0], 0 * values, np.zeros(shape[:2]), names)
    lines = repr(wide).splitlines()
    assert len(lines) == 16
    assert max(map(len, lines)) < 120
    assert "Qalan 288 əlamət" in lines[13]


def test_names_stay_text_in_html():
    html = replace(ONE, feature_names=["<script>", "$a$", "b", "c"])._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


def test_to_shap_says_how_to_get_shap(monkeypatch):
    monkeypatch.setitem(sys.modules, "shap", None)
    with pytest.raises(ImportError, match="%pip install shap"):
        ONE.to_shap()


@pytest.fixture
def shap():
    yield pytest.importorskip("shap")
    plt.close("all")


def labels():
    found = {text.get_text() for ax in plt.gcf().axes for text in ax.get_yticklabels()}
    plt.close()
    return found


@pytest.mark.parametrize("many", [False, True])
def test_shap_draws_it(shap, many):
    # As many outputs as features, so that a mixed-up axis would go unnoticed by shapes alone.
    theirs = several(list("abcd")).to_shap()[:, :, "a"] if many else ONE.to_shap()
    assert np.array_equal(theirs.values, PHI)
    shap.plots.waterfall(theirs[0], show=False)
    assert {"Bakı = şəhər", "2024-03-21 = tarix", "30 = yaş"} <= labels()
    shap.plots.bar(theirs[1], show=False)
    assert "(boş) = şəhər" in labels()
    shap.plots.beeswarm(theirs, show=False)
    assert set(NAMES) <= labels()
    ax = shap.plots.bar(theirs, show=False)
    assert sorted(bar.get_width() for bar in ax.patches) == [0, 1, 2, 2]


def test_to_shap_is_a_copy(shap):
    theirs = ONE.to_shap()
    theirs.values[:] = 0
    assert ONE.values.any()


def test_frames_and_reasons_follow_the_rows():
    phi = np.array([[2.0, -3, 1], [-1, 0, 4]])
    rows = np.array([[30, "Bakı", None], [45, "Şəki", 0.5]], dtype=object)
    names, index = ["yaş", "şəhər", "borc"], pd.Index(["Aygün", "Aygün"], name="ad")
    two = np.stack([-phi, phi], axis=2) / 100, np.full((2, 2), 0.5)
    found = Explanation(*two, 0 * two[0], rows, names, ["yox", "bəli"], "probability", index=index)
    assert found.output("yox").top_reasons(1)["səbəb_1"].tolist() == ["şəhər", "yaş"]
    found, columns = found.output("bəli"), pd.Index(names, name="«bəli» üçün ehtimal")
    pd.testing.assert_frame_equal(found.to_frame(), pd.DataFrame(phi / 100, index, columns))

    up = found.top_reasons(5)
    assert up.index.equals(index) and up.shape == (2, 9) and up.attrs["scale"] == columns.name
    assert repr(up).split()[0] == "səbəb_1"
    assert up.iloc[0, :6].fillna("").tolist() == ["yaş", 30, 0.02, "borc", "", 0.01]
    assert up.iloc[1, :3].tolist() == ["borc", 0.5, 0.04] and up.iloc[1, 3:].isna().all()
    assert found.top_reasons(1, "down")["səbəb_1"].tolist() == ["şəhər", "yaş"]
    assert found[1].top_reasons(3, "both")["pay_2"].tolist() == [-0.01]
    for arguments in [(0,), (2, "yuxarı")]:
        with pytest.raises(ValueError, match="olmalıdır"):
            found.top_reasons(*arguments)
