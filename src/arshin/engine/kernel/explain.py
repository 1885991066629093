"""Kernel SHAP for any model: check the arguments, share out the rows, gather the answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from arshin.checks import ArshinError, whole_number
from arshin.engine.arrays import Floats
from arshin.engine.explanation import Explanation
from arshin.engine.inputs import read_inputs
from arshin.engine.kernel.estimator import estimate
from arshin.engine.kernel.games import read_output, stack
from arshin.engine.progress import progress_bar

MAX_DESIGN_CELLS = 2**27  # nsamples × features
CELLS_PER_BLOCK = 2**24  # rows × background rows × features


def default_nsamples(n_features: int) -> int:
    """The `shap` library's default: 2M + 2048 coalitions, or all 2^M − 2 if those are fewer.

    >>> default_nsamples(10), default_nsamples(50)
    (1022, 2148)
    """
    M = whole_number("n_features", n_features, 1)
    return min(2 * M + 2048, _all_coalitions(M))


def kernel_shap(
    predict: Callable[[Any], Any],
    X: Any,
    background: Any,
    *,
    nsamples: int | None = None,
    seed: int = 0,
    n_jobs: int = 1,
) -> Explanation:
    """Shapley values of `predict` for the rows `X`, relative to the rows of `background`.

    `predict` maps a table to a number, or a row of numbers, for each row. It receives DataFrames
    if `X` or `background` has column names, and at most `nsamples` rows for each pair of an
    explained and a background row. If `nsamples` covers all coalitions the values are exact;
    otherwise `values ± 1.96 · stderr` is a 95% interval for the exact values on this background.
    `n_jobs` shares the rows of `X` among joblib's workers.

    >>> explanation = kernel_shap(lambda X: X.sum(axis=1), [0.9, 1, 2.6], [[0, 0, 0], [0, 1, 1]])
    >>> explanation.base_values, explanation.values
    (array([1.]), array([[0.9, 0.5, 2.1]]))
    """
    if not callable(predict):
        raise ArshinError(
            f"predict funksiya olmalıdır, {type(predict).__name__} verilib. "
            "Modelin özünü yox, model.predict və ya model.predict_proba verin."
        )
    if background is None:
        raise ArshinError("Fon (background) verilməyib. Məsələn, təlim dəstindən 100 sətir verin.")
    model = getattr(predict, "__self__", None)
    inputs = read_inputs(X, background, getattr(model, "feature_names_in_", None))
    n_background, M = inputs.background.shape
    nsamples = _read_nsamples(nsamples, M)
    seed = whole_number("seed", seed, 0)

    table = stack(inputs.background, inputs.X)
    answer = predict(table.copy())  # a model may change what it is given
    outputs = read_output(answer, len(table))
    values, stderr = _in_blocks(predict, table, outputs, n_background, nsamples, seed, n_jobs)

    shape = (len(inputs.X), M, *outputs.shape[1:])
    base = outputs[:n_background].mean(axis=0, keepdims=True)
    is_probability = getattr(predict, "__name__", "") == "predict_proba"
    classes = getattr(model, "classes_", ()) if is_probability else ()
    names = getattr(answer, "columns", classes)
    return Explanation(
        values=values.reshape(shape),
        base_values=base.repeat(len(inputs.X), axis=0),
        stderr=stderr.reshape(shape),
        data=inputs.data,
        feature_names=inputs.feature_names,
        output_names=list(map(str, names)) if shape[2:] == (len(names),) else None,
        scale="probability" if is_probability else "output",
    )


def _all_coalitions(M: int) -> int:
    return 2 ** min(M, 64) - 2


def _read_nsamples(nsamples: int | None, M: int) -> int:
    if nsamples is None:
        nsamples = default_nsamples(M)
    nsamples = min(whole_number("nsamples", nsamples, 0), _all_coalitions(M))
    # M − 1 pairs fix the values; the standard errors need a few more.
    least = min(2 * M + 8, _all_coalitions(M))
    if nsamples < least:
        raise ArshinError(
            f"nsamples={nsamples} azdır: {M} əlamət üçün ən azı {least} olmalıdır. "
            f"Onu yazmasanız, {default_nsamples(M)} götürülür."
        )
    if nsamples * M > MAX_DESIGN_CELLS:
        raise ArshinError(
            f"{M} əlamət və nsamples={nsamples} yaddaşa sığmır: onların hasili ən çoxu "
            f"{MAX_DESIGN_CELLS} ola bilər. nsamples-ı və ya əlamətlərin sayını azaldın."
        )
    return nsamples


def _in_blocks(
    predict: Callable[[Any], Any],
    table: Any,
    outputs: Floats,
    B: int,
    nsamples: int,
    seed: int,
    n_jobs: int,
) -> tuple[Floats, Floats]:
    """Run the estimator on the rows after the first B, in blocks, which do not affect them."""
    n_rows, workers = len(table) - B, _workers(n_jobs)
    step = max(1, CELLS_PER_BLOCK // (B * table.shape[1]))
    if workers > 1:  # several blocks for each worker, so that the progress bar moves
        step = min(step, -(-n_rows // (4 * workers)))

    def job(start: int) -> Callable[..., tuple[Floats, Floats]]:
        rows = np.r_[:B, start : min(start + step, len(table))]
        return partial(estimate, predict, table.take(rows, 0), outputs[rows], B, nsamples, seed)

    jobs = map(job, range(B, len(table), step))
    with progress_bar(n_rows * B, "Kernel SHAP") as bar:
        if workers == 1 or n_rows == 1:
            blocks = [run(bar.update) for run in jobs]
        else:
            from joblib import Parallel, delayed

            blocks = []
            for block in Parallel(n_jobs, return_as="generator")(delayed(run)() for run in jobs):
                blocks.append(block)
                bar.update(len(block[0]) * B)
    values, stderr = map(np.concatenate, zip(*blocks, strict=True))
    return values, stderr


def _workers(n_jobs: int) -> int:
    if not isinstance(n_jobs, int | np.integer) or n_jobs == 0:
        raise ArshinError(
            f"n_jobs müsbət tam ədəd və ya -1 (bütün nüvələr) olmalıdır, {n_jobs!r} verilib."
        )
    if n_jobs == 1:
        return 1
    from joblib import effective_n_jobs

    return effective_n_jobs(n_jobs)
