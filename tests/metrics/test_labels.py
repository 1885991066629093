import numpy as np
import pandas as pd
import pytest

from arshin import Confusion, confusion, multiclass_confusion, threshold_curve

TRUE = np.array([0, 1, 1, 1, 0, 0, 0, 0, 0, 1])
SAID = np.array([1, 1, 0, 1, 0, 0, 0, 1, 0, 1])
EXPECTED = Confusion(tp=3, fp=2, fn=1, tn=4)
WORDS = np.array(["sağlam", "xəstə"])


def series(dtype):
    return lambda values: pd.Series(values, index=np.arange(len(values))[::-1]).astype(dtype)


HOLDERS = [np.array, list, tuple, np.ndarray.tolist, pd.DataFrame, pd.Index, pd.Categorical]
HOLDERS += [lambda y: y[:, None], lambda y: y[:, None].tolist(), series(object), series("category")]


@pytest.mark.parametrize(
    "hold",
    [
        *HOLDERS,
        *map(series, [bool, float, "uint8", "Int64", "Float32", "boolean"]),
        lambda y: 2 * y - 1,
    ],
)
def test_numeric_labels_in_any_container(hold):
    assert confusion(hold(TRUE), hold(SAID)) == EXPECTED


@pytest.mark.parametrize(
    "hold", [*HOLDERS, series(str), series("string"), lambda y: y.astype(np.dtypes.StringDType())]
)
def test_text_labels_in_any_container(hold):
    true, said = hold(WORDS[TRUE]), hold(WORDS[SAID])
    assert confusion(true, said, positive="xəstə") == EXPECTED
    assert multiclass_confusion(true, said).matrix.tolist() == EXPECTED.matrix.tolist()


@pytest.mark.parametrize("classes", [[False, True], [-1, 1], [0.0, 1.0], [3, 300], [1, 10**30]])
def test_a_list_keeps_its_labels(classes):
    assert multiclass_confusion(classes, classes).classes == classes


def test_a_list_of_scores_may_mix_integers_and_floats():
    for scores in ([0, 0.5, 1], [0.0, 0.5, 1], [False, 0.5, True]):
        assert threshold_curve([0, 1, 1], scores).thresholds.tolist() == [0, 0.5, 1]


def test_the_two_columns_may_differ_in_type():
    assert confusion(TRUE.astype(float), (SAID == 1).tolist()) == EXPECTED


def test_positive_picks_the_class():
    assert confusion(TRUE, SAID, positive=0) == Confusion(tp=4, fp=1, fn=2, tn=3)
    assert confusion(TRUE + 1, SAID + 1, positive=np.int64(2)) == EXPECTED


def test_one_class_still_gives_four_cells():
    assert confusion([0, 0], [0, 0]).matrix.tolist() == [[2, 0], [0, 0]]
    assert confusion([1], [1]).matrix.tolist() == [[0, 0], [0, 1]]
    assert confusion(["sağlam"], ["sağlam"], positive="xəstə").matrix.tolist() == [[1, 0], [0, 0]]


@pytest.mark.parametrize(
    "labels",
    [
        ["a", None, "b"],
        ["a", np.nan, "b"],
        ["a", " ", "b"],
        np.array(["a", np.nan, "a"]),
        [1, np.nan, 0],
        np.array([1, np.nan, 0]),
        np.array([1, np.nan, 1]),
        np.ma.masked_array([1, 0, 0], mask=[0, 1, 0]),
        *(pd.Series(["a", None, "b"], dtype=kind) for kind in ("string", "category", object)),
        *(pd.Series([1, None, 0], dtype=kind) for kind in ("Int64", "boolean", "category")),
    ],
)
def test_a_missing_label_is_located(labels):
    with pytest.raises(ValueError, match=r"y_pred içində buraxılmış.*nömrəsi: 1\."):
        confusion([1, 0, 1], labels)


@pytest.mark.parametrize(
    ("true", "said", "positive", "message"),
    [
        ([1, 0], [1, 0, 1], None, "y_true: 2, y_pred: 3"),
        ([], [], None, "y_true boşdur"),
        ([1, 0], [0.9, 0.2], None, "y_pred etiket yox, bal"),
        ([1, 0], np.array([1, np.inf]), None, "y_pred etiket yox, bal"),
        ([0, 1, 2], [0, 1, 1], None, "3 sinif tapıldı: «0», «1», «2»"),
        ([0, 1], [-1, 1], 1, "3 sinif"),
        (["a", "b"], ["a", "b"], None, "bilinmir: «a», «b».*positive="),
        (["0", "1"], ["0", "1"], None, "bilinmir: mətn kimi yazılmış «0», «1».*positive="),
        ([1, 2], [1, 2], None, "bilinmir: «1», «2».*positive="),
        (["a", "b"], ["a", "b"], "A", "positive='A' etiketlər arasında yoxdur"),
        (["bəli"], ["bəli"], "Bəli ", "arasında yoxdur"),
        ([1, 1], [1, 1], "xəstə", "arasında yoxdur"),
        ([0, 1], [0, 1], [1], "positive bir etiket"),
        ([0, 1], ["0", "1"], 1, "növləri qarışıb"),
        ([0, 1], np.eye(2), None, r"bir sütun.*\(2, 2\)"),
        ([0, 1], [[0], [0, 1]], None, "siyahı yox"),
        ("01", "01", None, "y_true siyahı"),
        ({0, 1}, [0, 1], None, "y_true siyahı"),
    ],
)
def test_bad_labels(true, said, positive, message):
    with pytest.raises((TypeError, ValueError), match=message):
        confusion(true, said, positive=positive)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([0.1], "y_true: 2, scores: 1"),
        ([0.1, np.nan], "buraxılmış.*nömrəsi: 1"),
        ([0.1, None], "buraxılmış.*nömrəsi: 1"),
        (pd.Series([0.1, None], dtype="Float64"), "buraxılmış.*nömrəsi: 1"),
        ([0.1, np.inf], r"scores\[1\] = inf"),
        ([0.1, "0.2"], r"scores\[1\] = '0.2'"),
        (np.array(["0.1", "0.2"]), r"scores\[0\] = '0.1'"),
        (np.array([1j, 2]), "ədədlərdən"),
        (np.full((2, 2), 0.5), r"predict_proba\(X\)\[:, 1\]"),
    ],
)
def test_bad_scores(scores, message):
    with pytest.raises((TypeError, ValueError), match=message):
        threshold_curve([0, 1], scores)
