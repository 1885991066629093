import numpy as np
import pytest
from numpy.testing import assert_allclose

from arshin import explain, tree_shap
from arshin.checks import ArshinError

xgboost = pytest.importorskip("xgboost")
pytestmark = pytest.mark.filterwarnings("ignore:.*booster=dart")

FLOAT32 = {"rtol": 0, "atol": 5e-6}
TRAINING = {"n_estimators": 8, "max_depth": 4, "n_jobs": 1}


def regressor(**options):
    return xgboost.XGBRegressor(**TRAINING | options)


def classifier(**options):
    return xgboost.XGBClassifier(**TRAINING | options)


def assert_right(model, X, brute_force, rounds=(0, 0)):
    booster = model.get_booster() if hasattr(model, "get_booster") else model

    def predict(rows, native=False):
        missing = getattr(model, "missing", np.nan)
        matrix = xgboost.DMatrix(rows, missing=missing, enable_categorical=True)
        return booster.predict(
            matrix, output_margin=not native, pred_contribs=native, iteration_range=rounds
        )

    native = np.moveaxis(predict(X, native=True), -1, 1)
    explanation = tree_shap(model, X)
    assert_allclose(explanation.values, native[:, :-1], **FLOAT32)
    assert_allclose(explanation.base_values, native[:, -1], **FLOAT32)
    expected = brute_force(predict, X[:10], X[10:25])
    assert_allclose(tree_shap(model, X[:10], X[10:25]).values, expected, **FLOAT32)
    return explanation


@pytest.mark.parametrize(
    ("model", "task", "scale"),
    [
        (regressor(), "regression", "output"),
        (regressor(missing=0.0), "regression", "output"),
        (regressor(booster="dart", rate_drop=0.5), "regression", "output"),
        (regressor(objective="reg:absoluteerror"), "regression", "output"),
        (regressor(objective="reg:quantileerror", quantile_alpha=[0.5]), "regression", "output"),
        (regressor(objective="count:poisson"), "multi", "margin"),
        (regressor(objective="reg:tweedie"), "multi", "margin"),
        (regressor(gamma=1e9), "regression", "output"),
        (classifier(base_score=0.2), "binary", "log_odds"),
        (classifier(objective="binary:logitraw"), "binary", "log_odds"),
        (classifier(objective="binary:hinge"), "binary", "margin"),
        (classifier(num_parallel_tree=2, subsample=0.5), "multi", "margin"),
        (xgboost.XGBRFClassifier(**TRAINING), "binary", "log_odds"),
    ],
)
def test_equals_native_values_and_brute_force(model, task, scale, gappy, brute_force):
    X, targets = gappy
    assert assert_right(model.fit(X, targets[task]), X, brute_force).scale == scale


def test_pruned_trees_keep_deleted_nodes(numeric, brute_force):
    X, targets = numeric
    model = regressor(tree_method="exact", gamma=5).fit(X, targets["regression"])
    assert_right(model, X, brute_force)


def test_several_targets(numeric, brute_force):
    X, targets = numeric
    assert_right(regressor().fit(X, np.column_stack(list(targets.values()))), X, brute_force)


def test_wrapper_stops_early_and_booster_does_not(numeric, brute_force):
    X, y = numeric[0], numeric[1]["multi"]
    model = classifier(n_estimators=50, learning_rate=1, early_stopping_rounds=3)
    model.fit(X[:300], y[:300], eval_set=[(X[300:], y[300:])], verbose=False)
    stopped = assert_right(model, X, brute_force, rounds=(0, model.best_iteration + 1))
    assert_allclose(stopped.predictions, model.predict(X, output_margin=True), **FLOAT32)
    whole = assert_right(model.get_booster(), X, brute_force)
    assert np.abs(whole.values - stopped.values).max() > 0.1


def test_rows_on_and_beside_thresholds(numeric, around, brute_force):
    X, targets = numeric
    model = regressor(n_estimators=2).fit(X, targets["regression"])
    splits = model.get_booster().trees_to_dataframe().query("Feature != 'Leaf'")
    assert_right(
        model, around(X, splits["Feature"].str[1:].astype(int), splits["Split"]), brute_force
    )


@pytest.mark.parametrize("one_hot", [1, 100])
def test_categories(one_hot, towns, brute_force):
    X, y = towns
    model = regressor(enable_categorical=True, max_cat_to_onehot=one_hot).fit(X, y)
    assert_right(model, X, brute_force)


