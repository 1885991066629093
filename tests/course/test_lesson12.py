import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from arshin import ArshinError
from arshin.course.lessons import lesson12 as lesson


def every_rule(column, y, signs=(1, -1)):
    """(F1, sign, cut) of the best rule; of equals, the first sign and the highest cut."""
    return max(
        (metrics.f1_score(y, sign * column >= cut), sign, cut)
        for sign in signs
        for cut in sign * column
    )


def filled_gap(column, y):
    filled = pd.Series(column).notna().groupby(y).agg(["sum", "size"])
    return Fraction(*map(int, filled.loc[1])) - Fraction(*map(int, filled.loc[0]))


INDEPENDENT = {
    "empty_shares": lambda table: [1 - table[name].count() / len(table) for name in table],
    "filled_gap": filled_gap,
    "column_rule": every_rule,
    "honest_f1": lambda y_train, train, y_test, test: metrics.f1_score(
        y_test, test >= every_rule(train, y_train, [1])[2]
    ),
    "verdict": lambda low, high, baseline: ["yaxşıdır", "bilinmir", "pisdir"][
        np.searchsorted([low, high], baseline)
    ],
    "false_alarms": lambda table, y, flagged: table.iloc[np.flatnonzero(flagged > y)],
}


def test_the_prose_about_nhanes_holds(stored):
    shown = stored("12")
    assert "çıxarılanlar: «diabet_dərmanı», «diaqnoz_yaşı»" in shown.text
    assert "(27.4%) yaxşıdır" in shown.text
    assert re.search("«hba1c ≥ 6.[2-5]» qaydasından aydın fərqlənmir", shown.text)
    alarms, by_rule = map(int, re.search(r"siqnallar: (\d+)\. .*: (\d+)\.", shown.text).groups())
    assert by_rule > 0.8 * alarms
    assert "Diqqət" not in shown.text


def test_parameters_point_the_lesson_at_another_table(rerun, tmp_path):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 600))
    city = rng.choice(["Bakı", "Şəki", None], 600)
    risk = a + 2 * (city == "Bakı")
    state = np.where(risk + noise > 1, "Gecikib", rng.choice(["ödəyib", "bağlayıb"], 600))
    table = pd.DataFrame({"a": a, "b": np.where(b > 1, np.nan, b), "c": noise, "şəhər": city})
    table.assign(
        hal=state,
        cərimə=np.where(state == "Gecikib", 10, np.nan),
        tarix=pd.date_range("2020-01-01", periods=600),
    ).to_csv(tmp_path / "k.csv")
    shown = rerun("12", file="k.csv", target="HAL", positive="gecikib", drop=["C"], seed=3)
    for line in ["«sütun 1» çıxarıldı", "«tarix» çıxarıldı", "çıxarılanlar: «cərimə»."]:
        assert line in shown.text
    assert abs(shown.results["roc_auc"] - metrics.roc_auc_score(state == "Gecikib", risk)) < 0.07


@pytest.mark.slow
def test_a_table_that_drifts_is_not_praised_in_silence(rerun, tmp_path):
    walks = pd.DataFrame(np.random.default_rng(1).normal(size=(600, 4)).cumsum(axis=0))
    table = walks.add_prefix("x").assign(x0=(walks[0] > walks[0].median()) * 1)
    table["tarix"] = pd.date_range("2020-01-01", periods=600)
    table.sample(frac=1, random_state=0).to_csv(tmp_path / "k.csv", index=False)
    assert rerun("12", file="k.csv", target="x0", positive="").text.count("Diqqət") == 2


@pytest.mark.slow
def test_the_latest_rows_are_measured_beside_the_shuffled_ones(rerun, tmp_path):
    rng = np.random.default_rng(0)
    a, day = rng.normal(size=800), np.arange(800)
    y = np.where(day < 600, a > 0, a < 0) * 1
    table = pd.DataFrame({"a": a, "faiz": day / 100 + rng.normal(0, 0.01, 800), "y": y})
    table["tarix"] = pd.date_range("2020-01-01", periods=800)
    table["ödəniş"] = table["tarix"].where(y == 0)
    table.sample(frac=1, random_state=0).to_csv(tmp_path / "k.csv", index=False)
    shown = rerun("12", file="k.csv", target="y", positive="")
    assert shown.results["f1"] > 0.8
    assert shown.results["f1, ən yeni tarix"] < 0.1
    assert shown.text.count("ən yeni 200 sətirdə") == 2
    assert f"baza modeli {metrics.f1_score(y[600:], np.ones(200)):.1%}" in shown.text
    assert "«ödəniş» sütununa görə böləndə köhnə və ya yeni" in shown.text


