"""Which of a trial's rows err together, and so count as one observation in an interval."""

from itertools import chain

import numpy as np
import pandas as pd
from sklearn.isotonic import IsotonicRegression

from arshin.report.models import Trial
from arshin.report.splits import dates, groups_of, likeness, repeating, times_of
from arshin.report.task import Task

# Drift is looked for in many short periods. Few long ones are closer to independent.
SHORT_PERIODS, LONG_PERIODS = 20, 5
# No table tells a person from a category that the model misjudges a little. In a column that
# nobody named, a likeness below this is taken for the latter. Bare labels leave much likeness
# even among the misses of similar strangers.
FAINT, FAINT_IN_LABELS = 0.02, 0.3


def erring_together(task: Task, trial: Trial) -> tuple[str, np.ndarray | None]:
    """A column's name and each row's group; "" and None for independent rows."""
    rows, time, misses = trial.rows, trial.split.time, _misses(task, trial)
    name = trial.split.group or _drifting(task, trial, misses) or _likeliest(task, trial, misses)
    if not name:
        return "", None
    if name != trial.split.group and name in (time, *dates(task)):
        return name, _periods(task, name, rows, LONG_PERIODS)
    return name, _without_crowd(groups_of(task, name, rows), misses)


def _drifting(task: Task, trial: Trial, misses: np.ndarray) -> str:
    """The held-out time, if the misses of one period are alike."""
    if not (time := trial.split.time) or _periods(task, time, trial.rows, LONG_PERIODS).max() < 2:
        return ""
    return time * bool(_beyond_chance(misses, _periods(task, time, trial.rows)))


def _likeliest(task: Task, trial: Trial, misses: np.ndarray) -> str:
    """The column whose rows are alike in both misses and answers, and widen an interval most."""
    are_labels = trial.answers.dtype.kind != "f"
    answers = trial.answers if are_labels else _ranks(trial.answers)
    periods = ((name, _periods(task, name, trial.rows)) for name in dates(task))
    found = [(0.0, "")]
    for name, groups in chain(repeating(task, trial.rows), periods):
        if groups.max() >= 2 and (alike := _beyond_chance(misses, groups)):
            alike *= likeness(answers, task.kind, groups)
            with_company = np.mean(np.bincount(groups)[groups] > 1)
            if alike * with_company >= FAINT and alike >= FAINT_IN_LABELS * are_labels:
                found.append((alike * _companions(groups), name))
    return max(found, key=lambda own: own[0])[1]


def _beyond_chance(misses: np.ndarray, groups: np.ndarray) -> float:
    """The likeness of a group's misses, or 0 if it is within 1.5 standard errors of none."""
    alike = likeness(misses, "numeric", groups)
    return alike * (alike * _companions(groups) > 1.5 * np.sqrt(2 / (groups.max() + 1)))


def _companions(groups: np.ndarray) -> float:
    """How many others share a row's group. The variance grows by 1 + likeness × this (Moulton)."""
    return np.bincount(groups)[groups].mean() - 1


def _misses(task: Task, trial: Trial) -> np.ndarray:
    """What the answers leave unexplained in each row."""
    y, answers = task.y[trial.rows], trial.answers
    if task.kind == "numeric":
        return _ranks(y - answers)
    if answers.dtype.kind != "f":
        return (y != answers).astype(float)
    rises = bool(_ranks(answers) @ (y - y.mean()) >= 0)
    return y - IsotonicRegression(increasing=rises).fit_transform(answers, y)


def _without_crowd(groups: np.ndarray, misses: np.ndarray) -> np.ndarray:
    """A crowd under one value, such as «qonaq», is large enough to show that it errs apart."""
    crowd = groups == np.bincount(groups).argmax()
    errs_apart = (misses[crowd] - misses.mean()).sum() ** 2 <= 4 * crowd.sum() * misses.var()
    if crowd.mean() > 0.1 and crowd.sum() >= 30 and errs_apart:
        return np.where(crowd, groups.max() + crowd.cumsum(), groups)
    return groups


def _periods(task: Task, name: str, rows: np.ndarray, count: int = SHORT_PERIODS) -> np.ndarray:
    """Stretches of time with about as many rows each."""
    times = pd.Series(times_of(task, name)[rows])
    return pd.factorize(np.ceil(times.rank(pct=True).fillna(0) * count))[0]


def _ranks(values: np.ndarray) -> np.ndarray:
    return pd.Series(values).rank().to_numpy()
