import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from arshin.course.lessons import lesson03b as lesson
from arshin.data.nhanes import load_diabetes

HOURS, PASSED = np.arange(1, 9), np.array([0, 0, 1, 0, 0, 1, 1, 1])


def winner_and_its_test_error(train, valid, test):
    return min(zip(valid, range(len(valid)), test, strict=True))[1:]


INDEPENDENT = {
    "fit_cut": lambda x, y: max(x, key=lambda cut: metrics.accuracy_score(y, x >= cut)),
    "pass_chance": lambda X, w, b: expit(X @ w + b),
    "neighbours_vote": lambda d, y, k: KNeighborsRegressor(k).fit(d[:, None], y).predict([[0]])[0],
    "choose_and_report": winner_and_its_test_error,
    "split_rows": lambda n, n_test, seed: train_test_split(
        np.arange(n), test_size=n_test, random_state=seed
    ),
}


@pytest.mark.parametrize(
    ("split", "complaint"),
    [
        (lambda rows, k: (rows[k:], rows[:k]), "qarışdırılmayıb"),
        (lambda rows, k: (rows, rows[:k]), "həm təlim, həm də test"),
        (lambda rows, k: (rows[k + 1 :], rows[:k]), "düz bir dəfə"),
    ],
)
def test_a_faulty_split_is_named(split, complaint):
    assert complaint in lesson.split_rows.check(lambda n, k, seed: split(np.arange(n), k)).message


def test_the_sliders_best_curve_is_scikit_learns(stored):
    scene = lesson.curve_explorer(HOURS, PASSED).scene

    def product(middle, w):
        return float(scene.render({"middle": middle, "w": w})[1][-1].split()[-1].rstrip("%"))

    around = [product(middle, w) for middle in (4.25, 4.5, 4.75) for w in (0.7, 0.8, 0.9)]
    assert product(4.5, 0.8) == max(around) == 2.95
    assert product(4.5, 5) < 0.01
    assert "w = 0.8  b = -3.7" in stored("03b").text


def test_the_explorers_errors_are_those_of_a_plain_vote(stored):
    X, y = lesson.students("təlim")

    def error(k, part):
        rows, truth = lesson.students(part)
        nearest = np.linalg.norm(rows[:, None] - X, axis=2).argsort(axis=1)[:, :k]
        return np.mean((y[nearest].mean(axis=1) > 0.5) != truth)

    scene = lesson.complexity_explorer().scene
    ks = scene.controls["k"].options
    for k in ks:
        shown = [line.split()[-1] for line in scene.render({"k": k})[1]]
        assert shown == [f"{error(k, part):.1%}" for part in ("təlim", "validasiya")]
    assert min(ks, key=lambda k: error(k, "təlim")) == 1
    assert min(ks, key=lambda k: error(k, "validasiya")) == 25
    assert error(25, "validasiya") == 0.174 < error(25, "test")
    assert f"test dəstində: {error(25, 'test'):.1%}" in stored("03b").text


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
