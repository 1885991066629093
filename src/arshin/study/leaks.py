"""Features that give the target away, found by trying each alone on the training rows.

Numbers cannot tell a leak from a good feature; only knowing when a column is filled in can.
So the blatant ones are left out, and the merely strong are kept, named and measured both ways.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from arshin import threshold_curve
from arshin.study.encoding import Encoder
from arshin.study.split import Split, deal, thin
from arshin.study.task import Task
from arshin.text import Table, number, percent, quoted

SCREENED_ROWS = 20_000
# Strength is 2·AUC − 1 for classes and a rank correlation for numbers: 0 is chance, 1 a copy.
BLATANT = {"binary": 0.98, "multiclass": 0.99, "numeric": 0.995}
STRONG, NOTABLE = 0.8, 0.5


@dataclass(frozen=True)
class Leaks:
    """Each feature's strength alone, the evidence against the blatant, and the strong rest."""

    kind: str
    trained: bool
    strength: dict[str, float]
    blatant: dict[str, str]
    suspects: list[str]
    safe: list[str]

    def table(self, most: int = 5) -> Table:
        """The features that say most about the target on their own."""
        names = sorted(self.strength, key=lambda n: (n not in self.blatant, -self.strength[n]))
        verdicts = dict.fromkeys(self.suspects, "yoxlayın") | dict.fromkeys(self.blatant, "sızma")
        rows = [
            [name, number(_familiar(self.kind, self.strength[name]), 2), verdicts.get(name, "")]
            for name in names[: max(most, len(self.blatant))]
        ]
        chance = _familiar(self.kind, 0)
        note = (
            f"Hər əlamət ayrıca sınanıb, ən güclüləri göstərilib: {chance} təsadüf səviyyəsi,"
            " 1 isə cavabın özü deməkdir."
        )
        return Table(["Əlamət", f"Təkbaşına {_measure(self.kind)}", "Şübhə"], rows, note)


def _measure(kind: str) -> str:
    return "ranq korrelyasiyası" if kind == "numeric" else "ROC AUC"


def _familiar(kind: str, strength: float) -> float:
    return strength if kind == "numeric" else (1 + strength) / 2


def find_leaks(task: Task, split: Split) -> Leaks:
    """Try every feature alone, and its being empty or filled."""
    rows = split.train if task.mode == "train" else np.arange(len(task.y))
    rows = thin(rows, task.y, SCREENED_ROWS, split.seed)
    table, y = task.features.iloc[rows], task.y[rows]
    encoder = Encoder(table)
    folds = deal(split.groups[rows], y, 5, split.seed)
    strength, blatant = {}, {}
    for name, x, coded in zip(encoder.names, encoder(table).T, encoder.is_category, strict=True):
        strength[name] = _strength(task, x, coded, y, folds)
        if name in task.keep or len(rows) < 20:
            continue
        if evidence := _telling_gaps(task, np.isnan(x), y):
            blatant[name] = evidence
        elif strength[name] >= BLATANT[task.kind]:
            alone = number(_familiar(task.kind, strength[name]))
            blatant[name] = f"təkbaşına {_measure(task.kind)} {alone}"
    safe = [name for name in strength if name not in blatant]
    if not safe and task.mode == "train":
        safe = list(strength)
    ranked = sorted(set(safe) - {*task.keep, *blatant}, key=lambda n: (-strength[n], n))
    strongest = [name for name in ranked[:1] if strength[name] >= NOTABLE]
    suspects = [name for name in ranked if strength[name] >= STRONG] or strongest
    return Leaks(task.kind, task.mode == "train", strength, blatant, suspects, safe)


def _strength(task: Task, x: np.ndarray, coded: bool, y: np.ndarray, folds: np.ndarray) -> float:
    """How well the target's mean in each bin of `x`, or `x` itself, orders other rows."""
    ranks = pd.Series(x).rank(pct=True).fillna(0).to_numpy()
    bins = np.ceil(ranks * np.clip(len(x) // 15, 4, 64))
    bins = pd.factorize(x if coded or len(np.unique(ranks)) <= 20 else bins)[0] + 1
    if task.kind == "numeric":
        goal = pd.Series(y).rank().to_numpy()
        return max(
            _correlation(_bin_means(bins, goal, folds), goal), abs(_correlation(ranks, goal))
        )
    classes = [1] if task.kind == "binary" else np.unique(y)
    ginis = [
        max(
            _gini(y == k, _bin_means(bins, y == k, folds)),
            0 if coded else abs(_gini(y == k, ranks)),
        )
        for k in classes
    ]
    return float(np.mean(ginis))


def _bin_means(bins: np.ndarray, goal: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """For each row, the goal's mean over the rows of its bin that lie in other folds."""
    cell = bins * (folds.max() + 1) + folds
    total = np.bincount(bins, goal)[bins] - np.bincount(cell, goal)[cell]
    count = np.bincount(bins)[bins] - np.bincount(cell)[cell]
    return (total + goal.mean()) / (count + 1)


def _correlation(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else 0.0


def _gini(members: np.ndarray, scores: np.ndarray) -> float:
    return 2 * threshold_curve(members, scores).roc_auc - 1


def _telling_gaps(task: Task, empty: np.ndarray, y: np.ndarray) -> str:
    """Evidence that a cell is filled in, or left empty, because of the row's class."""
    if task.kind == "numeric" or min(empty.sum(), (~empty).sum()) < 5:
        return ""
    for k in [1, 0] if task.kind == "binary" else np.unique(y):
        members = y == k
        for marked, state in ((~empty, "doludur"), (empty, "boşdur")):
            inside, outside = marked[members].mean(), marked[~members].mean()
            exclusive = inside >= 0.25 and inside >= 100 * outside and marked.sum() >= 20
            if members.sum() >= 5 and (
                inside - outside >= 0.8 or (exclusive and members.mean() <= 0.6)
            ):
                return (
                    f"{quoted(task.classes[k])} sinfində {percent(inside)}, qalan sətirlərdə isə"
                    f" {percent(outside)} halda {state}"
                )
    return ""
