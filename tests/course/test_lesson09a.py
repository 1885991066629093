import math
import re

import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor

from arshin.course.lessons import lesson09a as lesson
from arshin.data.nhanes import load_diabetes

FLATS = [[area, minutes, done] for area in (50, 90) for minutes in (5, 15) for done in (0, 1)]
BROKER = DecisionTreeRegressor(random_state=0).fit(FLATS, [120, 120, 80, 80, 160, 240, 160, 240])


def split_error(x, y, cut):
    side = (x > cut)[:, None]
    return ((y - DecisionTreeRegressor().fit(side, y).predict(side)) ** 2).sum()


def two_rounds(x, y, rate):
    model = GradientBoostingRegressor(n_estimators=2, learning_rate=rate, max_depth=1)
    return model.fit(x[:, None], y).predict(x[:, None])


INDEPENDENT = {
    "split_error": split_error,
    "broker_price": lambda *flat: BROKER.predict([flat])[0],
    "two_rounds": two_rounds,
    "boosted_chance": lambda start, steps: expit(math.fsum([start, *steps])),
    "needs_appraiser": lambda areas, seen: np.clip(areas, min(seen), max(seen)) != areas,
}


def test_the_stored_run_shows_what_the_prose_says(stored):
    text = stored("09a").text
    assert "sərhəd 70: xəta 4000" in text
    assert re.findall(r"> \S+: xəta (\d+)", text) == ["8000", "27200", "24800"]
    assert text.count("[ 80.  80.  80. 180. 180. 180.]") == 2
    assert text.count("[ 97.5  97.5  97.5 147.5 147.5 192.5]") == 2
    alone, together = map(float, re.findall(r"orta xətası: +(\S+)", text))
    assert 19.9 < together < alone
    assert re.search(r"dərin ağac +1.00 +0.[56]", text)
    assert len(set(re.findall(r"\d+ m²: (\d+) min", text))) == 1


def validation_errors(explorer, settings):
    lines = [explorer.scene.render(values)[1][0] for values in settings]
    return [float(re.search(r"validasiyada (\S+)", line)[1]) for line in lines]


def test_the_answers_under_the_explorers():
    flats = *lesson.simulated_flats(60, 0), *lesson.simulated_flats(400, 1)
    errors = validation_errors(lesson.depth_explorer(*flats), [{"depth": d} for d in range(1, 11)])
    assert (min(errors), errors[2], errors[-1]) == (19.9, 19.9, 24.4)
    explorer, counts = lesson.rounds_explorer(*flats), [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500]
    slow, fast = (
        validation_errors(explorer, [{"rounds": n, "rate": rate} for n in counts])
        for rate in (0.1, 1.0)
    )
    assert (min(slow), slow[7], min(fast)) == (19.6, 19.6, 21.1)
    assert fast[0] < slow[0] and fast[-1] > min(fast)


def test_parameters_drive_the_models(rerun):
    train, test, labels, _ = train_test_split(*load_diabetes(), random_state=0)
    model = GradientBoostingClassifier(n_estimators=1, max_depth=8, random_state=0)
    chance = model.fit(train, labels).predict_proba(test)[0, 1]
    results = rerun("09a", n_trees=1, max_depth=8).results
    assert results["siqmoiddən sonra"] == pytest.approx(chance)
