import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from arshin import ArshinError, compare, confusion, read_table
from arshin.course.lessons.lesson12 import task
from arshin.course.lessons.lesson12.data import clinic_export
from arshin.course.lessons.lesson12.words import EVERYBODY, five_sentences, rule_text
from arshin.data.nhanes import load_nhanes


def rule_by_trying_all(A, y):
    rules = [(j, sign, sign * value) for (_, j), value in np.ndenumerate(A) for sign in (1, -1)]
    return max(rules, key=lambda rule: metrics.f1_score(y, rule[1] * A[:, rule[0]] >= rule[2]))


def as_number(text):
    return float(text.translate({32: None, 44: "."})) if text[-1].isdigit() else np.nan


def prices_by_least_squares(train, prices, new):
    A = pd.get_dummies(pd.concat([train, new]).fillna({"metro": train["metro"].median()}))
    A = A.to_numpy(dtype=float)
    return A[len(train) :] @ np.linalg.lstsq(A[: len(train)], prices)[0]


INDEPENDENT = {
    "to_numbers": lambda column: list(map(as_number, column)),
    "predict_prices": prices_by_least_squares,
    "empty_shares": lambda is_empty, y: tuple(
        pd.DataFrame(is_empty).groupby(y).mean().loc[[1, 0]].to_numpy()
    ),
    "best_rule": rule_by_trying_all,
    "false_alarms": lambda table, y, flagged: table.iloc[np.flatnonzero(flagged > y)],
}


def test_the_lessons_cleaning_gives_nhanes_back():
    gaps = {"bel": [999], "hba1c": ["yoxdur"]}
    clean = pd.read_csv(clinic_export(), sep=";", decimal=",", na_values=gaps)
    clean["diabet"] = clean["diabet"].str.strip().replace("Bəli", "bəli")
    clean = clean.drop_duplicates().drop(columns="kart_nömrəsi")
    pd.testing.assert_frame_equal(clean, load_nhanes(), check_index_type=False)


def test_the_prose_about_the_export_holds(stored):
    text = stored("12").text
    assert all(fault in text for fault in ["'bəli '", "'Bəli'", "999.0", "'yoxdur'"])
    before, after = map(int, re.findall(r"(\d+) xəstə, belin", text))
    assert round(10 * (1 - before / after)) == 4
    assert "«kart_nömrəsi» sütunu modelə verilmir" in text
    assert round(float(re.search(r"diaqnoz_yaşı +([.\d]+)", text)[1])) == 84
    assert re.findall(r"ağacın recall-u: (\d+)%", text) == ["99", "0"]
    assert "Çıxarılan sütunlar: «diabet_dərmanı», «diaqnoz_yaşı»" in text
    assert re.search("qayda budur: «hba1c» ≥ 6.[2-5]", text) and "fərqi sübut olunmadı" in text
    assert re.findall(r"hədd (-?\d+), F1 (\d+)%", text) == [("35", "67"), ("-40", "100")]
    alarms, unaware = map(int, re.search(r"(\d+) boş siqnal verib.\D+(\d+)", text).groups())
    assert unaware > alarms / 2


def test_parameters_point_the_lesson_at_another_table(rerun, tmp_path):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 600))
    contract = rng.choice(["aylıq", "illik", None], 600)
    risk = a / 2 + 3 * (contract == "aylıq")
    state = np.where(risk + noise > 1.5, "Gedib", rng.choice(["qalıb", "artırıb"], 600))
    columns = {
        "Abunəçi kodu": rng.choice(10**6, 600, replace=False),
        "Telefon": rng.integers(500_000_000, 510_000_000, 600),
        "Ad Soyad": [f"Ad{n % 40} Soyad{n % 7}" for n in rng.permutation(600)],
        "Müqavilə növü": contract,
        "a": a,
        "b": np.where(b > 1, np.nan, b),
        "c": noise,
        "hal": state,
        "cərimə": np.where(state == "Gedib", 10, np.nan),
        "tarix": pd.date_range("2020-01-01", periods=600),
    }
    pd.DataFrame(columns).to_csv(tmp_path / "k.csv", index=False)
    shown = rerun("12", file="k.csv", target="HAL", positive="gedib", drop=["C"], time="Tarix")
    left_out = re.findall("«([^«]+)» sütunu modelə verilmir", shown.text)
    assert left_out == ["Abunəçi kodu", "Telefon", "Ad Soyad", "c", "tarix"]
    for line in [
        "Çıxarılan sütunlar: «cərimə»",
        "«hal» = «Gedib» hallarını",
        "«tarix» sütununa görə ən yeni",
    ]:
        assert line in shown.text
    assert shown.results["qayda"] == "«Müqavilə növü» = «aylıq»"
    best_on_the_latest = metrics.roc_auc_score(state[450:] == "Gedib", risk[450:])
    assert abs(shown.results["roc_auc"] - best_on_the_latest) < 0.05


