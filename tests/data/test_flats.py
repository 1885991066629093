import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from arshin.data.flats import load_flats, true_effects
from arshin.data.loans import load_loans, true_risk


def test_one_flat_by_hand():
    flat = {"rayon": "Xətai", "təmir": "əla", "metro": 30, "mərtəbə": 5, "lift": "yox"}
    effects = true_effects(pd.DataFrame([flat | {"tarix": pd.Timestamp("2025-01-01")}]))
    assert effects.iloc[0].tolist() == [1800, 300, -300, -240, 800]


def test_a_regression_recovers_every_effect_and_finds_no_other():
    flats = load_flats(gaps=False)
    idle = pd.get_dummies(flats[["sahə", "qapı"]], drop_first=True)
    terms = pd.concat([true_effects(flats), idle], axis=1)
    found = LinearRegression().fit(terms, 1000 * flats["qiymət"] / flats["sahə"]).coef_
    assert found[:5] == pytest.approx(1, abs=0.06)
    assert (np.abs(found[5:]) * idle.std() < 8).all()


def test_gaps_hide_values_and_change_nothing_else():
    flats, whole = load_flats(), load_flats(gaps=False)
    assert not whole.isna().any(axis=None)
    shares = flats.isna().mean()
    assert shares[shares > 0].to_dict() == pytest.approx({"metro": 0.08, "təmir": 0.05}, abs=0.01)
    pd.testing.assert_frame_equal(flats.fillna(whole), whole)
    assert true_effects(flats).isna().sum().sum() == flats.isna().sum().sum()


def test_sales_span_four_years_in_order_and_prices_are_skewed():
    flats = load_flats()
    assert flats["tarix"].is_monotonic_increasing
    assert flats["tarix"].dt.year.unique().tolist() == [2021, 2022, 2023, 2024]
    assert flats["qiymət"].min() > 0 and flats["qiymət"].skew() > 1.5


def test_loans_go_bad_as_often_as_their_risk_says():
    X, y = load_loans()
    risk = true_risk(X)
    fit = LogisticRegression(C=1e6).fit(np.log(risk / (1 - risk)).to_frame(), y)
    assert [fit.coef_.item(), fit.intercept_.item()] == pytest.approx([1, 0], abs=0.15)
