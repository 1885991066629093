import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.inspection import permutation_importance
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

import arshin
from arshin.course.lessons import lesson11 as lesson
from arshin.course.lessons.lesson11.explorers import twins
from arshin.data.nhanes import load_diabetes

PEOPLE, DIABETES = load_diabetes()
TRAIN, TEST = train_test_split(PEOPLE.index, stratify=DIABETES, random_state=0)


def permutation_drop(score, X, column, order):
    rows = [[*X[i, :column], X[at, column], *X[i, column + 1 :]] for i, at in enumerate(order)]
    return score(X) - score(np.array(rows))


INDEPENDENT = {
    "probability_from": lambda base, phi: expit(sum(phi, base)),
    "global_importance": lambda values: [sum(map(abs, phi)) / len(phi) for phi in values.T],
    "group_importance": lambda values, columns: (
        sum(abs(sum(row[j] for j in columns)) for row in values) / len(values)
    ),
    "loudest_feature": lambda values, names: (
        pd.DataFrame(values, columns=names).stack().abs().idxmax()[1]
    ),
    "permutation_drop": permutation_drop,
    "column_advice": lambda is_known, importance, drops: ["sil", "onsuz sına", "saxla"][
        is_known * (1 + all(drops > 0))
    ],
}


def fit_and_explain(table):
    model = GradientBoostingClassifier(n_estimators=60, random_state=0)
    model.fit(table.loc[TRAIN], DIABETES[TRAIN])
    return model, arshin.explain(model, table.loc[TEST], table.loc[TRAIN], scale="log_odds")


@pytest.fixture(scope="module")
def fitted():
    return fit_and_explain(PEOPLE)


def test_the_four_people_by_hand():
    values = np.array([[4, 1], [-4, 1], [2, 1], [-2, 0]])
    assert lesson.global_importance(values).tolist() == [3, 3 / 4]


def test_the_numbers_that_the_prose_reads_off_the_waterfalls(fitted):
    model, explanation = fitted
    row, at = PEOPLE.loc[TEST[[1]]], list(PEOPLE).index("xolesterin")
    shares = arshin.kernel_shap(model.predict_proba, row, PEOPLE.loc[TRAIN]).output()
    assert (explanation.data[1, at], round(explanation.predictions[1], 2)) == (139, 0.80)
    assert (explanation.values[1] > 0).all()
    quoted = [shares.base_values[0], shares.predictions[0], shares.values[0, at]]
    assert np.round(quoted, 2).tolist() == [0.16, 0.69, 0.14]
    probability = lesson.probability_from(explanation.base_values[1], explanation.values[1])
    assert probability == pytest.approx(model.predict_proba(row)[0, 1])


def test_low_cholesterol_counts_for_more_in_the_old(fitted):
    people = PEOPLE.loc[TEST].assign(phi=fitted[1].values[:, list(PEOPLE).index("xolesterin")])
    low = people.query("xolesterin < 150")
    assert low.query("yaş > 60").phi.mean() > 2 * low.query("yaş < 40").phi.mean() > 0


def test_the_stored_results_bear_out_the_prose(stored):
    text = stored("11").text
    low, rest = DIABETES.groupby(PEOPLE["xolesterin"] >= 150).mean()
    assert low > 1.5 * rest
    assert f"diabet: {low:.1%}\nqalanlarda: {rest:.1%}" in text
    assert (text.count("ROC AUC: 0.81"), text.count("ROC AUC: 0.84")) == (2, 1)
    assert text.split("orta |φ|\n")[1].splitlines()[1].startswith("bki")


def test_the_leak_hides_in_the_mean_and_shows_in_the_peak():
    table = lesson.with_clinic_columns(PEOPLE, DIABETES)
    assert DIABETES[table["kart"].between(6000, 6399)].all()
    model, leaky = fit_and_explain(table)
    assert leaky.feature_names[leaky.importance.argmax()] == "yaş"
    assert lesson.loudest_feature(leaky.values, leaky.feature_names) == "kart"
    drops = permutation_importance(
        model, table.loc[TEST], DIABETES[TEST], scoring="roc_auc", n_repeats=10, random_state=0
    )
    assert table.columns[np.argsort(-drops.importances_mean)[1]] == "kart"
    importance, queue = pd.Series(leaky.importance, table.columns), list(table).index("növbə")
    assert importance["növbə"] == pytest.approx(importance["bki"], rel=0.1)
    assert drops.importances[queue].min() < 0 < drops.importances[queue].max()


@pytest.mark.parametrize("correlation", [0, 0.9, 1])
def test_the_explorer_shows_a_real_ridge_models_values(correlation):
    X, phi = twins(correlation)
    model = Ridge(alpha=0.1 * len(X)).fit(X, X[:, 0])
    assert np.corrcoef(X.T)[0, 1] == pytest.approx(correlation)
    assert phi[:5] == pytest.approx(arshin.kernel_shap(model.predict, X[:5], X).values)


def test_the_step_quoted_in_the_quiz():
    assert expit(np.log([1 / 99, 1]) + 0.7).round(2).tolist() == [0.02, 0.67]


def test_parameters_choose_the_person(rerun, fitted):
    model, explanation = fitted
    assert rerun("11", person=820, suspect="kart").results == {
        "əsas əlamət": "xolesterin",
        "onun payı": pytest.approx(explanation.values[820].max()),
        "log-odds": pytest.approx(model.decision_function(PEOPLE.loc[TEST[[820]]])[0]),
    }
