"""Thresholds, costs, two models, subgroups, a saved model and its reasons."""

import re

import joblib
import numpy as np
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

from arshin import ArshinError
from arshin.report import page
from arshin.report.reasons import explain_sample, reasons_sheet


def text(found):
    return page.summary(found, None).text


def test_a_reversed_score_is_told_and_then_read_as_meant(study, table):
    table["bal"] = (600 - 50 * table.a).round()
    as_is = study(table, score=["bal"])
    assert "tərsinə" in text(as_is) and "--reverse" in page.for_analyst(as_is).text
    found = study(table, score=["bal"], reverse=True, threshold=580.0)
    assert found.result.rough.value == pytest.approx(metrics.roc_auc_score(table.y, -table.bal))
    assert found.result.said.sum() == (table.bal <= 580).sum()
    assert page.figures(found)["threshold"] == 580


def test_the_saving_is_against_the_cheaper_constant(study, table):
    found = study(table, score=["a"], threshold=-0.2, cost_fp=10.0, cost_fn=70.0)
    (_, fp), (fn, _) = metrics.confusion_matrix(table.y, table.a >= -0.2)
    saving = 10 * (table.y == 0).sum() - (10 * fp + 70 * fn)
    assert found.result.saving.low < found.result.saving.value == saving < found.result.saving.high
    assert "hamını müsbət saymaqla" in text(found)


def test_costs_move_the_threshold(study, tables):
    random = tables(0).random
    table = tables(0).noise(20_000).assign(p=random.random(20_000))[["p"]]
    table["y"] = (random.random(20_000) < table.p) * 1
    found = study(table, score=["p"], cost_fp=1.0, cost_fn=4.0)
    assert found.result.threshold == pytest.approx(1 / (1 + 4), abs=0.04)


def test_a_threshold_tuned_on_noise_saves_nothing(study, tables):
    found = [
        study(tables(k).noise()[["a", "y"]], score=["a"], cost_fp=1, cost_fn=1) for k in range(20)
    ]
    assert np.mean([own.result.saving.value for own in found]) < 0


def test_two_scores_are_compared(study, table):
    table["yeni"] = table.a + table.b
    found = study(table, score=["c", "yeni"])
    assert "«c» modeli «yeni» modelindən pisdir" in text(found)
    areas = {
        f["model"]: f["value"] for f in page.figures(found)["figures"] if f["metric"] == "roc_auc"
    }
    assert areas == pytest.approx(
        {n: metrics.roc_auc_score(table.y, table[n]) for n in ("c", "yeni")}
    )
    assert "«b» modelindən aydın fərqlənmir" in text(study(table, score=["a", "b"]))


def test_a_failing_subgroup_is_named_and_small_ones_raise_no_alarm(study, tables):
    table = tables(0).signal(1500)
    table["region"] = np.where(table.index < 400, "şimal", "cənub")
    table["filial"] = [f"F{k % 90}" if k % 7 else None for k in table.index]
    table["bal"] = (table.a + table.b).where(table.region == "cənub", table.c)
    lines = text(study(table, score=["bal"], by=["region", "filial", "c"]))
    assert "«region» üzrə model bu qruplarda aydın zəifdir: «şimal»" in lines
    assert "«filial» üzrə aydın zəif qrup tapılmadı" in lines


@pytest.fixture
def saved(tmp_path):
    def save(model):
        joblib.dump(model, tmp_path / "m.joblib")
        return str(tmp_path / "m.joblib")

    return save


@pytest.fixture
def clients(table):
    return table.assign(
        iş=np.where(table.c > 0, "var", "yox"), y=table.y.map({1: "batıq", 0: "sağlam"})
    )


@pytest.mark.parametrize("last", [LogisticRegression(), LinearSVC()])
def test_a_saved_pipeline_is_judged_and_explained_on_its_own_columns(study, clients, saved, last):
    encode = make_column_transformer((OneHotEncoder(), ["iş"]), remainder="passthrough")
    X = clients[["iş", "b", "a"]]
    model = make_pipeline(encode, last).fit(X, clients.y)
    found = study(clients, positive="batıq", model=saved(model))
    actual = clients.y == "batıq"
    figures = found.result.figures
    assert figures["roc_auc"].value == pytest.approx(
        metrics.roc_auc_score(actual, -model.decision_function(X))
    )
    assert figures["f1"].value == pytest.approx(
        metrics.f1_score(actual, model.predict(X) == "batıq")
    )
    explanation = explain_sample(found)
    assert explanation.feature_names == ["iş", "b", "a"]
    np.testing.assert_allclose(
        explanation.predictions, found.result.scores[: len(explanation)], atol=1e-6
    )


