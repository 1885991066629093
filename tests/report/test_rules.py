"""No row is deleted, order changes nothing, and the stricter splits are tried."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from arshin import ArshinError
from arshin.data.nhanes import load_nhanes
from arshin.report import models
from arshin.report.choices import Choices
from arshin.report.page import Report
from arshin.report.splits import WHOLE_ROW, Split, dates, folds
from arshin.report.task import define_task

NOISE = np.random.default_rng(2).normal(size=400)


def values(found, model=None):
    figures = Report(found).figures()["figures"]
    return {own["metric"]: own["value"] for own in figures if model in (None, own["model"])}


def text(found):
    return Report(found).text()


@pytest.mark.parametrize("seed", [0, *(pytest.param(k, marks=pytest.mark.slow) for k in (1, 2))])
@pytest.mark.parametrize("choices", [{}, {"score": ["a"], "cost_fp": 1, "cost_fn": 3}])
def test_order_and_an_added_id_change_nothing(study, tables, seed, choices):
    make = tables(seed)
    table = [make.signal(150), make.people(25), make.copies(100)][seed].round(1)
    table["şəhər"] = make.random.choice(["Bakı", "Gəncə", "Şəki"], len(table))
    others = [
        table.sample(frac=1, random_state=seed).iloc[:, ::-1],
        table.sort_values(["y", "a"]),
        table.assign(id=[f"M{k}" for k in make.random.permutation(len(table))]),
    ]
    first = study(table, **choices)
    for other in (study(other, **choices) for other in others):
        assert Report(other).figures()["figures"] == Report(first).figures()["figures"]
        assert text(other) == text(first)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(k, marks=pytest.mark.slow) for k in range(1, 5))]
)
def test_own_answers_equal_scikit_learn_on_every_row(study, tables, seed):
    table = tables(seed).signal().round(0)  # many rows are equal
    y, said = table.y, (table.a > 0) * 1
    found = study(table, score=["a"])
    flagged = table.a >= Report(found).figures()["threshold"]
    assert Report(found).figures()["rows_used"] == len(table)
    area = metrics.roc_auc_score(y, table.a)
    assert values(found) == pytest.approx(
        {"roc_auc": area, "gini": 2 * area - 1, **of_labels(y, flagged)}
    )
    assert values(study(table.assign(p=said), prediction=["p"])) == pytest.approx(
        of_labels(y, said)
    )

    y, said = table.a.clip(-1, 1), (table.a + table.b).clip(-1, 2)
    assert values(study(table.assign(y=y, p=said), prediction=["p"])) == pytest.approx(
        {"macro_f1": metrics.f1_score(y, said, average="macro"), "accuracy": (y == said).mean()}
    )
    y, said = table.a + NOISE, table.a + 0.5
    assert values(study(table.assign(y=y, p=said), prediction=["p"])) == pytest.approx(
        {
            "mae": metrics.mean_absolute_error(y, said),
            "rmse": metrics.root_mean_squared_error(y, said),
            "r2": metrics.r2_score(y, said),
        }
    )


def of_labels(y, said):
    names = ("balanced_accuracy", "precision", "recall", "f1", "accuracy")
    return {name: getattr(metrics, f"{name}_score")(y, said) for name in names}


@pytest.mark.filterwarnings("ignore:Precision")
def test_each_metric_meets_its_own_best_constant(study, table):
    result = study(table, score=["a"]).result
    constants = [of_labels(table.y, table.y * 0 + answer) for answer in (0, 1)]
    for name in constants[0]:
        assert result.baseline(name) == pytest.approx(max(own[name] for own in constants))


@pytest.mark.parametrize(
    ("make", "choices", "split"),
    [
        (lambda t: t.people(), {}, Split("kart")),
        (lambda t: t.people(), {"drop": ["kart"]}, Split("kart")),
        (lambda t: t.people(12, 30), {}, Split("kart")),
        (lambda t: pd.concat([t.people(), t.noise(60).assign(kart=0)]), {}, Split("kart")),
        (lambda t: pd.concat([t.people(), t.noise(60)]), {}, Split("kart")),
        (lambda t: t.copies(), {}, Split(WHOLE_ROW)),
        (lambda t: t.drift(), {}, Split(time="gün")),
        (lambda t: t.drift().assign(gün=lambda d: d.gün.dt.year), {}, Split(time="gün")),
    ],
    ids=["people", "dropped id", "few people", "guests", "blank ids", "copies", "date", "year"],
)
def test_a_stricter_split_that_is_clearly_worse_leads(study, tables, make, choices, split):
    found = study(make(tables(1)), **choices)
    strict, random = found.results
    assert strict.trial.split == split
    assert strict.standing < 1 and random.standing == 1
    assert Report(found).figures()["figures"][0]["held_out"] == split.names[0]


@pytest.mark.slow
def test_many_labels_are_learned_and_unseen_ones_are_measured(study, tables):
    random = tables(0).random
    kind = random.integers(0, 150, 1200)
    table = (
        tables(0).noise(1200).assign(y=random.normal(0, 3, 150)[kind] + random.normal(size=1200))
    )
    named, coded = study(table.assign(k=[f"m{k}" for k in kind])), study(table.assign(k_id=kind))
    for found in (named, coded):
        unseen, seen = (result.figures["r2"].value for result in found.results)
        assert unseen < 0.05 and seen > 0.8


def test_an_ordinary_table_keeps_the_random_split(study, table):
    found = study(table.round(1))
    assert [result.trial.split for result in found.results] == [Split()] and len(found.tried) == 3
    assert found.result.standing == 1 and "\n! " not in text(found)


def test_group_and_time_settle_the_split(study, table):
    table = table.assign(kim=np.arange(400) % 50, il=np.arange(400) // 50)
    found = study(table, group="KİM", time="il")
    assert found.result.trial.split == Split("kim", "il") and not found.tried
    cells = found.task.table
    for train, test in folds(found.task, found.result.trial.split):
        assert not set(cells.kim.iloc[train]) & set(cells.kim.iloc[test])
        assert cells.il.iloc[train].max() < cells.il.iloc[test].min() == 6
    with pytest.raises(ArshinError, match="ən azı 4"):
        study(table.assign(kim=table.kim % 3), group="kim")
    with pytest.raises(ArshinError, match="tarix və ya ədəd"):
        study(table.assign(il=["a", "b"] * 200), time="il")


@pytest.mark.parametrize("choices", [{}, {"group": "kart"}])
def test_six_visits_tell_no_more_than_one(study, tables, choices):
    visits = tables(3).people(80)
    once = study(visits.drop_duplicates("kart"), score=["a"]).result.figures["roc_auc"]
    often = study(visits, score=["a"], **choices).result.figures["roc_auc"]
    assert often.high - often.low == pytest.approx(once.high - once.low, rel=0.15)


def test_the_learner_is_chosen_on_the_split_that_gives_the_verdict(study, tables):
    """Trees memorise the customers; only a line learns what holds for new ones."""
    make = tables(0)
    loans = make.noise(150).assign(kart=make.random.choice(10**6, 150, replace=False))
    loans["y"] = (loans.a + 1.5 * make.random.normal(size=150) > 0) * 1
    found = study(loans.loc[loans.index.repeat(6)], group="kart")
    strict, random = (own.trial for own in found.results)
    assert (strict.learner, random.learner) == (models.LINEAR, models.TREES)
    X, y = found.task.table[["a", "b", "c"]], found.task.y
    by_hand = [
        LogisticRegression().fit(X.iloc[train], y[train]).predict_proba(X.iloc[test])[:, 1]
        for train, test in folds(found.task, strict.split)
    ]
    area = metrics.roc_auc_score(found.result.y, np.concatenate(by_hand))
    assert found.result.rough.value == pytest.approx(area, abs=0.003)


def test_the_verdict_says_what_a_row_is_taken_to_be(study, tables):
    visits = tables(0).people()
    assert "hər sətir ayrı şəxs" in (unnamed := text(study(visits.drop(columns="kart"))))
    assert "--group" in unnamed
    claim, *rest = text(study(visits)).splitlines()
    assert claim.startswith("Yeni hallarda model") and "kart" not in claim
    assert any("dövrü göstərirsə" in line and "hər sətir ayrı şəxs" in line for line in rest)
    assert any("«kart»" in line and "Müşahidələrin sayı: 40" in line for line in rest)


def test_a_repeated_identifier_widens_the_interval_unless_it_is_a_subgroup(study, table):
    table["müştəri_id"] = table.index // 4
    assert study(table, score=["a"]).result.grouped_by == "müştəri_id"
    assert study(table, score=["a"], by=["müştəri_id"]).result.grouped_by == ""


def test_a_large_table_is_thinned_and_keeps_a_rare_class(study, tables, monkeypatch):
    for name in ("MIN_TRAIN_ROWS", "MAX_TRAIN_ROWS", "ENOUGH_TEST_ROWS"):
        monkeypatch.setattr(models, name, 300)
    table = tables(0).signal(2000)
    table.loc[:11, "y"] = 2
    found = study(table)
    ((_, train, test, _),) = found.result.trial.fits
    assert len(train) < 330 and not set(train) & set(test)
    assert np.sum(found.task.y[train] == 2) == 9 and Report(found).figures()["rows_used"] == 2000


def test_a_class_of_one_row_is_not_deleted(study, table):
    table.loc[0, "y"] = 2
    assert np.bincount(study(table).result.y).tolist() == np.bincount(table.y).tolist()


def test_guessing_among_many_classes_is_not_a_result(study, tables):
    make = tables(0)
    table = make.noise(900).assign(y=np.arange(900) % 3, p=make.random.integers(0, 3, 900))
    found = study(table, prediction=["p"])
    assert found.result.figures["macro_f1"].low > found.result.baseline("macro_f1")
    assert "təsadüfi cavab verən baza modeli arasında fərq sübut olunmadı" in text(found)


def test_rare_classes_count_through_macro_f1(study):
    y = np.repeat([0, 1, 2], [800, 100, 100])
    said = np.repeat([0, 1, 1, 0, 2, 0], [740, 60, 30, 70, 30, 70])
    result = study(pd.DataFrame({"y": y, "p": said}), prediction=["p"]).result
    assert result.figures["accuracy"].value == result.baseline("accuracy")
    assert result.standing == 1


@pytest.mark.slow
def test_nhanes_leaks_are_left_out_and_one_column_matches_the_model(study):
    found = study(load_nhanes(), "diabet", positive="bəli")
    assert "«diabet_dərmanı» və «diaqnoz_yaşı» sütunları olmadan qurulub" in text(found)
    for_manager = text(found).partition("\n→")[0]
    assert re.findall(r"--\w+", for_manager) == ["--group"] and found.results == [found.result]
    assert found.single.trial.columns == ("hba1c",)
    model, single = (own.figures["f1"] for own in (found.result, found.single))
    assert model.low < single.value < model.high
    assert found.result.baseline("f1") == pytest.approx(0.274, abs=0.001)


@pytest.mark.parametrize(
    "leak",
    [
        lambda t: t.y.map({0: "açıq", 1: "bağlı"}),
        lambda t: 10 * t.y + NOISE,
        lambda t: t.c.where(t.y == 0),
        lambda t: t.c.where((t.y == 1) & (NOISE > 0)),
    ],
    ids=["relabelled", "noisy", "empty", "filled for some positives"],
)
def test_a_leak_is_left_out_unless_kept(study, table, leak):
    found = study(table.assign(z=leak))
    assert found.result.trial.columns == ("a", "b", "c") and "«z» sütunu olmadan" in text(found)
    assert "z" in study(table.assign(z=leak), keep=["z"]).result.trial.columns


@pytest.mark.slow
def test_leaks_of_many_classes_and_of_numbers(study, table):
    classes = np.digitize(NOISE, [-0.5, 0.5])
    rare = np.where(table.index == 0, 3, classes)
    assert list(study(table.assign(y=rare, z=[f"k{k}" for k in rare])).leaks) == ["z"]
    assert list(study(table.assign(y=classes, z=(classes * 2) % 3)).leaks) == ["z"]
    assert list(study(table.assign(y=NOISE, z=-np.exp(NOISE))).leaks) == ["z"]


def test_an_id_that_carries_signal_is_named(study, table):
    found = study(table.sort_values("y").assign(id=range(400)))
    assert "«id» sütunu hədəflə bağlıdır" in text(found)


@pytest.mark.slow
def test_a_strong_column_is_measured_both_ways_only_where_that_matters(study, table):
    strong = 2.2 * table.y + NOISE
    assert "məlum deyilsə" in text(study(table.assign(z=strong)))
    assert "məlum deyilsə" not in text(study(table.assign(z=strong, twin=strong + table.c / 50)))


def test_a_model_s_other_outputs_are_no_leak(study, table):
    p1 = 1 / (1 + np.exp(4 - 8 * table.y - NOISE))
    assert not study(table.assign(p0=1 - p1, p1=p1, cavab=p1 > 0.5), score=["p1"]).leaks
    assert "«z» sütunu hədəfi ələ verir" in text(study(table.assign(z=table.y), score=["a"]))


def test_a_column_that_is_constant_where_a_model_answers_is_no_echo_of_it(study, table):
    table = table.assign(k=table.c > 1, old=table.b.mask(table.c > 1))
    assert "k" in study(table, score=["a", "old"]).task.features


def test_a_value_that_most_rows_share_is_not_held_out(study, table):
    table["kredit"] = (3 * table.a).round().clip(0) + (table.index % 3) / 4 * (table.a > 0.2)
    found = study(table.drop(columns="a"))
    assert Split("kredit") in [own.trial.split for own in found.tried] and len(found.results) == 1


def test_a_last_period_too_short_to_measure_is_refused(study, table):
    with pytest.raises(ArshinError, match="çox azdır"):
        study(table.assign(y=NOISE, il=[2020] * 398 + [2021] * 2), time="il")


@pytest.mark.parametrize(
    "period",
    [
        lambda days: days.dt.strftime("%Y%m").astype(int),
        lambda days: days.dt.strftime("%Y%m%d").astype(int),
        lambda days: days.dt.strftime("%Y-%m"),
        lambda days: days.dt.to_period("Q").astype(str),
    ],
    ids=["202403", "20240315", "2024-03", "2024Q1"],
)
def test_a_period_marks_time(tables, period):
    table = tables(1).drift()
    task = define_task(table.assign(gün=period(table.gün), məbləğ=table.index * 9), Choices("y"))
    ((train, test),) = folds(task, Split(time="gün"))
    assert dates(task) == ["gün"] and task.table.index[train].max() < task.table.index[test].min()


def test_a_year_of_birth_is_no_drift(study, tables):
    random = tables(0).random
    born = random.integers(1945, 2004, 800)
    y = (random.random(800) < 1 / (1 + np.exp((born - 1965) / 8))) * 1
    found = study(pd.DataFrame({"il": born, "y": y}))
    youngest = next(own for own in found.tried if own.trial.split.time)
    assert youngest.rough.value < found.result.rough.low and found.result.trial.split == Split()


def test_a_rare_class_is_tested_in_every_fold(study, tables, monkeypatch):
    monkeypatch.setattr(models, "ENOUGH_TEST_ROWS", 50)
    assert study(tables(0).noise()[["a"]].assign(y=[1] * 20 + [0] * 220)).result.y.sum() == 20


@pytest.mark.parametrize("choices", [{}, {"prediction": ["p"]}])
def test_an_expected_loss_is_not_dismissed_for_its_mae(study, tables, choices):
    random = tables(0).random
    chance = random.random(2000) ** 4 / 2
    table = pd.DataFrame({"p": 900 * chance, "y": 900 * (random.random(2000) < chance)})
    found = study(table, kind="ədəd", **choices)
    assert found.result.standing < 0 and "RMSE-yə görə baza modelindən aşkar yaxşı" in text(found)
