"""From a table to everything that the report says about it."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from arshin.checks import ArshinError
from arshin.report import columns
from arshin.report.choices import Choices
from arshin.report.evaluation import Evaluation
from arshin.report.models import TREES, Trainer, Trial
from arshin.report.splits import FOLDS, WHOLE_ROW, Split, groups_of, stricter_splits, times_of
from arshin.report.subgroups import Breakdown, break_down
from arshin.report.task import MIN_CLASS_ROWS, MIN_ROWS, Task, define_task, second_class
from arshin.text import listed, quoted

SCREENED_ROWS = 10_000
MIN_TEST_ROWS = 8
STRONG = 0.5  # a column of this strength is worth measuring the model without
FEW_GROUPS = 200  # one fold of fewer groups than this is too much a matter of luck

Leaks = dict[str, columns.Gaps | None]


@dataclass(frozen=True, eq=False)
class Study:
    """`results` holds the verdict's evaluation, then the random split's if that is another.

    `tried` holds the other splits, `second` the user's second model, `single` the best column
    alone and `without` the model without it, where that is clearly worse. `leaks` names each column
    that gives the target away, by its gaps or else by its values, and `telling` the identifiers
    that carry signal.
    """

    task: Task
    leaks: Leaks
    telling: list[str]
    results: list[Evaluation]
    tried: list[Evaluation]
    second: Evaluation | None
    single: Evaluation | None
    without: Evaluation | None
    subgroups: list[Breakdown]
    trainer: Trainer

    @property
    def result(self) -> Evaluation:
        """The evaluation that gives the verdict."""
        return self.results[0]


@contextmanager
def quietly() -> Iterator[None]:
    """One thread, the fastest on small tables, and no warnings of rare classes and the like."""
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        yield


@quietly()
def study_table(table: pd.DataFrame, choices: Choices) -> Study:
    """Judge the user's model, or one that is trained here, on this table."""
    task = define_task(table, choices)
    trainer, rows = Trainer(task, task.whole[task.features]), np.arange(len(task.y))
    strengths, leaks, telling = _screen(task, trainer.thinned(rows, SCREENED_ROWS))
    safe = [name for name in strengths if name not in leaks]
    asked, sample = _asked_split(task), trainer.thinned(rows, trainer.most)
    splits = [asked] if asked else stricter_splits(task, sample, strengths)
    tried: list[Evaluation] = []
    if choices.trains:
        safe = safe or list(strengths)
        (results, tried), second = _trained(trainer, safe, splits), None
        rivals_split = results[0].trial.split
    else:
        found = asked or next((own for own in splits if _ties_rows(task, own)), Split())
        first, second = _given(task, found)
        results, rivals_split = [first], Split(group=found.group)
    result = results[0]
    single, without = _rivals(trainer, result, rivals_split, {n: strengths[n] for n in safe})
    leaks.pop(rivals_split.group, None)  # its values give away only the rows that share them
    subgroups = [break_down(result, name) for name in task.choices.by]
    return Study(task, leaks, telling, results, tried, second, single, without, subgroups, trainer)


def _trained(
    trainer: Trainer, names: list[str], splits: list[Split]
) -> tuple[list[Evaluation], list[Evaluation]]:
    """`Study.results` and `Study.tried` for a model that is trained here."""
    asked, random = _asked_split(trainer.task), _best(trainer, [names], Split())
    tried = [_stricter(trainer, random, split) for split in splits]
    tried = [own for own in tried if len(own.y) >= MIN_TEST_ROWS and own.rough.value >= 0]
    if asked and not tried:
        raise ArshinError(
            f"{listed(asked.names)} üzrə ayrılan test sətirləri çox azdır və ya hamısı bir"
            " sinifdəndir. Başqa sütun seçin."
        )
    if not (strict := tried[0] if asked else _strictest(random, tried)):
        return [random], tried
    # The random split favours the learner that memorises best, so this split chooses anew.
    split = strict.trial.split
    without_group = [name for name in names if name != split.group] or names
    result = _best(trainer, [without_group, names], split, every=len(strict.trial.fits) > 1)
    return [result, random], [own for own in tried if own is not strict]


def _given(task: Task, split: Split) -> tuple[Evaluation, Evaluation | None]:
    """The user's models. Unless its threshold is set, the second flags as many as the first."""
    trials = [
        Trial(split, own.index.to_numpy(), task.directions.get(name, 1) * own.to_numpy(), name=name)
        for name, own in task.given.items()
    ]
    first = Evaluation(task, trials[0])
    if len(trials) == 1:
        return first, None
    is_set = task.choices.costs or trials[1].name in task.thresholds
    return first, Evaluation(task, trials[1], None if is_set else first.said.mean())


