import math
import re

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.metrics import mean_absolute_error, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from arshin.course.lessons.lesson09a import figures
from arshin.course.lessons.lesson09a.data import simulated_sales
from arshin.data.nhanes import load_diabetes


def split_error(x, y, cut):
    side = (x > cut)[:, None]
    return ((y - DecisionTreeRegressor().fit(side, y).predict(side)) ** 2).sum()


def forest_error(X_train, y_train, X_valid, y_valid):
    trees = RandomForestRegressor(30, random_state=0).fit(X_train, y_train).estimators_
    return mean_absolute_error(y_valid, sum(tree.predict(X_valid) for tree in trees) / 30)


def two_rounds(x, y, rate):
    model = GradientBoostingRegressor(n_estimators=2, learning_rate=rate, max_depth=1)
    return model.fit(x[:, None], y).predict(x[:, None])


INDEPENDENT = {
    "split_error": split_error,
    "forest_error": forest_error,
    "two_rounds": two_rounds,
    "boosted_chance": lambda start, steps: expit(math.fsum([start, *steps])),
}


def test_the_stored_run_shows_what_the_prose_says(stored):
    text = stored("09a").text
    assert "[ 80.  80.  80. 180. 180. 180.]" in text
    assert "[ 97.5  97.5  97.5 147.5 147.5 192.5]" in text
    best_tree, apart, together, boosted = map(float, re.findall(r"(\S+) min yanılır", text))
    assert boosted < together < 0.8 * best_tree < 0.8 * apart
    single, *ensembles, logistic = map(float, re.findall(r"ROC AUC (0\.\d+)", text))
    assert single < min(ensembles) and logistic > max(ensembles) - 0.03
    assert logit([0.01, 0.2, 0.8]).round(2).tolist() == [-4.6, -1.39, 1.39]
    assert expit(np.cumsum([-1.39, 1.5, 1.28])).round(2).tolist() == [0.2, 0.53, 0.8]


def test_the_forest_beats_the_best_tree_whatever_the_seed():
    for seed in range(20):
        (X, y), (X_valid, y_valid) = simulated_sales(200, seed), simulated_sales(400, 100 + seed)
        trees = [DecisionTreeRegressor(max_depth=d, random_state=0) for d in range(1, 16)]
        best = min(abs(y_valid - tree.fit(X, y).predict(X_valid)).mean() for tree in trees)
        assert forest_error(X, y, X_valid, y_valid) < 0.85 * best


@pytest.mark.slow
def test_boosting_beats_the_forest_on_nearly_every_seed():
    wins = 0
    for seed in range(20):
        train, (X, y) = simulated_sales(200, seed), simulated_sales(400, 100 + seed)
        models = GradientBoostingRegressor(random_state=0), RandomForestRegressor(random_state=0)
        boosted, forest = (mean_absolute_error(y, m.fit(*train).predict(X)) for m in models)
        wins += boosted < forest
    assert wins >= 18


@pytest.mark.slow
def test_fifty_trees_of_depth_three_beat_one_whatever_the_seed():
    people, diabetes = load_diabetes()
    for seed in range(20):
        X, X_valid, y, y_valid = train_test_split(people, diabetes, random_state=seed)
        models = [
            DecisionTreeClassifier(max_depth=3, random_state=seed),
            RandomForestClassifier(n_estimators=50, max_depth=3, random_state=seed),
            GradientBoostingClassifier(n_estimators=50, max_depth=3, random_state=seed),
        ]
        risks = [model.fit(X, y).predict_proba(X_valid)[:, 1] for model in models]
        single, *ensembles = (roc_auc_score(y_valid, risk) for risk in risks)
        assert single < min(ensembles)


def validation_errors(explorer, settings):
    lines = [explorer.scene.render(values)[1][0] for values in settings]
    return [float(re.search(r"validasiyada (\S+)", line)[1]) for line in lines]


def test_the_answers_under_the_explorers():
    errors = validation_errors(figures.depth_explorer(), [{"depth": d} for d in range(1, 11)])
    assert (min(errors), errors[2], errors[-1]) == (19.9, 19.9, 24.4)
    explorer = figures.rounds_explorer()
    slow, fast = (
        validation_errors(explorer, [{"rounds": n, "rate": rate} for n in (10, 50, 500)])
        for rate in (0.1, 1.0)
    )
    assert slow[1] == 19.6 and np.argmax(fast) == 2


def test_parameters_drive_the_models(rerun):
    train, test, labels, _ = train_test_split(*load_diabetes(), random_state=0)
    model = GradientBoostingClassifier(n_estimators=1, max_depth=8, random_state=0)
    chance = model.fit(train, labels).predict_proba(test)[0, 1]
    results = rerun("09a", n_trees=1, max_depth=8).results
    assert results["siqmoiddən sonra"] == pytest.approx(chance)
