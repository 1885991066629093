from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from arshin import tree_shap

lightgbm = pytest.importorskip("lightgbm")
pytestmark = [
    pytest.mark.filterwarnings("ignore:X does not have valid feature names"),
    pytest.mark.usefixtures("route"),
]

EXACT = {"rtol": 0, "atol": 1e-11}
TRAINING = {"n_estimators": 8, "min_child_samples": 5, "n_jobs": 1, "verbose": -1}


def regressor(**options):
    return lightgbm.LGBMRegressor(**TRAINING | options)


def classifier(**options):
    return lightgbm.LGBMClassifier(**TRAINING | options)


def assert_right(model, X, brute_force):
    explanation = tree_shap(model, X)
    native = model.predict(X, pred_contrib=True).reshape(len(X), -1, X.shape[1] + 1)
    native = native.swapaxes(1, 2).squeeze()
    assert_allclose(explanation.values, native[:, :-1], **EXACT)
    assert_allclose(explanation.base_values, native[:, -1], **EXACT)
    expected = brute_force(partial(model.predict, raw_score=True), X[:10], X[10:25])
    assert_allclose(tree_shap(model, X[:10], X[10:25]).values, expected, **EXACT)
    return explanation


@pytest.mark.parametrize(
    ("model", "task", "scale"),
    [
        (regressor(), "regression", "output"),
        (regressor(zero_as_missing=True), "regression", "output"),
        (regressor(use_missing=False), "regression", "output"),
        (regressor(boosting_type="dart"), "regression", "output"),
        (regressor(reg_sqrt=True), "regression", "margin"),
        (regressor(objective="poisson"), "multi", "margin"),
        (regressor(min_child_samples=1000), "regression", "output"),
        (classifier(), "binary", "log_odds"),
        (classifier(sigmoid=2), "binary", "margin"),
        (classifier(class_weight="balanced"), "multi", "margin"),
    ],
)
def test_equals_native_values_and_brute_force(model, task, scale, gappy, brute_force):
    X, targets = gappy
    assert assert_right(model.fit(X, targets[task]), X, brute_force).scale == scale


def test_missing_values_unseen_in_training(numeric, gappy, brute_force):
    X, targets = numeric
    assert_right(regressor().fit(X, targets["regression"]), gappy[0], brute_force)


def test_random_forest_mode_adds_up_to_predict(numeric, brute_force):
    X, targets = numeric
    model = regressor(boosting_type="rf", subsample=0.5, subsample_freq=1).fit(
        X, targets["regression"]
    )
    assert_allclose(tree_shap(model, X).predictions, model.predict(X), **EXACT)
    expected = brute_force(model.predict, X[:5], X[5:9])
    assert_allclose(tree_shap(model, X[:5], X[5:9]).values, expected, **EXACT)


def test_booster_that_stopped_early(numeric, brute_force):
    X, y = numeric[0], numeric[1]["regression"]
    booster = lightgbm.train(
        {"learning_rate": 1, "verbose": -1, "num_threads": 1},
        lightgbm.Dataset(X[:300], y[:300]),
        valid_sets=[lightgbm.Dataset(X[300:], y[300:])],
        callbacks=[lightgbm.early_stopping(3, verbose=False)],
        keep_training_booster=True,
    )
    assert booster.best_iteration < booster.num_trees()
    assert_right(booster, X, brute_force)


def test_rows_on_and_beside_thresholds(gappy, around, brute_force):
    X, targets = gappy
    model = regressor(n_estimators=3).fit(X, targets["regression"])
    splits = model.booster_.trees_to_dataframe().dropna(subset="split_feature")
    features = splits["split_feature"].str.removeprefix("Column_").astype(int)
    assert_right(model, around(X, features, splits["threshold"].clip(-9, 9)), brute_force)


@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame])
def test_large_integers_are_rounded_as_lightgbm_rounds_them(wrap, brute_force):
    X = 2**25 + np.random.default_rng(0).integers(0, 12, (300, 2))
    model = regressor().fit(X.astype(float), X.sum(axis=1) % 5)
    assert_right(model, wrap(X), brute_force)


def test_categories_are_matched_by_name(towns, brute_force):
    X, y = towns
    model = regressor(min_data_per_group=5).fit(X, y)
    explanation = assert_right(model, X, brute_force)
    assert explanation.feature_names == list(X.columns)
    assert_allclose(tree_shap(model, X.iloc[:, ::-1]).values, explanation.values, **EXACT)
    renamed = X["şəhər"].astype(object).replace("Quba", "Astara").astype("category")
    assert_right(model, X.assign(şəhər=renamed), brute_force)


def test_category_codes_that_are_negative_unseen_or_fractional(brute_force):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 6, (400, 2)).astype(float)
    model = regressor(min_data_per_group=5).fit(X, X[:, 0] % 2 * X[:, 1], categorical_feature=[0])
    X[:25, 0] = np.resize([-1, -0.5, 1.7, 99, np.nan, 0], 25)
    assert_right(model, X, brute_force)


def test_linear_leaves_point_to_kernel_shap(numeric):
    X, targets = numeric
    with pytest.raises(ValueError, match=r"linear_tree.*kernel_shap"):
        tree_shap(regressor(linear_tree=True).fit(X, targets["regression"]), X)


def test_unfitted():
    with pytest.raises(ValueError, match="öyrədilməyib"):
        tree_shap(regressor(), [[1.0]])


def test_a_row_of_objects_with_text_and_none(towns):
    X, y = towns[0].drop(columns="mərtəbə"), towns[1]
    model = regressor().fit(X, y)
    first = X[X["ev sahəsi"].isna() & X["şəhər"].notna()][:1]
    row = dict(first.iloc[0]) | {"ev sahəsi": None}
    assert_allclose(tree_shap(model, row).values, tree_shap(model, first).values, **EXACT)


def test_a_series_that_lost_its_number_categories_is_told_the_remedy(towns):
    X, y = towns[0][["yaş", "mərtəbə"]], towns[1]
    with pytest.raises(ValueError, match=r"X\.iloc\[\[i\]\]"):
        tree_shap(regressor().fit(X, y), X.iloc[0])


def test_text_is_refused_by_a_model_that_was_trained_on_codes(towns):
    X, y = towns[0][["şəhər", "yaş"]], towns[1]
    model = regressor().fit(X.assign(şəhər=X["şəhər"].cat.codes), y)
    with pytest.raises(ValueError, match="proqnoz verə bilmir"):
        tree_shap(model, X.astype({"şəhər": object}))
