"""From a table to everything that the report says about it."""

import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import arshin
from arshin.checks import ArshinError
from arshin.report import columns
from arshin.report.choices import Choices
from arshin.report.evaluation import Evaluation
from arshin.report.models import Trainer, Trial
from arshin.report.splits import FOLDS, Split, groups_of, stricter_splits
from arshin.report.task import MIN_CLASS_ROWS, MIN_ROWS, Task, define_task, second_class
from arshin.text import cell_text, listed, quoted

SCREENED_ROWS = 10_000
MIN_TEST_ROWS = 8
STRONG = 0.5  # a column of this strength is worth measuring the model without
FEW_GROUPS = 200  # one fold of fewer groups than this is too much a matter of luck
MOST_SUBGROUPS, MOST_NUMBERS = 100, 12


@dataclass(frozen=True, eq=False)
class Study:
    """`results` holds the verdict's evaluation, then the random split's if that is another.

    `tried` holds the other splits, `second` the user's second model, `single` the best column
    alone and `without` the model without it, where that is clearly worse. `leaks` gives the
    evidence against each column that gives the target away, and `telling` names the identifiers
    that carry signal.
    """

    task: Task
    leaks: dict[str, str]
    telling: list[str]
    results: list[Evaluation]
    tried: list[Evaluation]
    second: Evaluation | None
    single: Evaluation | None
    without: Evaluation | None
    subgroups: dict[str, list[arshin.Subgroups]]
    trainer: Trainer

    @property
    def result(self) -> Evaluation:
        """The evaluation that gives the verdict."""
        return self.results[0]


def study_table(table: pd.DataFrame, choices: Choices) -> Study:
    """Judge the user's model, or one that is trained here, on this table."""
    task = define_task(table, choices)
    # One thread is the fastest on small tables. The warnings tell of rare classes and the like.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        return _study(task)


def _study(task: Task) -> Study:
    choices, trainer, rows = task.choices, Trainer(task), np.arange(len(task.y))
    asked = _asked_split(task)
    strengths, leaks, telling = _screen(task, trainer.thinned(rows, SCREENED_ROWS))
    safe = [name for name in strengths if name not in leaks]
    tried: list[Evaluation] = []
    second = None
    if choices.trains:
        safe = safe or list(strengths)
        results, tried = _trained(trainer, safe, asked, strengths)
    else:
        own = [Evaluation(task, Trial(asked, rows, answers)) for answers in task.given.values()]
        results, second = own[:1], own[1] if own[1:] else None
    split = results[0].trial.split if choices.trains else Split(group=asked.group)
    single, without = _rivals(trainer, results[0], split, {name: strengths[name] for name in safe})
    leaks.pop(split.group, None)  # its values give away only the rows that share them
    subgroups = {name: _by_subgroup(results[0], name) for name in choices.by}
    return Study(task, leaks, telling, results, tried, second, single, without, subgroups, trainer)


def _trained(
    trainer: Trainer, names: list[str], asked: Split, strengths: dict[str, float]
) -> tuple[list[Evaluation], list[Evaluation]]:
    """`Study.results` and `Study.tried` for a model that is trained here."""
    task, random = trainer.task, _best(trainer, [names], Split())
    sample = trainer.thinned(np.arange(len(task.y)), trainer.most)
    splits = [asked] if asked.names else stricter_splits(task, sample, strengths)
    tried = [_stricter(trainer, random, split) for split in splits]
    tried = [own for own in tried if len(own.y) >= MIN_TEST_ROWS and own.rough.value >= 0]
    if asked.names and not tried:
        raise ArshinError(
            f"{listed(asked.names)} üzrə ayrılan test sətirləri çox azdır və ya hamısı bir"
            " sinifdəndir. Başqa sütun seçin."
        )
    lead = tried[0] if asked.names else _strictest(random, tried)
    return [lead, random] if lead else [random], [own for own in tried if own is not lead]


def _rivals(
    trainer: Trainer, result: Evaluation, split: Split, strengths: dict[str, float]
) -> tuple[Evaluation | None, Evaluation | None]:
    """`Study.single` and `Study.without`."""
    task, every = trainer.task, len(result.trial.fits) > 1
    names = sorted(set(strengths) - {split.group}, key=lambda name: (-strengths[name], name))
    if not names or len(strengths) <= task.choices.trains:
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


def _asked_split(task: Task) -> Split:
    group = task.choices.group
    if group and groups_of(task, group).max() + 1 < FOLDS:
        raise ArshinError(
            f"--group üçün ən azı {FOLDS} fərqli dəyər lazımdır; {quoted(group)} sütununda azdır."
        )
    return Split(group, task.choices.time)


def _can_train(task: Task) -> bool:
    has_classes = task.kind == "numeric" or second_class(task.y) >= MIN_CLASS_ROWS
    return len(task.y) >= MIN_ROWS and has_classes


def _screen(task: Task, rows: np.ndarray) -> tuple[dict[str, float], dict[str, str], list[str]]:
    """Each feature's strength alone, the evidence against leaks, and identifiers with signal."""
    table, y = task.table.iloc[rows], task.y[rows]
    strengths, leaks = {}, {}
    for name in task.features if _can_train(task) else ():
        strengths[name] = columns.strength(table[name], y, task.kind)
        gaps = columns.telling_gaps(table[name], y, task.target.classes)
        if name not in task.choices.keep and (
            gaps or strengths[name] >= columns.GIVES_AWAY[task.kind]
        ):
            leaks[name] = gaps or "təkbaşına hədəfi, demək olar ki, səhvsiz tapır"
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


def _by_subgroup(result: Evaluation, name: str) -> list[arshin.Subgroups]:
    """Metrics of the decisions, each on the rows that it counts. A ranking is always harder within
    a subgroup than across them, and macro F1 would be over other classes in each."""
    y, said, groups = result.y, result.said, result.groups
    kinds = _subgroups_of(result.task.table[name].iloc[result.trial.rows]).array
    counted: dict[str, Any] = {"mae" if result.metric == "mae" else "accuracy": slice(None)}
    if result.task.kind == "binary":
        counted = {"recall": y == 1, "specificity": y == 0}
    return [
        arshin.by_subgroup(
            y[at], said[at], kinds[at], metric=metric, groups=None if groups is None else groups[at]
        )
        for metric, at in counted.items()
    ]


def _subgroups_of(cells: pd.Series) -> pd.Series:
    """Many numbers or dates are cut into quarters, and the rarest of many labels are pooled."""
    if cells.nunique() > MOST_NUMBERS and not columns.is_label(cells):
        quarter = np.ceil(cells.rank(pct=True) * 4)
        ends = cells.groupby(quarter).agg(["min", "max"]).map(cell_text)
        return quarter.astype("category").cat.rename_categories(
            list(ends["min"] + " … " + ends["max"])
        )
    is_rare = cells.notna() & ~cells.isin(cells.value_counts().index[:MOST_SUBGROUPS])
    return cells.astype(object).mask(is_rare, "(qalanlar)")
