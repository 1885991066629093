import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from arshin import exact_shapley, kernel_shap
from arshin.engine.inputs import read_inputs

NUMBERS = pd.DataFrame({"a": [0, 2], "b": [1.0, 3.0], "c": [5, 5]})
PEOPLE = pd.DataFrame(
    {
        "şəhər": ["Bakı", "Gəncə", None, "Bakı", "Şəki", "Gəncə"],
        "qrup": pd.Categorical(list("xyxzzy"), categories=list("zyx"), ordered=True),
        "evli": [True, False, True, True, False, False],
        "tarix": pd.date_range("2020-01-01", periods=6, freq="45D", tz="UTC"),
        "gəlir": np.array([1.5, np.nan, 3, np.nan, 2, 8], np.float32),
        "uşaq": pd.array([1, None, 0, 2, 2, 4], "Int64"),
        "kod": pd.Series(list("ppqqrr"), dtype=object),
        "nömrə": 2**60 + np.arange(6),
    }
).set_axis(list("uuvvww"))


def by_name(rows):
    return rows["a"] + 10 * rows["b"] + 100 * rows["c"]


@pytest.mark.parametrize(
    "row",
    [
        [1.5, 4, 6],
        np.array([[1.5, 4, 6]]),
        pd.Series([1.5, 4, 6]),
        {"c": 6, "b": 4, "a": 1.5},
        {"c": [6], "b": [4], "a": [1.5]},
        pd.Series({"b": 4, "c": 6, "a": 1.5}),
        pd.DataFrame({"c": [6], "a": [1.5], "b": [4]}),
    ],
)
def test_every_form_of_a_row_is_matched_to_the_background(row):
    found = kernel_shap(by_name, row, NUMBERS)
    assert found.feature_names == ["a", "b", "c"]
    assert found.values[0] == pytest.approx([0.5, 20, 100])
    assert found.data.tolist() == [[1.5, 4, 6]]


@pytest.mark.parametrize("background", [NUMBERS.mean(), NUMBERS.to_numpy(), NUMBERS.astype(float)])
def test_every_form_of_a_background(background):
    found = kernel_shap(by_name, NUMBERS.astype(float), background)
    np.testing.assert_allclose(found.values, [[-1, -10, 0], [1, 10, 0]])


def test_a_fitted_model_gets_its_own_column_order():
    model = LinearRegression().fit(NUMBERS, [0, 4])
    found = kernel_shap(model.predict, NUMBERS[["c", "b", "a"]], NUMBERS[["b", "a", "c"]])
    assert found.feature_names == ["a", "b", "c"]
    assert found.predictions == pytest.approx([0, 4])


def test_lists_that_mix_text_and_numbers_keep_their_numbers():
    found = kernel_shap(lambda X: (X[:, 0] == "a") + X[:, 1], ["a", 2], [["b", 0], ["a", 1]])
    assert found.values[0] == pytest.approx([0.5, 1.5])


@pytest.mark.parametrize(
    "row", [PEOPLE.iloc[[1]], PEOPLE.iloc[1], PEOPLE.iloc[1].tolist(), PEOPLE.iloc[[1], ::-1]]
)
def test_a_pipeline_gets_the_original_names_and_dtypes(row):
    columns = make_column_transformer(
        (OneHotEncoder(), ["şəhər", "qrup", "evli", "kod"]),
        (SimpleImputer(), ["gəlir", "uşaq"]),
        (FunctionTransformer(lambda dates: dates["tarix"].dt.month.to_frame()), ["tarix"]),
    )
    model = make_pipeline(columns, LinearRegression()).fit(PEOPLE, [3, 1, 4, 1, 5, 9])

    def predict(rows):
        pd.testing.assert_series_equal(rows.dtypes, PEOPLE.dtypes)
        return model.predict(rows) ** 2 + rows["nömrə"].to_numpy() % 2

    def value(masks):
        source = np.where(masks[:, None], 1, np.arange(6)[:, None]).reshape(-1, 8)
        mixed = [PEOPLE.iloc[source[:, j], j].reset_index(drop=True) for j in range(8)]
        return predict(pd.concat(mixed, axis=1)).reshape(-1, 6).mean(axis=1)

    found = kernel_shap(predict, row, PEOPLE)
    np.testing.assert_allclose(found.values[0], exact_shapley(value, 8), atol=1e-9)
    assert found.data[0, 0] == "Gəncə"


