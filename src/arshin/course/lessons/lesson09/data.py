"""Lesson 09's people, the game of one of them, and plain sampling of coalitions."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arshin.course.grading import Function
from arshin.data.nhanes import load_nhanes

Array = NDArray[Any]

FEATURES = [
    *("yaş", "kişi", "gəlir", "boy", "bel", "bki"),
    *("yuxarı_təzyiq", "aşağı_təzyiq", "xolesterin", "hdl", "yuxu", "idman"),
]


def load_people() -> tuple[pd.DataFrame, pd.Series]:
    """Twelve numeric features, and 1 where a doctor has diagnosed diabetes, else 0."""
    people = load_nhanes()
    people = people.assign(kişi=people["cins"] == "kişi", idman=people["idman"] == "bəli")
    people = people[people["diabet"].isin(["bəli", "xeyr"])].dropna(subset=FEATURES)
    people = people.reset_index(drop=True)
    return people[FEATURES].astype(float), (people["diabet"] == "bəli").astype(int)


def make_game(predict: Function, x: Array, background: Array) -> Callable[[Array], Array]:
    """v(z) for many masks at once: the mean prediction over the mixed rows."""

    def game(masks: Array) -> Array:
        mixed = np.where(masks[:, None], x, background)
        return predict(mixed.reshape(-1, len(x))).reshape(len(masks), -1).mean(axis=1)

    return game


def random_masks(M: int, n: int, seed: int) -> Array:
    """The notebook's function of this name, for the solution that builds on it."""
    rng = np.random.default_rng(seed)
    sizes = np.arange(1, M)
    chances = 1 / (sizes * (M - sizes))
    drawn = rng.choice(sizes, size=n, p=chances / chances.sum())
    return np.array([rng.permutation(M) < s for s in drawn], dtype=int)