def test_the_latest_quarter_keeps_a_day_whole_and_leaves_gaps_out():
    days = pd.Series(
        pd.to_datetime([9, None, 1, 2, 3, 4, 5, 9, 9], unit="D"), index=range(9, 0, -1)
    )
    old, new = lesson.old_and_new(days)
    assert np.flatnonzero(old).tolist() == [2, 3, 4, 5, 6]
    assert np.flatnonzero(new).tolist() == [0, 7, 8]


def test_a_part_with_few_of_a_class_is_not_measured():
    enough = np.repeat([0, 1], 5)
    assert lesson.can_measure(enough, enough)
    assert not any(lesson.can_measure(enough, few) for few in (enough[1:], enough[:-1], enough[:0]))


@pytest.mark.parametrize(
    ("values", "typed", "found"),
    [([0, 1], "", 1), ([0.0, 1, None], 0, 0), ([True, False], "true", True), ([1, 2, 3], "2", 2)],
)
def test_the_class_is_found_as_typed(values, typed, found):
    assert lesson.positive_class(pd.Series(values, name="y"), typed) == found


@pytest.mark.parametrize(
    ("values", "typed", "advice"),
    [
        (range(50), "bəli", "13-cü dərsə"),
        (["a", "b", "c"], "", "qalanların hamısına qarşı"),
        ([0, 1], "bəli", "«0», «1»"),
        ([None, None], "bəli", "boşdur"),
    ],
)
def test_any_other_target_gets_advice(values, typed, advice):
    with pytest.raises(ArshinError, match=advice):
        lesson.positive_class(pd.Series(values, name="y"), typed)


@pytest.mark.parametrize("seed", range(5))
def test_a_persons_number_is_told_from_a_strong_measurement(seed):
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(100), 4)
    table = pd.DataFrame({"hesab": who})
    lesson.check_rows(table, (who > 50) * 1, keep=[])
    lesson.check_rows(table, rng.integers(0, 2, 400), keep=[])
    by_person = rng.integers(0, 2, 100)[who]
    lesson.check_rows(table, by_person, keep=["hesab"])
    with pytest.raises(ArshinError, match=r"«hesab».*group"):
        lesson.check_rows(table, by_person, keep=[])


def test_too_few_rows_or_columns_are_refused():
    with pytest.raises(ArshinError, match="sinifdə: 5, qalanlarda: 95"):
        lesson.check_rows(pd.DataFrame({"a": range(100)}), (np.arange(100) < 5) * 1, keep=[])
    with pytest.raises(ArshinError, match="«bal»"):
        lesson.check_columns(pd.DataFrame(index=range(3)), ["bal"])


def test_copies_go_and_coincidences_stay():
    rng = np.random.default_rng(0)
    measured = pd.DataFrame(rng.normal(size=(100, 3)))
    assert lesson.copies(pd.concat([measured, measured[:7]])).sum() == 7
    assert not lesson.copies(measured > 0).any()


def test_row_numbers_are_identifiers_and_amounts_are_not():
    columns = [[3, 1, 2], ["a", "b", "c"], [800, 1250, 2400], ["a", "b", "a"], [1.5, 2, 2.5]]
    assert [lesson.is_identifier(pd.Series(c)) for c in columns] == [1, 1, 0, 0, 0]


def test_a_rule_is_written_on_the_readers_scale():
    assert lesson.rule_text("numbers__hdl", -1, -40) == "hdl ≤ 40"
    assert lesson.rule_text("numbers__missingindicator_bel", 1, 1) == "bel_(boş) ≥ 1"
    assert lesson.rule_text("text__şəhər_nan", 1, 1) == "şəhər_(boş) ≥ 1"
