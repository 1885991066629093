"""Kernel SHAP side by side with `shap` and `shapiq`. Needs Python 3.12+, both and the boosters.

    python benchmarks/kernel_shap.py [accuracy] [one-background] [one-row] [many-rows] [memory]

`--every=K` takes every Kth of the 24 cases.
Times are CPU seconds on one thread, and include all set-up. Errors are relative L2.
"""

import argparse
import subprocess
import sys
import time
import warnings
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import shap
from kernel_shap_cases import all_cases, true_values
from kernel_shap_one_row import further_cases
from scipy.stats import gmean
from shapiq.approximator import LeverageSHAP, OddSHAP, RegressionMSR
from threadpoolctl import threadpool_limits

import arshin

SPLIT = 0
N_ROWS = 3
N_SEEDS = 2
N_TIMINGS = 5
SHAPIQ = {
    "OddSHAP": lambda M, seed: OddSHAP(M, random_state=seed),
    "LeverageSHAP": lambda M, seed: LeverageSHAP(M, random_state=seed),
    "RegressionMSR": lambda M, seed: RegressionMSR(M, "SV", random_state=seed),
}
MANY_ROWS = {
    ("wine", "forest"),
    ("NHANES", "boosting"),
    ("breast cancer", "logistic"),
    ("synthetic mixed", "boosting"),
}


def by_arshin(case, X, seed, nsamples=None):
    return arshin.kernel_shap(case.predict, X, case.background, nsamples=nsamples, seed=seed)


def by_shap(case, X, seed, nsamples="auto"):
    np.random.seed(seed)  # noqa: NPY002 - shap draws from the global generator
    explainer = shap.KernelExplainer(case.predict, case.background)
    return explainer.shap_values(X, nsamples=nsamples, l1_reg=False, silent=True)


def by_shapiq(name, case, x, seed):
    """shapiq's budget counts the empty and the full coalition; the others' does not."""
    M = len(x)
    found = SHAPIQ[name](M, seed).approximate(arshin.default_nsamples(M) + 2, case.game(x))
    return np.array([found[(i,)] for i in range(M)])


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def error(values, truth):
    return np.linalg.norm(values - truth) / np.linalg.norm(truth)


def coverage(explanation, truth):
    """Intervals that hold the truth, and intervals in all; those of zero width do not count."""
    sampled = explanation.stderr[0] > 1e-12
    inside = abs(explanation.values[0] - truth) <= 1.96 * explanation.stderr[0]
    return {"covered": (inside & sampled).sum(), "intervals": sampled.sum()}


def compare(case, x, truth, seed):
    ours, our_time = timed(by_arshin, case, x, seed)
    theirs, their_time = timed(by_shap, case, x, seed)
    return {
        "arshin": error(ours.values[0], truth),
        "shap": error(theirs, truth),
        **{name: error(by_shapiq(name, case, x, seed), truth) for name in SHAPIQ},
        "arshin s": our_time,
        "shap s": their_time,
        **coverage(ours, truth),
    }


def time_to_reach(target, case, runs):
    """The first of a rising series of budgets whose mean error meets the target, and its time."""
    M = case.background.shape[1]
    nsamples = max(2 * M + 8, 48)
    while True:
        results = [timed(by_arshin, case, x, seed, nsamples) for x, _, seed in runs]
        errors = [
            error(found.values[0], run[1]) for (found, _), run in zip(results, runs, strict=True)
        ]
        if np.mean(errors) <= target:
            return nsamples, np.mean([seconds for _, seconds in results])
        nsamples = round(nsamples * 1.15)


def accuracy(cases):
    lines = {}
    for case in cases:
        rows = case.rows[:N_ROWS]
        truths, own_errors = zip(*(true_values(case, x) for x in rows), strict=True)
        runs = [(rows[i % N_ROWS], truths[i % N_ROWS], i) for i in range(N_ROWS * N_SEEDS)]
        line = pd.DataFrame([compare(case, *run) for run in runs]).mean()
        line["truth"] = np.mean(own_errors)
        line["matching n"], line["matching s"] = time_to_reach(line["shap"], case, runs)
        lines[f"{case.data} ({rows.shape[1]})", case.kind] = line
        print(f"done: {case.data}, {case.kind}", file=sys.stderr)
    table = pd.DataFrame(lines).T
    ratios = {
        "shap / arshin, error": table["shap"] / table["arshin"],
        "best of shapiq / arshin, error": table[list(SHAPIQ)].min(axis=1) / table["arshin"],
        "shap / arshin, time to shap's error": table["shap s"] / table["matching s"],
        "shap / arshin, time for one row": table["shap s"] / table["arshin s"],
    }
    report(table, ratios)


