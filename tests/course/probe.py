"""Runs inside a lesson's kernel, where the real explorers and the learner's names live."""

import itertools
import pickle
import re

from matplotlib.figure import Figure
from matplotlib.text import Text

from arshin.course.exercise import Exercise
from arshin.course.explorer import Explorer
from arshin.plots.style import PANEL_WIDTH


def move(scene, setting):
    marks, lines = scene.render(dict(zip(scene.controls, setting, strict=True)))
    text = "\n".join(lines)
    assert text and not re.search(r"\bnan\b", f"{text} {marks}"), (setting, text)
    assert all(float(size) > 15 for size in re.findall(r'font-size="([\d.]+)"', marks)), "< 11 pt"
    return marks, text


def sweep(scene):
    """Move each control to both ends, alone and together with the others."""
    start = [control.options[control.start] for control in scene.controls.values()]
    ends = [(control.options[0], control.options[-1]) for control in scene.controls.values()]
    for position, name in enumerate(scene.controls):
        settings = [[*start[:position], end, *start[position + 1 :]] for end in ends[position]]
        assert len({move(scene, setting) for setting in settings}) == 2, f"{name} does nothing"
    for corner in itertools.product(*ends) if len(ends) <= 4 else zip(*ends, strict=True):
        move(scene, corner)


def as_on_the_site(scene):
    stored = pickle.dumps(scene)
    assert len(stored) < 200_000
    assert not re.search(rb"pandas|sklearn|matplotlib|scipy|\.figures\b", stored)
    return pickle.loads(stored)


def unfit_for_a_phone(label, renderer):
    """A label of a figure of panels has 11 pt, and keeps inside one panel."""
    figure = label.get_figure(root=True)
    count = figure.get_figwidth() / PANEL_WIDTH
    if abs(count - round(count)) > 0.001 or not (label.get_visible() and label.get_text().strip()):
        return None
    if label.get_fontsize() < 11:
        return f"under 11 pt: {label.get_text()}"
    box = label.get_window_extent(renderer)
    left, right = (x / figure.dpi / PANEL_WIDTH for x in (box.x0 + 2, box.x1 - 2))
    if left < right and (left // 1 != right // 1 or not 0 <= left < count):
        return f"leaves its panel: {label.get_text()}"
    return None


class Probe:
    def __init__(self, measures_labels=True):
        self.explorers, self.unfit = [], set()
        if measures_labels:
            self.watch_labels()
        show = Explorer._ipython_display_

        def remember(explorer):
            self.explorers.append(explorer)
            show(explorer)

        Explorer._ipython_display_ = remember

    def watch_labels(self):
        draw_text, draw_figure = Text.draw, Figure.draw

        def measure(label, renderer):
            draw_text(label, renderer)
            if self.is_whole and (fault := unfit_for_a_phone(label, renderer)):
                self.unfit.add(fault)

        def draw(figure, renderer):  # a notebook then crops the figure, and draws it again
            self.is_whole = figure.bbox.width == figure.get_figwidth() * figure.dpi
            self.is_whole &= figure.transFigure.transform((0, 0)).tolist() == [0, 0]
            draw_figure(figure, renderer)

        self.is_whole, Text.draw, Figure.draw = False, measure, draw

    def finish(self, namespace):
        assert self.explorers
        assert not self.unfit, sorted(self.unfit)
        for explorer in self.explorers:
            sweep(as_on_the_site(explorer.scene))
        exercises = [e for e in vars(namespace["lesson"]).values() if isinstance(e, Exercise)]
        for exercise in exercises:  # as a learner who pastes the solutions
            exec(exercise.source, namespace)
        for exercise in exercises:
            verdict = exercise.check(namespace[exercise.name])
            assert verdict, f"{exercise.name}: {verdict}"
