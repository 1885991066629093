"""The three projects: their tables, their steps' verdicts and their notebooks."""

import builtins
import re
import runpy
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from arshin.checks import ArshinError
from arshin.course import cells
from arshin.course.lessons import lesson06a, lesson11a, lesson16
from arshin.course.outline import outline
from arshin.data.bank import COUNTERS, load_bank

ROOT = Path(__file__).parents[2]
TIME = runpy.run_path(ROOT / "scripts/lesson_time.py")
PROJECTS = {lesson.id: lesson for lesson in outline() if lesson.is_project}

each_project = pytest.mark.parametrize("number", PROJECTS)

# What a reader might have typed before the answers below.
TOOLS = """
import functools, numpy as np, pandas as pd, shap
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import *
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline

def cost(rows, refused, loss=3000, profit=400):
    return np.where(rows["batıb"], loss * ~refused, profit * refused)

def by_grid(rows, **prices):
    grid = np.arange(0.002, 1, 0.002)
    best = min(grid, key=lambda h: cost(rows, rows["satıcı_xalı"] > h, **prices).sum())
    return best, cost(rows, rows["satıcı_xalı"] > best).mean()

def both(rows):
    return cost(rows, rows["köhnə_xal"] <= 530), cost(rows, rows["satıcı_xalı"] >= cheapest[0])

def by_formula(rows, reach=2, paired=True):
    old, new = both(rows)
    spread = (old - new).std() if paired else np.hypot(old.std(), new.std())
    return (old - new).mean() + np.array([0, -reach, reach]) * spread / len(rows) ** 0.5

def saved(outcomes, risks, threshold=0.12):
    (_, fp), (_, tp) = confusion_matrix(outcomes, np.asarray(risks) >= threshold)
    return (3000 * tp - 400 * fp) / len(outcomes)

def forest_of(rows, names, **options):
    forest = RandomForestClassifier(30, max_depth=7, random_state=1, **options)
    model = make_pipeline(new_encoder(), forest).fit(rows[names], rows["batıb"])
    return model, saved(test["batıb"], risks(model, test))

def without(*names):
    return [name for name in columns if name not in names]

def risks(model, rows):
    return model.predict_proba(rows[model.feature_names_in_])[:, 1]

def explained(model, row, others, keep):
    masker = shap.maskers.Independent(model[0].transform(others), max_samples=keep)
    return shap.TreeExplainer(model[-1], masker)(model[0].transform(row))[0]

def lamp_shares(*arguments):
    explanation = explained(*arguments)[:, 1]
    return pd.Series(explanation.values, explanation.feature_names)

def summed(phi):
    heads = phi.index.str.split("_").str[0]
    return phi.groupby(heads.where(heads.isin(WORDS), phi.index)).sum()

def by_kernel(model, row, others):
    stack = pd.concat([row, others])
    def predict(sources):  # each cell names the row that it is taken from
        places = sources.astype(int)
        mixed = {name: stack[name].to_numpy()[places[:, j]] for j, name in enumerate(row)}
        return model.predict_proba(pd.DataFrame(mixed))[:, 1]
    sources = np.tile(np.arange(len(stack), dtype=float)[:, None], row.shape[1])
    explainer = shap.KernelExplainer(predict, sources[1:])
    np.random.seed(0)
    values = explainer.shap_values(sources[0], nsamples=300, l1_reg=False, silent=True)
    return pd.Series(values, row.columns)

@functools.cache
def final():
    return new_model().fit(X, y)

def top_three(shares_of, others):
    others = others[X.columns].tail(100)
    shares = shares_of(final(), today[X.columns].head(1), others)
    return risks(final(), others).mean(), shares.nlargest(3).to_dict()

def by_tree(model, row, others):
    return summed(lamp_shares(model, row, others, 100))

def approved():
    return today[risks(final(), today) < 0.12]

def by_folds(folds):
    found = pd.Series(0.0, X.index)
    for inside, outside in folds.split(X, y, loans["müştəri"]):
        model = new_model().fit(X.iloc[inside], y.iloc[inside])
        found.iloc[outside] = risks(model, X.iloc[outside])
    return found

def group_saving(column, value, risks):
    inside = loans[column] == value
    return column, value, saved(y[inside], np.asarray(risks)[inside])
"""

