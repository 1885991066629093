import subprocess
import sys
import tracemalloc

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression

from arshin import exact_shapley, kernel_shap
from arshin.engine import progress
from arshin.engine.kernel import asking


def curved(X):
    return np.tanh(X[:, ::2].sum(axis=1) - X[:, 1::2].sum(axis=1) / 2) + X[:, :5].max(axis=1)


def rows_and_background(M, n_rows=2, n_background=10):
    """Every third column is binary, so that the games differ in their number of players."""
    table = np.random.default_rng(M).normal(size=(n_rows + n_background, M))
    table[:, 2::3] = table[:, 2::3] > 0
    return table[:n_rows], table[n_rows:]


def brute_force(predict, x, background):
    def value(masks):
        return np.mean([predict(np.where(masks, x, row)) for row in background], axis=0)

    return exact_shapley(value, len(x))


@pytest.mark.parametrize(
    ("M", "nsamples"), [(1, None), (2, None), (3, 6), (7, None), (11, None), (13, 10**12)]
)
def test_exact_when_the_budget_covers_all_coalitions(M, nsamples):
    X, background = rows_and_background(M)
    found = kernel_shap(curved, X, background, nsamples=nsamples)
    expected = [brute_force(curved, x, background) for x in X]
    np.testing.assert_allclose(found.values, expected, atol=1e-12)
    assert not found.stderr.any()


@pytest.mark.parametrize(("M", "nsamples"), [(14, None), (30, None), (30, 68), (400, 900)])
def test_a_linear_model_is_exact_at_any_width(M, nsamples):
    X, background = rows_and_background(M, n_background=4)
    slopes = np.arange(1, M + 1)
    found = kernel_shap(lambda rows: rows @ slopes, X, background, nsamples=nsamples)
    np.testing.assert_allclose(found.values, slopes * (X - background.mean(axis=0)), atol=1e-8)


def test_an_integer_background_does_not_truncate_the_row():
    found = kernel_shap(lambda X: X.sum(axis=1), [0.9, 1.0, 2.6], [[0, 0, 0], [0, 1, 1]])
    assert found.values[0] == pytest.approx([0.9, 0.5, 2.1])


def test_values_add_up_and_a_constant_feature_gets_exactly_zero():
    X, background = rows_and_background(25)
    X[:, [0, 1, 3]], background[:, [0, 1, 3]] = [7, np.nan, 0.0], [7, -np.nan, -0.0]
    found = kernel_shap(lambda rows: curved(np.nan_to_num(rows)), X, background, nsamples=100)
    np.testing.assert_allclose(found.predictions, curved(np.nan_to_num(X)), atol=1e-12)
    np.testing.assert_allclose(found.base_values, curved(np.nan_to_num(background)).mean())
    assert not found.values[:, [0, 1, 3]].any() and not found.stderr[:, [0, 1, 3]].any()


def test_a_row_that_is_its_own_background():
    assert not kernel_shap(curved, np.ones(20), np.ones(20)).values.any()


@pytest.mark.parametrize(("n_background", "nsamples"), [(1, 300), (30, 60), (30, 300), (600, 60)])
def test_intervals_cover_the_truth(n_background, nsamples):
    (x,), background = rows_and_background(12, 1, min(n_background, 30))
    exact = brute_force(curved, x, background)
    background = np.resize(background, (n_background, 12))
    runs = [kernel_shap(curved, x, background, nsamples=nsamples, seed=s) for s in range(60)]
    inside = np.array([abs(run.values - exact) <= 1.96 * run.stderr for run in runs])
    assert 0.92 <= inside[..., runs[0].stderr[0] > 0].mean() <= 0.98


@pytest.mark.parametrize(("n_background", "gain"), [(1, 1), (100, 4)])
def test_more_exact_than_shap_for_the_same_budget(n_background, gain):
    shap = pytest.importorskip("shap")
    X, background = rows_and_background(12, 4 if n_background > 1 else 40, n_background)
    exact = [brute_force(curved, x, background) for x in X]
    np.random.seed(0)  # noqa: NPY002
    explainer = shap.KernelExplainer(curved, background)
    theirs = explainer.shap_values(X, nsamples=300, l1_reg=False, silent=True)
    ours = kernel_shap(curved, X, background, nsamples=300).values
    assert gain * np.linalg.norm(ours - exact) < np.linalg.norm(theirs - exact)


def test_only_the_seed_changes_a_rows_result(monkeypatch):
    X, background = rows_and_background(20, n_rows=5)

    def explain(rows, **options):
        found = kernel_shap(curved, rows, background, nsamples=200, **options)
        return np.stack([found.values, found.stderr], axis=-1)

    together = explain(X)
    np.testing.assert_array_equal(explain(X[3])[0], together[3])
    np.testing.assert_array_equal(explain(X[::-1]), together[::-1])
    with joblib.parallel_config(backend="threading"):
        np.testing.assert_array_equal(explain(X, n_jobs=2), together)
    assert not np.allclose(explain(X, seed=1), together)
    monkeypatch.setattr(asking, "ROWS_PER_CALL", 1)
    monkeypatch.setattr("arshin.engine.kernel.estimator.CELLS_PER_BLOCK", 1)
    np.testing.assert_allclose(explain(X), together, atol=1e-13)


def test_worker_processes_take_a_lambda():
    X, background = rows_and_background(15, n_rows=3)
    one, two = (
        kernel_shap(lambda rows: rows.max(axis=1), X, background, nsamples=99, n_jobs=n_jobs)
        for n_jobs in (1, 2)
    )
    np.testing.assert_array_equal(one.values, two.values)


