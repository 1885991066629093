"""Models whose own answer is not the one that adds up."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    IsolationForest,
    RandomForestClassifier,
)
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin import ArshinError, explain
from arshin.engine.any_model import additive_scale

X = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 3)), columns=["a", "b", "c"])
PRICE = np.exp(X.a + X.a * X.b)
TREES = HistGradientBoostingRegressor(max_iter=8, min_samples_leaf=5)


def in_logs(model):
    return TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)


def brute_force(predict, row):
    def worth(members):
        return predict(X.assign(**row.iloc[list(members)])).mean()

    phi = np.zeros(3)
    for order in ([0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]):
        phi[order] += np.diff([worth(order[:size]) for size in range(4)]) / 6
    return phi


@pytest.mark.parametrize(
    ("model", "method"),
    [
        (in_logs(TREES), "tree"),
        (in_logs(make_pipeline(StandardScaler(), TREES)), "tree"),
        (make_pipeline(StandardScaler(), in_logs(Ridge())), "linear"),
    ],
)
def test_the_margin_of_a_transformed_target_is_its_logarithm(model, method):
    model.fit(X, PRICE)
    found = explain(model, X[:1], X, scale=additive_scale(model))
    assert (found.method, found.scale) == (method, "margin")
    expected = brute_force(lambda rows: np.log(model.predict(rows)), X.iloc[0])
    np.testing.assert_allclose(found.values[0], expected, atol=1e-9)
    np.testing.assert_allclose(explain(model, X[:1], X).predictions, model.predict(X[:1]))


@pytest.mark.parametrize(
    ("model", "cuts", "scale"),
    [
        (HistGradientBoostingClassifier(max_iter=5), [0], "log_odds"),
        (HistGradientBoostingClassifier(max_iter=5), [-0.5, 0.5], "margin"),
        (make_pipeline(StandardScaler(), LogisticRegression()), [0], "log_odds"),
        (LogisticRegression(), [-0.5, 0.5], "margin"),
        (RandomForestClassifier(5, random_state=0), [0], None),
    ],
)
def test_values_on_the_additive_scale_are_not_sampled(model, cuts, scale):
    model.fit(X, np.digitize(X.a + X.b, cuts))
    assert additive_scale(model) == scale
    assert explain(model, X[:2], X, scale=scale).method != "kernel"


def test_an_outlier_detector_is_explained_on_its_scores():
    model = IsolationForest(n_estimators=5, random_state=0).fit(X)
    found = explain(model, X[:1], X)
    assert found.scale == "margin"
    np.testing.assert_allclose(found.values[0], brute_force(model.decision_function, X.iloc[0]))


@pytest.mark.parametrize("form", [pd.Series, list])
@pytest.mark.parametrize("rows", [1, 30])
def test_a_column_of_texts_is_refused_for_what_it_is(form, rows):
    texts = form(["yaxşı film", "pis film"] * 15)
    model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(texts, [1, 0] * 15)
    with pytest.raises(ArshinError, match="mətnlər siyahısıdır"):
        explain(model, texts[:rows], texts)


@pytest.mark.parametrize("remainder", ["passthrough", PCA(1)])
def test_a_remainder_raises_no_warning(remainder, recwarn):
    encode = make_column_transformer((StandardScaler(), ["a"]), remainder=remainder)
    model = make_pipeline(encode, Ridge()).fit(X, PRICE)
    found = explain(model, X[:2], X)
    np.testing.assert_allclose(found.predictions, model.predict(X[:2]))
    assert not recwarn.list
