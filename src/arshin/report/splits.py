"""Ways to hold rows out: at random, by the values of a column, or the latest ones."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import kruskal
from sklearn.model_selection import GroupKFold, KFold, StratifiedGroupKFold, StratifiedKFold

from arshin.checks import ArshinError
from arshin.report.columns import IDENTIFIER, as_numbers, is_label, telling_gaps
from arshin.report.task import MIN_VALUES, Task
from arshin.text import label, quoted

FOLDS = 4
MIN_TESTED = 5
# Drift shows in many short periods. Few long ones are closer to independent.
SHORT_PERIODS, LONG_PERIODS = 20, 5
BALANCED_GROUPS = 500
WHOLE_ROW = "(bütün sətir)"
# 2024, 202403, 20240315, 2024-03 or 2024Q1: each sorts as time does.
_PERIOD = re.compile(r"(19|20)\d\d([-/ ]?(Q[1-4]|(0[1-9]|1[0-2])([0-3]\d)?))?")


@dataclass(frozen=True)
class Split:
    """Test rows have values of `group` that training never saw, and are the latest by `time`."""

    group: str = ""
    time: str = ""

    @property
    def names(self) -> list[str]:
        """The columns that are held out; none for the random split."""
        return list(filter(None, (self.group, self.time)))


def groups_of(task: Task, name: str, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
    """A code for each row, shared by the rows with its value. A blank is nobody else's, and nor
    is a value too common to fit in a fold, such as 0, unless the user named the column."""
    if name == WHOLE_ROW:
        names = [*task.features, *task.choices.given]
        cells = pd.util.hash_pandas_object(task.table[names].iloc[rows], index=False)
    else:
        cells = task.table[name].iloc[rows]
    codes, values = pd.factorize(cells)
    alone = codes < 0
    if name != task.choices.group and len(values) >= MIN_VALUES:
        alone |= np.bincount(codes + 1)[codes + 1] > len(codes) / FOLDS
    if not alone.any():
        return codes
    return pd.factorize(np.where(alone, len(values) + alone.cumsum(), codes))[0]


def periods_of(task: Task, name: str, rows: np.ndarray, count: int = LONG_PERIODS) -> np.ndarray:
    """A code for each row, shared within stretches of time that have about as many rows each."""
    times = pd.Series(times_of(task, name)[rows])
    return pd.factorize(np.ceil(times.rank(pct=True).fillna(0) * count))[0]


def drifts(task: Task, name: str, rows: np.ndarray) -> bool:
    """Whether the target differs between periods, by the Kruskal–Wallis test at 10%."""
    y, periods = task.y[rows], periods_of(task, name, rows, SHORT_PERIODS)
    if periods_of(task, name, rows).max() < 2 or not np.ptp(y):
        return False
    return kruskal(*(y[periods == k] for k in np.unique(periods))).pvalue < 0.1


def _repeating(task: Task, rows: np.ndarray) -> Iterable[tuple[str, np.ndarray]]:
    """Each column with ten or more values that repeat, and its codes. The whole row is one.

    A column of --by is none: the user has said that its values are known subgroups.
    """
    names = [WHOLE_ROW] if task.features or task.choices.given else []
    names += [name for name in task.others if task.excluded.get(name, IDENTIFIER) == IDENTIFIER]
    for name in names:
        if name not in task.choices.by and not _follows_the_class(task, name, rows):
            sizes = np.bincount(codes := groups_of(task, name, rows))
            repeats = np.count_nonzero(sizes > 1)
            if repeats >= (1 if name == WHOLE_ROW else MIN_VALUES) and len(sizes) >= MIN_VALUES:
                yield name, codes


def _follows_the_class(task: Task, name: str, rows: np.ndarray) -> bool:
    """A column that is filled in for one class has alike rows without being anybody's mark."""
    cells = task.table.get(name)
    if cells is None or not cells.hasnans:
        return False
    return bool(telling_gaps(cells.iloc[rows][:5000], task.y[rows][:5000], task.target.classes))


