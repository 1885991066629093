import matplotlib as mpl

from arshin.plots.style import styled


def test_the_look_is_lent_and_other_settings_made_meanwhile_stay():
    @styled
    def draw():
        mpl.rcParams["interactive"] = True  # as a notebook's backend does for its first figure
        return mpl.rcParams["axes.titlelocation"]

    with mpl.rc_context({"axes.titlelocation": "right", "interactive": False}):
        assert draw() == "left"
        assert mpl.rcParams["axes.titlelocation"] == "right"
        assert mpl.rcParams["interactive"]
