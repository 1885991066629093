import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import OneHotEncoder

from arshin.course.lessons import lesson15 as lesson
from arshin.data.flats import load_flats, true_effects
from arshin.data.loans import load_loans


def prices_by_least_squares(train, prices, new):
    A = pd.get_dummies(pd.concat([train, new]).fillna({"metro": train["metro"].median()}))
    A = A.to_numpy(dtype=float)
    return A[len(train) :] @ np.linalg.lstsq(A[: len(train)], prices)[0]


def one_at_a_time(predict, row, j, grid):
    return [predict(np.array([[*row[:j], value, *row[j + 1 :]]]))[0] for value in grid]


def cheapest_that_works(options, threshold):
    working = [(cost, name) for name, risk, cost in options if risk < threshold and cost < 1e99]
    return min(working)[1] if working else "yoxdur"


INDEPENDENT = {
    "one_hot": lambda words, known: OneHotEncoder(
        categories=[known], handle_unknown="ignore", sparse_output=False
    ).fit_transform(words[:, None]),
    "price_flats": prices_by_least_squares,
    "ice_curve": one_at_a_time,
    "partial_dependence": lambda predict, X, j, grid: np.mean(
        [one_at_a_time(predict, row, j, grid) for row in X], axis=0
    ),
    "three_reasons": lambda phi, names: list(pd.Series(phi, names)[phi > 0].nlargest(3).index),
    "best_advice": cheapest_that_works,
}


@pytest.fixture(scope="module")
def bank():
    """The lesson's model without a Pipeline, its training table and today's applications."""
    past, today, bad, _ = train_test_split(*load_loans(), test_size=500, random_state=0)
    numbers = past.drop(columns="iş")

    def encode(table):
        scaled = (table[numbers.columns] - numbers.mean()) / numbers.std(ddof=0)
        return np.c_[table[["iş"]].to_numpy() == past["iş"].unique().tolist(), scaled]

    model = LogisticRegression().fit(encode(past), bad)
    return lambda table: model.predict_proba(encode(table))[:, 1], past, today


def test_the_numbers_in_the_prose(stored):
    text = stored("15").text
    assert re.search(r"400.0 +600.0 +200.0", text) and re.search(r"900.0 +300.0", text)
    assert "arshin ilə ən böyük fərq: 0.00" in text
    summed, joined, whole = map(float, re.findall(r"(?:fon sətri|təlim dəsti): +(\S+)", text))
    assert abs(summed - joined) < 5 and abs(joined - whole) > 50
    pairs = re.findall(r"(\w+ × \w+) +(\S+)", text)
    assert pairs[0][0] == "lift × mərtəbə" and float(pairs[0][1]) > 5 * float(pairs[1][1])
    train, _ = train_test_split(load_flats(), test_size=500, random_state=0)
    assert round(true_effects(train)["rayon"].mean()) == 1888


def test_what_would_change_the_decision(stored, bank):
    risk, past, _ = bank
    nergiz = pd.DataFrame([[50, 15, 1, 12, "özəl"]], columns=past.columns)
    assert [risk(past).mean(), *risk(nergiz)] == pytest.approx([0.225, 0.429], abs=5e-4)
    assert risk(nergiz.assign(borc_yükü=40)) < 0.3 < risk(nergiz.assign(borc_yükü=41))
    richer, punctual = *risk(nergiz.assign(ilkin_ödəniş=30)), *risk(nergiz.assign(gecikmə=0))
    assert punctual < 0.3 < richer
    text = stored("15").text
    assert f"risk: {richer:.1%}" in text and f"risk: {punctual:.1%}" in text
    (both,) = risk(nergiz.assign(ilkin_ödəniş=30, borc_yükü=round(50 * 70 / 85)))
    assert both < 0.3 and f"dəyişsə, risk: {both:.1%}" in text
    load = past["borc_yükü"]
    assert f"{(50 - load.mean()) / load.std(ddof=0):.2f}" == "1.02" and " 1.02 " in text
    assert "Riski artıranlar: borc_yükü, ilkin_ödəniş, gecikmə" in text


def test_the_answers_under_the_explorer(bank):
    risk, past, _ = bank
    nergiz = pd.DataFrame([[50, 15, 1, 12, "özəl"]], columns=past.columns)

    def both_classes(table):
        return np.c_[1 - risk(table), risk(table)]

    scene = lesson.customer_explorer(both_classes, nergiz, past, 0.3).scene
    (low, (yes, reasons)), (high, (no, _)) = (scene.render({"load": load}) for load in (40, 42))
    assert yes.endswith("hə") and no.endswith("yox")
    assert reasons.count(",") == 2
    before, after = (re.findall(r">([+-]0\.\d+)<", svg) for svg in (low, high))
    assert before[1:] != after[1:]


def test_parameters_drive_the_flat_and_the_refusals(rerun, bank):
    risk, _, today = bank
    shown = rerun("15", flat=1, threshold=0.6)  # this flat's walk to the metro is missing
    assert shown.results["rədd cavabları"] == (risk(today) >= 0.6).sum()
    assert "arshin ilə ən böyük fərq: 0.00" in shown.text
