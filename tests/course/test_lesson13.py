import re
import statistics

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from arshin.course.lessons import lesson13 as lesson
from arshin.data.flats import load_flats

CLIENTS = {
    "sayt": metrics.mean_absolute_percentage_error,
    "bank": metrics.root_mean_squared_error,
    "agentlik": metrics.mean_absolute_error,
}


def outer_deciles(guess, y_true, y_pred):
    deciles = statistics.quantiles(guess * y_true / y_pred, n=10, method="inclusive")
    return deciles[0], deciles[-1]


INDEPENDENT = {
    "mae": metrics.mean_absolute_error,
    "rmse": metrics.root_mean_squared_error,
    "r2": metrics.r2_score,
    "mape": metrics.mean_absolute_percentage_error,
    "yardstick": lambda client, *sales: CLIENTS[client](*sales),
    "price_range": outer_deciles,
}


def assert_the_prose_holds(text):
    assert "bu metrikada B üstündür" in text
    city, alike = np.array(re.findall(r"MAE (\S+), R² (\S+)", text), dtype=float)
    assert (alike < city).all()
    widths = {
        name: float(high) - float(low)
        for name, low, high in re.findall(r"^(MAE|RMSE) +\S+ +(\S+) … (\S+)", text, re.MULTILINE)
    }
    assert widths["RMSE"] > widths["MAE"]


def test_the_worked_examples(stored):
    text = stored("13").text
    assert "həmişə 100: MAE 44.0, RMSE 66.3\nhəmişə 120: MAE 48.0, RMSE 63.2" in text
    assert "31/300 ≈ 10.3%" in text
    assert "MAE:  8.0\nRMSE: 17.9\nR²:   0.92\nMAPE: 3.3%" in text
    assert_the_prose_holds(text)


def test_the_answers_under_the_explorer():
    scene = lesson.outlier_explorer().scene
    calm, odd, wild = ("\n".join(scene.render({"last": last})[1]) for last in (150, 350, 500))
    assert calm.count("= 10.0") == 2
    assert "= 30.0" in odd and "= 67.1" in odd
    assert all("median 105" in text for text in (calm, odd, wild))


def test_parameters_drive_the_split(rerun):
    flats = load_flats()
    X = lesson.as_numbers(flats).assign(sahə=np.log(flats["sahə"]))
    train, test, y_train, y_test = train_test_split(
        X, flats["qiymət"], test_size=700, random_state=3
    )
    said = np.exp(LinearRegression().fit(train, np.log(y_train)).predict(test))
    shown = rerun("13", test_size=700, seed=3)
    assert shown.results["MAE"] == pytest.approx(metrics.mean_absolute_error(y_test, said))
    assert_the_prose_holds(shown.text)