def test_a_saved_export_gives_the_same_task_through_the_file_parameter(tmp_path):
    (tmp_path / "k.csv").write_text(clinic_export().read(), encoding="utf-8")
    table = read_table(tmp_path / "k.csv", lenient=True)
    found = task.read_task(table, "Diabet", "bəli", [], [], "")
    assert "240 sətir başqa bir sətrin eynidir" in " ".join(found.notes)
    rows = found.rows.drop_duplicates()
    assert (len(rows), found.y[~found.rows.duplicated()].sum()) == (5261, 836)
    assert set(table) - set(found.X) == {"kart_nömrəsi", "diabet"}


def test_group_keeps_each_persons_first_answered_row():
    table = pd.DataFrame({"kim": np.repeat(np.arange(60), 3), "x": np.arange(180) / 7})
    table["y"] = np.where(np.arange(180) % 3 == 0, np.nan, table["kim"] % 2)
    found = task.read_task(table, "y", "", [], [], "kim")
    assert list(found.rows.index) == list(range(1, 180, 3)) and list(found.X) == ["x"]


@pytest.mark.parametrize(
    ("values", "typed", "found"),
    [([0, 1], "", 1), ([0.0, 1, None], 0, 0), ([True, False], "true", True), ([1, 2, 3], "2", 2)],
)
def test_the_class_is_found_as_typed(values, typed, found):
    assert task.positive_class(pd.Series(values, name="y"), typed) == found


@pytest.mark.parametrize(
    ("values", "typed", "advice"),
    [
        (range(50), "bəli", "arshin report"),
        (["a", "b", "c"], "", "qalanların hamısına qarşı"),
        ([0, 1], "bəli", "«0», «1»"),
        ([None, None], "bəli", "boşdur"),
    ],
)
def test_any_other_target_gets_advice(values, typed, advice):
    with pytest.raises(ArshinError, match=advice):
        task.positive_class(pd.Series(values, name="y"), typed)


@pytest.mark.parametrize("seed", range(5))
def test_a_persons_number_is_told_from_a_strong_measurement(seed):
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(100), 4)
    table = pd.DataFrame({"hesab": who, "məbləğ": rng.random(400)})
    task.check_rows(table, (who > 50) * 1, keep=[])
    task.check_rows(table, rng.integers(0, 2, 400), keep=[])
    by_person = rng.integers(0, 2, 100)[who]
    task.check_rows(table, by_person, keep=["hesab"])
    with pytest.raises(ArshinError, match=r"«hesab».*group"):
        task.check_rows(table, by_person, keep=[])


def test_too_few_rows_or_columns_are_refused():
    with pytest.raises(ArshinError, match="sinifdə: 5, qalanlarda: 95"):
        task.check_rows(pd.DataFrame({"a": range(100)}), (np.arange(100) < 5) * 1, keep=[])
    with pytest.raises(ArshinError, match="«bal»"):
        task.check_columns(pd.DataFrame(index=range(3)), ["bal"])


def split_of(table, **parameters):
    split = task.read_task(table, "y", "", **parameters).split
    assert sorted([*split.train, *split.test]) == list(range(len(table)))
    return split


def measured(rows=200):
    rng = np.random.default_rng(0)
    return pd.DataFrame(rng.normal(size=(rows, 2)), columns=["a", "b"]).assign(
        y=np.arange(rows) % 2
    )


@pytest.mark.parametrize("seed", range(5))
def test_identical_rows_all_stay_and_never_straddle_the_split(seed):
    table = measured().assign(b=lambda table: table["b"].where(table["b"] < 1))
    table = pd.concat([table, table[:60]])
    train, test, _ = split_of(table, seed=seed)
    assert not set(table["a"].iloc[train]) & set(table["a"].iloc[test])
    assert 0.2 < len(test) / len(table) < 0.3


def test_rows_that_coincide_by_chance_are_split_as_any_others():
    table = (measured() > 0).astype(int)
    assert len(split_of(table).test) == 50


def test_a_few_rows_copied_many_times_are_refused():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(4, 8))).rename(columns=str)
    with pytest.raises(ArshinError, match="eyni sətirlər çox"):
        split_of(pd.concat([table.assign(y=[0, 0, 1, 1])] * 20))


DAYS = np.random.default_rng(0).permutation(200)


