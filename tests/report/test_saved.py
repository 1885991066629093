"""A saved model gives its own predictions, and exact reasons, on the user's file."""

from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.feature_extraction import FeatureHasher
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, TargetEncoder

from arshin import ArshinError, read_table
from arshin.report.choices import Choices
from arshin.report.reasons import sheets_of_study, sheets_without_outcomes
from arshin.report.run import study_table
from arshin.report.task import define_task

LABELS = [
    [" dövlət", " özəl  ", "sərbəst"],
    ["özəl", " özəl", "özəl\u00a0", "dövlət"],
    ["Bakı", "BAKI", "bakı", "Gəncə"],
    ["6 ay", "12 ay", "24 ay"],
    ["5%", "10%", "15%"],
    ["var", "yox", "-", "?"],
    ["None", "N/A", "var", ""],
    ["NA", "EU", "AS"],
    ["007", "07", "12"],
    ["01.02.2024", "15.03.2024", "20.04.2024"],
]
READERS = [
    lambda path, sep: pd.read_csv(path, sep=sep),
    lambda path, sep: pd.read_csv(path, sep=sep, keep_default_na=False, dtype={"k": str, "m": str}),
    lambda path, sep: read_table(path),
]
ENCODERS = [
    lambda: OneHotEncoder(handle_unknown="ignore"),
    lambda: OneHotEncoder(drop="first"),
    lambda: TargetEncoder(),
    lambda: make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1),
    ),
]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def on(encoder, columns):
    encode = make_column_transformer((encoder, columns), remainder="passthrough")
    return make_pipeline(encode, LogisticRegression())


def clients(random, first, second=("a", "b"), rows=120):
    k, m = random.integers(0, len(first), rows), random.integers(0, len(second), rows)
    x = random.normal(size=rows).round(2)
    y = (k - m + x + random.logistic(size=rows) > 0.5) * 1
    return pd.DataFrame({"k": np.array(first)[k], "m": np.array(second)[m], "x": x, "y": y})


def choices_for(model, file="t.csv", **more):
    joblib.dump(model, "m.joblib")
    return Choices("y", file=file, model="m.joblib", **more)


def scores(model, file="t.csv", **more):
    choices = choices_for(model, file, **more)
    task = define_task(choices.read_table(), choices)
    return task.given["m.joblib"].set_axis(task.table.index).sort_index().to_numpy()


