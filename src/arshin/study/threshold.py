"""The decision threshold, chosen on rows that are never scored."""

import numpy as np

from arshin import ThresholdCurve, threshold_curve
from arshin.study.model import Training
from arshin.study.split import Split
from arshin.study.task import Task


def tuning_curve(task: Task, split: Split, training: Training | None) -> ThresholdCurve | None:
    """Every threshold's counts on training rows, or None where no threshold is needed.

    A trained model's scores come from cross-validation: its own rows would flatter it.
    """
    if task.kind != "binary" or task.mode == "prediction":
        return None
    if training:
        return threshold_curve(task.y[training.unseen_rows], training.unseen_outputs)
    return threshold_curve(task.y[split.train], np.asarray(task.given)[split.train])


def choose_threshold(curve: ThresholdCurve) -> float:
    """The threshold with the best F1, in the fewest digits that keep that F1 to 0.1 points.

    >>> choose_threshold(threshold_curve([0, 0, 1, 1], [0.1, 0.2041, 0.2238, 0.9]))
    0.21
    """
    best = curve.best_threshold()
    below = curve.thresholds[curve.thresholds < best]
    middle = below[-1] / 2 + best / 2 if below.size else best
    candidates = (float(f"{middle:.{digits}g}") for digits in range(2, 17))
    least = curve.at(best).f1 - 0.001
    return next((short for short in candidates if curve.at(short).f1 >= least), float(best))