# For each step: a sound answer that differs from the model answer, and then wrong ones.
# A wrong answer may use the step's own name for the right one.
REPORT = ["tuple(mistakes)[::-1]", "range(1, 8)", "mistakes[:2]"]
ANSWERS = {
    "06a": {
        "baseline": [
            "np.round([((pilot['satıcı_xalı'] > 0.5) == pilot['batıb']).mean(),"
            " 1 - pilot['batıb'].mean(),"
            " (pilot.loc[pilot['batıb'] == 1, 'satıcı_xalı'] > 0.5).mean()], 3)",
            "[100 * each for each in baseline]",
            "baseline[0], pilot['batıb'].mean(), baseline[2]",
            "*baseline[:2], precision_score(pilot['batıb'], pilot['satıcı_xalı'] >= 0.5)",
            "np.round(baseline, 2)",
        ],
        "ranking": [
            "*(2 * auc(*roc_curve(pilot['batıb'], score, pos_label=label)[:2]) - 1"
            " for score, label in [(pilot['köhnə_xal'], 0), (pilot['satıcı_xalı'], 1)]),"
            " recall_score(pilot['batıb'], pilot['satıcı_xalı'].rank(pct=True) > 0.9)",
            "2 * roc_auc_score(pilot['batıb'], pilot['köhnə_xal']) - 1, *ranking[1:]",
            "(ranking[0] + 1) / 2, (ranking[1] + 1) / 2, ranking[2]",
            "ranking[0], 2 * roc_auc_score(pilot['batıb'], pilot['satıcı_xalı'] >= 0.5) - 1,"
            " ranking[2]",
            "*ranking[:2], pilot.nlargest(800, 'satıcı_xalı')['batıb'].mean()",
            "*ranking[:2], pilot.nsmallest(800, 'satıcı_xalı')['batıb'].sum()"
            " / pilot['batıb'].sum()",
        ],
        "cheapest": [
            "by_grid(earlier)",
            "by_grid(pilot)",
            "400 / 3400, cost(earlier, earlier['satıcı_xalı'] >= 400 / 3400).mean()",
            "by_grid(earlier, loss=400, profit=3000)",
            "cheapest[0], cheapest[1] * len(earlier)",
            "0.2, cost(earlier, earlier['satıcı_xalı'] >= 0.2).mean()",
            "cheapest[0], cost(earlier, earlier['satıcı_xalı'] >= cheapest[0], profit=0).mean()",
        ],
        "benefit": [
            "by_formula(later)",
            "by_formula(pilot)",
            "by_formula(later, reach=1.64)",
            "-by_formula(later, reach=-2)",
            "by_formula(later) * len(later)",
            "by_formula(later) - 20",
            "benefit[0], *np.percentile(np.subtract(*both(later)), [2.5, 97.5])",
            "by_formula(later, paired=False)",
        ],
        "mistakes": REPORT,
    },
    "11a": {
        "first": [
            "forest_of(train, columns)",
            "forest_of(train, [*columns, 'satıcı_xalı'])",
            "forest_of(pilot, columns)",
            "forest_of(train, columns, class_weight='balanced')",
            "first[0], saved(train['batıb'], risks(first[0], train))",
            "first[0], saved(test['batıb'], risks(first[0], test), 0.5)",
            "first[0], cost(test, risks(first[0], test) >= 0.12).mean()",
            "forest_of(train, columns[:-1])",
            "first[0], saved(pilot['batıb'], risks(first[0], pilot))",
        ],
        "shares": [
            "by_kernel(first[0], applicant, background).to_dict()",
            "explained(first[0], applicant, background, 300)",
            "explained(first[0], applicant, background, 300)[:, 0]",
            "100 * lamp_shares(first[0], applicant, background, 300)",
            "explained(first[0], applicant, background, 100)[:, 1]",
        ],
        "leak": [
            "(train[columns].std(numeric_only=True) / today.std(numeric_only=True)).idxmax()",
            "first[0][-1].feature_names_in_[first[0][-1].feature_importances_.argmax()]",
            "traps.rising",
        ],
        "clean": [
            "forest_of(train, without(leak,"
            " today.corrwith(today['cins'] == 'kişi', numeric_only=True).abs().idxmax()))",
            "forest_of(train, [*without(leak, traps.proxy), 'köhnə_xal'])",
            "forest_of(test, without(leak, traps.proxy))",
            "forest_of(train, without(leak, traps.proxy), class_weight='balanced')",
            "clean[0], saved(train['batıb'], risks(clean[0], train))",
            "clean[0], saved(test['batıb'], risks(clean[0], test), 0.5)",
            "clean[0], cost(test, risks(clean[0], test) >= 0.12).mean()",
            "forest_of(train, without(traps.proxy))",
            "forest_of(train, without(leak))",
            "forest_of(train, without(leak, traps.honest))",
            "clean[0], 3000 * (test['batıb'] * (risks(clean[0], test) >= 0.12)).mean()",
        ],
        "mistakes": REPORT,
    },
    "16": {
        "unseen": [
            "by_folds(GroupKFold(4))",
            "(unseen >= 0.5).astype(int)",
            "1 - unseen",
            "cross_val_predict(new_model(), X, y, cv=2, method='predict_proba')[:, 1]",
            "np.concatenate([np.array(unseen)[rows]"
            " for _, rows in GroupKFold(3).split(X, y, loans['müştəri'])])",
        ],
        "next_year": [
            "risks(new_model().set_params(randomforestclassifier__random_state=1)"
            ".fit(X[loans['tarix'] < '2023-07'], y[loans['tarix'] < '2023-07']), last)",
            "(next_year >= 0.5).astype(int)",
            "np.column_stack([1 - next_year, next_year])",
            "by_folds(GroupKFold(2))[loans['il'] == 2024]",
        ],
        "weak": [
            "min((group_saving(name, value, unseen) for name in WORDS for value in set(X[name])),"
            " key=lambda group: group[2])",
            "group_saving(*traps.risky, unseen)",
            "group_saving('il', 2024, unseen)",
            "group_saving(*traps.weak, shuffled)",
            "group_saving('iş', 'özəl', unseen)",
            "*traps.weak, saved(y, unseen)",
        ],
        "reasons": [
            "top_three(by_kernel, approved())",
            "1 - reasons[0], -reasons[1]",
            "reasons[0], {'iş_sərbəst': 0.02, **reasons[1].head(2)}",
            "risks(final(), today).mean(), top_three(by_tree, today)[1]",
            "reasons[0], pd.Series(final()[-1].feature_importances_, final()[-1].feature_names_in_)"
            ".nlargest(3)",
        ],
        "mistakes": REPORT,
    },
}


