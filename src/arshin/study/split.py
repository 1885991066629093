"""Which rows a model may learn from, and which only score it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.study.audit import Audit
from arshin.study.task import Task
from arshin.text import quoted

# A model fits on about this many cells at most, shared among the classes beyond two.
CELL_BUDGET = 6_000_000
MIN_TRAIN_ROWS, MAX_TRAIN_ROWS = 10_000, 200_000


@dataclass(frozen=True, eq=False)
class Split:
    """Row positions, and each row's group. `spare` training rows were more than a fit needs."""

    train: np.ndarray
    test: np.ndarray
    groups: np.ndarray
    seed: int
    spare: int = 0

    def summary(self, task: Task) -> str:
        """What each part is for."""
        if task.mode == "prediction":
            return "Proqnozlar hazırdır: heç nə öyrədilmir və bütün sətirlər ölçülür."
        learned = "modeli qurmaq" if task.mode == "train" else "qərar həddini seçmək"
        spare = (
            f" Vaxta qənaət üçün daha {self.spare} sətir təlimə verilmədi." if self.spare else ""
        )
        return (
            f"Sətirlər təsadüfi bölündü: {len(self.train)} sətir {learned} üçün (təlim),"
            f" {len(self.test)} sətir isə yalnız ölçmək üçün (test).{spare}"
        )


def deal(groups: np.ndarray, y: np.ndarray, hands: int, seed: int) -> np.ndarray:
    """Each row's part, 0 … hands − 1: whole groups are dealt like cards, class by class.

    A group belongs to its rarest class. A numeric target, given as floats, has no classes.
    """
    groups = pd.factorize(groups)[0]
    strata = np.zeros(groups.max() + 1, int)
    if y.dtype.kind != "f":
        rarity = np.argsort(np.argsort(-np.bincount(y)))
        np.maximum.at(strata, groups, rarity[y])
    order = np.lexsort((np.random.default_rng(seed).random(len(strata)), strata))
    hand = np.empty_like(order)
    hand[order] = np.arange(len(order)) % hands
    return hand[groups]


def thin(rows: np.ndarray, y: np.ndarray, most: int, seed: int) -> np.ndarray:
    """About `most` of the rows, at random, in the classes' proportions; no class falls under 20."""
    if len(rows) <= most:
        return rows
    rows = np.random.default_rng(seed).permutation(rows)
    if y.dtype.kind == "f":
        return np.sort(rows[:most])
    quota = np.maximum(np.round(np.bincount(y[rows]) * most / len(rows)), 20)
    place = pd.Series(y[rows]).groupby(y[rows]).cumcount().to_numpy()
    return np.sort(rows[place < quota[y[rows]]])


def split_rows(audit: Audit, seed: int = 0) -> Split:
    """A quarter of the rows for testing; half where only a threshold is to be learned, and all
    where the user's predictions leave nothing to learn."""
    task, rows = audit.task, np.arange(len(audit.task.y))
    if task.mode == "prediction":
        return Split(rows[:0], rows, audit.groups, seed)
    tested = deal(audit.groups, task.y, 4 if task.mode == "train" else 2, seed) == 0
    train, test = rows[~tested], rows[tested]
    for place, name in enumerate(task.classes):
        learnable = np.unique(audit.groups[train[task.y[train] == place]])
        if len(learnable) < (3 if task.mode == "train" else 1) or place not in task.y[test]:
            raise ArshinError(
                f"{quoted(name)} sinfinin sətirləri çox az sayda müstəqil müşahidəyə aiddir və"
                " təlim ilə test arasında bölünmür. Bu sinifdən daha çox nümunə toplayın."
            )
    if task.mode == "score":
        return Split(train, test, audit.groups, seed)
    width = task.features.shape[1] * (len(task.classes) if task.kind == "multiclass" else 1)
    most = int(np.clip(CELL_BUDGET // width, MIN_TRAIN_ROWS, MAX_TRAIN_ROWS))
    used = thin(train, task.y, most, seed)
    return Split(used, test, audit.groups, seed, spare=len(train) - len(used))