def test_reasons_follow_the_file_s_rows(study, table, saved):
    table = table.assign(y=3 * table.a - table.b + table.c / 9, ad=[f"={k}" for k in table.index])
    model = LinearRegression().fit(table[["a", "b"]], table.y)
    header, *rows = reasons_sheet(study(table, model=saved(model)))
    assert header[:7] == ["sətir", "ad", "y", "proqnoz", "səbəb_1", "dəyər_1", "pay_1"]
    phi = (table[["a", "b"]] - table[["a", "b"]].mean()) * model.coef_
    for k, (number, name, _, said, reason, cell, share, *_) in enumerate(rows):
        assert (number, name, reason) == (k + 1, f"={k}", phi.loc[k].abs().idxmax())
        assert (cell, share) == pytest.approx((table.loc[k, reason], phi.loc[k, reason]))
        assert said == pytest.approx(model.intercept_ + table.loc[k, ["a", "b"]] @ model.coef_)


@pytest.mark.parametrize("shape", [lambda t: t.a + t.b, lambda t: t.a * t.b], ids=["line", "trees"])
@pytest.mark.parametrize("cuts", [None, [0], [-0.4, 0.4]], ids=["numbers", "two", "three"])
def test_the_report_s_own_model_is_explained(study, clients, shape, cuts):
    y = shape(clients) + np.random.default_rng(0).normal(0, 0.3, 400)
    clients = clients.assign(
        y=y if cuts is None else np.digitize(y, cuts),
        c=clients.c.where(y > -9).mask(clients.index < 9),
    )
    found = study(clients)
    explanation = explain_sample(found)
    weight = explanation.importance.reshape(4, -1).sum(axis=1)
    assert {explanation.feature_names[k] for k in np.argsort(-weight)[:2]} == {"a", "b"}
    assert not explanation.stderr.any() and set(explanation.data[:, 3]) == {"var", "yox"}
    assert len(reasons_sheet(found)) == 401


@pytest.mark.parametrize(
    ("fit", "cause"),
    [
        (lambda t: LogisticRegression().fit(t[["a"]].assign(gəlir=1), t.y), "yoxdur: «gəlir»"),
        (
            lambda t: LogisticRegression().fit(t[["a"]], (t.y == "batıq") * 1),
            "«0», «1».*«batıq», «sağlam»",
        ),
        (lambda t: LogisticRegression().fit(t[["a"]].to_numpy(), t.y), "1 adsız sütun"),
        (lambda t: LogisticRegression().fit(t[["a"]].assign(iş=1), t.y), "işləmədi: «a», «iş»"),
        (lambda t: LinearRegression().fit(t[["a"]], t.b), "ədəd proqnozlaşdırır"),
        (lambda t: LogisticRegression(), "öyrədilmiş"),
        (lambda t: {"model": 1}, "«dict»"),
    ],
)
def test_a_model_that_does_not_fit_the_table(study, clients, saved, fit, cause):
    with pytest.raises(ArshinError, match=cause):
        study(clients, positive="batıq", model=saved(fit(clients)))


def test_a_file_that_is_no_model(study, table, tmp_path):
    with pytest.raises(ArshinError, match="tapılmadı"):
        study(table, model=str(tmp_path / "m.pkl"))
    (tmp_path / "m.pkl").write_text("a,b\n1,2")
    with pytest.raises(ArshinError, match="açılmadı"):
        study(table, model=str(tmp_path / "m.pkl"))


@pytest.mark.parametrize(
    "model",
    [FixedThresholdClassifier(LogisticRegression(), threshold=0.15), KNeighborsClassifier(2)],
    ids=["its own threshold", "ties at one half"],
)
def test_a_saved_model_s_decisions_are_its_own(study, table, saved, model):
    X = table[["a", "b"]]
    result = study(table, model=saved(model.fit(X, table.y))).result
    assert result.said.tolist() == model.predict(X.loc[result.task.table.index]).tolist()


@pytest.mark.parametrize("choices", [{}, {"cost_fp": 1, "cost_fn": 4}])
def test_the_printed_rule_gives_the_printed_counts(study, table, choices):
    found = study(table, score=["a"], **choices)
    threshold = page.figures(found)["threshold"]
    (_, fp), (_, tp) = metrics.confusion_matrix(table.y, table.a >= threshold)
    assert re.search(f"ən azı {threshold} olan.*tapdığı: {tp} .*siqnal: {fp}\\.", text(found))
    assert choices or tp + fp == table.y.sum()


def test_a_score_that_runs_the_other_way_is_turned_before_it_is_compared(study, table):
    found = study(table.assign(köhnə=600 - 50 * (table.a + table.b)), score=["a", "köhnə"])
    assert "«köhnə» tərsinə işləyir" in text(found) and "«köhnə» modelindən pisdir" in text(found)


def test_predictions_meet_the_best_column_on_their_own_metric(study, table):
    found = study(table.assign(p=(table.a + table.b > 1) * 1), prediction=["p"])
    single = metrics.balanced_accuracy_score(found.single.y, found.single.said)
    assert f"balanslı accuracy {single:.1%} olur" in text(found)
    assert found.single.said.sum() == found.result.said.sum()


def test_a_subgroup_s_recall_is_counted_on_its_positive_rows(study, table):
    found = study(table.assign(k=table.c > 0), score=["a"], by=["k"])
    recall, specificity = found.subgroups["k"]
    assert recall[True].rows == table.y[table.c > 0].sum()
    assert specificity[True].rows == (1 - table.y[table.c > 0]).sum()
