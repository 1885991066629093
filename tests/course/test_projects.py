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
from arshin.data.bank import COUNTS, SPENDING, load_bank

ROOT = Path(__file__).parents[2]
TIME = runpy.run_path(ROOT / "scripts/lesson_time.py")
PROJECTS = {lesson.id: lesson for lesson in outline() if lesson.is_project}

each_project = pytest.mark.parametrize("number", PROJECTS)

# What a reader might have typed before the answers below.
TOOLS = """
import numpy as np, pandas as pd, shap
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import *
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline

def cost(rows, refused, loss=3000, profit=400):
    return np.where(rows["batıb"], loss * ~refused, profit * refused)

def cheapest(rows, **prices):
    old = min(range(400, 700, 5), key=lambda h: cost(rows, rows["köhnə_xal"] < h, **prices).sum())
    grid = np.arange(0.005, 1, 0.005)
    return old, min(grid, key=lambda h: cost(rows, rows["satıcı_xalı"] > h, **prices).sum())

def both(rows):
    old, new = thresholds
    return cost(rows, rows["köhnə_xal"] <= old), cost(rows, rows["satıcı_xalı"] >= new)

def saving(outcomes, risks, threshold=0.12):
    (_, fp), (_, tp) = confusion_matrix(outcomes, np.asarray(risks) >= threshold)
    return (3000 * tp - 400 * fp) / len(outcomes)

def forest_of(rows, names, **options):
    forest = RandomForestClassifier(30, max_depth=7, random_state=1, **options)
    return make_pipeline(new_recipe(), forest).fit(rows[names], rows["batıb"])

def risks(model, rows):
    return model.predict_proba(rows[model.feature_names_in_])[:, 1]

def lamp_shares(model, row, others, keep):
    masker = shap.maskers.Independent(model[0].transform(others), max_samples=keep)
    lit = model[0].transform(row)
    values = shap.TreeExplainer(model[-1], masker).shap_values(lit)
    return pd.Series(values[0, :, 1], lit.columns)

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

def gap(model):
    refused = pd.Series(risks(model, today) >= 0.12).groupby(today["cins"]).mean()
    return refused.max() - refused.min()

def by_folds(folds):
    found = pd.Series(0.0, X.index)
    for inside, outside in folds.split(X, y, loans["müştəri"]):
        model = new_model().fit(X.iloc[inside], y.iloc[inside])
        found.iloc[outside] = risks(model, X.iloc[outside])
    return found

def group_saving(column, value):
    inside = loans[column] == value
    return column, value, saving(y[inside], np.asarray(unseen)[inside])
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
        "gini": [
            "[2 * auc(*roc_curve(pilot['batıb'], score, pos_label=label)[:2]) - 1"
            " for score, label in [(pilot['köhnə_xal'], 0), (pilot['satıcı_xalı'], 1)]]",
            "2 * roc_auc_score(pilot['batıb'], pilot['köhnə_xal']) - 1, gini[1]",
            "[(each + 1) / 2 for each in gini]",
            "gini[0], 2 * roc_auc_score(pilot['batıb'], pilot['satıcı_xalı'] >= 0.5) - 1",
        ],
        "caught": [
            "[recall_score(pilot['batıb'], risk >= risk.quantile(0.9))"
            " for risk in (-pilot['köhnə_xal'], pilot['satıcı_xalı'])]",
            "caught[0], pilot.nlargest(800, 'satıcı_xalı')['batıb'].mean()",
            "pilot.nlargest(800, 'köhnə_xal')['batıb'].sum() / pilot['batıb'].sum(), caught[1]",
        ],
        "thresholds": [
            "cheapest(earlier)",
            "-thresholds[0], thresholds[1]",
            "thresholds[0], 400 / 3400",
            "cheapest(earlier, loss=400, profit=3000)",
        ],
        "gain": [
            "saving(later['batıb'], later['satıcı_xalı'], thresholds[1])"
            " - saving(later['batıb'], -later['köhnə_xal'], -thresholds[0])",
            "-gain",
            "gain * len(later)",
            "np.subtract(*both(earlier)).mean()",
            "gain - 20",
        ],
        "interval": [
            "gain + np.array([-2, 2]) * np.subtract(*both(later)).std() / len(later) ** 0.5",
            "gain + np.array([-1.64, 1.64]) * np.subtract(*both(later)).std() / len(later) ** 0.5",
            "np.percentile(np.subtract(*both(later)), [2.5, 97.5])",
            "gain + np.array([-2, 2]) * np.hypot(*np.std(both(later), axis=1)) / len(later) ** 0.5",
        ],
        "mistakes": REPORT,
    },
    "11a": {
        "model": [
            "forest_of(train, columns)",
            "forest_of(train, [*columns, 'satıcı_xalı'])",
            "forest_of(pilot, columns)",
            "forest_of(train, columns, class_weight='balanced')",
            "forest_of(train, columns[:-1])",
        ],
        "shares": [
            "by_kernel(model, applicant, background).to_dict()",
            "lamp_shares(model, applicant, background, 300)",
            "-pd.Series(shares)",
            "100 * pd.Series(shares)",
            "summed(lamp_shares(model, applicant, background, 100))",
        ],
        "leak": [
            "(loans[columns].std(numeric_only=True) / today.std(numeric_only=True)).idxmax()",
            "traps.fading",
            "traps.proxy",
        ],
        "proxy": [
            "today.select_dtypes('number').corrwith(today['cins'] == 'kişi').abs().idxmax()",
            "'cins'",
            "traps.honest",
        ],
        "clean_model": [
            "forest_of(train, train[columns].columns.drop([leak, proxy]))",
            "forest_of(train, [*clean_model.feature_names_in_, 'köhnə_xal'])",
            "forest_of(pilot, clean_model.feature_names_in_)",
            "forest_of(train, clean_model.feature_names_in_, class_weight='balanced')",
            "forest_of(train, train[columns].columns.drop(leak))",
            "forest_of(train, train[columns].columns.drop([leak, proxy, traps.fading]))",
        ],
        "change": [
            "*(saving(test['batıb'], risks(each, test)) for each in (model, clean_model)),"
            " gap(model), gap(clean_model)",
            "cost(test, risks(model, test) >= 0.12).mean(), *change[1:]",
            "saving(test['batıb'], risks(model, test), 0.5), *change[1:]",
            "*change[:2], -change[2], -change[3]",
            "*change[:2], 100 * change[2], 100 * change[3]",
        ],
        "mistakes": REPORT,
    },
    "16": {
        "unseen": [
            "by_folds(GroupKFold(4))",
            "(unseen >= 0.5).astype(int)",
            "1 - unseen",
            "shuffled",
            "np.concatenate([np.array(unseen)[rows]"
            " for _, rows in GroupKFold(3).split(X, y, loans['müştəri'])])",
        ],
        "next_year": [
            "risks(new_model().set_params(randomforestclassifier__random_state=1)"
            ".fit(X[loans['tarix'] < '2024'], y[loans['tarix'] < '2024']), last)",
            "(next_year >= 0.5).astype(int)",
            "np.column_stack([1 - next_year, next_year])",
            "unseen[loans['il'] == 2024]",
            "risks(final, last)",
        ],
        "savings": [
            "saving(y, shuffled), saving(y, unseen), saving(last['batıb'], next_year)",
            "cost(loans, shuffled >= 0.12).mean(), *savings[1:]",
            "savings[0] * len(y), savings[1] * len(y), savings[2] * len(last)",
            "[20_000 * each for each in savings]",
        ],
        "weak": [
            "min((group_saving(name, value) for name in WORDS for value in set(loans[name])),"
            " key=lambda group: group[2])",
            "group_saving(*traps.risky)",
            "group_saving('il', 2024)",
        ],
        "reasons": [
            "by_kernel(final, applicant, approved).to_dict()",
            "lamp_shares(final, applicant, approved, 100)",
            "-pd.Series(reasons)",
            "100 * pd.Series(reasons)",
            "summed(lamp_shares(final, applicant, X.head(100), 100))",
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


def audit_traps(value):
    accuracy, idle, recall = value("baseline")
    assert accuracy > 0.9 and abs(accuracy - idle) < 0.01 and recall < 0.12
    assert value("gini")[1] > value("gini")[0] + 0.1 and value("caught")[1] > value("caught")[0]
    assert value("thresholds")[1] < 0.08 and value("gain") > 0
    return value("interval")[0] > lesson06a.PRICE


def explanation_traps(value):
    promised, honest, old_gap, new_gap = value("change")
    assert promised > honest + 10 and honest > 0 and old_gap > new_gap + 0.01
    test = value("test")
    own = lesson11a.risks_of(value("model"), test)
    assert roc_auc_score(test["batıb"], own) > roc_auc_score(test["batıb"], test["satıcı_xalı"])
    return value("leak"), value("proxy")


def decision_traps(value):
    raufs, by_customer, by_date = value("savings")
    assert 1.6e6 < raufs * lesson16.YEARLY < 2.8e6 and raufs > by_customer + 30
    assert by_customer > by_date and value("weak")[2] < by_customer / 10
    last = value("loans").query("il == 2024")
    assert roc_auc_score(last["batıb"], last[value("traps").fading]) < 0.6
    return value("weak")[:2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "traps_in"),
    [("06a", audit_traps), ("11a", explanation_traps), ("16", decision_traps)],
)
def test_on_fifty_seeds_every_trap_is_there_and_every_model_answer_passes(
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


def test_only_the_leak_differs_between_past_loans_and_new_applications():
    bank = load_bank(1)
    ratios = bank.loans[COUNTS + SPENDING].std() / bank.today[COUNTS + SPENDING].std()
    assert ratios[abs(ratios - 1) > 0.1].index.tolist() == [bank.traps.leak]


def test_blank_and_misshapen_answers_get_a_verdict_without_the_right_number():
    lesson06a.deal(0)
    for name, step in PROJECTS["06a"].exercises.items():
        assert step.check(...).status == "untried"
        for answer in (None, "söz", [], {"a": 1}, np.nan, len, pd.DataFrame({"a": [1, 2]})):
            assert step.check(answer).status == "wrong", (name, answer)
    right = lesson06a.project.value("gini")
    message = lesson06a.gini.check([right[0], 0.99]).message
    assert "✓ ✗" in message and not re.search(r"\d", message)


def test_the_two_accuracies_do_not_pass_swapped():
    lesson06a.deal(7)  # they differ by 0.002 here
    vendor, idle, recall = lesson06a.project.value("baseline")
    assert not lesson06a.baseline.check((idle, vendor, recall))


def test_a_step_follows_the_readers_own_earlier_result():
    lesson06a.deal(0)
    old, new = lesson06a.project.value("thresholds")
    courses = lesson06a.project.value("gain")
    assert "`thresholds`" in lesson06a.gain.check(-1).message
    own = [old + 3, new * 1.1]
    assert lesson06a.thresholds.check(own)
    own[0] = 0  # changed after the check
    expected = lesson06a.gain.reference(lesson06a.project.value("later"), [old + 3, new * 1.1])
    assert lesson06a.project.value("gain") == expected != courses
    assert "`thresholds`" not in lesson06a.gain.check(-1).message


@pytest.mark.parametrize(("low", "advice"), [(21, "almağı tövsiyə"), (19, "tövsiyə etmirəm")])
def test_the_model_memo_buys_only_if_the_whole_interval_pays(low, advice, capsys):
    lesson06a.deal(0)
    lesson06a.project.accept("interval", (low, 50))
    lesson06a.model_memo()
    memo = capsys.readouterr().out
    assert advice in memo and len(memo.split()) <= 150
    assert ("20 min manat ziyan" in memo) == (low == 19)


@pytest.mark.slow
def test_the_later_memos_name_this_seeds_traps(capsys):
    traps = load_bank(7).traps
    for module, names, words in [
        (lesson11a, (traps.leak, traps.proxy), 150),
        (lesson16, traps.weak, 250),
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
    assert not any(column in prose for column in COUNTS + SPENDING)


@each_project
def test_states_the_time_of_each_sitting(number):
    """A step takes twice as long as an exercise, a memo 15 minutes and a letter 5."""
    path = ROOT / f"notebooks/{PROJECTS[number].stem}.ipynb"
    texts = "\n".join(cell.source for cell in notebook_of(number).cells).split("> **Fasilə.**")
    minutes = [
        TIME["minutes"](sitting)
        + TIME["MINUTES"][cells.EXERCISE] * sitting[cells.EXERCISE]
        + 15 * text.count("### Sizin arayışınız")
        + 5 * text.count("### Sizin məktubunuz")
        for sitting, text in zip(TIME["sittings"](path), texts, strict=True)
    ]
    said = re.findall(r"\d+", re.search(r"\*\*Vaxt:\*\* (.*?) dəqiqə", texts[0])[1])
    assert max(minutes) <= 45
    assert list(map(int, said)) == [5 * round(each / 5) for each in minutes]
