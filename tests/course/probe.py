"""Runs inside a lesson's kernel, where the real explorers and the learner's names live."""

import itertools
import re

from arshin.course.exercise import Exercise
from arshin.course.explorer import Explorer


def extremes(control):
    if hasattr(control, "options"):
        first, *_, last = control._options_values
        return [first, last]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


def move(explorer, setting):
    for control, value in zip(explorer.controls.values(), setting, strict=True):
        control.value = value
    text = "\n".join(explorer.lines)
    assert text and not re.search(r"\bnan\b", text), (setting, text)
    return bytes(explorer.picture.value), text


def sweep(explorer):
    """Move each control to both ends, alone and together with the others."""
    start = [control.value for control in explorer.controls.values()]
    ends = [extremes(control) for control in explorer.controls.values()]
    for position, name in enumerate(explorer.controls):
        settings = [[*start[:position], end, *start[position + 1 :]] for end in ends[position]]
        assert len({move(explorer, setting) for setting in settings}) == 2, f"{name} does nothing"
    for corner in itertools.product(*ends) if len(ends) <= 4 else zip(*ends, strict=True):
        move(explorer, corner)


class Probe:
    def __init__(self):
        self.explorers = []
        show = Explorer._ipython_display_

        def remember(explorer):
            self.explorers.append(explorer)
            show(explorer)

        Explorer._ipython_display_ = remember

    def finish(self, namespace):
        assert self.explorers
        for explorer in self.explorers:
            sweep(explorer)
        for name, exercise in vars(namespace["lesson"]).items():
            if isinstance(exercise, Exercise):
                assert exercise.check(namespace[name]).status == "untried", name
                exec(exercise.source, namespace)  # as a learner who pastes the solution
                assert (verdict := exercise.check(namespace[name])), f"{name}: {verdict}"
