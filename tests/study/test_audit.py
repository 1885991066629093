import numpy as np
import pandas as pd
import pytest

from arshin.study.audit import COPIES, audit_table
from arshin.study.split import deal, split_rows, thin
from arshin.study.task import define_task

RANDOM = np.random.default_rng(1)


def audit_of(table, **choices):
    return audit_table(define_task(table, "y", **choices))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("k", np.arange(600) * 3 + 1000),
        ("k", RANDOM.permutation(600)),
        ("k", RANDOM.integers(10**9, 9 * 10**9, 600)),
        ("k", [f"AZ{n}" for n in range(600)]),
        ("k", [f"qeyd {n % 200}" for n in range(600)]),
        ("PatientID", np.arange(600) % 20),
        ("müştəri_kodu", RANDOM.integers(0, 10**6, 600)),
        ("k", 5),
        ("k", np.nan),
    ],
    ids=range(9),
)
def test_columns_that_are_no_features(table, name, cells):
    table[name] = cells
    audit = audit_of(table)
    assert list(audit.excluded) == [name] and list(audit.task.features) == ["a", "b", "c"]
    assert name in audit_of(table, keep=name).task.features


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("maaş", RANDOM.choice(10**6, 600, replace=False)),
        ("maaş", np.sort(RANDOM.choice(10**6, 600, replace=False))),
        ("air_quality_index", RANDOM.integers(0, 300, 600)),
        ("rayon_kodu", np.arange(600) % 20),
        ("idman", np.arange(600) % 100),
        ("qeyd", ["var", None] * 300),
    ],
    ids=range(6),
)
def test_columns_that_only_look_like_them(table, name, cells):
    assert not audit_of(table.assign(**{name: cells})).excluded


@pytest.mark.parametrize("copies", [12, 600, 6000])
@pytest.mark.parametrize("renumbered", [False, True])
def test_copied_rows_count_once(table, copies, renumbered):
    table["sıra"] = range(600)
    table = pd.concat([table, table.sample(copies, replace=True, random_state=0)])
    audit = audit_of(table.assign(sıra=range(len(table))) if renumbered else table)
    assert audit.task.left_out == {COPIES: copies} and list(audit.excluded) == ["sıra"]


def sides(audit, key):
    split = split_rows(audit)
    assert sorted([*split.train, *split.test]) == list(range(len(audit.task.y)))
    return set(key[split.train]), set(key[split.test])


def test_twins_with_other_targets_stay_on_one_side(table):
    audit = audit_of(pd.concat([table, table[:100].assign(y=1 - table.y[:100])]))
    train, test = sides(audit, audit.task.features["a"])
    assert len(audit.task.y) == 700 and not train & test


def test_one_person_s_rows_stay_on_one_side(table):
    table["xəstə_id"] = np.arange(600) % 120
    train, test = sides(audit_of(table), table["xəstə_id"])
    assert len(test) == 30 and not train & test


def test_strangers_with_the_same_few_answers_all_count(table):
    audit = audit_of(table.assign(a=table.a > 0, b=table.b > 0, c=table.c > 0))
    assert len(audit.task.y) == len(set(audit.groups)) == 600


def test_a_few_repeats_among_the_user_s_predictions_are_told_and_kept(table):
    audit = audit_of(pd.concat([table, table[:5]]), score="a")
    assert len(audit.task.y) == 605 and audit.notes[0].startswith("5 sətir")


def test_rare_classes_are_left_out_by_name(table):
    task = audit_of(table.assign(y=[*"ACD" * 199, *"BBE"])).task
    assert task.classes == ["A", "C", "D"] and task.counts.tolist() == [199] * 3
    assert task.left_out == {"sinfi çox nadirdir («B», «E»)": 3}


def test_refusals(table):
    for bad, cause in [
        (table[:30], "ən azı 40"),
        (table.assign(y=np.arange(600) < 3), "«True» sinfində cəmi 3"),
        (table.assign(y=[*"AB" * 299, *"CC"]), "«C».*--positive"),
        (table[["y"]].assign(id=range(600)), "əlamət qalmadı: «id»"),
    ]:
        with pytest.raises(ValueError, match=cause):
            audit_of(bad)


@pytest.mark.parametrize("seed", range(5))
def test_dealing_and_thinning_keep_the_classes_in_proportion(seed):
    y = np.random.default_rng(seed).choice(3, 5000, p=[0.9, 0.095, 0.005])
    shares = pd.crosstab(y, deal(np.arange(5000), y, 4, seed)).to_numpy()
    assert np.ptp(shares, axis=1).max() <= 1
    counts, kept = np.bincount(y), np.bincount(y[thin(np.arange(5000), y, 1000, seed)])
    assert kept[:2] == pytest.approx(counts[:2] / 5, abs=1) and kept[2] == min(counts[2], 20)
