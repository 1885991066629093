"""Lesson 10's models: the broker's tree, and the boosting libraries that are at hand."""

from contextlib import suppress
from importlib import import_module
from itertools import product
from typing import Any

import pandas as pd
from sklearn.tree import DecisionTreeRegressor

from arshin.course import say
from arshin.course.lessons.lesson10.explorers import FEATURES

# Each library's classifier, and the options that keep it quiet and on one thread.
_BOOSTERS: dict[str, tuple[str, dict[str, Any]]] = {
    "XGBoost": ("XGBClassifier", {"n_jobs": 1}),
    "LightGBM": ("LGBMClassifier", {"n_jobs": 1, "force_col_wise": True, "verbose": -1}),
    "CatBoost": (
        "CatBoostClassifier",
        {"thread_count": 1, "verbose": 0, "allow_writing_files": False},
    ),
}


def broker_tree() -> DecisionTreeRegressor:
    """The tree that lesson 09a fits to the broker's eight sales."""
    flats = pd.DataFrame(product([50, 90], [5, 15], [0, 1]), columns=FEATURES)
    return DecisionTreeRegressor(random_state=0).fit(flats, [120, 120, 80, 80, 160, 240, 160, 240])


def load_boosters(n_trees: int, max_depth: int) -> dict[str, Any]:
    """An unfitted classifier from each library that imports, and advice about the others."""
    settings = {"n_estimators": n_trees, "max_depth": max_depth, "learning_rate": 0.1}
    boosters = {}
    for library, (name, options) in _BOOSTERS.items():
        with suppress(ImportError, OSError, ValueError):  # the last two: macOS without libomp
            boosters[library] = getattr(import_module(library.lower()), name)(**settings, **options)
    if missing := [library for library in _BOOSTERS if library not in boosters]:
        say(
            f"Açılmayan kitabxanalar: {', '.join(missing)}. Dərs onlarsız davam edir. Qurmaq üçün "
            "yeni kod xanasında %pip install xgboost-cpu lightgbm catboost icra edin. macOS-da "
            "xgboost-cpu əvəzinə xgboost yazın, terminalda isə brew install libomp icra edin."
        )
    return boosters
