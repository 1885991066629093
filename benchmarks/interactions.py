"""`tree_interactions` beside `shap` and Woodelf, on every second model of benchmarks/tree_shap.py.

    python benchmarks/interactions.py

Times are CPU seconds on one thread, each the best of up to three runs. `shap` has no interaction
values against a background. A difference is the largest one from the peer's values.
"""

import warnings
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
import shap
from threadpoolctl import threadpool_limits
from tree_shap import MODES, timed
from tree_shap_cases import shallow_models
from woodelf import WoodelfExplainer

from arshin import tree_interactions

N_ROWS = 500


def by_shap(model: Any, rows: Any, background: None) -> Any:
    return shap.TreeExplainer(model).shap_interaction_values(rows)


def by_woodelf(model: Any, rows: Any, background: Any) -> Any:
    return WoodelfExplainer(model, background).shap_interaction_values(rows, verbose=False)


def difference(ours: Any, theirs: Any) -> float:
    """Woodelf explains only one class of a forest."""
    outputs = np.moveaxis(ours, -1, 0) if ours.ndim > theirs.ndim else [ours]
    return min(np.abs(values - theirs).max() for values in outputs)


def main() -> None:
    cases = list(shallow_models(every=2))
    for mode, with_background in MODES.items():
        peers = {"Woodelf": by_woodelf} | ({} if with_background else {"shap": by_shap})
        ratios: dict[str, list[float]] = {name: [] for name in peers}
        print(f"\n{N_ROWS} rows, {mode}\n\n| model | arshin |", " | ".join(peers), "|")
        print("|---" * (len(peers) + 2) + "|")
        for case in cases:
            task = case.model, case.rows[:N_ROWS], case.background if with_background else None
            seconds, found = timed(partial(tree_interactions, *task))
            cells = [case.name, f"{seconds:.3f}"]
            for name, peer in peers.items():
                slower, theirs = timed(partial(peer, *task))
                ratios[name].append(slower / seconds)
                off = difference(found.values, theirs)
                cells.append(f"{slower:.2f} ({slower / seconds:.1f}×, difference {off:.0e})")
            print("|", " | ".join(cells), "|", flush=True)
        for name, each in ratios.items():
            print(f"{name}: {geometric_mean(each):.1f}×, at worst {min(each):.1f}×")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        main()