def test_categories_and_columns_are_matched_by_name(towns):
    X, y = towns
    X = X.assign(şəhər=X["şəhər"].cat.rename_categories(list("bgqis")))
    model = regressor(enable_categorical=True).fit(X, y)
    other = X[:9].iloc[:, ::-1].copy()
    for name in ("şəhər", "mərtəbə"):
        other[name] = other[name].astype(object).astype("category")
    assert_allclose(tree_shap(model, other).values, tree_shap(model, X[:9]).values, atol=1e-12)


@pytest.mark.parametrize(
    "options", [{"booster": "gblinear"}, {"multi_strategy": "multi_output_tree"}]
)
def test_unsupported_models_point_to_kernel_shap(options, numeric):
    X, targets = numeric
    model = xgboost.XGBClassifier(n_estimators=2, n_jobs=1, **options).fit(X, targets["multi"])
    with pytest.raises(ValueError, match=r"dəstəkləmir.*kernel_shap"):
        tree_shap(model, X)


def test_unfitted():
    with pytest.raises(ValueError, match="öyrədilməyib"):
        tree_shap(regressor(), [[1.0]])


def test_a_base_score_next_to_one_is_rounded_as_xgboost_rounds_it(numeric):
    X, targets = numeric
    model = classifier(n_estimators=1, base_score=0.99999).fit(X, targets["binary"])
    margin = model.predict(X, output_margin=True)
    assert_allclose(tree_shap(model, X).predictions, margin, **FLOAT32)


def test_a_series_gets_its_number_categories_back(towns):
    X, y = towns[0].drop(columns="şəhər"), towns[1]
    model = regressor(enable_categorical=True).fit(X, y)
    plain = X[:9].astype({"mərtəbə": int})
    expected = tree_shap(model, X[:9]).values
    assert_allclose(tree_shap(model, X.iloc[0]).values, expected[:1], atol=1e-12)
    assert_allclose(tree_shap(model, plain).values, expected, atol=1e-12)
    assert plain["mərtəbə"].dtype == int
    with pytest.raises(ValueError, match=r"proqnoz verə bilmir \(\w"):
        tree_shap(model, plain.assign(mərtəbə=2))


def test_infinities_are_read_as_predict_reads_them(numeric, brute_force):
    X, targets = numeric
    model = regressor().fit(X, targets["regression"])
    X = np.where(np.abs(X) > 1, np.inf * X, X)
    expected = brute_force(model.predict, X[:5], X[5:12])
    assert_allclose(tree_shap(model, X[:5], X[5:12]).values, expected, **FLOAT32)


def test_text_is_refused_by_a_model_that_was_trained_on_codes(towns):
    X, y = towns[0][["şəhər", "yaş"]], towns[1]
    model = regressor().fit(X.assign(şəhər=X["şəhər"].cat.codes), y)
    with pytest.raises(ValueError, match="proqnoz verə bilmir"):
        tree_shap(model, X.astype({"şəhər": object}))


def test_an_empty_booster_is_named():
    with pytest.raises(ArshinError, match="Booster boşdur"):
        tree_shap(xgboost.Booster(), [[1.0]])


@pytest.mark.parametrize("town", ["Bakı", "Gəncə", "Quba", "Şəki"])
def test_a_series_with_azerbaijani_categories_is_right_or_refused(town, towns):
    X, y = towns
    model = regressor(enable_categorical=True).fit(X, y)
    at = X["şəhər"].tolist().index(town)
    if xgboost.__version__.startswith("3.2"):  # Its own predict misreads such a row.
        with pytest.raises(ArshinError, match=rf"«şəhər».*{town}.*X\.iloc\[\[i\]\]"):
            tree_shap(model, X.iloc[at])
    else:
        assert_allclose(tree_shap(model, X.iloc[at]).values, tree_shap(model, X).values[[at]])


@pytest.mark.parametrize("kind", ["quantile", "expectile"])
@pytest.mark.parametrize("alphas", [[0.3], [0.1, 0.5, 0.9]])
def test_what_is_called_the_output_is_what_predict_gives(kind, alphas, numeric):
    X, y = numeric[0], numeric[1]["regression"]
    model = regressor(objective=f"reg:{kind}error", **{f"{kind}_alpha": alphas})
    try:
        model.fit(X, y)
    except xgboost.core.XGBoostError:
        pytest.skip("this XGBoost has no such objective")
    by_trees = tree_shap(model, X, X)
    assert by_trees.scale == "output" or len(alphas) > 1
    theirs = model.predict(X, output_margin=by_trees.scale == "margin")
    np.testing.assert_allclose(by_trees.predictions, theirs, atol=1e-4)

    found = explain(model, X[:3], X[:50])
    assert found.scale == "output"
    np.testing.assert_allclose(found.predictions, model.predict(X[:3]), atol=1e-4)
