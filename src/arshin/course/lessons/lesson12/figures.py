"""Lesson 12's explorers, which work on whatever table the lesson was given."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin import ThresholdCurve
from arshin.colours import BLUE, GREY, INK, RED
from arshin.course.explorer import Explorer, slider, steps
from arshin.engine.explanation import Explanation
from arshin.plots.style import plain
from arshin.study.figures import draw_trade_off, focus
from arshin.text import cell_text, number_writer, percent

SHOWN_FEATURES = 8


def threshold_explorer(curve: ThresholdCurve, threshold: float) -> Explorer:
    """Move the threshold over the training rows and count both kinds of mistake."""
    grid = np.linspace(curve.thresholds[0], curve.thresholds[-1], 60)
    options = sorted({threshold, *(float(f"{t:.3g}") for t in grid)})

    def backdrop(figure: Figure) -> Axes:
        draw_trade_off(ax := figure.subplots(), curve)
        return ax

    def draw(ax: Axes, t: float) -> list[str]:
        counts = curve.at(t)
        ax.axvline(t, color=INK, lw=1.5)
        return [
            f"Tapılan: {counts.tp}, buraxılan: {counts.fn}, boş siqnal: {counts.fp}.",
            f"precision: {percent(counts.precision)}, recall: {percent(counts.recall)},"
            f" F1: {percent(counts.f1)}",
        ]

    return Explorer({"t": steps("qərar həddi", options, threshold)}, backdrop, draw)


def row_explorer(explanation: Explanation) -> Explorer:
    """Walk through the explained rows from the lowest prediction to the highest."""
    chosen = focus(explanation)
    chosen = chosen[np.argsort(chosen.predictions, kind="stable")]
    top = np.argsort(-chosen.importance, kind="stable")[:SHOWN_FEATURES]
    reach = 1.05 * np.abs(chosen.values[:, top]).max() or 1
    write = number_writer(chosen.values)

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set_yticks(range(len(top)), [plain(chosen.feature_names[at], 24) for at in top])
        ax.set(xlim=(-reach, reach), ylim=(len(top) - 0.5, -0.5), title="Bir sətrin izahı")
        ax.set(xlabel=f"φ, {plain(chosen.scale_name, 60)}", ylabel="əlamət")
        ax.axvline(0, color=GREY, lw=1)
        return ax

    def draw(ax: Axes, place: int) -> list[str]:
        row = place - 1
        phi = chosen.values[row, top]
        ax.barh(range(len(top)), phi, 0.6, color=[RED if value > 0 else BLUE for value in phi])
        for line, (value, cell) in enumerate(zip(phi, chosen.data[row, top], strict=True)):
            x, side = (-0.02 * reach, "right") if value > 0 else (0.02 * reach, "left")
            ax.text(x, line, plain(cell_text(cell), 20), ha=side, va="center", size=9)
        return [
            f"Baza dəyəri: {write(chosen.base_values[row])}; bütün φ-lərin cəmi:"
            f" {write(chosen.values[row].sum(), sign=True)}; modelin çıxışı:"
            f" {write(chosen.predictions[row])}."
        ]

    place = slider("proqnoza görə sıra", 1, len(chosen), len(chosen) * 9 // 10 + 1)
    return Explorer({"place": place}, backdrop, draw)
