"""Runs inside a lesson's kernel, where the real explorers and the learner's names live."""

import itertools
import pickle
import re

from arshin.course.exercise import Exercise
from arshin.course.explorer import Explorer


def move(scene, setting):
    marks, lines = scene.render(dict(zip(scene.controls, setting, strict=True)))
    text = "\n".join(lines)
    assert text and not re.search(r"\bnan\b", f"{text} {marks}"), (setting, text)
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
            sweep(as_on_the_site(explorer.scene))
        exercises = [e for e in vars(namespace["lesson"]).values() if isinstance(e, Exercise)]
        for exercise in exercises:  # as a learner who pastes the solutions
            exec(exercise.source, namespace)
        for exercise in exercises:
            verdict = exercise.check(namespace[exercise.name])
            assert verdict, f"{exercise.name}: {verdict}"
