"""Which columns are features, how well each predicts alone, and which give the target away."""

import re
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import TargetEncoder
from sklearn.utils.fixes import parse_version

from arshin import threshold_curve
from arshin.report.targets import is_whole
from arshin.spelling import fold
from arshin.text import percent, quoted

CONSTANT, IDENTIFIER = "dəyişmir", "heç təkrarlanmır, identifikatordur"
ECHO = "modelin cavabını təkrarlayır"
# Strength is 2·AUC − 1 for classes and a rank correlation for numbers: 0 is chance, 1 a copy.
GIVES_AWAY = {"binary": 0.98, "multiclass": 0.99, "numeric": 0.995}

_CODE = re.compile(r"\b((user|customer|client|patient)?id|uuid|guid|fin|vöen|kodu?|code)$|^id\b")
_NUMBER = re.compile(r"\b(nömrə(si)?|no|number|key|telefon|phone)$|^(#|s/s|sira|index|unnamed.*)$")
_YEAR = pd.Timedelta(days=365.2425)


def why_no_feature(column: pd.Series) -> str:
    """Why the column cannot be a feature; empty if it can."""
    distinct = column.nunique(dropna=False)
    if distinct <= 1:
        return CONSTANT
    if distinct < len(column) or not (is_label(column) or is_whole(column)):
        return ""
    is_named = is_label(column) or _NUMBER.search(_words(column))
    return IDENTIFIER if is_named or column.max() - column.min() == distinct - 1 else ""


def is_label(column: pd.Series) -> bool:
    """Whether a column holds text, or whole numbers that its name calls codes."""
    return column.dtype.kind == "O" or (bool(_CODE.search(_words(column))) and is_whole(column))


def _words(column: pd.Series) -> str:
    return fold(re.sub(r"(?<=[a-zə])(?=[A-Z])|[_.]", " ", str(column.name)))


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


def telling_gaps(column: pd.Series, y: np.ndarray, classes: list[str]) -> str:
    """Evidence that a cell is filled in, or left empty, because of the row's class."""
    empty = column.isna().to_numpy()
    if min(empty.sum(), (~empty).sum()) < 5:
        return ""
    for k in reversed(range(len(classes))):
        members = y == k
        for marked in (~empty, empty) if members.sum() >= 5 else ():
            inside, outside = marked[members].mean(), marked[~members].mean()
            theirs_alone = inside >= max(0.25, 100 * outside) and marked.sum() >= 20
            if inside - outside >= 0.8 or (theirs_alone and members.mean() <= 0.6):
                return (
                    f"dolu damaların faizi {quoted(classes[k])} sinfində"
                    f" {percent(1 - empty[members].mean())}, qalanlarda"
                    f" {percent(1 - empty[~members].mean())}"
                )
    return ""


def restates(column: pd.Series, answers: np.ndarray) -> bool:
    """Whether a column only ever rises, or only falls, with a model's answers: p0 beside p1."""
    x, said = as_numbers(column).round(9), answers.round(9)
    rises = [(np.diff(v[np.lexsort((v, said))]) >= 0).all() for v in (x, -x)]
    return bool(np.ptp(said) and any(rises))
