import matplotlib.pyplot as plt
import numpy as np
import pytest

from arshin.study import figures


@pytest.fixture
def drawn(monkeypatch):
    """The titles of the axes that were shown; drawing fails on text read as bad maths."""
    titles = []

    def show():
        plt.gcf().canvas.draw()
        titles.append([ax.get_title("left") for ax in plt.gcf().axes])
        plt.close("all")

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", show)
    return titles


def test_a_score_that_is_no_probability_is_not_calibrated(study, table, drawn):
    caption = figures.curves(study(table, score="a").result)
    assert "0 ilə 1 arasında olmadığından" in caption.text and "ROC" in drawn[0][1]


@pytest.mark.parametrize("classes", [None, ["$\\no$", "_b", "<c>"]])
def test_numbers_and_many_classes_with_names_like_maths(study, table, drawn, classes):
    y = table.a + table.b + table.c
    table["y"] = np.array(classes)[np.digitize(y, [-1, 1])] if classes else y
    found = study(table.rename(columns={"a": "$\\frac$", "y": "$^$"}), "$^$")
    figures.target(found.task)
    figures.mistakes(found.result)
    assert "təsadüfi seçilmiş 150" in figures.importance(found.explanation, tested=900).text
    assert len(drawn) == 3 and all(titles[0] for titles in drawn)
