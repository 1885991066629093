import numpy as np
import pandas as pd
import pytest

from arshin.study.task import define_task


def task_of(y, **choices):
    columns = {name: choices.pop(name) for name in ("p", "s") if name in choices}
    return define_task(pd.DataFrame({"y": y, "x": 1.0, **columns}), "y", **choices)


@pytest.mark.parametrize(
    ("y", "choices", "kind", "classes"),
    [
        ([0, 1, 1], {}, "binary", ["0", "1"]),
        ([-1.0, 1, 1], {}, "binary", ["-1", "1"]),
        ([True, False], {}, "binary", ["False", "True"]),
        ([0, 1], {"positive": "0,0"}, "binary", ["1", "0"]),
        (["Bəli", "xeyr"], {"positive": "BƏLİ "}, "binary", ["xeyr", "Bəli"]),
        (list("abc"), {"positive": "a"}, "binary", ["qalanlar", "a"]),
        (list("abc"), {}, "multiclass", ["a", "b", "c"]),
        ([10, 2, 3] * 2, {}, "multiclass", ["2", "3", "10"]),
        ([10, 2, 3] * 2, {"kind": "ədəd"}, "numeric", []),
        ([10, 2, 3] * 2, {"p": 2.5, "prediction": "p"}, "numeric", []),
        ([0.5, 1.5, 2.5] * 5, {}, "numeric", []),
        ([*range(12)] * 3, {}, "numeric", []),
        ([*range(12)] * 3, {"kind": "sinif"}, "multiclass", [str(n) for n in range(12)]),
    ],
)
def test_kinds_of_target(y, choices, kind, classes):
    task = task_of(y, **choices)
    assert (task.kind, task.classes) == (kind, classes)


def test_a_guess_about_whole_numbers_is_told():
    assert "--kind ədəd" in task_of([1, 2, 3] * 2).target_notes[0]


def test_rows_without_a_target_or_a_score_are_counted():
    task = task_of([0, 1, np.nan, 1, 0], s=[0.1, np.inf, 0.3, 0.4, np.nan], score="s")
    assert list(task.left_out.values()) == [1, 2]
    assert (task.y.tolist(), task.given.tolist()) == ([0, 1], [0.1, 0.4])


def test_predictions_are_matched_whatever_their_spelling():
    assert task_of(
        ["Bəli", "xeyr"], p=["XEYR", "BƏLİ"], prediction="p", positive="bəli"
    ).given.tolist() == [0, 1]
    assert task_of([True, False], p=[1.0, 1.0], prediction="p").given.tolist() == [1, 1]


def test_a_stray_word_does_not_turn_a_measurement_into_labels():
    table = pd.DataFrame({"x": [*(f"{n},5" for n in range(39)), "çox"], "y": [0, 1] * 20})
    task = define_task(table, "y")
    np.testing.assert_equal(task.features["x"].tolist(), [*np.arange(39) + 0.5, np.nan])
    assert "1 xana boş sayıldı" in task.notes[0]


@pytest.mark.parametrize(
    ("y", "choices", "cause"),
    [
        (["no", "yes"], {}, "--positive.*«no», «yes»"),
        ([1, 2], {}, "--positive.*«1», «2»"),
        (["no", "yes"], {"positive": "bəli"}, "«bəli» sinfi yoxdur.*«no», «yes»"),
        (["bəli", "beli", "xeyr"], {"positive": "bəli"}, "«beli» və «bəli»"),
        (["bəli", "hə", "xeyr"], {"positive": "bəli"}, "«bəli» və «hə»"),
        (["a", "a"], {}, "yalnız bir dəyər"),
        ([np.nan, np.nan], {}, "dəyər yoxdur"),
        ([f"ad {n}" for n in range(60)], {}, "60 fərqli dəyər"),
        (pd.date_range("2024", periods=3), {}, "tarixdir"),
        ([0, 1], {"drop": ["Y"]}, "iki rolda"),
        ([0, 1], {"drop": ["z"]}, "«z» sütunu yoxdur"),
        ([0, 1], {"score": "x", "prediction": "x"}, "birini seçin"),
        ([0, 1], {"s": ["az", "çox"], "score": "s"}, "ədəd olmalıdır.*«az»"),
        ([0, 1], {"p": [0.2, 0.9], "prediction": "p"}, "--score"),
        (list("abc"), {"score": "x"}, "--positive"),
        (list("abc"), {"p": [0, 1, 2], "prediction": "p"}, "hədəfdə olmayan"),
        ([0.1, 0.2, 0.3], {"score": "x"}, "--prediction"),
        ([0, 1], {"kind": "nə"}, "«sinif» və ya «ədəd»"),
    ],
)
def test_refusals(y, choices, cause):
    with pytest.raises(ValueError, match=cause):
        task_of(y, **choices)


def feature_of(cells):
    return define_task(pd.DataFrame({"x": cells, "y": np.arange(len(cells)) % 2}), "y").features.x


def test_a_recurring_word_does_not_turn_marks_into_labels():
    found = feature_of([*map(str, range(50, 90)), *["qayıb"] * 10])
    np.testing.assert_equal(found.tolist(), [*range(50, 90), *[np.nan] * 10])


@pytest.mark.parametrize("stray", ["31.02.2024", "yoxdur"])
def test_one_bad_date_does_not_cost_the_column(stray):
    days = pd.date_range("2024-01-01", periods=40)
    found = feature_of([stray, *days.strftime("%d.%m.%Y")])
    assert pd.isna(found[0]) and found[1:].tolist() == days.tolist()


def test_telephones_shaped_like_dates_stay_text():
    codes = ["11-25-36", "25-11-36", *(f"{n}-{n + 1}-36" for n in range(40, 80))]
    assert feature_of(codes).tolist() == codes


def test_months_among_years_are_refused():
    with pytest.raises(ValueError, match=r"«x».*«ay», «vahidsiz»"):
        feature_of([*map(str, range(20, 60)), "8 ay"])


def test_an_unknown_outcome_is_not_a_negative_one():
    table = pd.DataFrame({"x": range(3), "y": ["bəli", "xeyr", "Bilinmir"]})
    assert define_task(table, "y", positive="bəli").y.tolist() == [1, 0]
    assert define_task(table, "y", positive="bilinmir").y.tolist() == [0, 0, 1]
