"""Lesson 10's tree."""

from itertools import product

import pandas as pd
from sklearn.tree import DecisionTreeRegressor

from arshin.course.lessons.lesson10.explorers import FEATURES


def broker_tree() -> DecisionTreeRegressor:
    """The tree that lesson 09a fits to the broker's eight sales."""
    flats = pd.DataFrame(product([50, 90], [5, 15], [0, 1]), columns=FEATURES)
    return DecisionTreeRegressor(random_state=0).fit(flats, [120, 120, 80, 80, 160, 240, 160, 240])
