"""Which rows of a reader's table lesson 12 tests on. No row is thrown away."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import train_test_split

from arshin.checks import ArshinError
from arshin.text import quoted

Whole = NDArray[np.integer]

TEST_SHARE = 0.25
LEAST_ON_A_SIDE = 5


class Split(NamedTuple):
    """The positions of the training and the test rows, and how they were chosen, in words."""

    train: Whole
    test: Whole
    how: str


def by_time(times: pd.Series, y: Whole) -> Split:
    """Test on about a quarter of the rows, the latest. Rows of one time stay together."""
    name = quoted(times.name)
    if times.dtype.kind not in "Miuf":
        raise ArshinError(
            f"{name} sütunu mətndir, ona görə sətirləri vaxta görə düzmək olmur: time parametrinə"
            " tarix (15.03.2024) və ya ədəd (2024, 202403) sütununun adını yazın."
        )
    is_late = (times.rank(pct=True, method="max") > 1 - TEST_SHARE) & (times > times.min())
    is_late = is_late.to_numpy(dtype=bool, na_value=False)
    train, test = np.flatnonzero(~is_late), np.flatnonzero(is_late)
    if not _has_both_classes(y, train, test):
        raise ArshinError(
            f"{name} sütununa görə böləndə köhnə və ya yeni sətirlərdə siniflərdən biri çox az"
            f" qalır (ən azı {LEAST_ON_A_SIDE} sətir lazımdır): time parametrinə başqa sütun yazın"
            " və ya onu boş saxlayın."
        )
    how = f"Testə {name} sütununa görə ən yeni sətirlər düşüb."
    if undated := times.isna().sum():
        how += f" Vaxtı yazılmayan {undated} sətir təlimdə qalıb."
    return Split(train, test, how)


def at_random(features: pd.DataFrame, y: Whole, seed: int) -> Split:
    """Test on a random quarter of each class."""
    split = _draw(features, y, seed)
    if not _has_both_classes(y, split.train, split.test):
        raise ArshinError(
            "Ölçməyə sətir çatmır: cədvəldə eyni sətirlər çox, fərqli sətirlər isə azdır."
            " Daha böyük cədvəl götürün."
        )
    return split


def _draw(features: pd.DataFrame, y: Whole, seed: int) -> Split:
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
