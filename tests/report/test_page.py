from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from arshin.report.page import Report


@pytest.fixture
def drawn(monkeypatch):
    """Every figure, once it has been laid out. Drawing fails on text read as bad maths."""
    figures, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda f, *a, **k: (save(f, *a, **k), figures.append(f)))
    return figures


def test_large_prices_are_written_in_full(study, table, drawn):
    found = study(table.assign(y=3e6 + 1e6 * (table.a + table.c), b=1e7 * table.b))
    html = Report(found).body
    assert f"{found.result.baseline('mae'):,.0f}".replace(",", "\u00a0") in html
    assert len(drawn) == 5
    for ax in (figure.axes[0] for figure in drawn):
        assert not ax.xaxis.get_offset_text().get_text() + ax.yaxis.get_offset_text().get_text()
        boxes = [name.get_window_extent() for name in ax.get_xticklabels()]
        assert not any(box.count_overlaps(boxes) > 1 for box in boxes), ax.get_xticklabels()


@pytest.mark.slow
def test_many_classes_with_names_like_maths(study, table, drawn):
    y = np.array(["$\\no$", "_b", "<c>"])[np.digitize(table.a + table.b, [-1, 1])]
    found = study(table.assign(y=y).rename(columns={"a": "$\\frac$"}))
    html = Report(found).body
    assert len(drawn) == html.count("<img") == 5 and "<c>" not in html


def test_a_score_that_is_no_probability_is_not_calibrated(study, table):
    assert "Kalibrasiya" not in Report(study(table, score=["a"])).body


def test_the_labels_of_text_columns_do_not_overlap(study, table, drawn):
    for name in "abc":
        table[name] = pd.qcut(table[name], 6, [f"{k} nömrəli rayon" for k in range(6)]).astype(str)
    assert Report(study(table)).influence_charts()
    for figure in drawn[0], drawn[1], drawn[3]:
        figure.draw_without_rendering()
        boxes = [name.get_window_extent() for name in figure.axes[0].get_yticklabels()]
        assert not any(upper.overlaps(lower) for upper, lower in pairwise(boxes))
