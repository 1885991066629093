"""`explain` where it samples: error, coverage and cost, against games with known values."""

import tracemalloc

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from arshin import exact_shapley, explain, kernel_shap
from arshin.engine.kernel import asking, whole_table

TERMS = [
    (3, [0]),
    (2, [1]),
    (1, [2]),
    (1, [0, 1]),
    (0.5, [3, 4]),
    (1, [0, 5, 6]),
    (1, [1, 2, 3, 7]),
]


def polynomial(rows):
    return sum(weight * rows[:, columns].prod(axis=1) for weight, columns in TERMS)


def true_values(x, data):
    """Shapley values are linear in the game, and each term is a small game."""
    phi = np.zeros(len(x))
    for weight, columns in TERMS:

        def value(masks, columns=columns):
            return np.where(masks[:, None], x[columns], data[:, columns]).prod(axis=2).mean(axis=1)

        phi[columns] += weight * exact_shapley(value, len(columns))
    return phi


def table(N, M=14):
    rng = np.random.default_rng(N)
    data = rng.normal(size=(N + 3, M)) + rng.normal(size=(N + 3, 1)) / 2
    data[:, 2::3] = data[:, 2::3] > 0
    return data[:3], data[3:]


def runs(N, budget, seeds):
    X, data = table(N)
    found = [explain(polynomial, X, data, budget=budget, seed=seed) for seed in range(seeds)]
    errors = np.array([each.values for each in found]) - [true_values(x, data) for x in X]
    return errors[..., :8], np.array([each.stderr for each in found])[..., :8]


@pytest.mark.parametrize(
    ("N", "budget"),
    [
        (20_000, 8_000),  # a small part of the table
        pytest.param(600, 8_000, marks=pytest.mark.slow),  # half of it
        (250, 8_000),  # all of it, some rows twice
        pytest.param(100, 8_000, marks=pytest.mark.slow),  # a regression for each row
        pytest.param(20_000, 2_000, marks=pytest.mark.slow),
        pytest.param(200_000, 100_000, marks=pytest.mark.slow),
    ],
)
def test_intervals_cover_the_values_on_the_whole_table(N, budget):
    errors, stderr = runs(N, budget, 40)
    sampled = stderr > 1e-9
    assert 0.92 <= (abs(errors) <= 1.96 * stderr)[sampled].mean() <= 0.985
    assert abs(errors[~sampled]).max(initial=0) < 1e-9
    assert np.linalg.norm(errors.mean(axis=0)) < 0.4 * np.linalg.norm(errors.std(axis=0))


def test_rounds_are_joined_with_their_errors(monkeypatch):
    monkeypatch.setattr(whole_table, "MAX_GAINS", 14 * 150)
    errors, stderr = runs(20_000, 8_000, 15)
    assert 0.9 <= (abs(errors) <= 1.96 * stderr).mean() <= 0.99


def test_far_more_exact_than_a_hundred_rows_for_the_same_model_rows():
    X, data = table(20_000)
    truth = [true_values(x, data) for x in X]
    ours = explain(polynomial, X, data, budget=50_000).values
    usual = kernel_shap(polynomial, X, data[:100], nsamples=500).values
    assert 10 * np.linalg.norm(ours - truth) < np.linalg.norm(usual - truth)


@pytest.mark.parametrize(("N", "budget"), [(1, 999), (30, 999), (300, 9_000), (5_000, 9_000)])
def test_the_budget_is_kept_and_the_values_add_up(N, budget):
    X, data = table(N)
    data[:, 9] = X[:, 9] = 7
    sizes = []

    def counted(rows):
        sizes.append(len(rows))
        return polynomial(rows) + rows[:, 9]

    found = explain(counted, X, data, budget=budget)
    assert 0.8 * 3 * budget < sum(sizes) - (N + 3) <= 3 * budget + 4 * asking.ASKED_AGAIN
    np.testing.assert_allclose(found.predictions, polynomial(X) + 7)
    np.testing.assert_allclose(found.base_values, polynomial(data).mean() + 7)
    assert not found.values[:, 9].any() and not found.stderr[:, 9].any()
    if found.sampled == "background":
        assert not found.values[:, 8:].any()


def test_only_the_seed_changes_a_rows_result(monkeypatch):
    X, data = table(2_000)

    def values(rows, **options):
        found = explain(lambda t: t[:, :9].max(axis=1), rows, data, budget=5_000, **options)
        return np.stack([found.values, found.stderr], axis=-1)

    together = values(X)
    np.testing.assert_allclose(values(X[1])[0], together[1], atol=1e-10)
    for backend in ("threading", "loky"):
        with joblib.parallel_config(backend=backend):
            np.testing.assert_allclose(values(X, n_jobs=2), together, atol=1e-10)
    assert not np.allclose(values(X, seed=1), together)
    monkeypatch.setattr(asking, "ROWS_PER_CALL", 100)
    np.testing.assert_allclose(values(X), together, atol=1e-10)


def test_every_kind_of_column_and_several_outputs():
    rng, N = np.random.default_rng(0), 3_000
    data = pd.DataFrame(
        {
            "gap": np.where(rng.random(N) < 0.2, np.nan, rng.normal(size=N)),
            "far": np.where(rng.random(N) < 0.01, np.inf, rng.lognormal(0, 5, N)),
            "nullable": pd.array(rng.choice([1, 2, None], N), dtype="Int64"),
            "flag": pd.array(rng.choice([True, False, None], N), dtype="boolean"),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(99, size=N), "D"),
            "kind": pd.Categorical(rng.choice(["a", "b", None], N)),
            "code": [f"k{i}" for i in range(N)],
            "list": [[i % 3] for i in range(N)],
            "empty": np.nan,
            "same": 1,
        }
    )

    def parts(rows):
        columns = [rows[name].isna() for name in ("gap", "nullable", "flag", "kind")]
        columns += [rows["far"] > 1, rows["day"].dt.day / 30, rows["code"].str.len()]
        return np.column_stack([*columns, rows["list"].str[0]]).astype(float)

    groups = {"gaps": ["gap", "nullable", "flag", "kind"], "rest": ["empty", "same"]}
    owner = np.eye(6)[[0, 0, 0, 0, 1, 2, 3, 4]]
    found = explain(parts, data[:2], data, groups=groups, budget=4_000)
    expected = (parts(data[:2]) - parts(data).mean(axis=0))[:, None] * owner.T
    assert found.sampled == "background"
    np.testing.assert_allclose(found.values, expected, atol=1e-9)


def test_a_wide_sparse_table_is_never_made_dense():
    rng = np.random.default_rng(0)
    cells = np.arange(100_000) // 20, rng.integers(20_000, size=100_000)
    data = sparse.csr_array((rng.random(100_000), cells), shape=(5_000, 20_000))
    weights = rng.normal(size=20_000)
    tracemalloc.start()
    found = explain(lambda rows: rows @ weights, data[:1], data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    expected = weights * (data[:1].toarray() - data.mean(axis=0))
    assert peak < 300e6
    assert np.linalg.norm(found.values - expected) < 0.15 * np.linalg.norm(expected)
