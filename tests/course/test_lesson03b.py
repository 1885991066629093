import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.course.lessons.lesson03b import figures
from arshin.course.lessons.lesson03b.data import students
from arshin.data.nhanes import load_diabetes

HOURS, PASSED = np.arange(1, 9), np.array([0, 0, 1, 0, 0, 1, 1, 1])


def winner_and_its_test_error(train, valid, test):
    return min(zip(valid, range(len(valid)), test, strict=True))[1:]


def penalised_fit(X, y):
    """Minimise the log-loss plus half the squared coefficients, as scikit-learn does."""

    def loss(u):
        return np.logaddexp(0, (1 - 2 * y) * (X @ u[1:] + u[0])).sum() + u[1:] @ u[1:] / 2

    u = minimize(loss, np.zeros(X.shape[1] + 1)).x
    return lambda rows: expit(rows @ u[1:] + u[0])


def error_on_the_second_half(X, y):
    train, valid = train_test_split(np.arange(len(y)), test_size=0.5, random_state=0)
    X = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
    return np.mean((penalised_fit(X[train], y[train])(X[valid]) > 0.5) != y[valid])


def first_hour_that_is_enough(X, passed, goal):
    chance = penalised_fit(X, passed)
    return next(hour for hour in range(1, 13) if chance(np.array([hour])) >= goal)


def ill_at_the_top(ill, scores, places):
    return sum(is_ill for _, is_ill in sorted(zip(scores, ill, strict=True), reverse=True)[:places])


INDEPENDENT = {
    "fit_cut": lambda x, y: max(x, key=lambda cut: metrics.accuracy_score(y, x >= cut)),
    "pass_chance": lambda X, w, b: expit(X @ w + b),
    "hours_needed": first_hour_that_is_enough,
    "choose_and_report": winner_and_its_test_error,
    "honest_error": error_on_the_second_half,
    "ill_found": ill_at_the_top,
}


def test_the_sliders_best_curve_and_the_librarys(stored):
    scene = figures.curve_explorer(HOURS, PASSED).scene

    def product(middle, w):
        return float(scene.render({"middle": middle, "w": w})[1][-1].split()[-1].rstrip("%"))

    around = [product(middle, w) for middle in (4.25, 4.5, 4.75) for w in (0.7, 0.8, 0.9)]
    assert product(4.5, 0.8) == max(around) == 2.95
    assert product(4.5, 5) < 0.01
    assert round(product(4, 1), 1) == 2.5
    assert "w: [[0.66]]  b: [-2.98]" in stored("03b").text
    assert "[0.27 0.73]" in stored("03b").text
    assert first_hour_that_is_enough(HOURS[:, None], PASSED, 0.8) == 7


def test_the_explorers_errors_are_those_of_a_plain_vote(stored):
    X, y = students("təlim")

    def error(k, part):
        rows, truth = students(part)
        nearest = np.linalg.norm(rows[:, None] - X, axis=2).argsort(axis=1)[:, :k]
        return np.mean((y[nearest].mean(axis=1) > 0.5) != truth)

    scene = figures.complexity_explorer().scene
    ks = scene.controls["k"].options
    for k in ks:
        shown = [line.split()[-1] for line in scene.render({"k": k})[1]]
        assert shown == [f"{error(k, part):.1%}" for part in ("təlim", "validasiya")]
    assert min(ks, key=lambda k: error(k, "təlim")) == 1
    assert min(ks, key=lambda k: error(k, "validasiya")) == 15
    assert all(error(k, "təlim") < error(k, "validasiya") for k in ks)
    assert f"15 qonşu, səhv faizi: {error(15, 'test'):.1%}" in stored("03b").text
    assert error(15, "validasiya") == 0.18


def test_fifteen_neighbours_beat_one_whatever_students_are_drawn():
    for seed in range(20):
        one, fifteen = (KNeighborsClassifier(k).fit(*students("təlim", seed)) for k in (1, 15))
        for part in ("validasiya", "test"):
            assert fifteen.score(*students(part, seed)) > one.score(*students(part, seed))


def test_the_model_is_scaled_and_fitted_on_training_rows_alone(rerun):
    X, y = load_diabetes()
    train, rest = train_test_split(y.index, test_size=0.5, stratify=y, random_state=3)
    valid, _ = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=3)
    X = (X - X.loc[train].mean()) / X.loc[train].std(ddof=0)
    said = LogisticRegression().fit(X.loc[train], y[train]).predict(X.loc[valid])
    assert rerun("03b", neighbours=500, seed=3).results == pytest.approx(
        {
            "səhv faizi": metrics.zero_one_loss(y[valid], said),
            "recall": metrics.recall_score(y[valid], said),
        }
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_the_prose_on_real_people_holds_for_other_splits(seed):
    X, y = load_diabetes()
    train, rest = train_test_split(y.index, test_size=0.5, stratify=y, random_state=seed)
    valid, _ = train_test_split(rest, test_size=0.5, stratify=y[rest], random_state=seed)

    def errors(model):
        model = make_pipeline(StandardScaler(), model).fit(X.loc[train], y[train])
        return [1 - model.score(X.loc[rows], y[rows]) for rows in (train, valid)]

    seen, new = errors(KNeighborsClassifier(1))
    assert seen == 0 and new > y[valid].mean()
    seen, new = errors(LogisticRegression())
    rivals = [errors(KNeighborsClassifier(k))[1] for k in (10, 25, 500)]
    assert [seen, y[valid].mean(), *rivals] == pytest.approx([new] * 5, abs=0.025)

    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X.loc[train], y[train])
    chances = model.predict_proba(X.loc[valid])[:, 1]
    assert np.mean(chances[y[valid] == 1] < 0.5) > 0.5
    by_model = ill_at_the_top(y[valid], chances, 100)
    assert by_model > ill_at_the_top(y[valid], X.loc[valid, "bel"], 100)
    assert round(100 * y[valid].mean()) == 16 and 2.5 <= by_model / 16 <= 3.7