def notebook_of(number):
    return nbformat.read(ROOT / f"notebooks/{PROJECTS[number].stem}.ipynb", as_version=4)


def import_without_arshin(name, *rest):
    assert not name.startswith("arshin")
    return builtins.__import__(name, *rest)


def desk_of(number, seed):
    """The variables after Run All with nothing done, had only the files come from arshin."""
    desk = {
        "__builtins__": {**vars(builtins), "__import__": import_without_arshin},
        "folder": PROJECTS[number].module.deal(seed),
    }
    for cell in notebook_of(number).cells:
        if cells.has_tag(cell, cells.SET_UP):
            exec(cell.source.partition("from arshin")[0], desk)
        elif cell.cell_type == "code" and not re.search(r"(?m)^(lesson\.|record\()", cell.source):
            exec(cell.source, desk)
    return desk


def model_answer(step, desk):
    """Only the result is kept: a reader who solved the step otherwise has nothing else of it."""
    scope = dict(desk)
    exec(step.source, scope)
    return scope[step.name]


@pytest.mark.slow
@each_project
def test_two_sound_answers_pass_and_every_slip_is_named(number):
    desk, module = desk_of(number, 0), PROJECTS[number].module
    assert list(ANSWERS[number]) == list(PROJECTS[number].exercises)
    for name, step in PROJECTS[number].exercises.items():
        desk[name] = model_answer(step, desk)
        assert step.check(desk[name]), name
        scope = {**desk, "traps": module.project.value("traps")}
        exec(TOOLS, scope)
        sound, *wrong = (eval(f"({answer})", scope) for answer in ANSWERS[number][name])
        verdicts = [step.check(answer) for answer in wrong]
        assert [verdict.slip for verdict in verdicts] == [
            message for _, message in [*step.vetoes, *step.slips]
        ], name
        assert not any(verdicts) and step.check(sound), name
        desk[name] = sound  # the later model answers must work with the reader's own result


def is_named_slip(step, answer):
    verdict = step.check(answer)
    return not verdict and verdict.slip is not None


def audit_traps(value):
    accuracy, idle, recall = value("baseline")
    assert accuracy > 0.9 and abs(accuracy - idle) < 0.01 and recall < 0.12
    old_gini, new_gini, caught = value("ranking")
    assert new_gini > old_gini + 0.1 and caught > 0.25
    cheapest, (gain, low, _) = value("cheapest"), value("benefit")
    assert cheapest[0] < 0.08 and gain > 0
    for rows in ("earlier", "pilot"):
        assert is_named_slip(lesson06a.benefit, lesson06a.benefit.reference(value(rows), cheapest))
    for rows in ("later", "pilot"):
        assert is_named_slip(lesson06a.cheapest, lesson06a.cheapest.reference(value(rows)))
    return low > lesson06a.PRICE


