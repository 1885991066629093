"""`explain` side by side with `shap` and `shapiq`. Needs Python 3.12+ and both.

    python benchmarks/explain.py [accuracy] [time] [pipelines] [memory]

Times are CPU seconds on one thread. Errors are relative L2, against the whole table's values.
"""

import sys
import time
import tracemalloc
import warnings
from importlib.metadata import version
from itertools import product

import numpy as np
import pandas as pd
import shap
import shapiq
from explain_cases import all_cases, make_case
from scipy.stats import gmean
from threadpoolctl import threadpool_limits

import arshin

SEED = 0
N_ROWS = 4
N_SEEDS = 5  # for coverage
KMEANS_ROWS = 5_000


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def error(values, truth):
    return np.mean(np.linalg.norm(values - truth, axis=1) / np.linalg.norm(truth, axis=1))


def by_kernel(predict, X, background, budget):
    explainer = shap.KernelExplainer(predict, background)
    return explainer.shap_values(X, nsamples=budget // 100, l1_reg=False, silent=True)


def by_shapiq(predict, X, data, budget, n_background):
    explainer = shapiq.TabularExplainer(
        predict, data, index="SV", max_order=1, random_state=SEED, sample_size=n_background
    )
    found = [explainer.explain(x, budget=budget // n_background) for x in X]
    return np.array([[each[(j,)] for j in range(X.shape[1])] for each in found])


def by_sampling(case, X, data, budget):
    """The values, the seconds of set-up and those of the rows. A sample is two model rows."""
    np.random.seed(SEED)  # noqa: NPY002 - shap draws from the global generator
    sampler, set_up = timed(shap.SamplingExplainer, case.predict, data)
    case.model_rows = 0
    values, seconds = timed(sampler.shap_values, X, nsamples=budget // 2, silent=True)
    assert 0.98 < case.model_rows / (len(X) * budget) < 1.02
    return values, set_up, seconds


def shap_budget(M):
    return (2 * M + 2048) * 100


def race(case):
    """The first of a rising series of budgets that meets SamplingExplainer's error."""
    X, data, truth = case.codes(case.X), case.codes(case.data), case.exact_values()
    sampled, set_up, their_seconds = by_sampling(case, X, data, shap_budget(X.shape[1]))
    budget, target = 100 * X.shape[1], error(sampled, truth)
    while True:
        found, seconds = timed(arshin.explain, case.predict, X, data, budget=budget)
        if (reached := error(found.values, truth)) <= target:
            break
        budget = int(budget * np.clip(reached / target, 1.2, 2))
    _, longer = timed(arshin.explain, case.predict, np.tile(X, (11, 1)), data, budget=budget)
    return {
        "budget": budget,
        "call s": seconds,
        "its call s": set_up + their_seconds,
        "row s": (longer - seconds) / (10 * len(X)),
        "its row s": their_seconds / len(X),
    }


def for_each_case(measure):
    lines = {}
    for table, kind in all_cases():
        case = make_case(table, kind, SEED, N_ROWS)
        lines[case.name] = measure(case)
        print(case.name, *map("{:.3g}".format, lines[case.name].values()), file=sys.stderr)
    table = pd.DataFrame(lines).T
    print(table.to_string(float_format="{:.4g}".format))
    return table


def time_to_error():
    table = for_each_case(race)
    report(
        {
            "time to SamplingExplainer's error, the call": table["its call s"] / table["call s"],
            "the same for a further row": table["its row s"] / table["row s"],
        }
    )


def compare(case):
    X, data, predict = case.codes(case.X), case.codes(case.data), case.predict
    truth, (N, M) = case.exact_values(), data.shape
    budget = shap_budget(M)
    sampled, _, _ = by_sampling(case, X, data, budget)

    case.model_rows = 0
    runs = [arshin.explain(predict, X, data, budget=budget)]
    assert case.model_rows - N < 1.001 * len(X) * budget
    runs += [arshin.explain(predict, X, data, seed=seed) for seed in range(1, N_SEEDS)]
    values, stderr = np.array([(run.values, run.stderr) for run in runs]).swapaxes(0, 1)
    counts = (stderr > 1e-9) | (abs(values - truth) > 1e-9)
    means = shap.kmeans(shap.sample(data, KMEANS_ROWS, SEED), 100)
    return {
        "arshin": error(values[0], truth),
        "default": np.mean([error(each, truth) for each in values[1:]]),
        "sample": error(by_kernel(predict, X, shap.sample(data, 100, SEED), budget), truth),
        "kmeans": error(by_kernel(predict, X, means, budget), truth),
        "Sampling": error(sampled, truth),
        "shapiq": error(by_shapiq(predict, X, data, budget, 100), truth),
        "shapiq many": error(by_shapiq(predict, X, data, budget, min(N, budget // (8 * M))), truth),
        "coverage": (abs(values - truth) <= 1.96 * stderr)[counts].mean(),
    }


def accuracy():
    table = for_each_case(compare)
    table = table[table["arshin"] > 1e-9]  # an exact answer would swamp a geometric mean
    ours = table["arshin"]
    report(
        {
            "error, KernelExplainer, 100 sampled rows": table["sample"] / ours,
            "error, KernelExplainer, kmeans": table["kmeans"] / ours,
            "error, SamplingExplainer": table["Sampling"] / ours,
            "error, shapiq, 100 rows": table["shapiq"] / ours,
            "error, shapiq, the better split": table[["shapiq", "shapiq many"]].min(axis=1) / ours,
            "coverage": table["coverage"],
        }
    )


def in_probability(case):
    """`kernel_shap` is timed on four of the rows: its time is in proportion to them."""
    model, data = case.pipeline, case.data
    X = pd.concat([case.X, data])[:1000]
    ours, seconds = timed(arshin.explain, model, X, data)
    usual, part = timed(
        arshin.kernel_shap, model.predict_proba, case.X, data.sample(100, random_state=SEED)
    )
    truth = arshin.explain(model, case.X, data, budget=500_000, seed=99).output().values
    errors = [error(found[:N_ROWS].output().values, truth) for found in (ours, usual)]
    return dict(
        zip(
            ["s", "kernel_shap s", "error", "its"],
            [seconds, len(X) / N_ROWS * part, *errors],
            strict=True,
        )
    )


def in_log_odds(case):
    """The bare model is given its rows ready encoded. The best of three, in turns."""
    model, data = case.pipeline, case.data
    X, encoded = data[:1000], model[:-1].transform(data)
    runs = [
        (
            timed(arshin.explain, model, X, data, scale="log_odds")[1],
            timed(arshin.tree_shap, model[-1], encoded[:1000], encoded)[1],
        )
        for _ in range(3)
    ]
    return dict(zip(["s", "bare s"], np.min(runs, axis=0), strict=True))


def pipelines():
    pairs = product(("NHANES", "medium"), ("boosting", "logistic"))
    cases = [make_case(*pair, SEED, N_ROWS) for pair in pairs]
    sampled = pd.DataFrame({case.name: in_probability(case) for case in cases}).T
    boosters = [make_case("small", "boosting", SEED, N_ROWS), *cases[::2]]
    exact = pd.DataFrame({case.name: in_log_odds(case) for case in boosters}).T
    print(*(t.to_string(float_format="{:.3g}".format) for t in (sampled, exact)), sep="\n")
    report(
        {
            "probability, time of kernel_shap over ours": sampled["kernel_shap s"] / sampled["s"],
            "probability, its error over ours": sampled["its"] / sampled["error"],
            "log-odds, our time over the bare model's": exact["s"] / exact["bare s"],
        }
    )


def memory():
    """The peak of what numpy and Python allocate during the call, the result included."""
    for table in ("wide", "long"):
        for kind, scale, n_rows, budget in [
            ("boosting", "probability", 50, None),
            ("logistic", "probability", 1, 10_000_000),
            ("boosting", "log_odds", 1000, None),
            ("logistic", "log_odds", 1000, None),
        ]:
            case = make_case(table, kind, SEED, n_rows)
            tracemalloc.start()
            found = arshin.explain(case.pipeline, case.X, case.data, scale=scale, budget=budget)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{case.name}, {n_rows} rows, {found.method}, {budget=}: {peak / 1e6:.0f} MB")


def report(ratios):
    for name, ratio in ratios.items():
        print(f"{name}: {gmean(ratio):.3g} ({ratio.min():.3g} to {ratio.max():.3g})")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(*(f"{name} {version(name)}" for name in ("shap", "shapiq", "scikit-learn", "numpy")))
    parts = {"accuracy": accuracy, "time": time_to_error, "pipelines": pipelines, "memory": memory}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
