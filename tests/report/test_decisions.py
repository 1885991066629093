"""Thresholds, costs, two models, subgroups, a saved model and its reasons."""

import re

import joblib
import numpy as np
import pandas as pd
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
from arshin.report.page import Report
from arshin.report.reasons import explain_sample, sheets_of_study


def text(found):
    return Report(found).text()


def test_a_reversed_score_is_told_and_then_read_as_meant(study, table):
    table["bal"] = (600 - 50 * table.a).round()
    as_is = study(table, score=["bal"])
    assert "tərsinə" in text(as_is) and "--reverse" in text(as_is)
    found = study(table, score=["bal"], reverse=True, threshold=[580.0])
    assert found.result.rough.value == pytest.approx(metrics.roc_auc_score(table.y, -table.bal))
    assert found.result.said.sum() == (table.bal <= 580).sum()
    assert Report(found).figures()["threshold"] == 580


def test_the_saving_is_against_the_cheaper_constant(study, table):
    found = study(table, score=["a"], threshold=[-0.2], cost_fp=10.0, cost_fn=70.0)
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
    assert "«c» modeli «yeni» modelindən aşkar pisdir" in text(found)
    areas = {
        f["model"]: f["value"]
        for f in Report(found).figures()["figures"]
        if f["metric"] == "roc_auc"
    }
    assert areas == pytest.approx(
        {n: metrics.roc_auc_score(table.y, table[n]) for n in ("c", "yeni")}
    )
    assert "«b» modeli arasında fərq sübut olunmadı" in text(study(table, score=["a", "b"]))


def test_a_failing_subgroup_is_named_and_small_ones_raise_no_alarm(study, tables):
    table = tables(0).signal(1500)
    table["region"] = np.where(table.index < 400, "şimal", "cənub")
    table["filial"] = [f"F{k % 90}" if k % 7 else None for k in table.index]
    table["bal"] = (table.a + table.b).where(table.region == "cənub", table.c)
    lines = text(study(table, score=["bal"], by=["region", "filial", "c"]))
    assert "«region» üzrə model bu qruplarda aşkar zəifdir: «şimal»" in lines
    assert "«filial» üzrə aşkar zəif qrup tapılmadı" in lines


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
    margin = -model.decision_function(X.loc[explanation.index])
    np.testing.assert_allclose(explanation.predictions, margin, atol=1e-6)
    scores = found.result.scores[: len(explanation)]
    if hasattr(model, "predict_proba"):
        scores = np.log(scores / (1 - scores))
    np.testing.assert_allclose(explanation.predictions, scores, atol=1e-6)


def test_reasons_follow_the_file_s_rows(study, table, saved):
    table = table.assign(y=3 * table.a - table.b + table.c / 9, ad=[f"={k}" for k in table.index])
    model = LinearRegression().fit(table[["a", "b"]], table.y)
    header, *rows = sheets_of_study(study(table, model=saved(model)))["Səbəblər"]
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
    assert len(sheets_of_study(found)["Səbəblər"]) == 401