def explanation_traps(value):
    (model, promised), (_, honest) = value("first"), value("clean")
    assert promised > honest + 10 and honest > 0
    forest, traps, train = model[-1], value("traps"), value("train")
    ranked = pd.Series(forest.feature_importances_, forest.feature_names_in_).nlargest(2)
    assert list(ranked.index) == [traps.fading, traps.leak]  # the strongest column is innocent
    on_train = lesson11a.saving(train["batıb"], lesson11a.risks_of(model, train) >= 0.12)
    assert is_named_slip(lesson11a.first, (model, on_train))
    return traps.leak, traps.proxy


def decision_traps(value):
    y, is_last = value("y"), value("loans")["il"] == 2024
    raufs, by_customer, by_date = (
        lesson16.saving(outcomes, value(risks) >= 0.12)
        for outcomes, risks in [(y, "shuffled"), (y, "unseen"), (y[is_last], "next_year")]
    )
    assert raufs * lesson16.YEARLY > 2e6 and raufs > by_customer + 25
    assert by_customer > by_date and value("weak")[2] < by_customer / 10
    assert roc_auc_score(y[is_last], value("X")[value("traps").fading][is_last]) < 0.6
    assert lesson16.risks_of(value("final"), value("applicant")).item() >= 0.12
    weak = value("weak")[:2]
    is_right = (value("unseen") >= 0.12) == y
    accuracies = {name: is_right.groupby(value("X")[name]).mean() for name in lesson16.WORDS}
    assert pd.concat(accuracies).idxmin() != weak  # accuracy must not lead to it
    assert is_named_slip(lesson16.next_year, value("unseen")[is_last])
    assert is_named_slip(lesson16.unseen, value("shuffled"))
    return weak


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "traps_in"),
    [("06a", audit_traps), ("11a", explanation_traps), ("16", decision_traps)],
)
def test_on_fifty_seeds_every_trap_is_there_and_only_sound_answers_pass(
    number, traps_in, monkeypatch
):
    monkeypatch.setattr(pd.DataFrame, "to_csv", lambda *_, **__: None)  # nothing here reads a file
    module, findings = PROJECTS[number].module, set()
    for seed in range(50):
        module.deal(seed)
        for name, step in PROJECTS[number].exercises.items():
            assert step.check(module.project.value(name)), (seed, name)
        findings.add(traps_in(module.project.value))
    assert len(findings) >= (2 if number == "06a" else 10)


def test_a_seed_gives_one_table_and_the_files_hold_it():
    bank = load_bank(3)
    read = pd.read_csv(lesson06a.deal(3) / "kreditler.csv")
    pd.testing.assert_frame_equal(read, bank.loans, check_dtype=False)
    assert not load_bank(4).loans.equals(bank.loans)
    mended = pd.read_csv(lesson16.deal(3) / "muracietler.csv")
    assert set(bank.today) - set(mended) == {bank.traps.leak, bank.traps.proxy}


@pytest.mark.parametrize("seed", range(3))
def test_three_counters_have_long_tails_and_only_the_leaks_is_gone_today(seed):
    bank = load_bank(seed)
    old, new = (table[COUNTERS] for table in (bank.loans, bank.today))
    tailed = [set(table.columns[table.max() > 5 * table.median()]) for table in (old, new)]
    innocent = {bank.traps.fading, bank.traps.rising}
    assert tailed == [{bank.traps.leak, *innocent}, innocent]


def test_blank_and_misshapen_answers_get_a_verdict_without_the_right_number():
    lesson06a.deal(0)
    for name, step in PROJECTS["06a"].exercises.items():
        assert step.check(...).status == "untried"
        for answer in (None, "söz", [], {"a": 1}, np.nan, len, pd.DataFrame({"a": [1, 2]})):
            assert step.check(answer).status == "wrong", (name, answer)
    right = lesson06a.project.value("ranking")
    message = lesson06a.ranking.check([right[0], 0.99, right[2]]).message
    assert "✓ ✗" in message and not re.search(r"\d", message)


