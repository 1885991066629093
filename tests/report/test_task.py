import numpy as np
import pandas as pd
import pytest

from arshin import ArshinError, read_table
from arshin.report.choices import Choices
from arshin.report.task import define_task


def task_of(y, p=None, s=None, **choices):
    columns = {name: cells for name, cells in {"y": y, "p": p, "s": s}.items() if cells is not None}
    table = pd.concat([pd.DataFrame(columns)] * 20, ignore_index=True)
    table["x"] = np.arange(len(table)) / 7
    return define_task(table, Choices("y", **choices))


def in_file_order(task, values, rows):
    return values.set_axis(task.table.index).sort_index().loc[: rows - 1].tolist()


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
        ([10, 2, 3], {}, "multiclass", ["2", "3", "10"]),
        ([10, 2, 3], {"kind": "ədəd"}, "numeric", []),
        ([10, 2, 3], {"p": 2.5, "prediction": ["p"]}, "numeric", []),
        ([0.5, 1.5, 2.5], {}, "numeric", []),
        ([*range(12)], {}, "numeric", []),
        ([*range(12)], {"kind": "sinif"}, "multiclass", [str(n) for n in range(12)]),
    ],
)
def test_kinds_of_target(y, choices, kind, classes):
    task = task_of(y, **choices)
    assert (task.kind, task.target.classes) == (kind, classes)


def test_a_guess_about_whole_numbers_is_told():
    assert "--kind ədəd" in task_of([1, 2, 3]).notes[0]


def test_rows_without_a_target_or_a_score_are_counted():
    task = task_of([0, 1, np.nan, 1, 0], s=[0.1, np.inf, 0.3, 0.4, np.nan], score=["s"])
    assert task.unread == {"y": 20, "s": 40}
    assert in_file_order(task, task.given["s"], 5) == [0.1, 0.4]


@pytest.mark.parametrize(
    ("y", "p", "positive"),
    [
        (["Bəli", "xeyr"], ["XEYR", "BƏLİ"], "bəli"),
        ([True, False], [0.0, 1.0], ""),
        ([1, 0], [False, True], ""),
    ],
)
def test_predictions_are_matched_whatever_their_spelling(y, p, positive):
    task = task_of(y, p, prediction=["p"], positive=positive)
    assert in_file_order(task, task.given["p"], 2) == [0, 1]


def test_an_unknown_outcome_is_not_a_negative_one():
    y = ["bəli", "xeyr", "Bilinmir"]
    assert task_of(y, positive="bəli").unread == {"y": 20}
    assert np.bincount(task_of(y, positive="bilinmir").y).tolist() == [40, 20]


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
        ([0, 1], {"group": "y"}, "iki rolda"),
        ([0, 1], {"drop": ["z"]}, "«z» sütunu yoxdur"),
        ([0, 1], {"drop": ["x"]}, "əlamət qalmadı"),
        ([0, 1], {"score": ["x"], "prediction": ["x"]}, "birini seçin"),
        ([0, 1], {"score": ["x", "s", "p"]}, "Ən çoxu iki"),
        ([0, 1], {"reverse": True}, "yalnız --score"),
        ([0, 1], {"cost_fp": 2}, "birlikdə"),
        ([0, 1], {"cost_fp": 2, "cost_fn": -1}, "sıfırdan böyük"),
        (list("abc"), {"threshold": [0.0]}, "iki sinif"),
        ([0, 1], {"s": ["az", "çox"], "score": ["s"]}, "ədəd olmalıdır.*«az»"),
        ([0, 1], {"p": [0.2, 0.9], "prediction": ["p"]}, "--score"),
        (list("abc"), {"score": ["x"]}, "--positive"),
        (list("abc"), {"p": [0, 1, 2], "prediction": ["p"]}, "hədəfdə olmayan"),
        ([0.1, 0.2, 0.3], {"score": ["x"]}, "--prediction"),
        ([0, 1], {"kind": "nə"}, "«sinif».*«ədəd»"),
        ([0, 1], {"score": ["x"], "threshold": [1, 2]}, "ən çoxu bir --threshold"),
        ([0, 1], {"background": "b.csv"}, "yalnız --model"),
    ],
)
def test_refusals(y, choices, cause):
    with pytest.raises(ArshinError, match=cause):
        task_of(y, **choices)


def test_too_few_rows_to_train(table):
    with pytest.raises(ArshinError, match="ən azı 40"):
        define_task(table[:39], Choices("y"))
    with pytest.raises(ArshinError, match="«1» sinfində cəmi 7"):
        define_task(table.assign(y=(table.index < 7) * 1), Choices("y"))


def test_mixed_units_get_advice_that_can_be_followed(table, tmp_path):
    prices = [f"{100 + k} {'$' if k % 3 else 'AZN'}" for k in table.index]
    table.assign(qiymət=prices).to_csv(tmp_path / "t.csv", index=False)
    read = read_table(tmp_path / "t.csv", lenient=True)
    with pytest.raises(ArshinError, match=r"«qiymət».*--drop"):
        define_task(read, Choices("y"))
    with pytest.raises(ArshinError, match=r"bir vahidlə yazın\.$"):
        define_task(read, Choices("qiymət"))
    assert define_task(read, Choices("y", drop=["qiymət"])).features == ["a", "b", "c"]


ROWS = np.arange(400)


@pytest.mark.parametrize(
    ("name", "cells", "is_feature"),
    [
        ("z", 7, False),
        ("z", ROWS[::-1] + 1001, False),
        ("z", [f"ad {k}" for k in ROWS], False),
        ("MüştəriId", ROWS**2, False),
        ("elan nömrəsi", ROWS * 3, False),
        ("sahə", ROWS * 2 + ROWS % 2, True),
        ("visit_number", ROWS % 60 + 1, True),
        ("Floor Number", [f"{k % 9} / {k % 16}" for k in ROWS], True),
        ("marka", [f"m{k // 2}" for k in ROWS], True),
        ("rayon_id", ROWS % 70, True),
        ("gün", pd.date_range("2020", periods=400), True),
    ],
)
def test_a_column_is_left_out_only_if_it_is_constant_or_an_identifier(
    table, name, cells, is_feature
):
    table[name] = cells
    assert (name in define_task(table, Choices("y")).features) == is_feature
    assert name in define_task(table, Choices("y", keep=[name])).features
