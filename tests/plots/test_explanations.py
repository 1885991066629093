from dataclasses import replace
from datetime import date
from decimal import Decimal

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from arshin import plots
from arshin.colours import BLUE, GREEN, GREY, RED
from arshin.engine.explanation import Explanation

pytestmark = pytest.mark.filterwarnings("error")


def first_waterfall(explanation, **options):
    return plots.waterfall(explanation, 0, **options)


every_plot = pytest.mark.parametrize(
    "plot", [first_waterfall, plots.bar, plots.beeswarm, plots.dependence]
)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def explained(phi, **columns):
    phi = np.array(phi, dtype=float)
    columns = columns or {f"x{i}": phi[:, i] for i in range(phi.shape[1])}
    data = pd.DataFrame(columns).to_numpy()
    return Explanation(phi, np.full(len(phi), 170.0), 0 * phi, data, list(columns))


PEOPLE = explained(
    [[1, -4, 2], [-3, 1, 0.5], [2, 1, -0.5]],
    yaş=[40, 20, 60],
    şəhər=["Bakı", "Gəncə", "Şəki"],
    kilo=[90.5, np.nan, 60],
)


def names(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def dots(collection):
    """Each dot's (x, y, colour), from left to right."""
    places = collection.get_offsets().tolist()
    colours = np.broadcast_to(collection.get_facecolors(), (len(places), 4))
    return sorted((x, y, to_hex(c)) for (x, y), c in zip(places, colours, strict=True))


def test_the_waterfall_walks_from_the_base_value_to_the_prediction():
    ax = plots.waterfall(PEOPLE[0])
    assert names(ax) == ["baza dəyəri", "şəhər = Bakı", "kilo = 90.5", "yaş = 40", "proqnoz"]
    bars = [(bar.get_x(), bar.get_width(), to_hex(bar.get_facecolor())) for bar in ax.patches]
    assert bars == [(170, -4, BLUE), (166, 2, RED), (168, 1, RED)]
    assert [text.get_text() for text in ax.texts] == ["170.00", "-4.00", "+2.00", "+1.00", "169.00"]
    assert ax.get_xlim()[0] > 160
    assert len(ax.containers) == 1
    assert "kilo = (boş)" in names(plots.waterfall(PEOPLE, 1))


def test_whiskers_are_95_percent_intervals_at_the_ends_of_the_bars():
    ax = plots.waterfall(replace(PEOPLE, stderr=np.tile([0.1, 1, 0.5], (3, 1))), 0, max_features=2)
    whiskers = ax.containers[1].lines[2][0].get_segments()
    assert np.allclose(whiskers, [[[164.04, 1], [167.96, 1]], [[167.02, 2], [168.98, 2]]])
    assert "1.96 standart xəta" in ax.get_xlabel()


def test_the_folded_row_keeps_the_sum():
    phi = np.random.default_rng(0).normal(size=(20, 100))
    wide, importance = explained(phi), np.abs(phi).mean(axis=0)

    ax = plots.waterfall(wide, 7)
    assert names(ax)[-2] == "qalan 90 əlamətin cəmi"
    assert ax.patches[-1].get_x() + ax.patches[-1].get_width() == pytest.approx(170 + phi[7].sum())

    widths = [bar.get_width() for bar in plots.bar(wide).patches]
    assert widths[:10] == pytest.approx(sorted(importance)[:-11:-1])
    assert sum(widths) == pytest.approx(importance.sum())

    last = plots.beeswarm(wide).collections[-1].get_offsets()[:, 0]
    assert np.allclose(np.sort(last), np.sort(phi[:, np.argsort(importance)[:90]].sum(axis=1)))


def test_the_beeswarm_colours_each_dot_by_its_own_value():
    ax = plots.beeswarm(PEOPLE)
    assert names(ax) == ["yaş", "şəhər\nmavi: Bakı, qırmızı: Gəncə\nyaşıl: Şəki", "kilo"]
    age, city, weight = ([(x, c) for x, _, c in dots(row)] for row in ax.collections)
    assert (age[0], age[2]) == ((-3, BLUE), (2, RED))
    assert set(city) == {(-4, BLUE), (1, RED), (1, GREEN)}
    assert weight == [(-0.5, BLUE), (0.5, GREY), (2, RED)]
    assert "boz" in ax.get_xlabel()
    assert len({y for x, y, _ in dots(ax.collections[1]) if x == 1}) == 2


@pytest.mark.parametrize(
    ("low", "high"),
    [
        (False, True),
        ("kişi", "qadın"),
        (date(2020, 1, 1), date(2024, 1, 1)),
        (pd.Timestamp("2020-01-01", tz="Asia/Baku"), pd.Timestamp("2024-01-01", tz="Asia/Baku")),
        (Decimal("9.5"), Decimal("10")),
        (0, np.inf),
    ],
)
def test_every_ordered_kind_of_value_gets_colours(low, high):
    column = pd.Series([high, low, pd.NA, low], dtype=object)
    ax = plots.beeswarm(explained([[3], [1], [2], [1]], x=column))
    assert [colour for *_, colour in dots(ax.collections[0])] == [BLUE, BLUE, GREY, RED]
    assert ("mavi: kişi, qırmızı: qadın" in names(ax)[0]) == (low == "kişi")


def test_the_beeswarm_leaves_only_rare_categories_and_gaps_grey():
    values = [*"aabbccddee", "f", None]
    ax = plots.beeswarm(explained(np.arange(12)[:, None], x=values))
    colours = [colour for *_, colour in dots(ax.collections[0])]
    assert colours[:10:2] == colours[1:10:2] and len({*colours[:10], GREY}) == 6
    assert colours[10:] == [GREY, GREY]


def test_dependence_puts_phi_against_the_value():
    ax = plots.dependence(PEOPLE, colour="kilo")
    assert dots(ax.collections[0]) == [(20, -3, GREY), (40, 1, RED), (60, 2, BLUE)]
    assert ax.get_xlabel() == "yaş"


def test_dependence_legend_matches_the_dots():
    ax = plots.dependence(PEOPLE, "yaş", colour="şəhər")
    legend = ax.get_legend()
    key = {
        to_hex(mark.get_color()): text.get_text()
        for mark, text in zip(legend.legend_handles, legend.texts, strict=True)
    }
    assert [key[colour] for *_, colour in dots(ax.collections[0])] == ["Gəncə", "Bakı", "Şəki"]


def test_dependence_keeps_missing_values_apart_and_off_the_scale():
    ax = plots.dependence(explained([[1], [2], [3], [9]], x=[0, 5, 10, np.nan]))
    *known, (x, phi, _) = dots(ax.collections[0])
    assert [dot[:2] for dot in known] == [(0, 1), (5, 2), (10, 3)]
    assert phi == 9
    assert max(ax.get_xticks()) < x < ax.get_xlim()[1]
    assert ax.texts[0].get_text() == "(boş)"


def test_dependence_gives_each_text_a_strip_and_folds_the_rare():
    texts = [f"r{i}" for i in range(12)] * 2 + ["nadir", "tək", None]
    phi = [[-i] for i in range(12)] * 2 + [[-50], [-50], [-99]]
    ax = plots.dependence(explained(phi, rayon=texts))
    ticks = [label.get_text() for label in ax.get_xticklabels()]
    assert ticks == [*(f"r{i}" for i in range(11, -1, -1)), "(digərləri)", "(boş)"]
    strips = {(ticks[round(x)], y) for x, y, _ in dots(ax.collections[0])}
    assert strips == {*((f"r{i}", -i) for i in range(12)), ("(digərləri)", -50), ("(boş)", -99)}


def test_dependence_writes_dates_as_dates():
    days = pd.to_datetime(["2020-06-01", "2022-01-01", "2024-06-01"])
    ax = plots.dependence(explained([[1, 0], [2, 0], [3, 0]], tarix=days, ad=list("abc")))
    assert "2022-01-01" in [label.get_text() for label in ax.get_xticklabels()]


@pytest.mark.parametrize(
    ("plot", "axis", "count"), [("beeswarm", 0, 2000), ("dependence", 1, 5000)]
)
def test_many_rows_are_thinned_keeping_shape_and_extremes(plot, axis, count):
    phi = np.random.default_rng(0).lognormal(size=(100_000, 1))
    ax = getattr(plots, plot)(explained(phi))
    drawn = np.asarray(ax.collections[0].get_offsets())[:, axis]
    assert len(drawn) == count
    assert (drawn.min(), drawn.max()) == (phi.min(), phi.max())
    assert np.quantile(drawn, [0.1, 0.9]) == pytest.approx(np.quantile(phi, [0.1, 0.9]), rel=0.01)
    assert f"{count} sətir" in ax.get_xlabel()


@pytest.mark.parametrize("plot", [plots.beeswarm, plots.dependence])
def test_the_same_picture_every_time(plot):
    tied = explained(np.random.default_rng(0).integers(2, size=(300, 1)))
    assert dots(plot(tied).collections[0]) == dots(plot(tied).collections[0])


def classes(shares, labels):
    values = PEOPLE.values[..., None] / 100 * [-1, 1, 0][: len(labels)]
    base = np.tile(shares, (3, 1))
    return Explanation(
        values, base, 0 * values, PEOPLE.data, PEOPLE.feature_names, labels, "probability"
    )


@every_plot
def test_outputs_are_chosen_and_named(plot):
    def axis_labels(*arguments, **options):
        ax = plot(*arguments, **options)
        return ax.get_xlabel() + ax.get_ylabel()

    assert "«bəli» üçün ehtimal" in axis_labels(classes([0.8, 0.2], ["xeyr", "bəli"]))
    three = classes([0.5, 0.3, 0.2], ["1", "2", "3"])
    assert "«1», pay" in axis_labels(three, output=1, unit="pay")
    with pytest.raises(ValueError, match="«1», «2», «3»"):
        plot(three)


def test_two_classes_draw_the_second():
    ax = plots.waterfall(classes([0.8, 0.2], ["xeyr", "bəli"]), 0)
    assert (ax.patches[0].get_x(), ax.patches[0].get_width()) == pytest.approx((0.2, -0.04))


LONG = "çox uzun bir sorğu sualı " * 8
HARD = {
    "awkward names": explained(
        np.random.default_rng(0).normal(size=(4, 3)) * [1e6, 1e5, 1e4],
        **{f"$a^$ {LONG}": [r"$\frac$", LONG, "_b", None], "$ və $": [1, 2, 3, np.nan], "": None},
    ),
    "one row of zeros": explained([[0, 0]]),
}


@every_plot
@pytest.mark.parametrize("case", HARD)
def test_hard_cases_fit_inside_the_figure(plot, case):
    explanation = HARD[case]
    options = {"colour": explanation.feature_names[0]} if plot is plots.dependence else {}
    ax = plot(explanation, **options)
    ax.figure.draw_without_rendering()
    drawn, page = ax.get_tightbbox(), ax.figure.bbox.padded(1)
    assert page.contains(*drawn.min)
    assert page.contains(*drawn.max)
    assert ax.bbox.width > 0.4 * page.width
    assert all([ax.get_title("left"), ax.get_xlabel(), ax.get_ylabel()])


@every_plot
def test_it_draws_on_the_given_axes_and_changes_nothing_else(plot):
    figure, (other, given) = plt.subplots(1, 2)
    settings, values = dict(mpl.rcParams), PEOPLE.values.copy()
    assert plot(PEOPLE, ax=given) is given
    assert given.has_data()
    assert not other.has_data()
    assert plt.get_fignums() == [figure.number]
    assert dict(mpl.rcParams) == settings
    assert np.array_equal(PEOPLE.values, values)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: plots.waterfall(PEOPLE), ValueError, "row=0"),
        (lambda: plots.waterfall(PEOPLE, 3), IndexError, "3 sətir var"),
        (lambda: plots.bar(PEOPLE.values), TypeError, "numpy.ndarray"),
        (lambda: plots.beeswarm(PEOPLE, max_features=0), ValueError, "ən azı 1"),
        (lambda: plots.dependence(PEOPLE, "yas"), ValueError, "«yas».*«yaş»"),
        (lambda: plots.dependence(PEOPLE, colour="red"), ValueError, "«red» adlı əlamət"),
    ],
)
def test_bad_input_leaves_no_figure(call, error, words):
    with pytest.raises(error, match=words):
        call()
    assert not plt.get_fignums()


