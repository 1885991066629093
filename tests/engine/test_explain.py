"""`explain` against the definition: every coalition of the user's columns, on every row."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit, logit
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    VotingClassifier,
)
from sklearn.ensemble import RandomForestClassifier as Forest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    KBinsDiscretizer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)
from sklearn.svm import SVC, LinearSVC

from arshin import ArshinError, exact_shapley, explain, interactions, kernel_shap, tree_shap
from arshin.engine import any_model, pipelines


def customers(n=120):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "yaş": rng.integers(18, 70, n),
            "şəhər": rng.choice(["Bakı", "Gəncə", "Şəki", "Quba"], n),
            "gəlir": np.where(rng.random(n) < 0.1, np.nan, rng.lognormal(size=n)),
            "iş": rng.choice(["var", "yox"], n),
            "borc": rng.normal(size=n),
        },
        index=[f"m{i}" for i in range(n)],
    )
    score = table["borc"] * table["şəhər"].isin(["Bakı", "Quba"]) + (table["yaş"] - 40) / 20
    return table, (score + (table["iş"] == "var") + rng.normal(size=n) / 2).to_numpy()


DATA, SCORE = customers()
LABEL = np.where(SCORE > 0.7, "yox", "bəli")
X = DATA.iloc[[3, 50]]
NUMBERS = DATA[["yaş", "gəlir", "borc"]].fillna(1)


def piped(*last, numbers=None, **options):
    numbers = numbers or make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    encode = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["şəhər", "iş"]),
        (numbers, ["yaş", "gəlir", "borc"]),
        **options,
    )
    return make_pipeline(encode, *last)


def booster():
    return HistGradientBoostingClassifier(max_iter=8, min_samples_leaf=5)


def definition(predict, X, data, player=None):
    player = np.arange(X.shape[1]) if player is None else np.array(player)

    def of_row(x):
        def value(masks):
            mixed = pd.concat([data] * len(masks), ignore_index=True)
            for name, present in zip(data, masks[:, player].T, strict=True):
                mixed.loc[present.repeat(len(data)), name] = x[name]
            answers = np.asarray(predict(mixed))
            return answers.reshape(len(masks), len(data), *answers.shape[1:]).mean(axis=1)

        return exact_shapley(value, player.max() + 1)

    return np.array([of_row(x) for _, x in X.iterrows()])


def check(model, predict, method, X=X, data=DATA, player=None, **options):
    found = explain(model, X, data, **options)
    assert found.method == method and not found.stderr.any()
    np.testing.assert_allclose(found.values, definition(predict, X, data, player), atol=1e-6)
    np.testing.assert_allclose(found.base_values[0], predict(data).mean(axis=0), atol=1e-6)
    return found


@pytest.mark.parametrize("sparse_threshold", [0, 1])
@pytest.mark.parametrize(
    ("last", "scale", "method"),
    [
        (Forest(5, random_state=0), None, "tree"),
        (LogisticRegression(), None, "kernel"),
        (LogisticRegression(), "log_odds", "linear"),
    ],
)
def test_a_one_hot_pipeline_on_its_own_columns(last, scale, method, sparse_threshold):
    model = piped(last, sparse_threshold=sparse_threshold).fit(DATA, LABEL)
    predict = model.decision_function if scale else model.predict_proba
    found = check(model, predict, method, scale=scale)
    assert (found.feature_names, found.scale) == (list(DATA), scale or "probability")
    assert found.output().output_names == ["yox"]
    assert found.data[0].tolist() == X.iloc[0].tolist()
    assert found.output("bəli").to_frame().index.tolist() == ["m3", "m50"]


def test_a_booster_is_exact_in_log_odds_and_never_rescaled_to_probability():
    model = piped(booster()).fit(DATA, LABEL)
    check(model, model.decision_function, "tree", scale="log_odds")
    check(model, model.predict_proba, "kernel")


@pytest.mark.parametrize(
    ("model", "method"),
    [
        (piped(SelectKBest(k=4), Ridge()), "linear"),
        (piped(Ridge(), numbers=make_pipeline(SimpleImputer(), KBinsDiscretizer(4))), "linear"),
        (piped(PoissonRegressor()), "kernel"),
        (piped(HistGradientBoostingRegressor(max_iter=5)), "tree"),
        (piped(HistGradientBoostingRegressor(max_iter=5, loss="poisson")), "kernel"),
        (piped(PCA(3), HistGradientBoostingRegressor(max_iter=5)), "kernel"),
        (piped(PolynomialFeatures(), Ridge()), "kernel"),
        (piped(Ridge(), numbers=KNNImputer()), "kernel"),
        (GridSearchCV(piped(Ridge()), {"ridge__alpha": [1, 9]}, cv=2), "linear"),
        (piped(GridSearchCV(Ridge(), {"alpha": [1, 9]}, cv=2)), "linear"),
    ],
)
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_regressors(model, method):
    model.fit(DATA, np.round(np.exp(SCORE / 3)))
    check(model, model.predict, method)


def test_a_function_step_that_mixes_columns_for_one_customer_only():
    def rare(rows):
        rows = rows.fillna(0)
        return rows.assign(borc=rows["borc"] + 50 * (rows["yaş"] == 90) * (rows["gəlir"] > 4))

    model = piped(Ridge(), numbers=FunctionTransformer(rare)).fit(DATA, SCORE)
    check(model, model.predict, "kernel", X.assign(yaş=90))


def test_a_wrong_map_is_caught_by_the_pipelines_predictions(monkeypatch):
    monkeypatch.setattr(pipelines, "COLUMN_BY_COLUMN", {*pipelines.COLUMN_BY_COLUMN, "PCA"})
    model = piped(PCA(3), HistGradientBoostingRegressor(max_iter=5)).fit(DATA, SCORE)
    check(model, model.predict, "kernel")


def test_a_category_that_first_appears_in_the_last_block(monkeypatch):
    monkeypatch.setattr(pipelines, "CELLS_PER_BLOCK", 1)
    data, score = customers(600)
    data.iloc[-1, 3] = "təqaüd"
    model = piped(Ridge()).fit(data, score)
    check(model, model.predict, "linear", data[:1], data)


def test_a_column_of_free_text_is_one_player():
    data = DATA.assign(qeyd=DATA["şəhər"] + " şəhəri, iş " + DATA["iş"])[["borc", "qeyd", "yaş"]]
    encode = make_column_transformer((TfidfVectorizer(), "qeyd"), ("passthrough", ["borc"]))
    model = make_pipeline(encode, LogisticRegression()).fit(data, LABEL)
    found = check(model, model.decision_function, "linear", data[:2], data, scale="log_odds")
    assert not found.values[:, 2].any()


@pytest.mark.parametrize(
    ("last", "scale", "method"),
    [
        (booster(), "log_odds", "tree"),
        (booster(), None, "kernel"),
        (LogisticRegression(), "log_odds", "linear"),
    ],
)
def test_groups_play_as_one(last, scale, method):
    model = piped(last).fit(DATA, LABEL)
    predict = model.decision_function if scale else model.predict_proba
    groups = {"yer və borc": ["borc", "ŞƏHƏR"]}
    found = check(model, predict, method, player=[0, 1, 2, 3, 1], groups=groups, scale=scale)
    assert found.feature_names == ["yaş", "yer və borc", "gəlir", "iş"]
    assert found.data[0, 1].startswith(X["şəhər"].iloc[0] + ", ")


def test_three_classes_in_log_odds_are_each_against_the_rest():
    model = piped(booster()).fit(DATA, np.digitize(SCORE, [0, 1]))
    found = check(model, lambda rows: logit(model.predict_proba(rows)), "kernel", scale="log_odds")
    assert found.output_names == ["0", "1", "2"]
    assert found.to_frame()["2", "borc"].tolist() == found.values[:, 4, 2].tolist()


def test_a_margin_that_is_not_the_log_odds_is_not_passed_off_as_them():
    model = piped(SGDClassifier("modified_huber", alpha=30, random_state=0)).fit(DATA, LABEL)
    check(model, lambda rows: logit(model.predict_proba(rows)[:, 1]), "kernel", scale="log_odds")


def test_a_classifier_without_probabilities_is_explained_on_its_margin():
    model = piped(LinearSVC()).fit(DATA, LABEL)
    assert check(model, model.decision_function, "linear").scale == "margin"
    with pytest.raises(ArshinError, match="ehtimal vermir"):
        explain(model, X, DATA, scale="probability")


@pytest.mark.parametrize("scale", ["probability", "log_odds", "margin"])
def test_reasons_are_for_the_class_that_was_asked_for(scale):
    model = piped(booster()).fit(DATA, LABEL)
    found = explain(model, X, DATA, scale=scale)
    for unchosen in (found.top_reasons, found.to_frame, found[0].top_reasons):
        with pytest.raises(ArshinError, match="«bəli», «yox»"):
            unchosen()

    def of_yes(rows):
        p = model.predict_proba(rows)[:, 0]
        return p if scale == "probability" else logit(p)

    yes, expected = found.output("bəli"), definition(of_yes, X, DATA)
    np.testing.assert_allclose(yes.to_frame(), expected, atol=1e-9)
    np.testing.assert_allclose(yes.predictions, of_yes(X))
    np.testing.assert_allclose(found.output("yox").to_frame(), -expected, atol=1e-9)
    assert yes.top_reasons(1, "both")["pay_1"].tolist() == pytest.approx(
        expected[[0, 1], abs(expected).argmax(axis=1)]
    )
    assert "«bəli»" in yes.top_reasons().attrs["scale"]


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (0.0, 1.0), (False, True)])
@pytest.mark.parametrize("scale", [None, "log_odds"])
def test_one_and_true_need_no_choosing(labels, scale):
    model = LogisticRegression().fit(NUMBERS, np.take(labels, SCORE > 0))
    found = explain(model, NUMBERS[:2], NUMBERS, scale=scale)
    assert found.top_reasons().equals(found.output(labels[1]).top_reasons())


@pytest.mark.parametrize(
    ("last", "method"), [(booster(), "tree"), (LogisticRegression(), "linear")]
)
def test_raw_scores_of_three_classes_are_exact(last, method):
    model = piped(last).fit(DATA, np.digitize(SCORE, [0, 1]))
    found = check(model, model.decision_function, method, scale="margin")
    assert (found.scale, found.output_names) == ("margin", ["0", "1", "2"])


def test_raw_scores_of_a_booster_without_decision_function():
    last = pytest.importorskip("xgboost").XGBClassifier(n_estimators=3, n_jobs=1)
    model = piped(last).fit(DATA, np.digitize(SCORE, [0, 1]))
    check(model, lambda rows: model.predict(rows, output_margin=True), "tree", scale="margin")


def test_two_classes_with_a_score_each_have_log_odds():
    last = pytest.importorskip("lightgbm").LGBMClassifier(
        n_estimators=3, objective="multiclass", num_class=2, verbose=-1, n_jobs=1
    )
    model = piped(last).fit(DATA, LABEL)
    check(model, lambda rows: logit(model.predict_proba(rows)[:, 1]), "kernel", scale="log_odds")


def test_scores_of_pairs_of_classes_are_not_named_after_single_ones():
    model = piped(PCA(3), SVC(decision_function_shape="ovo")).fit(DATA, np.digitize(SCORE, [0, 1]))
    assert explain(model, X, DATA).output_names == ["0 / 1", "0 / 2", "1 / 2"]


@pytest.mark.parametrize("scale", [None, "log_odds"])
def test_two_targets_are_not_taken_for_two_classes(scale):
    targets = np.c_[SCORE > 0, NUMBERS["borc"] > 0]
    model = OneVsRestClassifier(LogisticRegression()).fit(NUMBERS, targets)
    with pytest.raises(ArshinError, match="bir neçə hədəfi"):
        explain(model, NUMBERS[:2], NUMBERS, scale=scale)


def test_a_subclass_is_explained_by_its_own_predictions():
    class InManats(HistGradientBoostingRegressor):
        def predict(self, X):
            return np.exp(super().predict(X))

    model = piped(InManats(max_iter=5)).fit(DATA, SCORE)
    check(model, model.predict, "kernel")
    with pytest.raises(ArshinError, match="ağaclar kimi oxunmur"):
        interactions(model, X, DATA)


def test_numbered_columns_are_matched_by_their_numbers():
    data = NUMBERS.set_axis(range(3), axis=1)
    model = pytest.importorskip("xgboost").XGBRegressor(n_estimators=3, n_jobs=1).fit(data, SCORE)
    turned = data.iloc[:, ::-1]
    expected = definition(model.predict, data[:2], data)
    np.testing.assert_allclose(explain(model, turned[:2], turned), expected, atol=1e-6)


def test_groups_may_be_an_array():
    model = Ridge().fit(NUMBERS, SCORE)
    found = explain(model, NUMBERS[:1], NUMBERS, groups=np.array([[0, 2]]))
    assert found.feature_names == ["yaş + borc", "gəlir"]


@pytest.mark.parametrize("function", [explain, interactions])
def test_unfitted_trees_say_so(function):
    catboost = pytest.importorskip("catboost")
    for model in (HistGradientBoostingRegressor(), catboost.CatBoostClassifier()):
        with pytest.raises(ArshinError, match="öyrədilməyib"):
            function(model, NUMBERS[:2], NUMBERS)


def test_functions_and_bound_methods():
    def risk(rows):
        return expit(rows["borc"] * (rows["şəhər"] == "Bakı") + rows["yaş"] / 50)

    assert check(risk, risk, "kernel").scale == "output"
    check(risk, lambda rows: logit(risk(rows)), "kernel", scale="log_odds")
    model = piped(Forest(3)).fit(DATA, LABEL)
    check(model.predict_proba, model.predict_proba, "tree")


@pytest.mark.parametrize("library", ["lightgbm", "xgboost", "catboost"])
def test_boosting_libraries(library):
    module = pytest.importorskip(library)
    data, y = NUMBERS.rename(columns={"gəlir": "aylıq gəlir"}), (LABEL == "yox") * 1
    model = {
        "lightgbm": lambda: module.LGBMClassifier(n_estimators=5, verbose=-1, n_jobs=1),
        "xgboost": lambda: module.XGBClassifier(n_estimators=5, n_jobs=1),
        "catboost": lambda: module.CatBoostClassifier(5, verbose=0, allow_writing_files=False),
    }[library]().fit(data, y)
    expected = check(model, model.predict_proba, "kernel", data[:2], data).output()
    turned = explain(model, data.iloc[:2, ::-1], data.assign(y=y).iloc[:, ::-1], scale="log_odds")
    assert (turned.method, turned.feature_names) == ("tree", list(data))
    np.testing.assert_allclose(turned.values, tree_shap(model, data[:2], data).values, atol=1e-9)
    if library != "catboost":
        bare = model.booster_ if library == "lightgbm" else model.get_booster()
        found = explain(bare, data.iloc[:2, ::-1], data.iloc[:, ::-1])
        np.testing.assert_allclose(found.values, expected.values, atol=1e-6)
        assert explain(bare, data[:2], data, scale="log_odds").method == "tree"
    model = piped(model, sparse_threshold=1).fit(DATA, y)
    check(model, model.predict_proba, "kernel")
    check(model, lambda rows: logit(model.predict_proba(rows)[:, 1]), "tree", scale="log_odds")


@pytest.mark.parametrize(
    ("model", "scale"),
    [(Forest(3), None), (LogisticRegression(), None), (LogisticRegression(), "log_odds")],
)
def test_sparse_input_gives_what_dense_input_gives(model, scale):
    dense = np.maximum(np.random.default_rng(0).normal(size=(120, 30)), 0.5) - 0.5
    model.fit(sparse.csr_matrix(dense), LABEL)
    expected = explain(model, dense[:2], dense, scale=scale, budget=3000)
    for X, data in [
        (sparse.csr_matrix(dense[:2]), sparse.csc_matrix(dense)),
        (dense[:2], sparse.coo_array(dense)),
        (sparse.csr_array(dense[:2]), dense),
    ]:
        found = explain(model, X, data, scale=scale, budget=3000)
        assert found.method == expected.method
        np.testing.assert_array_equal(found.data, dense[:2])
        margin = 4 * np.hypot(found.stderr, expected.stderr) + 1e-9
        assert (abs(found.values - expected.values) <= margin).all()


def test_a_model_that_tells_absent_from_zero_needs_one_form():
    dense = np.maximum(NUMBERS.to_numpy() - NUMBERS.median().to_numpy(), 0)
    data = sparse.csr_matrix(dense)
    model = pytest.importorskip("xgboost").XGBClassifier(n_estimators=5).fit(data, SCORE > 0)
    np.testing.assert_allclose(
        explain(model, data[:9], data).predictions, model.predict_proba(data[:9]), atol=1e-6
    )
    with pytest.raises(ArshinError, match="seyrək"):
        explain(model, dense[:9], data)
    for rows, background in [(dense[:9], data), (data[:9], dense)]:
        with pytest.raises(ArshinError, match="seyrək"):
            kernel_shap(model.predict_proba, rows, background)


def test_a_step_that_works_in_place_spoils_nothing():
    data = NUMBERS.to_numpy(copy=True)
    model = make_pipeline(StandardScaler(copy=False), booster()).fit(data.copy(), LABEL)
    found = explain(model, data[:2], data, scale="log_odds")
    np.testing.assert_array_equal(data, NUMBERS)
    np.testing.assert_allclose(found.base_values, model.decision_function(data).mean())


def test_another_librarys_table_is_read_by_its_names():
    class Table:
        columns, __getitem__ = list(DATA)[::-1], staticmethod(DATA.__getitem__)

    model = piped(Ridge()).fit(DATA, SCORE)
    np.testing.assert_allclose(explain(model, Table(), Table()), explain(model, DATA, DATA))


def test_rows_come_in_any_form_and_other_columns_are_ignored():
    model = piped(Ridge()).fit(DATA, SCORE)
    expected = explain(model, X[:1], DATA).values
    for row in (X.iloc[0], X.iloc[0].to_dict(), X.iloc[:1, ::-1].assign(kod=7), X.values[0]):
        np.testing.assert_allclose(explain(model, row, DATA.assign(y=SCORE)).values, expected)
    np.testing.assert_allclose(explain(model, X.values[0], DATA.values).values, expected)


def test_exact_values_that_would_take_too_long_give_way(monkeypatch):
    model = piped(Forest(3)).fit(DATA, LABEL)
    monkeypatch.setattr(any_model, "pairs_followed", lambda *arguments: 1e12)
    check(model, model.predict_proba, "kernel")


def test_interactions_of_a_pipeline_are_between_its_original_columns():
    model = piped(booster()).fit(DATA, LABEL)
    found = interactions(model, X, DATA)

    def phi_of_city(data):  # in the game of the other four, with `borc` fixed as in `data`
        def predict(rows):
            return model.decision_function(rows.assign(borc=np.resize(data["borc"], len(rows))))

        return definition(predict, X[:1].drop(columns="borc"), DATA.drop(columns="borc"))[0, 1]

    expected = phi_of_city(DATA.assign(borc=X["borc"].iloc[0])) - phi_of_city(DATA)
    assert found.output("yox").pair("şəhər", "borc")[0] == pytest.approx(expected) != 0
    assert found.output("bəli").pair("şəhər", "borc")[0] == pytest.approx(-expected)
    with pytest.raises(ArshinError, match="müsbət"):
        found.pair("şəhər", "borc")
    assert found.explanation.output("yox").to_frame().index.tolist() == ["m3", "m50"]
    with pytest.raises(ArshinError, match="ağac"):
        interactions(piped(Ridge()).fit(DATA, SCORE), X, DATA)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": piped(Ridge())}, "öyrədilməyib"),
        ({"model": Forest(), "X": NUMBERS, "data": NUMBERS}, "öyrədilməyib"),
        ({"model": Ridge}, "sinifdir"),
        ({"model": "model.joblib"}, "str verilib"),
        ({"model": lambda rows: rows["yaş"], "scale": "log_odds"}, "ehtimal qaytarmalıdır"),
        ({"X": X.drop(columns="iş")}, "X cədvəlində .* «iş»"),
        ({"X": X.values[:, :3], "data": DATA.values[:, :3]}, "5 sütunla"),
        ({"X": X.assign(borc="çox")}, "borc"),
        ({"X": X.assign(borc=np.inf)}, "qəbul etmir"),
        ({"X": X[:0]}, "boşdur"),
        ({"data": None}, "verilməyib"),
        ({"scale": "logit"}, "log_odds"),
        ({"scale": "log_odds"}, "sonsuzdur"),
        ({"groups": {"a": ["yas"]}}, "Bəlkə «yaş»"),
        ({"groups": {"a": ["yaş", "iş"], "b": ["iş"]}}, "iki dəfə"),
        ({"groups": {"borc": ["yaş", "iş"]}}, "artıq var"),
        ({"groups": {"a": []}}, "sadalamalıdır"),
        ({"groups": ["yaş", "iş"]}, "sadalamalıdır"),
        ({"model": lambda rows: rows["yaş"], "budget": 5}, "budget"),
        ({"groups": pd.Series("a", DATA.columns)}, "sadalamalıdır"),
        ({"scale": "margin"}, "xam bal vermir"),
        ({"model": piped(VotingClassifier([("a", Forest(2))])).fit(DATA, LABEL)}, "soft"),
        ({"budget": 1.5}, "budget"),
        ({"seed": -1}, "seed"),
        ({"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_arguments(change, message):
    arguments = {"model": piped(Forest(2)).fit(DATA, LABEL), "X": X, "data": DATA}
    with pytest.raises(ArshinError, match=message):
        explain(**arguments | change)
