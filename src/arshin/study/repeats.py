"""Rows that are alike: copies, strangers who happen to match, and rows of one person."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from arshin.study.encoding import is_category
from arshin.study.roles import MIN_DISTINCT, has_small_groups
from arshin.study.task import Task

FEW_REPEATS = 0.05
CROWD = 10
COMPARED_PAIRS = 300


class Repeats(NamedTuple):
    """A key that alike rows share, the rows that repeat an earlier one, those that repeat its
    target too, whether chance explains it, and how many rows match only as part of a crowd."""

    keys: np.ndarray
    alike: np.ndarray
    copies: np.ndarray
    by_chance: bool
    crowded: int


def find_repeats(task: Task, table: pd.DataFrame) -> Repeats:
    """The repeats among some of a task's columns and the user's own model's output."""
    columns = [column for _, column in table.items()]
    if task.given is not None:
        columns.append(pd.Series(task.given))
    keys = _keys(columns, len(table))
    by_chance, crowd = False, np.zeros(len(keys), bool)
    if _repeated(keys).mean() > FEW_REPEATS:
        by_chance = _by_chance(columns, keys, task.y)
        crowd = crowd if by_chance else _in_crowd(table, keys, task.y)
    keys = np.where(crowd, len(keys) + np.arange(len(keys)), keys)
    return Repeats(keys, _repeated(keys), _copies(keys, task.y), by_chance, int(crowd.sum()))


def _by_chance(columns: list[pd.Series], keys: np.ndarray, y: np.ndarray) -> bool:
    """Whether shuffled columns match as often, matching rows differ in their targets, or only
    typical rows repeat."""
    alike, copies = _repeated(keys), _copies(keys, y)
    codes = [pd.factorize(column)[0] for column in columns]
    random = np.random.default_rng(0)
    shuffled = _repeated(_keys([random.permutation(column) for column in codes], len(keys)))
    disagree = alike.mean() > 0.5 and 4 * (alike & ~copies).sum() > (~alike).sum()
    return bool(2 * shuffled.sum() >= alike.sum() or disagree or _only_typical_repeat(codes, keys))


def _keys(columns: list, rows: int) -> np.ndarray:
    """0, 1, 2 … for the distinct rows."""
    frame = pd.DataFrame(dict(enumerate(columns or [np.zeros(rows)])), copy=False)
    return pd.factorize(pd.util.hash_pandas_object(frame, index=False))[0]


def _repeated(keys: np.ndarray) -> np.ndarray:
    return pd.Series(keys).duplicated().to_numpy()


def _copies(keys: np.ndarray, y: np.ndarray) -> np.ndarray:
    return _repeated(_keys([keys, y], len(keys)))


def _in_crowd(table: pd.DataFrame, keys: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Strangers with nothing to tell them apart, such as customers who bought nothing: many equal
    rows whose targets differ, or whose varied columns are all zero or empty."""
    varied = table.loc[:, table.nunique() >= MIN_DISTINCT]
    blank = (varied.isna() | varied.eq(0)).all(axis=1).to_numpy() & (varied.shape[1] > 0)
    mixed = pd.Series(y).groupby(keys).transform("nunique").to_numpy() > 1
    return (np.bincount(keys)[keys] >= CROWD) & (blank | mixed)


def _only_typical_repeat(codes: list[np.ndarray], keys: np.ndarray) -> bool:
    """Whether repeats keep to rows that have a near twin, one answer apart, as pupils' marks do.
    Copying would repeat the unusual rows just as often."""
    _, first, counts = np.unique(keys, return_index=True, return_counts=True)
    random = np.random.default_rng(0)
    # A row's sum of random tags, less one column's tag, names the row without that column.
    tags = [random.integers(2**50, size=column.max() + 2)[column[first]] for column in codes]
    whole, typical = sum(tags), np.zeros(len(first), bool)
    for column, tag in zip(codes, tags, strict=True):
        if column.max() + 1 < MIN_DISTINCT:
            typical |= pd.Series(whole - tag).duplicated(keep=False).to_numpy()
    if (counts[typical] - 1).sum() < 0.8 * (counts - 1).sum():
        return False
    repeated = counts > 1
    return bool(typical.all() or 2 * repeated[~typical].mean() < repeated[typical].mean())


def find_owner(table: pd.DataFrame, y: np.ndarray) -> str | None:
    """A column of numbers or dates that gives one person's rows away: its values recur in small
    groups, and within them at least two other columns, or one and the target, stay the same."""
    codes = np.array([pd.factorize(c)[0] + 1 for c in (*(table[n] for n in table), y)], np.int32)
    chance = np.array([((np.bincount(column) / len(y)) ** 2).sum() for column in codes])
    order = np.random.default_rng(0).permutation(len(y))
    evidence = {}
    for place, (name, column) in enumerate(table.items()):
        own = codes[place]
        if is_category(column) or own.max() < MIN_DISTINCT or not has_small_groups(own[own > 0]):
            continue
        sample = np.zeros(own.max() + 1, int)
        sample[own[order]] = order
        rows = order[(own[order] > 0) & (sample[own[order]] != order)]
        if len(rows) < max(20, len(y) / 10):
            continue
        rows = rows[:COMPARED_PAIRS]
        same = (codes[:, rows] == codes[:, sample[own[rows]]]).mean(axis=1)
        fixed = (chance < 0.8) & (same - chance >= 0.7 * (1 - chance))
        if fixed.sum() > 2:  # the column agrees with itself
            evidence[str(name)] = same[fixed].sum()
    return max(evidence, key=evidence.__getitem__, default=None)