def dated():
    return measured().assign(doğum=pd.Timestamp("1980") - pd.to_timedelta(DAYS, "D"))


def test_a_date_that_nobody_named_changes_no_split_and_is_asked_about():
    found = task.read_task(dated(), "y", "")
    assert list(found.split.test) == list(split_of(measured()).test)
    assert "gələcək dövrdə yoxlanmayıb" in found.split.how
    assert re.search("«doğum».*time parametrinə", found.notes[-1])
    dropped = task.read_task(dated(), "y", "", drop=["doğum"])
    assert dropped.notes[-1] == dropped.split.how == "Test sətirləri təsadüfi seçilib."


@pytest.mark.parametrize(
    "times", [pd.Timestamp("2023") + pd.to_timedelta(DAYS, "D"), 2021 + DAYS // 50]
)
def test_the_latest_rows_by_the_named_column_are_the_test(times):
    found = task.read_task(dated().assign(gəliş=times), "y", "", time="Gəliş")
    assert list(found.split.test) == list(np.flatnonzero(DAYS >= 150))
    assert list(found.X) == ["a", "b"] and "time parametrinə" not in " ".join(found.notes)


def test_rows_without_a_time_train_and_are_counted():
    split = split_of(measured().assign(gün=np.where(DAYS < 160, DAYS, np.nan)), time="gün")
    assert sorted(DAYS[split.test]) == list(range(120, 160)) and "yazılmayan 40 sətir" in split.how


@pytest.mark.parametrize(
    ("time", "cause"),
    [
        ("çıxış", "siniflərdən biri çox az"),
        ("il", "siniflərdən biri çox az"),
        ("ay", "mətndir"),
        ("yoxdur", "sütunu yoxdur"),
        ("y", "hədəfdən başqa"),
        (["doğum", "çıxış"], "bir sütunun"),
    ],
)
def test_a_time_that_cannot_split_is_refused(time, cause):
    table = dated().assign(ay=np.where(DAYS < 150, "mart", "aprel"), il=2024)
    table["çıxış"] = table["doğum"].where(table["y"] == 1)
    with pytest.raises(ArshinError, match=cause):
        split_of(table, time=time)


@pytest.mark.parametrize(
    ("rule_errs", "model_errs", "verdict"),
    [(60, 10, "aşkar yaxşıdır"), (10, 60, "aşkar pisdir"), (10, 11, "sübut olunmadı")],
)
def test_the_five_sentences_follow_the_duel(rule_errs, model_errs, verdict):
    found = task.read_task(measured(), "y", "")
    y = found.y
    by_rule, flagged = (np.where(np.arange(200) < n, 1 - y, y) for n in (rule_errs, model_errs))
    duel = compare(y, by_rule, flagged, metric="f1")
    sentences = five_sentences(found, confusion(y, flagged), duel, "qayda", "a")
    figures = [metrics.f1_score(y, said) for said in (by_rule, np.ones(200))]
    assert re.findall(r"[.\d]+%", sentences[3]) == [f"{f1:.1%}" for f1 in figures]
    assert f"{metrics.f1_score(y, flagged):.1%}" in sentences[2] and verdict in sentences[4]


def test_every_prepared_column_is_put_in_the_readers_words():
    table = pd.DataFrame({"hdl": [40, 50, 60, 70, 80, 90, 99], "bel": [1, 2, 3, 4, 5, 6, np.nan]})
    table["ad_nan"] = pd.Series(["b", "b", np.nan, np.nan, "a", "c", "b"], dtype=object)
    ways = [
        ("n", SimpleImputer(add_indicator=True), make_column_selector(dtype_include="number")),
        ("t", OneHotEncoder(max_categories=3), make_column_selector(dtype_exclude="number")),
    ]
    recipe = ColumnTransformer(ways, sparse_threshold=0)
    assert recipe.fit_transform(table)[:, 2:].sum(axis=0).tolist() == [1, 3, 2, 2]
    assert [rule_text(recipe, j, 1, 1) for j in range(2, 6)] == [
        "«bel» boşdur",
        "«ad_nan» = «b»",
        "«ad_nan» boşdur",
        "«ad_nan» nadir dəyər alır",
    ]
    assert rule_text(recipe, 0, -1, -40) == "«hdl» ≤ 40"
    assert rule_text(recipe, 3, -1, 0) == "«ad_nan» ≠ «b»"
    assert rule_text(recipe, 3, 1, 0) == rule_text(recipe, 3, -1, -1) == EVERYBODY
    assert rule_text(recipe.fit(table[["ad_nan"]]), 0, 1, 1) == "«ad_nan» = «b»"
