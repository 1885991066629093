"""`tree_shap` beside `shap`, Woodelf and each library's native call.

    python benchmarks/tree_shap.py [shallow | half] [forests] [scaling] [pipeline]

Times are CPU seconds on one thread and include reading the model. Each is the best of up to three
runs. The last column is the largest difference from `shap`'s values. `half` takes every second
shallow model.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from itertools import islice
from statistics import geometric_mean
from typing import Any

import catboost
import numpy as np
import pandas as pd
import shap
import xgboost
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from threadpoolctl import threadpool_limits
from tree_shap_cases import Case, default_forests, shallow_models
from woodelf import WoodelfExplainer

from arshin import explain, tree_shap

REPEAT_WITHIN_SECONDS = 1.0
MODES = {"no background": False, "100 background rows": True}


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < 3 and sum(times) < REPEAT_WITHIN_SECONDS:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def ours(model: Any, rows: Any, background: Any) -> Any:
    return tree_shap(model, rows, background).values


def by_shap(model: Any, rows: Any, background: Any) -> Any:
    return shap.TreeExplainer(model, background).shap_values(rows, check_additivity=False)


def by_woodelf(model: Any, rows: Any, background: Any) -> Any:
    return WoodelfExplainer(model, background).shap_values(rows, verbose=False)


def native(model: Any, rows: Any, background: None) -> Any:
    if isinstance(model, xgboost.XGBModel):
        return model.get_booster().predict(xgboost.DMatrix(rows), pred_contribs=True)
    if isinstance(model, catboost.CatBoost):
        return model.get_feature_importance(catboost.Pool(rows), "ShapValues", thread_count=1)
    return model.predict(rows, pred_contrib=True)


def measure(case: Case, with_background: bool, peers: dict[str, Callable]) -> dict[str, float]:
    background = case.background if with_background else None
    seconds, values = timed(partial(ours, case.model, case.rows, background))
    one_row, _ = timed(partial(ours, case.model, case.rows[:1], background))
    line = {"arshin": seconds, "one row": one_row}
    for name, peer in peers.items():
        if peer is native and (with_background or hasattr(case.model, "estimators_")):
            continue
        line[name], theirs = timed(partial(peer, case.model, case.rows, background))
        if peer is by_shap:
            line["difference"] = np.abs(values - theirs).max()
    return line


def compare(title: str, cases: list[Case], peers: dict[str, Callable]) -> None:
    for mode, with_background in MODES.items():
        print(f"\n{title}, {mode}\n")
        print("| model | arshin | one row |", " | ".join(peers), "| difference |")
        print("|---" * (len(peers) + 4) + "|")
        lines = []
        for case in cases:
            lines.append(line := measure(case, with_background, peers))
            cells = [case.name, f"{line['arshin']:.3f}", f"{line['one row']:.3f}"]
            cells += [
                f"{line[name]:.3f} ({line[name] / line['arshin']:.1f}×)" if name in line else "–"
                for name in peers
            ]
            print("|", " | ".join(cells), f"| {line['difference']:.0e} |", flush=True)
        print()
        for name in peers:
            if ratios := [line[name] / line["arshin"] for line in lines if name in line]:
                print(f"{name}: {geometric_mean(ratios):.1f}×, at worst {min(ratios):.1f}×")


def scaling() -> None:
    """Memory is the peak of what Python and numpy allocate during the call, less the result."""
    case = next(islice(shallow_models(every=2), 1, None))
    print(f"\n{case.name}\n\n| rows | background rows | seconds | MB |\n|---|---|---|---|")
    for sizes in [(100_000, 0), (100_000, 100), (1000, 100_000), (1000, 1_000_000)]:
        rows, background = (
            case.rows.sample(n, replace=True, random_state=0) if n else None for n in sizes
        )
        tracemalloc.start()
        start = time.process_time()
        found = tree_shap(case.model, rows, background)
        seconds = time.process_time() - start
        extra = tracemalloc.get_traced_memory()[1] - 3 * found.values.nbytes  # stderr and data too
        tracemalloc.stop()
        print(f"| {sizes[0]} | {sizes[1]} | {seconds:.2f} | {extra / 1e6:.0f} |", flush=True)


def pipeline() -> None:
    """Six text columns of eight values and six numbers: as 12 players, and as 54 bare columns."""
    X, y = make_classification(20_000, 12, n_informative=8, random_state=0)
    table = pd.DataFrame(X).add_prefix("f")
    text = list(table.columns[:6])
    table[text] = table[text].apply(lambda column: pd.qcut(column, 8).astype(str))
    one_hot = make_column_transformer(
        (OneHotEncoder(sparse_output=False), text), remainder="passthrough"
    )
    model = make_pipeline(one_hot, xgboost.XGBClassifier(n_jobs=1)).fit(table, y)
    encoded = one_hot.transform(table)
    bare, _ = timed(lambda: tree_shap(model[-1], encoded[:1000], encoded))
    whole, _ = timed(lambda: explain(model, table[:1000], table, scale="log_odds"))
    print(f"\nOne-hot Pipeline {whole:.2f}, its bare model {bare:.2f}: {whole / bare:.2f}×")


def main(parts: list[str]) -> None:
    packages = ["numpy", "scikit-learn", "shap", "woodelf-explainer", "lightgbm", "catboost"]
    print(*(f"{name} {version(name)}," for name in packages), "xgboost", xgboost.__version__)
    if "shallow" in parts or "half" in parts:
        peers = {"shap": by_shap, "Woodelf": by_woodelf, "native": native}
        compare(
            "100 trees, 2,000 rows", list(shallow_models(every=2 if "half" in parts else 1)), peers
        )
    if "forests" in parts:
        compare("Default random forests, 200 rows", list(default_forests()), {"shap": by_shap})
    if "scaling" in parts:
        scaling()
    if "pipeline" in parts:
        pipeline()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        main(sys.argv[1:] or ["shallow", "forests", "scaling", "pipeline"])