@pytest.mark.parametrize(
    ("value", "column"),
    [
        (0.1, np.array([1, 2], np.float32)),
        (300, np.array([1, 2], np.int8)),
        (-1, np.array([1, 2], np.uint8)),
        (0.5, [True, False]),
        (0.5, pd.array([1, None], "Int64")),
        (None, [1, 2]),
        (None, [True, False]),
        ("new", pd.Categorical(["x", "y"])),
    ],
)
def test_a_value_that_the_backgrounds_dtype_cannot_hold_is_kept(value, column):
    inputs = read_inputs({"a": value}, pd.DataFrame({"a": column}))
    assert inputs.X["a"].dtype == inputs.background["a"].dtype
    assert inputs.X["a"].isna().all() if value is None else inputs.X["a"].tolist() == [value]
    assert inputs.background["a"][0] == column[0]


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (NUMBERS.rename(columns={"a": "A"}), r"X-də çatışmır: \['a'\]. Fonda çatışmır: \['A'\]"),
        (NUMBERS.set_axis(["a", "a", "c"], axis=1), "təkrarlanır"),
        (NUMBERS.assign(b="1,5"), "'b' sütunu"),
        (NUMBERS.head(0), "boşdur"),
        ([], "boşdur"),
        ([[1, 2, 3], [1]], "uzunluğu"),
        (np.ones((2, 3, 3)), "cədvəli olmalıdır"),
        ("data.csv", "cədvəli olmalıdır"),
    ],
)
def test_bad_tables(X, message):
    with pytest.raises((ValueError, TypeError), match=message):
        read_inputs(X, NUMBERS)


@pytest.mark.parametrize("form", [dict, pd.Series])
def test_each_row_of_a_list_is_matched_by_its_own_names(form):
    rows = [form({"c": 6, "b": 4, "a": 1.5}), form({"a": 1, "c": 5, "b": 3})]
    np.testing.assert_allclose(
        kernel_shap(by_name, rows, NUMBERS).values, [[0.5, 20, 100], [0, 10, 0]], atol=1e-12
    )
    with pytest.raises(ValueError, match="eyni sütun adları"):
        kernel_shap(by_name, [*rows, form({"a": 1, "b": 3})], NUMBERS)


@pytest.mark.parametrize("gap", [pd.NaT, None, np.nan])
def test_a_gap_in_a_single_row_takes_its_columns_dtype(gap):
    inputs = read_inputs(PEOPLE.iloc[0].to_dict() | {"tarix": gap}, PEOPLE)
    assert inputs.X.dtypes.equals(PEOPLE.dtypes) and inputs.X["tarix"].isna().all()


@pytest.mark.parametrize("background", [PEOPLE.iloc[1], PEOPLE.iloc[1][::-1], PEOPLE.to_numpy()])
def test_a_background_without_dtypes_takes_those_of_x(background):
    inputs = read_inputs(PEOPLE, background)
    assert inputs.X.dtypes.equals(PEOPLE.dtypes) and inputs.background.dtypes.equals(PEOPLE.dtypes)


def test_none_differs_from_nan_and_a_cell_may_hold_a_list():
    def predict(rows):
        return 5 * rows["kod"].map(lambda cell: cell is None) + rows["teq"].map(len)

    table = pd.DataFrame({"kod": [None, np.nan], "teq": [["a", "b"], []]}, dtype=object)
    assert kernel_shap(predict, table[:1], table[1:]).values[0] == pytest.approx([5, 2])


def test_a_returned_dataframe_names_the_outputs():
    found = kernel_shap(lambda rows: rows[["b", "a"]], [2, 5, 5], NUMBERS)
    assert found.output_names == ["b", "a"]
    assert found.output("b").values[0] == pytest.approx([0, 3, 0])
