"""Kernel SHAP for any model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from arshin.shapley import checks
from arshin.shapley.estimator import estimate
from arshin.shapley.explanation import Explanation
from arshin.shapley.games import model_output, stack
from arshin.shapley.inputs import read_inputs


def default_nsamples(n_features: int) -> int:
    """The `shap` library's default: 2M + 2048 coalitions, or all 2^M − 2 if those are fewer.

    >>> default_nsamples(10), default_nsamples(50)
    (1022, 2148)
    """
    M = checks.whole_number(n_features, "n_features", least=1)
    return min(2 * M + 2048, 2 ** min(M, 64) - 2)


def kernel_shap(
    predict: Callable[[Any], Any],
    X: Any,
    background: Any,
    *,
    nsamples: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> Explanation:
    """Explain `predict` on the rows `X`, relative to the rows of `background`."""
    model = getattr(predict, "__self__", None)
    inputs = read_inputs(X, background, getattr(model, "feature_names_in_", None))
    B, M = inputs.background.shape
    nsamples = default_nsamples(M) if nsamples is None else nsamples
    nsamples = checks.whole_number(nsamples, "nsamples", least=min(2 * M + 2, 2**M - 2))
    table = stack(inputs.background, inputs.X)
    outputs = model_output(predict, table.copy())
    values, stderr = estimate(predict, table, outputs.reshape(len(table), -1), B, nsamples, seed)
    shape = (len(inputs.X), M, *outputs.shape[1:])
    is_probability = getattr(predict, "__name__", "") == "predict_proba"
    classes = getattr(model, "classes_", None) if is_probability else None
    return Explanation(
        values=values.reshape(shape),
        base_values=np.repeat(outputs[:B].mean(axis=0, keepdims=True), len(inputs.X), axis=0),
        stderr=stderr.reshape(shape),
        data=inputs.data,
        feature_names=inputs.feature_names,
        output_names=None if classes is None else [str(name) for name in classes],
        scale="probability" if is_probability else "output",
    )
