import matplotlib.pyplot as plt
import pytest

from arshin.export.site import pictures
from arshin.plots.style import STYLE, panels


@pytest.fixture(autouse=True)
def closed():
    with plt.rc_context(STYLE):
        yield
    plt.close("all")


def test_panels_are_left_whole_so_that_they_can_be_cut_at_their_border():
    left, _ = panels(2, 3)
    figure = left.get_figure(root=True)
    shown = pictures.picture(figure, pictures.strips_of(figure))
    assert (shown["strips"], shown["width"], shown["height"]) == (2, 960, 300)
    assert pictures.fits_a_phone(shown)


def test_a_wide_figure_with_long_small_labels_is_drawn_again_for_a_phone():
    figure, ax = plt.subplots(figsize=(9, 3), layout="none")
    ax.barh(["çox uzun bir əlamətin adı = 1234", "b"], [1, 2])
    ax.set_title("Uzun başlıq " * 8)
    ax.tick_params(labelsize=8)
    wide = pictures.picture(figure)
    assert wide["label"] * 358 / wide["width"] < 5
    narrow = pictures.narrowed(figure)
    assert narrow["label"] * 358 / narrow["width"] >= 11
    assert {label.get_fontsize() for label in ax.get_yticklabels()} == {11}
