"""Which rows of a reader's table lesson 12 tests on. No row is thrown away."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import train_test_split

from arshin.checks import ArshinError
from arshin.course.lessons.lesson12.task import Task
from arshin.text import quoted

Whole = NDArray[np.integer]

TEST_SHARE = 0.25
LEAST_ON_A_SIDE = 5


class Split(NamedTuple):
    """The positions of the training and the test rows, and how they were chosen, in words."""

    train: Whole
    test: Whole
    how: str


def split_rows(task: Task, y: Whole, seed: int) -> Split:
    """Test on the latest rows if a date allows it, and otherwise on random ones."""
    # Of several dates the most recent is tried first, so that a birthday comes last.
    for name in sorted(task.dates, key=lambda name: task.rows[name].median(), reverse=True):
        is_late = _latest(task.rows[name])
        train, test = np.flatnonzero(~is_late), np.flatnonzero(is_late)
        if _has_both_classes(y, train, test):
            return Split(train, test, f"Testə {quoted(name)} sütununa görə ən yeni sətirlər düşüb.")
    split = _at_random(task.rows.drop(columns=task.target), y, seed)
    if not _has_both_classes(y, split.train, split.test):
        raise ArshinError(
            "Ölçməyə sətir çatmır: cədvəldə eyni sətirlər çox, fərqli sətirlər isə azdır."
            " Daha böyük cədvəl götürün."
        )
    if not task.dates:
        return split
    return split._replace(
        how=f"{split.how} Tarixə görə böləndə dəstlərin birində hər iki sinifdən kifayət qədər"
        " sətir qalmır, ona görə bu nəticə gələcək dövrə aid edilə bilməz."
    )


def _latest(dates: pd.Series) -> NDArray[np.bool_]:
    """About a quarter of the dated rows. Rows of one date stay together."""
    return (
        (dates.rank(pct=True, method="max") > 1 - TEST_SHARE) & (dates > dates.min())
    ).to_numpy()


def _at_random(features: pd.DataFrame, y: Whole, seed: int) -> Split:
    """Identical rows may be copies or different people, so they stay, but on one side."""
    if not repeats_beyond_chance(features):
        train, test = train_test_split(
            np.arange(len(y)), test_size=TEST_SHARE, stratify=y, random_state=seed
        )
        return Split(train, test, "Test sətirləri təsadüfi seçilib.")
    twins = features.groupby(list(features), dropna=False, sort=False).ngroup().to_numpy()
    class_of_twins = pd.Series(y).groupby(twins).max()
    is_test = np.isin(
        twins,
        class_of_twins.groupby(class_of_twins).sample(frac=TEST_SHARE, random_state=seed).index,
    )
    how = "Test sətirləri təsadüfi seçilib; bir-birinin eyni olan sətirlər eyni dəstə düşüb."
    return Split(np.flatnonzero(~is_test), np.flatnonzero(is_test), how)


def repeats_beyond_chance(table: pd.DataFrame) -> bool:
    """Whether far more rows repeat than do when each column is shuffled by itself."""
    rng = np.random.default_rng(0)
    shuffled = pd.DataFrame({name: rng.permutation(table[name].to_numpy()) for name in table})
    return bool(table.duplicated().sum() > 2 * shuffled.duplicated().sum())


def _has_both_classes(y: Whole, *sides: Whole) -> bool:
    return all(np.bincount(y[side], minlength=2).min() >= LEAST_ON_A_SIDE for side in sides)