def two_shares(**changes):
    phi = np.array([[0.2, -0.05]])
    found = Explanation(phi, np.array([0.1]), 0 * phi, phi, ["a", "b"], scale="probability")
    return replace(found, **changes)


def test_the_threshold_is_in_view_even_beyond_the_bars():
    ax = plots.waterfall(two_shares(), threshold=0.9)
    assert [line.get_xdata()[0] for line in ax.lines] == [0.9] and ax.get_xlim()[1] > 0.9
    assert "qərar həddi: 0.9" in [text.get_text() for text in ax.texts]
    assert plots.waterfall(two_shares(scale="log_odds"), threshold=-2).get_xlim()[0] < -2
    plt.close("all")
    with pytest.raises(ValueError, match="0 ilə 1 arasında"):
        plots.waterfall(two_shares(), threshold=30)
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    ("sampled", "words"),
    [("coalitions", "seçimini yox"), ("whole_table", "bütöv cədvəl"), ("background", "həm də fon")],
)
def test_whiskers_say_what_they_cover(sampled, words):
    found = two_shares(stderr=np.array([[0.01, 0.02]]), sampled=sampled)
    assert words in plots.waterfall(found).get_xlabel()
    assert words not in plots.waterfall(two_shares(sampled=sampled)).get_xlabel()