def test_several_outputs_come_from_one_set_of_calls_within_the_budget():
    X, background = rows_and_background(20, n_rows=3)
    sizes = []

    def both(rows):
        sizes.append(len(rows))
        return np.column_stack([rows[:, 0], curved(rows)])

    found = kernel_shap(both, X, background, nsamples=101)
    assert sizes == [3 + 10, 3 * 10 * 100 + 2 * asking.ASKED_AGAIN]
    alone = kernel_shap(curved, X, background, nsamples=101)
    for name in ("values", "stderr", "base_values"):
        np.testing.assert_allclose(getattr(found, name)[..., 1], getattr(alone, name), atol=1e-12)
    assert (found.scale, found.output_names) == ("output", None)


def test_predict_proba_names_its_classes():
    iris = load_iris()
    model = LogisticRegression(C=0.01).fit(iris.data, iris.target_names[iris.target])
    found = kernel_shap(model.predict_proba, iris.data[:2], iris.data)
    assert (found.scale, found.output_names) == ("probability", list(iris.target_names))
    np.testing.assert_allclose(found.predictions, model.predict_proba(iris.data[:2]))
    with pytest.raises(TypeError, match=r"'setosa'.*predict_proba"):
        kernel_shap(model.predict, iris.data[:2], iris.data)


def test_a_model_may_spoil_its_input_and_reuse_its_output():
    X, background = rows_and_background(4)
    before, buffer = np.vstack([X, background]), np.empty(1000, np.float32)

    def untidy(rows):
        buffer[: len(rows)] = rows[:, 0]
        rows[:] = 0
        return buffer[: len(rows)]

    found = kernel_shap(untidy, X, background)
    np.testing.assert_allclose(found.values[:, 0], X[:, 0] - background[:, 0].mean(), atol=1e-6)
    np.testing.assert_array_equal(np.vstack([X, background]), before)


def test_a_series_is_read_by_its_index():
    X, background = (pd.DataFrame(rows).add_prefix("c") for rows in rows_and_background(4))
    found = kernel_shap(lambda rows: rows.sort_values("c1").eval("c0 * c1"), X, background)
    expected = kernel_shap(lambda rows: rows.eval("c0 * c1"), X, background)
    np.testing.assert_array_equal(found.values, expected.values)


@pytest.mark.parametrize("M", [1, 4, 30])
@pytest.mark.parametrize(
    "predict",
    [
        lambda X: X[:, 0] + np.random.default_rng().normal(size=len(X)) / 10,
        lambda X: np.sort(X[:, 0]),
        lambda X: X[:, 0] - X[:, 0].mean(),
    ],
)
def test_a_model_whose_answer_is_not_the_rows_own_is_refused(predict, M):
    with pytest.raises(ValueError, match="eyni sətir üçün"):
        kernel_shap(predict, *rows_and_background(M))


def test_sparse_tables_stay_sparse_and_give_the_same_values():
    X, background = (np.maximum(rows, 0) for rows in rows_and_background(30))
    found = kernel_shap(
        lambda rows: curved(rows.toarray()), *map(sparse.csr_array, (X, background)), nsamples=80
    )
    expected = kernel_shap(curved, X, background, nsamples=80)
    np.testing.assert_allclose(found.values, expected.values, atol=1e-12)
    np.testing.assert_array_equal(found.data, X)


def test_memory_stays_far_below_all_the_mixed_rows():
    X, background = rows_and_background(100, 1, 300)
    tracemalloc.start()
    kernel_shap(lambda rows: rows[:, 0], X, background)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2248 * background.nbytes / 6


def test_the_progress_bar_shows_only_on_long_runs_in_a_terminal(capsys, monkeypatch):
    kernel_shap(curved, *rows_and_background(5))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "SILENT_SECONDS", 0)
    kernel_shap(curved, *rows_and_background(5))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    kernel_shap(curved, *rows_and_background(5))
    assert "Kernel SHAP" in capsys.readouterr().err


def test_arrays_need_neither_pandas_nor_scipy():
    code = (
        "import sys, arshin; arshin.kernel_shap(lambda X: X[:, 0], [1, 2], [0, 0]);"
        "assert not {'pandas', 'scipy', 'joblib', 'shap', 'tqdm'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"predict": lambda X: np.where(X[:, 0] == X[:, 1], 1, np.nan)}, "nan gəldi"),
        ({"predict": lambda X: X[:, 0] - np.inf}, "inf gəldi"),
        ({"predict": lambda X: ["1"] * len(X)}, "'1' gəldi"),
        ({"predict": lambda X: None}, "None gəldi"),
        ({"predict": lambda X: X.sum()}, "forma"),
        ({"predict": lambda X: X.T}, "forma"),
        ({"predict": lambda X: X[:, :, None]}, "forma"),
        ({"predict": lambda X: X[:, : len(X)]}, "Çıxışların sayı"),
        ({"predict": LogisticRegression()}, "model.predict"),
        ({"background": np.empty((0, 30))}, "boşdur"),
        ({"background": None}, "verilməyib"),
        ({"background": np.zeros(29)}, "30, fonda isə 29"),
        ({"nsamples": 67}, "ən azı 68"),
        ({"nsamples": 100.5}, "tam ədəd"),
        ({"nsamples": 10**9}, "yaddaşa sığmır"),
        ({"seed": -1}, "seed"),
        ({"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_arguments(change, message):
    arguments = {"predict": curved, "X": np.ones(30), "background": np.zeros(30)}
    with pytest.raises((ValueError, TypeError), match=message):
        kernel_shap(**arguments | change)