def test_the_two_accuracies_do_not_pass_swapped():
    lesson06a.deal(7)
    vendor, idle, recall = lesson06a.project.value("baseline")
    assert 0.0007 < abs(vendor - idle) < 0.003
    assert not lesson06a.baseline.check((idle, vendor, recall))


def test_shares_pass_as_the_bare_array_that_the_lessons_take():
    import shap

    lesson11a.deal(7)
    values = lesson11a.project.value("shares").values
    for answer in (values, values[None], list(values), shap.Explanation(values)):
        assert lesson11a.shares.check(answer)
    assert is_named_slip(lesson11a.shares, -values)
    assert not lesson11a.shares.check(values[::-1]) and not lesson11a.shares.check(values[1:])


def test_a_step_follows_the_readers_own_earlier_result():
    lesson06a.deal(0)
    threshold, later = lesson06a.project.value("cheapest")[0], lesson06a.project.value("later")
    courses = lesson06a.project.value("benefit")
    assert "`cheapest`" in lesson06a.benefit.check(-1).message
    rows = lesson06a.project.value("earlier")
    cost = lesson06a.costs_of(rows["batıb"], rows["satıcı_xalı"] >= threshold * 0.95).mean()
    own = [threshold * 0.95, cost]
    assert lesson06a.cheapest.check(own)
    own[0] = 0  # changed after the check
    expected = lesson06a.benefit.reference(later, [threshold * 0.95, cost])
    assert lesson06a.project.value("benefit") == expected != courses
    assert "`cheapest`" not in lesson06a.benefit.check(-1).message


@pytest.mark.parametrize(("low", "advice"), [(21, "almağı tövsiyə"), (19, "tövsiyə etmirəm")])
def test_the_model_memo_buys_only_if_the_whole_interval_pays(low, advice, capsys):
    lesson06a.deal(0)
    lesson06a.project.accept("benefit", (35, low, 50))
    lesson06a.model_memo()
    memo = capsys.readouterr().out
    assert advice in memo and len(memo.split()) <= 150
    assert ("20 min manat zərər" in memo) == (low == 19)


@pytest.mark.slow
def test_the_later_memos_name_this_seeds_traps(capsys):
    traps = load_bank(7).traps
    for module, names, words in [
        (lesson11a, (traps.leak, traps.proxy), 150),
        (lesson16, traps.weak, 200),
    ]:
        module.deal(7)
        module.model_memo()
        memo = capsys.readouterr().out
        assert all(name in memo for name in names) and len(memo.split()) <= words


@each_project
def test_hints_lead_on_to_each_other(number, capsys):
    for name, step in PROJECTS[number].exercises.items():
        assert f"lesson.{name}.hint(2)" in step.tip
        step.hint(len(step.hints))
        assert ".hint(" not in capsys.readouterr().out
        with pytest.raises(ArshinError):
            step.hint(len(step.hints) + 1)


@each_project
def test_the_notebook_has_blank_steps_and_gives_nothing_away(number):
    notebook = notebook_of(number)
    stubs = [cell for cell in notebook.cells if cells.has_tag(cell, cells.EXERCISE)]
    for stub, name in zip(stubs, PROJECTS[number].exercises, strict=True):
        assert stub.source.endswith(f"\n{name} = ...\n\nlesson.{name}.check({name})")
    assert not re.search("Nümunə həll|✓ Düzdür|tövsiyə edirəm|stderr", str(notebook))
    steps = Path(PROJECTS[number].module.__file__).with_name("steps.py").read_text("utf-8")
    prose = steps + "".join(cell.source for cell in notebook.cells)
    assert not any(column in prose for column in COUNTERS)


@each_project
def test_states_the_time_of_each_sitting(number):
    """A step takes twice as long as an exercise, and a memo 15 minutes."""
    path = ROOT / f"notebooks/{PROJECTS[number].stem}.ipynb"
    texts = "\n".join(cell.source for cell in notebook_of(number).cells).split("> **Fasilə.**")
    minutes = [
        TIME["minutes"](sitting)
        + TIME["MINUTES"][cells.EXERCISE] * sitting[cells.EXERCISE]
        + 15 * text.count("### Sizin arayışınız")
        for sitting, text in zip(TIME["sittings"](path), texts, strict=True)
    ]
    said = re.findall(r"\d+", re.search(r"\*\*Vaxt:\*\* (.*?) dəqiqə", texts[0])[1])
    assert len(minutes) == 2 and max(minutes) <= 45
    assert list(map(int, said)) == [5 * round(each / 5) for each in minutes]
