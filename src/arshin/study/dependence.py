"""Which of a trial's rows err together, and so count as one observation in an interval."""

from itertools import chain

import numpy as np
import pandas as pd
from sklearn.isotonic import IsotonicRegression

from arshin.study.models import Trial
from arshin.study.splits import dates, groups_of, likeness, repeating, times_of
from arshin.study.task import Task

# Drift is looked for in many short periods. Few long ones are closer to independent.
SHORT_PERIODS, LONG_PERIODS = 20, 5


def erring_together(task: Task, trial: Trial) -> tuple[str, np.ndarray | None]:
    """A column's name and each row's group; "" and None for independent rows."""
    rows, (group, time) = trial.rows, (trial.split.group, trial.split.time)
    misses = _misses(task, trial)
    if group:
        return group, _without_crowd(groups_of(task, group, rows), misses)
    if time and (periods := _periods(task, time, rows, LONG_PERIODS)).max() >= 2:
        alike = likeness(misses, "numeric", _periods(task, time, rows))
        if alike * (len(rows) / SHORT_PERIODS - 1) > 0.5:
            return time, periods
    if not (name := _likeliest(task, trial, misses)):
        return "", None
    if name in dates(task):
        return name, _periods(task, name, rows, LONG_PERIODS)
    return name, _without_crowd(groups_of(task, name, rows), misses)


def drifts(task: Task, time: str, rows: np.ndarray) -> bool:
    """Whether rows that are close in time have much the same target."""
    return likeness(_ranks(task.y[rows]), "numeric", _periods(task, time, rows)) > 0.25


def _likeliest(task: Task, trial: Trial, misses: np.ndarray) -> str:
    """The column that would widen an interval most, by Moulton's factor, if one would at all."""
    are_labels = trial.answers.dtype.kind != "f"
    answers = trial.answers if are_labels else _ranks(trial.answers)
    # A bare label leaves some likeness among the misses of similar strangers too.
    least = 0.3 if are_labels else 0.1
    periods = ((name, _periods(task, name, trial.rows)) for name in dates(task))
    factors = [(1.2, "")]
    for name, groups in chain(repeating(task, trial.rows), periods):
        if groups.max() >= 2 and (alike := likeness(misses, "numeric", groups)) >= least:
            alike *= likeness(answers, task.kind, groups)
            if alike >= least:
                factors.append((1 + alike * (np.bincount(groups)[groups].mean() - 1), name))
    return max(factors, key=lambda found: found[0])[1]


def _misses(task: Task, trial: Trial) -> np.ndarray:
    """What the answers leave unexplained in each row."""
    y, answers = task.y[trial.rows], trial.answers
    if task.kind == "numeric":
        return _ranks(y - answers)
    if answers.dtype.kind != "f":
        return (y != answers).astype(float)
    return y - IsotonicRegression().fit_transform(answers, y)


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
