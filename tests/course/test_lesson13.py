import re
import statistics

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from arshin.course.lessons import lesson13 as lesson
from arshin.course.lessons.lesson13 import figures
from arshin.course.lessons.lesson13.data import as_numbers
from arshin.data.flats import load_flats

CLIENTS = {
    "sayt": lambda residuals, y: statistics.fmean(abs(residuals / y)),
    "bank": lambda residuals, y: np.linalg.norm(residuals) / len(y) ** 0.5,
    "agentlik": lambda residuals, y: statistics.fmean(abs(residuals)),
}


def outer_deciles(guess, y_true, y_pred):
    deciles = statistics.quantiles(guess * y_true / y_pred, n=10, method="inclusive")
    return deciles[0], deciles[-1]


INDEPENDENT = {
    "rmse": metrics.root_mean_squared_error,
    "r2": metrics.r2_score,
    "mape": metrics.mean_absolute_percentage_error,
    "client_error": lambda client, y, said: CLIENTS[client](y - said, y),
    "price_range": outer_deciles,
}


def assert_the_prose_holds(text):
    gain, margin = map(float, re.search(r"intervalı: [-−](\S+) ± (\S+)", text).groups())
    assert gain > margin
    assert int(re.search(r"yoxlamada (\d+)%", text)[1]) in range(72, 89)
    cheap, dear = map(int, re.search(r"olanlarda: (\d+)%\s+qalanlarında: (\d+)%", text).groups())
    assert cheap > 70 and dear in range(43, 56)


def test_the_worked_examples(stored):
    text = stored("13").text
    (sold, rena), (_, samir) = lesson.rmse.cases[:2]
    assert metrics.r2_score(sold, samir) == pytest.approx(0.92)
    assert round(metrics.root_mean_squared_error(sold, samir), 1) == 17.9
    assert round(metrics.mean_absolute_percentage_error(sold, rena), 3) == 0.103
    assert round(lesson.mape.planted(sold, rena), 3) == 0.083
    assert_the_prose_holds(text)


@pytest.mark.parametrize("test_size", [700, 2000])
def test_on_twenty_splits_the_arc_shows_and_the_logarithm_clearly_helps(test_size):
    flats = load_flats()
    X, y = as_numbers(flats).to_numpy(), flats["qiymət"].to_numpy()
    logs = np.c_[np.log(X[:, 0]), X[:, 1:]]
    rises_again = 0
    for seed in range(20):
        train, test = train_test_split(np.arange(len(y)), test_size=test_size, random_state=seed)
        plain = LinearRegression().fit(X[train], y[train]).predict(X[test])
        logged = np.exp(LinearRegression().fit(logs[train], np.log(y[train])).predict(logs[test]))
        means = [part.mean() for part in np.array_split((y[test] - plain)[plain.argsort()], 12)]
        assert means[0] > 0 > np.mean(means[4:9]), seed
        rises_again += means[-1] > 0
        gains = abs(y[test] - plain) - abs(y[test] - logged)
        assert gains.mean() > 4 * gains.std() / test_size**0.5, seed
    assert rises_again > 15  # the lesson says "usually"


def test_the_answers_under_the_explorer():
    scene = figures.outlier_explorer().scene
    calm, odd = ("\n".join(scene.render({"last": last})[1]) for last in (150, 350))
    assert calm.count("= 10.0") == 2
    assert "= 30.0" in odd and "= 67.1" in odd


def test_the_lazy_broker_does_best_at_the_median_and_at_the_mean():
    sold, _ = lesson.rmse.cases[0]
    scene = figures.lazy_explorer(sold).scene
    answers = scene.controls["answer"].options
    lines = [scene.render({"answer": answer})[1] for answer in answers]
    maes, rmses = np.array([[float(line.split("= ")[-1]) for line in pair] for pair in lines]).T
    assert (answers[maes.argmin()], maes.min()) == (statistics.median(sold), 44)
    assert answers[rmses.argmin()] == statistics.fmean(sold)


def test_parameters_drive_the_split(rerun):
    flats = load_flats()
    X = as_numbers(flats).assign(sahə=np.log(flats["sahə"]))
    train, test, y_train, y_test = train_test_split(
        X, flats["qiymət"], test_size=700, random_state=3
    )
    said = np.exp(LinearRegression().fit(train, np.log(y_train)).predict(test))
    shown = rerun("13", test_size=700, seed=3)
    assert shown.results["MAE"] == pytest.approx(metrics.mean_absolute_error(y_test, said))
    assert_the_prose_holds(shown.text)
