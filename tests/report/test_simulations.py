"""How often the verdict errs, how often its intervals hold the truth, and how wide they are.

`pytest -s` prints the figures.
"""

from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from arshin.report import run
from arshin.report.page import Report

pytestmark = pytest.mark.slow

NOISE = {
    "plain": lambda t: t.noise(120),
    "people": lambda t: t.people(30, 5),
    "copies": lambda t: t.copies(100),
    "drift": lambda t: t.drift(160),
    "drifting classes": lambda t: t.drift().assign(y=lambda d: (d.y.diff(40).bfill() > 0) * 1),
    "three classes": lambda t: t.noise(120).assign(y=t.random.integers(0, 3, 120)),
}


@pytest.fixture
def no_rival(monkeypatch):
    """The best single column takes much time, and no part in these figures."""
    monkeypatch.setattr(run, "_rivals", lambda *_: (None, None))


def test_a_model_trained_on_noise_is_seldom_called_better(study, tables, no_rival):
    false = {
        name: sum(study(make(tables(seed))).result.standing > 0 for seed in range(25))
        for name, make in NOISE.items()
    }
    print(f"\ntrained, of 25 each: {false}")
    assert sum(false.values()) <= 0.05 * 25 * len(NOISE)


@pytest.mark.parametrize("name", NOISE)
def test_own_answers_that_are_noise_are_seldom_called_better(study, tables, no_rival, name):
    def is_better(table):
        if name == "three classes":
            table["a"] = np.digitize(table.a, [-0.4, 0.4])
        role = "score" if table.y.nunique() == 2 else "prediction"
        return study(table, **{role: ["a"]}).result.standing > 0

    false = sum(is_better(NOISE[name](tables(seed))) for seed in range(120))
    print(f"\nown answers, {name}: {false} of 120")
    assert false <= 0.05 * 120


def draw(kind, random, people, visits=1):
    """`p` is a model's answer. A person's visits share the target and most of `x`."""
    x, luck = random.normal(size=(2, people)).repeat(visits, axis=1)
    y = {
        "two": (x + luck > 1) * 1,
        "three": np.digitize(x + luck / 2, [0.5, 1.3]),
        "skewed": np.exp(0.7 * x + 0.7 * luck),
        "very skewed": np.exp(1.06 * x + 1.06 * luck),
    }[kind]
    x = x + random.normal(0, 0.2, len(x))
    p = {"two": x, "three": np.digitize(x, [0.5, 1.3])}.get(kind, np.exp(0.7 * x))
    return pd.DataFrame({"y": y, "p": p, "kim": np.arange(len(y)) // visits})


def truth(result, y, answers):
    """scikit-learn's figures for the same rule on a population."""
    if result.task.kind == "numeric":
        misses = abs(y - answers)
        return {
            "mae": misses.mean(),
            "rmse": (misses**2).mean() ** 0.5,
            "r2": metrics.r2_score(y, answers),
        }
    if result.task.kind == "multiclass":
        matrix = np.bincount(3 * y + answers, minlength=9).reshape(3, 3)
        f1 = 2 * matrix.diagonal() / (matrix.sum(axis=0) + matrix.sum(axis=1))
        return {"macro_f1": f1.mean(), "accuracy": np.mean(y == answers)}
    tn, fp, fn, tp = np.bincount(2 * y + (answers >= result.threshold), minlength=4) / len(y)
    ranks = answers.argsort().argsort()
    return {
        "roc_auc": (ranks[y == 1].mean() - ranks[y == 0].mean()) / len(y) + 0.5,
        "balanced_accuracy": (tp / (tp + fn) + tn / (tn + fp)) / 2,
        "precision": tp / (tp + fp),
        "recall": tp / (tp + fn),
        "f1": 2 * tp / (2 * tp + fp + fn),
        "accuracy": tp + tn,
        "saving": len(result.y) * (min(tn + fp, 4 * (tp + fn)) - fp - 4 * fn),
    }


def coverage(study, kind, repeats, visits=1, trained=False, shape=lambda t: t, **choices):
    """For each metric, the share of tables whose interval holds the population's figure, and its
    median width in ideal widths: those of the middle 95% of the figure's real errors."""
    random, seen = np.random.default_rng(0), defaultdict(list)
    world = draw(kind, random, 20_000 if trained else 400_000 if "skewed" in kind else 40_000)
    y, p = world.y.to_numpy(), world.p.to_numpy()
    role = {} if trained else {"score" if kind == "two" else "prediction": ["p"]}
    for _ in range(repeats):
        table = shape(draw(kind, random, 250 if visits == 1 else 100, visits))
        found = study(table, **role, **choices)
        result = found.result
        said = [found.trainer.answers(fit[0], p[:, None]) for fit in result.trial.fits] or [p]
        true = pd.DataFrame([truth(result, y, own) for own in said]).mean()
        figures = result.figures | ({"saving": result.saving} if "cost_fp" in choices else {})
        for name, figure in figures.items():
            if name != "gini" and not np.isnan(figure.low):
                seen[name].append(np.array(figure) - true[name])
    found = pd.DataFrame(index=["coverage", "width"])
    for name, own in seen.items():
        error, low, high = np.transpose(own)
        ideal = np.ptp(np.quantile(error, [0.025, 0.975]))
        found[name] = np.mean((low <= 0) & (high >= 0)), np.median(high - low) / ideal
    print(f"\n{kind}, {visits} visits, {choices}\n{found.round(2).to_string()}")
    return found.T


COSTS = {"cost_fp": 1, "cost_fn": 4}


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("two", {}),
        ("two", COSTS),
        ("two", {"visits": 4, **COSTS}),
        ("two", {"visits": 4}),
        ("three", {}),
        ("skewed", {}),
        ("skewed", {"visits": 4}),
        ("very skewed", {}),
    ],
)
def test_intervals_on_own_answers_cover(study, no_rival, kind, options):
    # With visits and costs, 150 tables are too few to tell 96% from 98%.
    repeats = 400 if {"visits", "cost_fp"} <= set(options) else 150
    found = coverage(study, kind, repeats, **options)
    assert found.coverage.min() >= 0.9 and found.coverage.mean() <= 0.98
    assert found.width.max() <= 2


