from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from arshin import exact_shapley
from arshin.study import explain as explaining
from arshin.study.evaluation import evaluate
from arshin.study.learners import LEARNERS
from arshin.study.model import fit, train_baseline
from arshin.study.regression import errors
from arshin.study.threshold import choose_threshold, tuning_curve

NOISE = np.random.default_rng(3).normal(size=600)


def test_the_test_rows_decide_nothing(study, table):
    table = table.assign(c=table.c.where(NOISE > -1), city=np.where(NOISE > 0, "Bakı", "Quba"))
    found = study(table)
    task, split = found.task, found.split
    features, y = task.features.copy(), task.y.copy()
    features.loc[split.test, ["a", "c", "city"]] = [1e6, np.nan, "Şəki"]
    y[split.test] = 1 - y[split.test]
    spoiled = replace(task, features=features, y=y)
    training = train_baseline(spoiled, split, found.leaks.safe)
    assert training.losses == found.training.losses
    assert choose_threshold(tuning_curve(spoiled, split, training)) == found.threshold
    np.testing.assert_equal(training.model.predict(table), found.training.model.predict(table))


def test_a_score_is_thresholded_on_one_half_and_judged_on_the_other(study, table):
    table["bal"] = 600 + 80 * table.a
    found = study(table, score="bal")
    tuned, tested = table.iloc[found.split.train], table.iloc[found.split.test]
    assert len(tuned) == len(tested) == 300 and not set(tuned.index) & set(tested.index)
    best = max(
        2 / (1 / p + 1 / r)
        for p, r in zip(*metrics.precision_recall_curve(tuned.y, tuned.bal)[:2], strict=True)
        if p * r
    )
    assert metrics.f1_score(tuned.y, tuned.bal >= found.threshold) >= best - 0.001
    said, figures = tested.bal >= found.threshold, found.result.key_results()
    assert figures["precision"] == pytest.approx(metrics.precision_score(tested.y, said))
    assert figures["recall"] == pytest.approx(metrics.recall_score(tested.y, said))
    assert figures["roc_auc"] == pytest.approx(metrics.roc_auc_score(table.y, table.bal))


def test_a_reversed_score_is_called_so(study, table):
    conclusions = study(table.assign(s=-table.a), score="s").conclusions
    assert "də pis" in conclusions.verdict and "tərsinə" in " ".join(conclusions.cautions)


def test_many_class_predictions_agree_with_scikit_learn(study, table):
    y, said = (
        np.array(list("abcd"))[np.digitize(x, [-1, 0, 1])] for x in (table.a, table.a + NOISE)
    )
    result = study(table.assign(y=y, p=said), prediction="p").result
    assert result.key_results() == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(y, said),
            "macro_f1": metrics.f1_score(y, said, average="macro"),
        }
    )
    assert result.idle["accuracy"] == pd.Series(y).value_counts(normalize=True).max()


def test_numeric_predictions_agree_with_scikit_learn(study, table):
    y = 100 + table.a + NOISE
    result = study(table.assign(y=y, p=100 + table.a), prediction="p").result
    assert result.key_results() == pytest.approx(
        {
            "mae": metrics.mean_absolute_error(y, 100 + table.a),
            "rmse": metrics.root_mean_squared_error(y, 100 + table.a),
            "r2": metrics.r2_score(y, 100 + table.a),
        }
    )
    idle = {"mae": (y - y.median()).abs().mean(), "rmse": y.std(ddof=0), "r2": 0}
    assert result.idle == pytest.approx(idle)


def test_numeric_intervals_cover_the_truth():
    random, truth = np.random.default_rng(0), {"mae": np.sqrt(2 / np.pi), "rmse": 1, "r2": 0.5}
    covered = []
    for _ in range(300):
        said, noise = random.normal(size=(2, 120))
        found = errors(said + noise, said, 0, np.arange(120))
        covered.append([found[k].low <= value <= found[k].high for k, value in truth.items()])
    assert np.mean(covered, axis=0) == pytest.approx(0.95, abs=0.035)


def test_five_rows_of_one_person_tell_no_more_than_one(study, table):
    once = study(table.assign(p=(table.a > 0).astype(int)), prediction="p")
    rows = np.tile(np.arange(600), 5)
    task = replace(once.task, y=once.task.y[rows], given=once.task.given[rows])
    split = replace(once.split, test=np.arange(3000), groups=rows)
    five = evaluate(task, split, None, None)
    assert five.figures["recall"] == pytest.approx(once.result.figures["recall"], abs=0.005)


def test_noise_is_not_called_a_result(study, table):
    conclusions = study(table.assign(y=NOISE > 0)).conclusions
    assert "aydın fərqlənmir" in conclusions.verdict
    assert "təsir edən" not in repr(conclusions)


def test_trees_are_chosen_where_a_line_cannot_do(study, table):
    found = study(table.assign(y=(table.a > 0) ^ (table.b > 0)))
    assert "ağac" in found.training.model.name and found.result.figures["roc_auc"].low > 0.9


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("kind", ["binary", "multiclass", "numeric"])
def test_explanations_are_the_exact_shapley_values(study, table, monkeypatch, learner, kind):
    y = {
        "binary": table.y,
        "multiclass": np.digitize(table.a + NOISE, [-1, 1]),
        "numeric": table.a + NOISE,
    }
    table = table.assign(
        y=y[kind],
        b=table.b.where(table.c < 1),
        c=np.where(NOISE > 0.5, "Bakı", np.where(table.c > 0, "Quba", None)),
        day=pd.Timestamp("2024") + pd.to_timedelta(table.c * 99, "D"),
    )[:160]
    monkeypatch.setattr(explaining, "BACKGROUND_ROWS", 160)
    found = study(table)
    task, split = found.task, found.split
    model = fit(learner, task, list(task.features), split.train, 0)
    explanation = explaining.explain(task, split, model)
    x, background = (
        model.encoder(task.features.iloc[rows]) for rows in (split.test[:1], split.train)
    )
    f = getattr(model.estimator, "decision_function", model.estimator.predict)

    def value(masks):
        return [f(np.where(mask, x, background)).mean(axis=0).flat[0] for mask in masks]

    assert explanation.values[0].reshape(4, -1)[:, 0] == pytest.approx(exact_shapley(value, 4))
    assert explanation.predictions[0] == pytest.approx(f(x)[0])
    assert explanation.data[0, 0] == task.features["a"][split.test[0]]