def test_thousands_are_set_apart_from_ten_thousand_up():
    phi, row = np.array([[25_000.0, -9_000]]), np.array([[1_250_000, "AZ12345"]], dtype=object)
    flat = Explanation(phi, np.array([180_000.0]), 0 * phi, row, ["gəlir", "kod"])
    ax = plots.waterfall(flat, threshold=190_000)
    ax.figure.draw_without_rendering()
    labels = [*ax.texts, *ax.get_xticklabels(), *ax.get_yticklabels()]
    assert {label.get_text() for label in labels} >= {
        *("180 000", "+25 000", "-9000", "196 000", "200 000"),
        *("qərar həddi: 190 000", "gəlir = 1 250 000", "kod = AZ12345"),
    }
    assert [label.get_text() for label in plots.bar(flat).texts] == ["25 000", "9000"]


def test_a_threshold_is_not_drawn_on_a_guessed_class():
    phi, base = np.array([[[0.1, -0.1]]]), np.array([[0.3, 0.7]])
    found = Explanation(phi, base, 0 * phi, np.ones((1, 1)), ["a"], ["bəli", "xeyr"], "probability")
    assert "«xeyr»" in plots.waterfall(found).get_xlabel()
    assert "«bəli»" in plots.waterfall(found, output="bəli", threshold=0.2).get_xlabel()
    with pytest.raises(ValueError, match="müsbət"):
        plots.waterfall(found, threshold=0.2)
