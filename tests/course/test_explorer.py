import re
from xml.etree import ElementTree

import numpy as np
import pytest

from arshin.course.explorer import Explorer, slider, steps


def explorer(draw, scale="linear"):
    def backdrop(figure):
        ax = figure.subplots()
        ax.set(xscale=scale, xlim=(1, 100), ylim=(5, -5))
        return ax

    return Explorer({}, backdrop, lambda ax: draw(ax) or [])


def svg_of(draw, scale="linear"):
    return ElementTree.fromstring(explorer(draw, scale).scene.render({})[0])


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_the_pen_puts_points_where_matplotlib_does(scale):
    points = np.random.default_rng(0).uniform([1, -5], [100, 5], (20, 2))
    made = explorer(lambda ax: ax.plot(*points.T), scale)
    path = ElementTree.fromstring(made.scene.render({})[0]).find(".//path").get("d")
    x, y = made.figure.axes[0].transData.transform(points).T
    drawn = np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2)
    assert drawn == pytest.approx(np.c_[x, made.scene.size[1] - y], abs=0.06)


def test_bars_cover_matplotlibs_rectangles():
    def draw(ax):
        ax.bar([20], [3], 10, bottom=-1)
        ax.barh([2], [-30], 0.5, left=80)

    made = explorer(draw)
    paths = ElementTree.fromstring(made.scene.render({})[0]).findall(".//path")
    draw(ax := made.figure.axes[0])
    for path, patch in zip(paths, ax.patches, strict=True):
        x0, y0, x1, y1, _ = map(float, re.findall(r"[\d.]+", path.get("d")))
        box = patch.get_window_extent()
        ys = sorted(made.scene.size[1] - y for y in (y0, y1))
        assert [*sorted([x0, x1]), *ys] == pytest.approx(
            [box.xmin, box.xmax, box.ymin, box.ymax], abs=0.06
        )


def test_a_gap_breaks_a_line_and_text_stays_text():
    line = svg_of(lambda ax: ax.plot([1, 2, 3, 4, 5], [0, 1, np.nan, 1, 0])).find(".//path")
    assert re.sub("[^A-Z]", "", line.get("d")) == "MLML"
    assert svg_of(lambda ax: ax.text(1, 1, r"<b>5 \$ & </b>")).find("text").text == "<b>5 $ & </b>"


def test_a_still_leaves_no_mark_on_the_backdrop():
    made = explorer(lambda ax: ax.plot([1, 50], [0, 3]))
    before = made.backdrop(100)
    assert made.still() != before and made.backdrop(100) == before


def test_controls_stop_at_round_values_and_at_their_own():
    control = slider("t", 0, 0.3, 0.125, step=0.05)
    assert control.options == [0, 0.05, 0.1, 0.125, 0.15, 0.2, 0.25, 0.3]
    assert control.labels[control.start - 1 : control.start + 1] == ["0.10", "0.125"]
    assert steps("n", {"az": 1, "çox": 9}, 9).labels == ["az", "çox"]
