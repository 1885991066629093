import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from arshin.course.lessons import lesson15 as lesson
from arshin.data.loans import load_loans

NERGIZ = pd.DataFrame([[50, 15, 1, 12, "özəl"]], columns=load_loans()[0].columns)


def one_at_a_time(predict, row, j, grid):
    return [predict(np.array([[*row[:j], value, *row[j + 1 :]]]))[0] for value in grid]


def pair_effect(model, table, i, j):
    """The difference of differences, since a third column only adds to these models."""

    def mean_knowing(row, known):
        return model.predict(np.where(np.isin(range(len(row)), known), row, table)).mean()

    signed = [(1, [i, j]), (-1, [i]), (-1, [j]), (1, [])]
    return [sum(sign * mean_knowing(row, known) for sign, known in signed) for row in table]


def residual_of_an_additive_fit(prices, row, column):
    cells = pd.DataFrame(np.ndindex(prices.shape), dtype=str)
    A = pd.get_dummies(cells).to_numpy(dtype=float)
    fitted = A @ np.linalg.lstsq(A, prices.ravel())[0]
    return (prices - fitted.reshape(prices.shape))[row, column]


def terms_at(price):
    load_per_thousand = Fraction(50, 100 - 15)
    return load_per_thousand * (price - 15), 100 - Fraction(100 * (price - 15), price)


INDEPENDENT = {
    "three_reasons": lambda phi, names: list(pd.Series(phi, names)[phi > 0].nlargest(3).index),
    "ice_curve": one_at_a_time,
    "terms_at": terms_at,
    "joint_effect": residual_of_an_additive_fit,
    "pair_effect": pair_effect,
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


def test_the_letter_holds_exact_shares_against_the_approved(stored, bank):
    risk, past, _ = bank
    approved, text = past[risk(past) < 0.3], stored("15").text

    def log_odds(table):
        return np.log(risk(table) / (1 - risk(table))).mean()

    for name, value in NERGIZ.iloc[0].items():
        share = log_odds(approved.assign(**{name: value})) - log_odds(approved)
        assert re.search(rf"{name} +{value} +{share:.2f}", text)
    assert re.findall(r"(\w+): müştəridə \d+, kredit alanlarda (\d+)", text) == [
        ("borc_yükü", "29"),
        ("ilkin_ödəniş", "32"),
        ("gecikmə", "0"),
    ]


def test_what_would_change_the_decision(bank):
    def risk_at(load, down):
        return bank[0](NERGIZ.assign(borc_yükü=load, ilkin_ödəniş=down))[0]

    assert risk_at(40, 15) < 0.3 < risk_at(45, 15)
    at_82, at_85, at_90 = (risk_at(*lesson.terms_at(price)) for price in (82, 85, 90))
    assert at_82 < at_85 < 0.3 < at_90


def test_the_prose_about_floors(stored):
    text = stored("15").text
    line = list(map(int, re.search(r"asılılıq: \[(.*)\]", text)[1].split()))
    assert np.ptp(line) < 0.02 * line[0]
    assert re.search(r"mərtəbə +lift\s+mərtəbə +-40.0 +100.0\s+lift +100.0 +260.0", text)
    assert "Əllə hesablayanda: 200" in text
    assert int(re.search(r"mərtəbə və lift: .* (\d+) manat", text)[1]) > 2 * np.ptp(line)
    walk_up = np.array(re.search(r"liftsiz binada: \[(.*)\]", text)[1].split(), int)
    assert (walk_up[:5] > 85).all() and (walk_up[5:] < 85).all() and walk_up[6] == 82


def test_parameters_set_the_days_threshold_and_the_flat(rerun, bank):
    risk, _, today = bank
    shown = rerun("15", flat=499, threshold=0.6)
    assert shown.results == {"rədd cavabları": (risk(today) >= 0.6).sum()}
    assert "'borc_yükü': " in shown.text and "'gecikmə': " in shown.text
    assert "499 nömrəli mənzildə" in shown.text
