from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import arshin
from arshin import plots

rng = np.random.default_rng(0)
Y = rng.random(200) < 0.3
CHANCES = (1 / (1 + np.exp(1 - rng.normal(Y)))).round(2)
CURVE = arshin.threshold_curve(Y, CHANCES)
BINS = arshin.calibration_curve(Y, CHANCES)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture
def ax():
    return Figure().subplots()


def written(ax):
    return {tuple(np.rint(t.get_position())[::-1]): t.get_text() for t in reversed(ax.texts)}


def test_the_truth_is_in_rows_and_tn_top_left(ax):
    weak = arshin.Confusion(tp=5, fp=10, fn=15, tn=70)
    assert plots.confusion_matrix(weak, ax, names=["sağlam", "xəstə"]) is ax
    assert written(ax) == {(0, 0): "70", (0, 1): "10", (1, 0): "15", (1, 1): "5"}
    assert ax.yaxis_inverted()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["sağlam", "xəstə"]
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("Həqiqət", "Proqnoz")


def test_shares_are_of_the_true_class(ax):
    plots.confusion_matrix(arshin.MulticlassConfusion([[3, 1], [0, 0]]), ax, normalize=True)
    assert written(ax) == {(0, 0): "75%", (0, 1): "25%"}


@pytest.mark.parametrize("size", [1, 3, 30, 120])
def test_long_names_with_dollars_fit_the_figure(size):
    names = [f"{k} $\\notmaths{{$ " + "uzun ad " * 10 for k in range(size)]
    ax = plots.confusion_matrix(arshin.MulticlassConfusion(np.eye(size) * 50, names))
    ax.figure.draw_without_rendering()
    box = ax.get_tightbbox(FigureCanvasAgg(ax.figure).get_renderer())
    assert (box.min >= -1).all()
    assert (box.max <= ax.figure.bbox.max + 1).all()


def test_the_drawn_curves_enclose_their_areas(ax):
    x, y = plots.roc_curve(CURVE, ax).lines[-1].get_data()
    assert -np.trapezoid(y, x) == pytest.approx(CURVE.roc_auc)
    x, y = plots.pr_curve(CURVE).lines[-1].get_path().vertices.T
    assert -np.trapezoid(y, x) == pytest.approx(CURVE.average_precision)


def test_a_long_curve_is_thinned_without_changing_its_shape(ax):
    y = np.arange(300_000) % 3 == 0
    curve = arshin.threshold_curve(y, np.random.default_rng(0).normal(y))
    x, y = plots.roc_curve(curve, ax).lines[-1].get_data()
    assert len(x) < 10_000
    assert -np.trapezoid(y, x) == pytest.approx(curve.roc_auc, abs=1e-4)


def test_the_dot_marks_the_threshold(ax):
    chosen = arshin.confusion(Y, CHANCES >= 0.4)
    dot = plots.pr_curve(CURVE, ax, threshold=0.4).lines[-1]
    assert dot.get_xydata().tolist() == [[chosen.recall, chosen.precision]]


def test_calibration_draws_the_bins(ax):
    line = plots.calibration(BINS, ax).lines[-1]
    np.testing.assert_array_equal(line.get_data(), [BINS.predicted, BINS.observed])


@pytest.mark.parametrize(
    ("plot", "result"), [("pr_curve", CURVE), ("roc_curve", CURVE), ("calibration", BINS)]
)
def test_models_share_axes_and_one_reference_line(plot, result, ax):
    for label in ("_gizli", r"$\notmaths{$"):
        getattr(plots, plot)(result, ax, label=label)
    ax.figure.draw_without_rendering()
    assert len(ax.get_legend().get_texts()) == 3
    assert len({line.get_color() for line in ax.lines}) == 3


@pytest.mark.parametrize("plot", ["confusion_matrix", "pr_curve", "roc_curve", "calibration"])
def test_a_wrong_argument_names_the_right_one(plot):
    with pytest.raises(TypeError, match="nəticəsini verin; verilən: ndarray"):
        getattr(plots, plot)(Y)


def test_a_curve_of_one_class_says_why_it_cannot_be_drawn():
    with pytest.raises(ValueError, match="mənfi hal yoxdur"):
        plots.roc_curve(arshin.threshold_curve([1, 1], [0.2, 0.4]))


@pytest.mark.parametrize("size", [3, 12])
def test_long_names_that_differ_in_the_middle_stay_apart(size):
    start, end = (
        "Kredit müraciəti üzrə komitənin qərarı",
        "səbəbi ilə filiala geri qaytarılıb və bağlanıb",
    )
    names = [f"{start} {k} {end}" for k in range(size)]
    ax = plots.confusion_matrix(arshin.MulticlassConfusion(np.eye(size) * 25_000, names))
    ax.figure.draw_without_rendering()
    assert len({label.get_text().rpartition(" (")[0] for label in ax.get_yticklabels()}) == size
    boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert not any(a.overlaps(b) for a, b in pairwise(boxes))
    assert written(ax)[0, 0] == "25 000"