@pytest.mark.parametrize(
    ("fit", "cause"),
    [
        (lambda t: LogisticRegression().fit(t[["a"]].assign(gəlir=1), t.y), "yoxdur: «gəlir»"),
        (
            lambda t: LogisticRegression().fit(t[["a"]], (t.y == "batıq") + 1),
            "«1», «2».*«batıq», «sağlam»",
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
    with pytest.raises(ArshinError, match="açılmadı"):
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
    threshold = Report(found).figures()["threshold"]
    (_, fp), (_, tp) = metrics.confusion_matrix(table.y, table.a >= threshold)
    assert re.search(f"ən azı {threshold} olan.*tapdığı: {tp} .*siqnal: {fp} ", text(found))
    assert choices or tp + fp == table.y.sum()


@pytest.mark.parametrize("names", [["yeni", "köhnə"], ["köhnə", "yeni"]])
@pytest.mark.parametrize("thresholds", [{"yeni": 0.6}, {"yeni": 0.6, "köhnə": 570}])
def test_each_score_has_its_own_direction_and_threshold(study, table, names, thresholds):
    table = table.assign(yeni=1 / (1 + np.exp(-table.a)), köhnə=600 - 50 * (table.a + table.b))
    asked = [thresholds[name] for name in names if name in thresholds]
    figures = Report(study(table, score=names, threshold=asked)).figures()["figures"]
    found = {(own["model"], own["metric"]): own for own in figures}
    old_area = metrics.roc_auc_score(table.y, -table.köhnə)
    assert found["köhnə", "roc_auc"]["value"] == pytest.approx(old_area)
    limit = found["köhnə", "recall"]["threshold"]
    assert limit == thresholds.get("köhnə", limit) and 500 < limit < 650
    for name, flags in {"yeni": table.yeni >= 0.6, "köhnə": table.köhnə <= limit}.items():
        assert found[name, "recall"]["value"] == metrics.recall_score(table.y, flags)


def test_a_threshold_that_fits_neither_score_is_refused(study, table):
    with pytest.raises(ArshinError, match="ayrıca --threshold"):
        study(table, score=["a", "b"], threshold=[600])


def test_predictions_meet_the_best_column_on_their_own_metric(study, table):
    found = study(table.assign(p=(table.a + table.b > 1) * 1), prediction=["p"])
    single = metrics.balanced_accuracy_score(found.single.y, found.single.said)
    assert f"balanslı accuracy {single:.1%} olur" in text(found)
    assert found.single.said.sum() == found.result.said.sum()


def test_a_subgroup_is_not_weak_for_being_riskier(study, tables):
    random = tables(0).random
    level, x = random.integers(0, 3, 6000), random.normal(size=6000)
    score = x + 1.5 * level
    y = (score + random.logistic(size=6000) > 2.5) * 1
    table = pd.DataFrame({"bal": score, "qrup": level, "y": y})
    found = study(table, score=["bal"], by=["qrup"])
    ((_, _, parts),) = found.subgroups
    assert not found.subgroups[0].weak
    for part, (_, rows) in zip(parts, table.groupby("qrup"), strict=True):
        assert part.figure.value == pytest.approx(metrics.roc_auc_score(rows.y, rows.bal))
        (tn, fp), (fn, tp) = metrics.confusion_matrix(rows.y, rows.bal >= found.result.threshold)
        assert (part.counts.tp, part.counts.fp, part.counts.fn, part.counts.tn) == (tp, fp, fn, tn)


def test_a_measurement_is_no_group_and_one_house_is_no_verdict(study, tables):
    """The model misses the basement, and district 0 is three times as hard."""
    random = tables(0).random
    district, area = random.integers(0, 12, 1200), random.integers(40, 200, 1200)
    basement = random.choice(np.r_[np.zeros(30), np.arange(20, 80)], 1200)
    noise = random.normal(size=1200) * np.where(district == 0, 0.3, 0.1)
    price = 1500 * (area + 0.4 * basement) * np.exp(noise)
    table = pd.DataFrame({"sahə": area, "zirzəmi": basement, "p": 1650.0 * area, "y": price})
    table["rayon"] = [*(f"R{k}" for k in district[:-1]), "Tək"]
    table.loc[1199, "p"] = price[-1]
    found = study(table, prediction=["p"], by=["rayon"])
    assert found.result.groups is None
    assert [part.name for part in found.subgroups[0].weak] == ["R0"]
    assert [part.name for part in found.subgroups[0].parts if np.isnan(part.lead.low)] == ["Tək"]


def test_subgroups_of_one_class_or_with_no_name_are_shown(study, table):
    table["k"] = np.where(table.index < 100, table.y.map({0: "sağlam", 1: "xəstə"}), None)
    ((_, _, parts),) = study(table, score=["a"], by=["k"]).subgroups
    assert [part.name for part in parts] == ["sağlam", "xəstə", "(boş)"]
    assert [np.isnan(part.figure.value) for part in parts] == [True, True, False]


def test_rows_that_dominate_the_error_are_named(study, table):
    table = table.assign(p=table.a, y=table.a + table.b / 10)
    assert "yoxlayın: sətir" not in text(study(table, prediction=["p"]))
    table.loc[76, "y"] = 500
    assert "yoxlayın: sətir 77 (həqiqət 500," in text(study(table, prediction=["p"]))


def test_a_subgroup_with_one_positive_row_gets_no_interval_and_is_named(study, table):
    table["k"] = "çox"
    table.loc[[*table.index[table.y == 0][:30], table.y.idxmax()], "k"] = "az"
    found = study(table, score=["a"], by=["k"])
    few, many = found.subgroups[0].parts
    rows = table[table.k == "az"]
    assert few.figure.value == pytest.approx(metrics.roc_auc_score(rows.y, rows.a))
    assert np.isnan(few.figure.low) and many.figure.low > 0.5
    assert "hökm üçün sətir azdır: «az»." in text(found)