def _ties_rows(task: Task, split: Split) -> bool:
    """Whether the split matters to the user's model, which cannot be refitted on it.

    A stand-in learns from that model's answers and the split's column. If it is clearly worse on
    the split than on random rows, then rows that share a person or a period err together.
    """
    if not _can_train(task):
        return False
    features = pd.DataFrame({"answer": next(iter(task.given.values()))})
    if split.time:
        features["value"] = times_of(task, split.time)
    else:
        features["group"] = groups_of(task, split.group).astype(str)
        if split.group != WHOLE_ROW and not columns.is_label(task.table[split.group]):
            features["value"] = task.table[split.group].to_numpy()  # it may be a measurement
    trainer, names = Trainer(task, features), list(features)
    random = Evaluation(task, trainer.trial(TREES, names, Split()))
    strict = Evaluation(task, trainer.trial(TREES, [n for n in names if n != "group"], split))
    return len(strict.y) >= MIN_TEST_ROWS and strict.is_clearly_below(random)


def _rivals(
    trainer: Trainer, result: Evaluation, split: Split, strengths: dict[str, float]
) -> tuple[Evaluation | None, Evaluation | None]:
    """`Study.single` and `Study.without`."""
    task, every = trainer.task, len(result.trial.fits) > 1
    names = sorted(set(strengths) - {split.group}, key=lambda name: (-strengths[name], name))
    is_the_model = task.choices.trains and len(strengths) == 1
    if not names or is_the_model:
        return None, None
    # Strengths are measured on random rows; a stricter split may rank the columns otherwise.
    best = _best(trainer, [[name] for name in names[: 3 if split.names else 1]], split, every)
    single, (name,) = Evaluation(task, best.trial, result.said.mean()), best.trial.columns
    is_strong = strengths[name] >= STRONG and name not in task.choices.keep
    if not (task.choices.trains and is_strong and result.standing > 0):
        return single, None
    rest = [other for other in strengths if other != name]
    without = Evaluation(task, trainer.trial(result.trial.learner, rest, split, every))
    return single, without if without.is_clearly_below(result) else None


def _asked_split(task: Task) -> Split | None:
    group, time = task.choices.group, task.choices.time
    if group and groups_of(task, group).max() + 1 < FOLDS:
        raise ArshinError(
            f"--group üçün ən azı {FOLDS} fərqli dəyər lazımdır; {quoted(group)} sütununda azdır."
        )
    return Split(group, time) if group or time else None


def _can_train(task: Task) -> bool:
    has_classes = task.kind == "numeric" or second_class(task.y) >= MIN_CLASS_ROWS
    return len(task.y) >= MIN_ROWS and has_classes


def _screen(task: Task, rows: np.ndarray) -> tuple[dict[str, float], Leaks, list[str]]:
    """Each feature's strength alone, the evidence against leaks, and identifiers with signal."""
    table, y = task.table.iloc[rows], task.y[rows]
    strengths, leaks = {}, {}
    for name in task.features if _can_train(task) else ():
        strengths[name] = columns.strength(table[name], y, task.kind)
        gaps = columns.telling_gaps(table[name], y, task.target.classes)
        gives_away = gaps or strengths[name] >= columns.GIVES_AWAY[task.kind]
        if gives_away and name not in task.choices.keep:
            leaks[name] = gaps
    ranks = pd.Series(y).rank().to_numpy()
    telling = [
        name
        for name, why in task.excluded.items()
        if why == columns.IDENTIFIER and name not in task.choices.drop and task.choices.trains
        if abs(columns.agreement(ranks, table[name].rank(na_option="top").to_numpy()))
        > 4 / math.sqrt(len(y))
    ]
    return strengths, leaks, telling


def _best(trainer: Trainer, sets: list[list[str]], split: Split, every: bool = False) -> Evaluation:
    """The learner, and the set of columns, that do best. Where most targets are 0, nothing beats
    the median on MAE, and the least squared error is what can be had."""
    trials = (trainer.trial(own, names, split, every) for names in sets for own in trainer.learners)
    found = [Evaluation(trainer.task, trial) for trial in trials]
    best = max(found, key=lambda own: own.sign * own.rough.value)
    if best.metric == "mae" and best.rough.high > best.chance:
        return min(found, key=lambda own: np.mean((own.y - own.said) ** 2))
    return best


def _stricter(trainer: Trainer, random: Evaluation, split: Split) -> Evaluation:
    """The random split's learner on another split."""
    task, trial = trainer.task, random.trial
    found = Evaluation(task, trainer.trial(trial.learner, list(trial.columns), split))
    matters = found.is_clearly_below(random) or np.isnan(found.rough.value) or task.choices.group
    is_partial = split.group and len(found.trial.fits) == 1
    if matters and is_partial and groups_of(task, split.group).max() < FEW_GROUPS:
        return Evaluation(task, trainer.trial(trial.learner, list(trial.columns), split, True))
    return found


def _strictest(random: Evaluation, tried: list[Evaluation]) -> Evaluation | None:
    """Of the splits that are clearly worse, the first that is about as bad as the worst."""
    worse = [found for found in tried if found.is_clearly_below(random)]
    worst = min(worse, key=lambda found: found.sign * found.rough.value, default=random).rough
    return next((found for found in worse if worst.low <= found.rough.value <= worst.high), None)
