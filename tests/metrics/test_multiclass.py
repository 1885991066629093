import numpy as np
import pytest
from sklearn import metrics as sk

from arshin import Confusion, MulticlassConfusion, multiclass_confusion


def near(expected):
    return pytest.approx(expected, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize(
    "classes", [["a", "b"], [7, -3, 100], [9, 2, 300], list("zəyxşğ"), range(40)]
)
def test_agrees_with_scikit_learn(classes):
    rng = np.random.default_rng(0)
    y, other = rng.choice(classes, (2, 1000))
    said = np.where(rng.random(1000) < 0.6, y, other)
    found = multiclass_confusion(y, said)
    assert found.classes == sorted(classes)
    assert found.matrix.tolist() == sk.confusion_matrix(y, said).tolist()
    each = np.array([found.precision, found.recall, found.f1, found.support])
    assert each == near(np.array(sk.precision_recall_fscore_support(y, said, average=None)))
    for average in ("macro", "micro", "weighted"):
        expected = sk.precision_recall_fscore_support(y, said, average=average)[:3]
        assert getattr(found, average) == near(expected)
    assert found.accuracy == near(sk.accuracy_score(y, said))
    assert found.balanced_accuracy == near(sk.balanced_accuracy_score(y, said))
    assert found.mcc == near(sk.matthews_corrcoef(y, said))


def test_a_class_never_predicted_leaves_only_precision_undefined():
    y, said = list("aabc"), list("aabb")
    found = multiclass_confusion(y, said)
    assert found.macro == near((np.nan, 2 / 3, sk.f1_score(y, said, average="macro")))
    assert found.weighted == near((np.nan, 3 / 4, sk.f1_score(y, said, average="weighted")))
    assert "modelin heç seçmədiyi sinif üçün təyin olunmayıb: «c»" in str(found)


def test_a_class_only_predicted_has_no_recall_and_no_weight():
    y, said = list("aabb"), list("aabc")
    found = multiclass_confusion(y, said)
    assert found.macro == near((2 / 3, np.nan, sk.f1_score(y, said, average="macro")))
    assert (found.weighted.recall, found.balanced_accuracy) == (3 / 4, 3 / 4)


def test_classes_set_the_order_and_an_absent_one_changes_no_average():
    y, said = list("aabb"), list("abbb")
    found = multiclass_confusion(y, said, classes=["b", "c", "a"])
    assert found.matrix.tolist() == [[2, 0, 0], [0, 0, 0], [1, 0, 1]]
    assert found.macro == near(multiclass_confusion(y, said).macro)
    assert found.of("b") == Confusion(tp=2, fp=1, fn=0, tn=1)
    assert "ortaya qatılmır: «c»" in str(found)


def test_huge_and_empty_matrices():
    small = np.array([[5, 1, 0], [2, 7, 1], [0, 3, 4]])
    assert MulticlassConfusion(small * 10**14).mcc == near(MulticlassConfusion(small).mcc)
    empty = MulticlassConfusion(small * 0)
    assert np.isnan([empty.accuracy, empty.mcc, *empty.macro, *empty.micro, *empty.weighted]).all()
    assert "təyin olunmayıb" in str(empty)


def test_class_names_stay_text():
    html = multiclass_confusion(["<b>", "$x$"], ["$x$", "$x$"])._repr_html_()
    assert "<b>" not in html
    assert "&lt;b&gt;" in html


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MulticlassConfusion([[1, 2, 3]]), r"kvadrat.*\(1, 3\)"),
        (lambda: MulticlassConfusion([[1, 2], [3]]), "kvadrat"),
        (lambda: MulticlassConfusion([[1, -2], [3, 4]]), "-2"),
        (lambda: MulticlassConfusion([[0.5]]), "0.5"),
        (lambda: MulticlassConfusion([[np.inf]]), "çox böyükdür"),
        (lambda: MulticlassConfusion([[1]], ["a", "b"]), "2 ad"),
        (lambda: MulticlassConfusion([[1]]).of("z"), "'z' adlı sinif"),
        (lambda: multiclass_confusion([1, 2], [1, 3], classes=[1, 2]), "əlavə edin: «3»"),
        (lambda: multiclass_confusion([1], [1], classes=[1, 1]), "təkrar"),
        (lambda: multiclass_confusion(range(5000), range(5000)), "5000 fərqli"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
