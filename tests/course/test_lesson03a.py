import csv
from fractions import Fraction
from importlib.resources import files
from statistics import fmean

import pandas as pd
import pytest
from sklearn import metrics

from arshin.course.lessons import lesson03a as lesson


def kind_whose_loss_leaves_most(table, prices, costs):
    kinds = range(len(prices))

    def profit_without(dropped):
        return sum(day[k] * (prices[k] - costs[k]) for day in table for k in kinds if k != dropped)

    return max(kinds, key=profit_without)


def distances_by_loop(table, least):
    districts = {}
    for order in table.itertuples():
        if order.qutab >= least:
            districts.setdefault(order.rayon, []).append(order.km)
    return pd.Series({name: fmean(districts[name]) for name in sorted(districts)})


INDEPENDENT = {
    "takings": lambda counts, rule: sum(map(rule, counts)),
    "mean_miss": metrics.mean_absolute_error,
    "specificity": lambda y, said: metrics.recall_score(y, said, pos_label=0),
    "best_days": lambda sales, k: list(pd.Series(sales).nlargest(k).index),
    "day_shares": lambda table: [[Fraction(n, sum(day)) for n in day] for day in table.tolist()],
    "kind_to_drop": kind_whose_loss_leaves_most,
    "big_order_distance": distances_by_loop,
}


def test_the_worked_examples(stored):
    text = stored("03a").text
    assert "mötərizə ilə: 3\nmötərizəsiz:  6" in text
    assert "hər növdən: [59 45 26]\nhər gün:    [40 25 30 35]" in text
    assert f"orta vaxt: {220 / 7:.1f}\nboş damaya 0 yazsaq: {220 / 8}" in text


@pytest.mark.parametrize(
    ("join", "is_negated", "count"), [("&", False, 1), ("|", False, 5), ("|", True, 3)]
)
def test_the_explorer_shows_the_code_of_its_mask(join, is_negated, count):
    km, qutab = [1, 3, 7, 2, 9, 4, 2, 6], [4, 10, 6, 12, 20, 5, 8, 3]
    orders = pd.DataFrame({"rayon": "Xətai", "km": km, "qutab": qutab})
    explorer = lesson.mask_explorer(orders)
    _, lines = explorer.scene.render(explorer.values | {"join": join, "is_negated": is_negated})
    assert lines[1] == f"mask.sum() = {count}"
    assert eval(lines[0].removeprefix("mask = "), {"orders": orders}).sum() == count


def test_people_without_a_waist_are_in_neither_group(rerun):
    with (files("arshin.data") / "nhanes.csv").open(encoding="utf-8") as file:
        people = [row for row in csv.DictReader(file) if row["bel"]]

    def share(is_wide):
        return fmean(p["diabet"] == "bəli" for p in people if (float(p["bel"]) >= 85.5) == is_wide)

    expected = {"enli beldə diaqnoz": share(True), "dar beldə diaqnoz": share(False)}
    assert rerun("03a", waist_limit=85.5).results == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("waist_limit", [70, 140])
def test_both_groups_have_people_at_the_limits(rerun, waist_limit):
    results = rerun("03a", waist_limit=waist_limit).results
    assert results["enli beldə diaqnoz"] > results["dar beldə diaqnoz"]