@pytest.mark.parametrize(
    "seeds", [range(16), pytest.param(range(16, 160), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_the_report_s_predictions_are_the_model_s_own(seeds):
    for seed in seeds:
        random = np.random.default_rng(seed)
        first, second, read, encoder, sep = (
            options[random.integers(len(options))]
            for options in (LABELS, LABELS, READERS, ENCODERS, ",;\t")
        )
        clients(random, first, second).to_csv("t.csv", sep=sep, index=False)
        table = read("t.csv", sep)
        if any(dtype.kind == "M" for dtype in table.dtypes):
            encoder = ENCODERS[0]  # the only one that takes dates
            table = pd.read_csv("t.csv", sep=sep)
        X, model = table.drop(columns="y"), on(encoder(), ["k", "m"])
        if seed % 4 == 0:
            model = GridSearchCV(model, {}, cv=2)
        own = model.fit(X, table.y).predict_proba(X)[:, 1]
        np.testing.assert_allclose(scores(model), own, err_msg=f"seed {seed}")


@pytest.mark.parametrize("form", ["title", "decimal comma", "workbook"])
def test_cells_are_found_as_typed_in_any_layout(form):
    table = clients(np.random.default_rng(0), LABELS[1])
    X, file = table.drop(columns="y"), "t.xlsx" if form == "workbook" else "t.csv"
    model = on(ENCODERS[0](), ["k", "m"]).fit(X, table.y)
    if form == "workbook":
        table.to_excel(file, index=False, startrow=2)
    else:
        text = table.to_csv(sep=";", decimal="," if form == "decimal comma" else ".", index=False)
        text = f"Müştərilər, 2024\n\n{text}\nCəmi;;;\n" if form == "title" else text
        Path(file).write_text(text, encoding="utf-8-sig")
    np.testing.assert_allclose(scores(model, file), model.predict_proba(X)[:, 1])


def as_tokens(table):
    return table.astype(str).to_numpy().tolist()


def test_where_nothing_tells_the_form_the_user_is_asked():
    table = clients(np.random.default_rng(0), LABELS[0])
    table.to_csv("t.csv", index=False)
    hashed = make_pipeline(FunctionTransformer(as_tokens), FeatureHasher(64, input_type="string"))
    model = on(hashed, ["k", "m"]).fit(table.drop(columns="y"), table.y)
    with pytest.raises(ArshinError, match=r"«k» sütunu iki cür oxunur.*--cells"):
        scores(model)
    for cells, read in {"yazılan": table, "səliqəli": read_table("t.csv")}.items():
        np.testing.assert_allclose(scores(model, cells=cells), model.predict_proba(read)[:, 1])


def months(table):
    return table.apply(lambda column: column.str.removesuffix(" ay").astype(int))


def test_a_model_that_reads_the_text_itself_gets_the_text():
    table = clients(np.random.default_rng(0), LABELS[3], LABELS[3])
    table.to_csv("t.csv", index=False)
    model = on(FunctionTransformer(months), ["k", "m"]).fit(table.drop(columns="y"), table.y)
    np.testing.assert_allclose(scores(model), model.predict_proba(table)[:, 1])


@pytest.mark.parametrize("reverse", [False, True])
def test_a_model_of_zeros_and_ones_is_measured_on_a_file_in_words(table, study, reverse):
    X = table[["a", "b"]]
    model = LogisticRegression().fit(X, 1 - table.y if reverse else table.y)
    joblib.dump(model, "m.joblib")
    words = table.assign(y=table.y.map({1: "bəli", 0: "xeyr"}))
    figures = study(words, positive="bəli", model="m.joblib", reverse=reverse).result.figures
    of_yes = model.predict_proba(X)[:, 0 if reverse else 1]
    assert figures["roc_auc"].value == pytest.approx(metrics.roc_auc_score(table.y, of_yes))
    assert figures["f1"].value == pytest.approx(metrics.f1_score(table.y, of_yes > 0.5))


def workbook(table, model, **more):
    table.to_csv("t.csv", index=False)
    choices = choices_for(model, **more)
    if table.y.nunique() < 2:
        sheets = sheets_without_outcomes(choices.read_table(), choices)
    else:
        sheets = sheets_of_study(study_table(choices.read_table(), choices))
    header, *rows = sheets["Səbəblər"]
    return pd.DataFrame(rows, columns=header), [answer for _, answer in sheets["Haqqında"][1:]]


def in_logs(model):
    return TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)


@pytest.mark.parametrize("kind", ["classes", "prices"])
def test_a_booster_s_reasons_are_exact_where_it_adds_up(table, kind):
    table = table.round(3)  # so that the file gives back the very same numbers
    X = table[["a", "b"]]
    if kind == "classes":
        model = HistGradientBoostingClassifier(max_iter=10).fit(X, table.y)
        inner, unit = model.decision_function, "log-odds"
    else:
        table["y"] = np.exp(12 + table.a + table.a * table.b / 3)
        model = in_logs(HistGradientBoostingRegressor(max_iter=10)).fit(X, table.y)
        inner, unit = model.regressor_.predict, "ln(y)"
    reasons, about = workbook(table, model)
    assert unit in about[2] and about[3] == "dəqiqdir"
    for row in reasons.dropna(subset="səbəb_1").head(5).itertuples():
        own, name = X.loc[row.Index], row.səbəb_1
        (other,) = {"a", "b"} - {name}
        nobody, alone, without, both = (
            inner(X.assign(**own[known])).mean() for known in ([], [name], [other], ["a", "b"])
        )
        assert row.pay_1 == pytest.approx((alone - nobody + both - without) / 2)


@pytest.mark.parametrize("outcomes", [lambda y: y.mask(y.index % 3 == 0), lambda y: np.nan])
def test_a_list_of_risky_rows_keeps_its_reasons_against_a_background(table, outcomes):
    table["Abunəçi kodu"] = table.index * 7 + 1000
    model = LogisticRegression().fit(table[["a", "b", "c"]], table.y)
    everyone, about = workbook(table, model)
    assert "t.csv" in about[0] and "--background" in about[0]
    table.drop(columns="y").to_csv("hamı.csv", index=False)
    risky = table[everyone.proqnoz > 0.4].assign(y=lambda rows: outcomes(rows.y))
    listed, about = workbook(risky, model, background="hamı.csv")
    assert about[:2] == ["hamı.csv", 400]
    shown = ["Abunəçi kodu", "proqnoz", "səbəb_1", "pay_1"]
    expected = everyone.loc[risky.index, shown].reset_index(drop=True)
    pd.testing.assert_frame_equal(listed[shown], expected)


def test_the_report_s_own_model_gives_reasons_for_rows_with_no_outcome(table, study):
    _, *rows = sheets_of_study(study(table.assign(y=table.y.mask(table.index < 50))))["Səbəblər"]
    assert [row[0] for row in rows] == list(range(1, 401))
    waiting = [said for _, truth, said, *_ in rows if truth is None]
    assert len(waiting) == 50 and metrics.roc_auc_score(table.y[:50], waiting) > 0.7
