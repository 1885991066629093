import csv
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from arshin.course.lessons.lesson03a import figures
from arshin.course.lessons.lesson03a.data import ORDERS_FILE
from arshin.data.nhanes import NHANES_FILE


def rows_of(path):
    with Path(path).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def minutes_by_loop(table, least):
    couriers = {}
    for order in table.itertuples():
        if order.km >= least:
            couriers.setdefault(order.kuryer, []).append(order.dəqiqə)
    return pd.Series({name: fmean(couriers[name]) for name in sorted(couriers)})


INDEPENDENT = {
    "mean_miss": metrics.mean_absolute_error,
    "specificity": lambda y, said: metrics.recall_score(y, said, pos_label=0),
    "daily_takings": lambda table, prices: table @ prices,
    "blank_share": lambda file, column: fmean(not row[column] for row in csv.DictReader(file)),
    "far_minutes": minutes_by_loop,
}


def mean_minutes(courier, low, high):
    own = [row for row in rows_of(ORDERS_FILE) if row["kuryer"] == courier]
    return fmean(int(row["dəqiqə"]) for row in own if low <= int(row["km"]) <= high)


def test_the_waist_matters_in_every_decade_of_age():
    people = [p for p in rows_of(NHANES_FILE) if p["bel"] and p["diabet"] in ("bəli", "xeyr")]

    def share(decade, is_wide):
        peers = [p for p in people if decade <= float(p["yaş"]) < decade + 10]
        return fmean(p["diabet"] == "bəli" for p in peers if (float(p["bel"]) >= 100) == is_wide)

    assert all(share(decade, True) > share(decade, False) for decade in range(20, 90, 10))
    for is_wide in (True, False):
        rising = [share(decade, is_wide) for decade in range(20, 80, 10)]
        assert rising == sorted(rising)


def test_dropping_every_gap_leaves_only_the_ill(stored):
    people = rows_of(NHANES_FILE)
    assert [p["diabet"] for p in people if all(p.values())] == ["bəli"] * 516
    assert {p["diabet"] for p in people if p["diaqnoz_yaşı"]} == {"bəli"}
    assert "bəli 516" in " ".join(stored("03a").text.split())


def test_lots_share_the_far_orders_about_evenly():
    far = np.array([int(row["km"]) >= 5 for row in rows_of(ORDERS_FILE)])
    for seed in range(20):
        assert abs(far[np.random.default_rng(seed).permutation(60)[:30]].sum() - 15) <= 4


def test_only_the_pumpkin_pays_the_rent(stored):
    text = stored("03a").text
    gains = {"göy": 7 * 36 - 146, "ət": 3 * (7 * 18 - 93), "balqabaq": 2 * (7 * 26 - 76)}
    assert all(f"{kind} qutabı reklam olunsa, kassa {n} manat" in text for kind, n in gains.items())
    assert [kind for kind, gain in gains.items() if gain >= 150] == ["balqabaq"]


def test_the_courier_who_looks_slower_is_faster_on_both_kinds_of_road():
    def lag(low, high):
        return mean_minutes("Elçin", low, high) - mean_minutes("Tofiq", low, high)

    assert 8 < lag(1, 9) < 9
    assert lag(1, 4) < -3 and lag(5, 9) < -3
    far = [row["kuryer"] for row in rows_of(ORDERS_FILE) if int(row["km"]) >= 5]
    assert far.count("Elçin") / len(far) == 4 / 5


@pytest.mark.parametrize(("courier", "far"), [("Elçin", 1), ("Tofiq", 5), ("Tofiq", 9)])
def test_the_explorer_shows_the_code_of_its_mask(courier, far):
    orders = pd.read_csv(ORDERS_FILE)
    _, lines = figures.mask_explorer(orders).scene.render({"courier": courier, "far": far})
    mask = eval(lines[0].removeprefix("mask = "), {"orders": orders})
    assert lines[1] == f"mask.sum() = {mask.sum()}"
    assert lines[2].endswith(f"= {mean_minutes(courier, far, 9):.1f}")


@pytest.mark.parametrize(
    "waist_limit", [85.5, *(pytest.param(end, marks=pytest.mark.slow) for end in (70, 140))]
)
def test_people_without_a_waist_or_a_clear_answer_are_in_neither_group(rerun, waist_limit):
    people = [
        row for row in rows_of(NHANES_FILE) if row["bel"] and row["diabet"] in ("bəli", "xeyr")
    ]

    def share(is_wide):
        group = [p for p in people if (float(p["bel"]) >= waist_limit) == is_wide]
        return fmean(p["diabet"] == "bəli" for p in group)

    expected = {"bel böyük olanda diaqnoz": share(True), "bel kiçik olanda diaqnoz": share(False)}
    assert rerun("03a", waist_limit=waist_limit).results == pytest.approx(expected)