def _intraclass_correlation(values: np.ndarray, kind: str, groups: np.ndarray) -> float:
    """The correlation between two rows of one group, over the rows that have company."""
    sizes = np.bincount(groups)
    shared, alike, spread = sizes > 1, 0.0, 0.0
    for part in (values == k for k in np.unique(values)) if kind == "multiclass" else [values]:
        centred = part - part.mean()
        sums, squares = (np.bincount(groups, v)[shared] for v in (centred, centred**2))
        alike += np.sum((sums**2 - squares) / (sizes[shared] - 1))
        spread += centred.var() * sizes[shared].sum()
    return min(alike / spread, 1) if spread else 0.0


def dates(task: Task) -> list[str]:
    """The columns that hold dates, years or periods."""
    return [
        name for name in task.others if name not in task.excluded and _is_time(task.table[name])
    ]


def _is_time(column: pd.Series) -> bool:
    if column.dtype.kind == "M":
        return True
    cells = column.dropna()
    # The first cell spares most columns the search for their distinct values.
    fit = (_PERIOD.fullmatch(label(cell)) for part in (cells[:1], cells) for cell in part.unique())
    return all(fit) and len({len(label(cell)) for cell in cells.unique()}) == 1 < cells.nunique()


def times_of(task: Task, name: str) -> np.ndarray:
    """A column of dates, periods or numbers as numbers."""
    column = task.table[name].rename(None)
    if column.dtype.kind == "O" and _is_time(column):
        return column.rank(method="dense").to_numpy(float, na_value=np.nan)
    if is_label(column) or column.nunique() < 2:
        raise ArshinError(
            f"--time üçün ən azı iki fərqli tarix və ya ədəd lazımdır; {quoted(name)} belə deyil."
        )
    return as_numbers(column)


def stricter_splits(task: Task, sample: np.ndarray, strengths: dict[str, float]) -> list[Split]:
    """The latest rows by each date, and the three repeating columns that predict best alone."""
    y = task.y[sample] if task.target.classes else pd.Series(task.y[sample]).rank().to_numpy()
    alone: dict[bytes, tuple[float, str]] = {}
    for name, groups in _repeating(task, sample):
        with_company = np.mean(np.bincount(groups)[groups] > 1)
        alike = with_company * _intraclass_correlation(y, task.kind, groups)
        alone.setdefault(groups.tobytes(), (alike, name))  # the same groups twice count once
    best = sorted(alone.values(), key=lambda found: -found[0])[:3]
    times = sorted(dates(task), key=lambda name: -strengths.get(name, 0))[:3]
    return [*(Split(time=name) for name in times), *(Split(group=name) for _, name in best)]


def folds(task: Task, split: Split) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training rows and test rows. No row is tested twice."""
    early = late = np.ones(len(task.y), bool)
    if split.time:
        times = times_of(task, split.time)
        values, counts = np.unique(times[~np.isnan(times)], return_counts=True)
        before = counts.cumsum()[:-1] / counts.sum()
        cut = values[1:][np.abs(before - (1 - 1 / FOLDS)).argmin()]
        if task.kind == "binary":  # the test needs some rows of each class
            latest = (
                np.sort(times[(task.y == k) & ~np.isnan(times)])[-MIN_TESTED:] for k in (0, 1)
            )
            cut = max(min(cut, *(own.min(initial=cut) for own in latest)), values[1])
        early, late = times < cut, times >= cut
        if not split.group:
            return [(np.flatnonzero(early), np.flatnonzero(late))]
    groups = groups_of(task, split.group) if split.group else np.arange(len(task.y))
    fold = _assign_folds(groups, task.y)
    pairs = [(early & (fold != k), late & (fold == k)) for k in range(FOLDS)]
    return [(np.flatnonzero(a), np.flatnonzero(b)) for a, b in pairs if a.any() and b.any()]


def _assign_folds(groups: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each row's fold. A few groups are balanced by size and class; many even out by themselves."""
    first, has_classes = y[np.unique(groups, return_index=True)[1]], y.dtype.kind != "f"
    if len(first) <= min(BALANCED_GROUPS, len(y) - 1):
        splits = (StratifiedGroupKFold if has_classes else GroupKFold)(FOLDS).split(y, y, groups)
        tested_groups = (groups[tested] for _, tested in splits)
    else:
        splitter = (StratifiedKFold if has_classes else KFold)(FOLDS, shuffle=True, random_state=0)
        tested_groups = (tested for _, tested in splitter.split(first, first))
    fold_of_group = np.empty(len(first), int)
    for fold, tested in enumerate(tested_groups):
        fold_of_group[tested] = fold
    return fold_of_group[groups]
