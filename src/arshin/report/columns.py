"""Which columns are features, how well each predicts alone, and which give the target away."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import sklearn
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import TargetEncoder
from sklearn.utils.fixes import parse_version

from arshin import threshold_curve
from arshin.tables.identifiers import has_identifier_heading, is_identifier, is_whole

CONSTANT, IDENTIFIER, ECHO = "constant", "identifier", "echo"
# Strength is 2·AUC − 1 for classes and a rank correlation for numbers: 0 is chance, 1 a copy.
GIVES_AWAY = {"binary": 0.98, "multiclass": 0.99, "numeric": 0.995}

_YEAR = pd.Timedelta(days=365.2425)


class Gaps(NamedTuple):
    """The share of filled cells in one class, and in the other rows."""

    name: str
    inside: float
    outside: float


def why_no_feature(column: pd.Series) -> str:
    """Why the column cannot be a feature; empty if it can."""
    if column.nunique(dropna=False) <= 1:
        return CONSTANT
    return IDENTIFIER if is_identifier(column) else ""


def is_label(column: pd.Series) -> bool:
    """Whether a column holds text, or whole numbers that its heading calls codes."""
    return column.dtype.kind == "O" or (has_identifier_heading(column) and is_whole(column))


def as_numbers(column: pd.Series) -> np.ndarray:
    """Numbers stay, dates become years with a fraction, and labels become codes."""
    if is_label(column):
        return pd.factorize(column)[0].astype(float)
    if column.dtype.kind == "M":
        column = 1970 + (column.dt.tz_localize(None) - pd.Timestamp(0)) / _YEAR
    return column.to_numpy(float, na_value=np.nan).clip(-1e30, 1e30)  # or squares overflow


def target_encoder(kind: str) -> Any:
    """The target's mean for each label, from other rows. The rows come shuffled already."""
    target_type = "continuous" if kind == "numeric" else kind
    if parse_version(sklearn.__version__).release < (1, 9):
        return TargetEncoder(target_type=target_type, shuffle=False)
    splitter = KFold() if kind == "numeric" else StratifiedKFold()
    return TargetEncoder(target_type=target_type, cv=splitter)


def strength(column: pd.Series, y: np.ndarray, kind: str) -> float:
    """How well the column itself, or the target's mean in each of its bins, orders the rows."""
    x = pd.Series(as_numbers(column))
    ranks = x.rank(pct=True).fillna(0).to_numpy()
    is_fine = not is_label(column) and x.nunique() > 20
    bins = np.ceil(ranks * np.clip(len(x) // 15, 4, 64)) if is_fine else ranks
    if kind == "numeric":
        y = pd.Series(y).rank().to_numpy()
    means = target_encoder(kind).fit_transform(pd.factorize(bins)[0][:, None], y).T
    goals = [y == k for k in np.unique(y)] if kind == "multiclass" else [y]
    each = [
        max(agreement(goal, mean), 0 if is_label(column) else abs(agreement(goal, ranks)))
        for goal, mean in zip(goals, means, strict=True)
    ]
    return float(np.average(each, weights=[np.count_nonzero(goal) for goal in goals]))


def agreement(goal: np.ndarray, x: np.ndarray) -> float:
    """From −1 to 1: the correlation with a goal of floats, and 2·AUC − 1 with one of flags."""
    if goal.dtype.kind != "f":
        return 2 * threshold_curve(goal, x).roc_auc - 1
    return float(np.corrcoef(goal, x)[0, 1]) if np.ptp(goal) and np.ptp(x) else 0.0


def telling_gaps(column: pd.Series, y: np.ndarray, classes: list[str]) -> Gaps | None:
    """Evidence that a cell is filled in, or left empty, because of the row's class."""
    filled = column.notna().to_numpy()
    if min(filled.sum(), (~filled).sum()) < 5:
        return None
    for k in reversed(range(len(classes))):
        members = y == k
        for marked in (filled, ~filled) if members.sum() >= 5 else ():
            inside, outside = marked[members].mean(), marked[~members].mean()
            theirs_alone = inside >= max(0.25, 100 * outside) and marked.sum() >= 20
            if inside - outside >= 0.8 or (theirs_alone and members.mean() <= 0.6):
                return Gaps(classes[k], filled[members].mean(), filled[~members].mean())
    return None


def restates(column: pd.Series, answers: np.ndarray) -> bool:
    """Whether a column only ever rises, or only falls, with a model's answers: p0 beside p1."""
    x, said = as_numbers(column).round(9), answers.round(9)
    rises = [(np.diff(v[np.lexsort((v, said))]) >= 0).all() for v in (x, -x)]
    return bool(np.ptp(said) and np.ptp(x) and any(rises))