@pytest.mark.parametrize("kind", ["two", "three", "skewed"])
def test_intervals_on_a_trained_model_cover(study, kind):
    found = coverage(study, kind, 50, trained=True)
    assert found.coverage.min() >= 0.9


def stale(table):
    """In the first half of the time, the answers belong to other rows."""
    early = table.index < len(table) / 2
    return table.assign(p=table.p.mask(early, table.p.to_numpy()[::-1]))


NEW_PEOPLE = {"visits": 4, "group": "kim", "drop": ["kim"]}
LATEST = {"shape": stale, "time": "kim", "drop": ["kim"]}


@pytest.mark.parametrize("split", [NEW_PEOPLE, LATEST], ids=["new people", "latest"])
@pytest.mark.parametrize(("kind", "costs"), [("two", COSTS), ("skewed", {})])
def test_intervals_on_a_stricter_split_cover(study, split, kind, costs):
    found = coverage(study, kind, 50, trained=True, **split, **costs)
    assert found.coverage.min() >= 0.9


def with_rival(table, random):
    """A noisier model `q`, and four districts, from a half of the people to a sixteenth."""
    noise, lot = random.normal(size=(2, len(table)))[:, table.kim]
    q = table.p + noise if table.y.nunique() == 2 else table.p * np.exp(noise / 2)
    return table.assign(q=q, rayon=np.digitize(lot, [0, 0.8, 1.5]))


def gap_and_subgroup_coverage(study, kind, visits, repeats):
    """Also the share of tables with no district called weak: none is."""
    random, hits = np.random.default_rng(0), defaultdict(list)
    world = with_rival(draw(kind, random, 100_000), random)
    y, p, q = (world[name].to_numpy() for name in "ypq")
    role, metric = ("score", "roc_auc") if kind == "two" else ("prediction", "mae")
    exact = metrics.roc_auc_score if kind == "two" else metrics.mean_absolute_error
    whole = exact(y, p)
    gap = whole - exact(y, q)
    for _ in range(repeats):
        table = with_rival(draw(kind, random, 400 // visits, visits), random)
        found = study(table, by=["rayon"], **{role: ["p", "q"]})
        _, low, high = found.result.against(found.second, metric).lead
        hits["gap"].append(low <= found.result.sign * gap <= high)
        for _, low, high in (part.figure for part in found.subgroups[0].parts):
            if not np.isnan(low):
                hits["subgroup"].append(low <= whole <= high)
        hits["no alarm"].append(not found.subgroups[0].weak)
    return {name: np.mean(own) for name, own in hits.items()}


@pytest.mark.parametrize("kind", ["two", "skewed"])
@pytest.mark.parametrize("visits", [1, 4])
def test_intervals_on_a_gap_and_on_subgroups_cover(study, no_rival, kind, visits):
    found = gap_and_subgroup_coverage(study, kind, visits, 80)
    print(f"\n{kind}, {visits} visits: {found}")
    assert min(found.values()) >= 0.9, found


def faintly_alike(heading, repeats=200):
    """Tables of 25 people with 20 visits each. A visit's luck is a quarter the person's."""
    random = np.random.default_rng(0)
    x, luck = random.normal(size=(2, 200_000))
    true = metrics.roc_auc_score(x + luck > 0.8, x + random.normal(0, 0.2, len(x)))
    for _ in range(repeats):
        x, own = random.normal(size=(2, 25)).repeat(20, axis=1)
        y = x + 0.5 * own + 0.75**0.5 * random.normal(size=500) > 0.8
        cells = {"y": y, "p": x + random.normal(0, 0.2, 500), heading: np.arange(500) // 20}
        yield pd.DataFrame(cells), true


@pytest.mark.parametrize(("heading", "choices"), [("müştəri_id", {}), ("kim", {"group": "kim"})])
def test_faintly_alike_people_who_are_named_are_allowed_for(study, no_rival, heading, choices):
    hits = []
    for table, true in faintly_alike(heading):
        _, low, high = study(table, score=["p"], **choices).result.figures["roc_auc"]
        hits.append(low <= true <= high)
    print(f"\nfaintly alike, {heading}, {choices}: {np.mean(hits)}")
    assert np.mean(hits) >= 0.9


def test_faintly_alike_people_who_are_not_named_get_a_conditional_verdict(study, no_rival):
    hits, found = [], []
    for table, true in faintly_alike("kim"):
        own = study(table, score=["p"])
        verdict = Report(own).text().partition("\n• ")[0]
        assert "hər sətir ayrı şəxs" in verdict and "--group" in verdict
        found.append(own.result.grouped_by == "kim")
        _, low, high = own.result.figures["roc_auc"]
        hits.append(low <= true <= high)
    print(f"\nfaintly alike, unnamed: found in {np.mean(found)}, covered in {np.mean(hits)}")
