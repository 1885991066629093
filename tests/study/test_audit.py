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


def marks(pupils=1000):
    """Six marks that rise and fall together, so that many pupils have the very same ones."""
    random = np.random.default_rng(3)
    talent = random.normal(size=(pupils, 1))
    scores = 3.8 + 0.8 * talent + 0.4 * random.normal(size=(pupils, 6))
    table = pd.DataFrame(scores.round().clip(2, 5)).add_prefix("fənn")
    return table.assign(y=talent[:, 0] + 0.4 * random.normal(size=pupils) > -1)


def test_pupils_with_the_same_marks_are_not_copies():
    audit = audit_of(marks())
    assert not audit.task.left_out and len(set(audit.groups)) == 1000


def test_a_pupil_entered_twice_is_a_copy():
    table = marks().assign(şagird=[f"S{n}" for n in range(1000)])
    assert audit_of(pd.concat([table, table[:70]])).task.left_out == {COPIES: 70}


def test_a_table_of_few_values_pasted_twice_is_halved(table):
    coarse = table.assign(a=(table.a * 100).round(), b=table.b.round(), c=table.c.round())
    assert audit_of(pd.concat([coarse, coarse])).task.left_out[COPIES] >= 600


@pytest.mark.parametrize(("idle", "targets"), [(0, [1]), (np.nan, [1]), (7, [0, 1, 1])])
def test_customers_who_bought_nothing_all_count(table, idle, targets):
    crowd = pd.DataFrame({"y": np.resize(targets, 300)}).assign(a=idle, b=idle, c=idle)
    audit = audit_of(pd.concat([table, crowd]))
    assert len(set(audit.groups)) == 900 and audit.notes[0].startswith("300 sətir")


def test_an_oversampled_class_counts_once(table):
    audit = audit_of(pd.concat([table, *[table[table.y == 1][:10]] * 30]))
    assert audit.task.left_out == {COPIES: 300}


@pytest.mark.parametrize(
    ("name", "cells", "drop"),
    [
        ("kart", np.arange(600) // 4, []),
        ("xəstə_id", np.arange(600) // 4, ["xəstə_id"]),
        ("pasiyent", [f"P{n // 25}" for n in range(600)], []),
        ("şöbə", 1, []),
    ],
    ids=["plain number", "dropped", "few people", "no identifier"],
)
def test_visits_of_one_patient_stay_on_one_side(table, name, cells, drop):
    patient = np.arange(600) // (25 if name == "pasiyent" else 4)
    visits = table.iloc[patient].assign(c=table.c.to_numpy(), **{name: cells})
    if drop:
        visits = visits.assign(a=table.a.to_numpy(), b=table.b.to_numpy())
    train, test = sides(audit_of(visits, drop=drop), patient)
    assert not train & test


def test_a_measurement_that_recurs_ties_nobody(table):
    age = (40 + 12 * table.a).round()
    assert len(set(audit_of(table.assign(a=age, təvəllüd=2024 - age)).groups)) == 600