def one_background(cases):
    """Each row against one background row of its own, at the default budget and an eighth of it."""
    lines = {}
    for case in cases:
        M, results = case.rows.shape[1], []
        for seed, (x, b) in enumerate(zip(case.rows[:24], case.background, strict=False)):
            single = replace(case, background=b[None])
            truth, _ = true_values(single, x)
            ours, n = by_arshin(single, x, seed), arshin.default_nsamples(M) // 8
            results.append(
                {
                    "arshin": error(ours.values[0], truth),
                    "shap": error(by_shap(single, x, seed), truth),
                    "arshin, n/8": error(by_arshin(single, x, seed, n).values[0], truth),
                    "shap, n/8": error(by_shap(single, x, seed, n), truth),
                    **coverage(ours, truth),
                }
            )
        lines[f"{case.data} ({M})", case.kind] = pd.DataFrame(results).mean()
    table = pd.DataFrame(lines).T
    ratios = {
        "shap / arshin, error": table["shap"] / table["arshin"],
        "shap / arshin, error at n/8": table["shap, n/8"] / table["arshin, n/8"],
    }
    report(table, ratios)


def report(table, ratios):
    covered, intervals = table.pop("covered"), table.pop("intervals")
    print(table.assign(coverage=covered / intervals).to_string(float_format="{:.3g}".format))
    summarise(ratios)
    print(f"coverage: {covered.sum() / intervals.sum():.1%}")


def summarise(ratios):
    for name, ratio in ratios.items():
        print(
            f"{name}: geometric mean {gmean(ratio):.2f}, median {ratio.median():.2f}, "
            f"lowest {ratio.min():.2f}, below 1 in {(ratio < 1).sum()} of {len(ratio)}"
        )


def best_times(case, x):
    """The best of several alternating calls; neither library keeps anything between them."""
    runs = [
        [timed(explain, case, x, 0)[1] for explain in (by_arshin, by_shap)]
        for _ in range(N_TIMINGS)
    ]
    return pd.Series(1000 * np.min(runs, axis=0), ["arshin ms", "shap ms"])


def one_row(cases):
    groups = {
        "the accuracy cases": {(c.data, c.kind): best_times(c, c.rows[0]) for c in cases},
        "the further cases": {c.name: best_times(c, c.row) for c in further_cases()},
    }
    for name, lines in groups.items():
        table = pd.DataFrame(lines).T
        print(table.unstack().to_string(float_format="{:.1f}".format))
        summarise({f"shap / arshin, time in {name}": table["shap ms"] / table["arshin ms"]})


def many_rows(cases):
    for case in cases:
        if (case.data, case.kind) in MANY_ROWS:
            X = np.resize(case.rows, (200, case.rows.shape[1]))
            ours, theirs = (timed(explain, case, X, 0)[1] for explain in (by_arshin, by_shap))
            print(f"{case.data}, {case.kind}: arshin {ours:.1f} s, shap {theirs:.1f} s")


def memory(_):
    for library in ("arshin", "shap"):
        script = Path(__file__).with_name("kernel_shap_memory.py")
        subprocess.run([sys.executable, script, library], check=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = {
        "accuracy": accuracy,
        "one-background": one_background,
        "one-row": one_row,
        "many-rows": many_rows,
        "memory": memory,
    }
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--every", type=int, default=1)
    options = parser.parse_args()
    print(
        ", ".join(f"{name} {version(name)}" for name in ("shap", "shapiq", "numpy", "scikit-learn"))
    )
    with threadpool_limits(1):
        cases = list(all_cases(SPLIT))[:: options.every]
        by_arshin(cases[0], cases[0].rows[0], 0), by_shap(cases[0], cases[0].rows[0], 0)  # imports
        for name in options.parts or parts:
            print(f"\n## {name}", flush=True)
            parts[name](cases)
