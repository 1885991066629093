"""`kernel_shap`: the regression route of `explain`, for a function and a chosen background."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import ArshinError, whole_number
from arshin.engine.explanation import Explanation
from arshin.engine.inputs import check_form, read_inputs, stack
from arshin.engine.kernel.asking import read_output
from arshin.engine.kernel.mixing import mixer
from arshin.engine.kernel.whole_table import Game, by_regression
from arshin.engine.players import Players

MAX_DESIGN_CELLS = 2**27  # nsamples × features


def default_nsamples(n_features: int) -> int:
    """The `shap` library's default: 2M + 2048 coalitions, or all 2^M − 2 if those are fewer.

    >>> default_nsamples(10), default_nsamples(50)
    (1022, 2148)
    """
    M = whole_number("n_features", n_features, 1)
    return min(2 * M + 2048, _all_coalitions(M))


def kernel_shap(
    predict: Callable[..., ArrayLike],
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
    n_rows, (n_background, M) = inputs.X.shape[0], inputs.background.shape
    nsamples = _read_nsamples(nsamples, M)
    seed = whole_number("seed", seed, 0)

    answer = predict(stack(inputs.background, inputs.X))
    outputs = read_output(answer, n_background + n_rows)
    check_form(predict, X, inputs)
    of_background, of_X = np.split(outputs.reshape(len(outputs), -1), [n_background])
    game = Game(
        predict, mixer, M, Players.each_column(M), inputs.X, of_X, inputs.background, of_background
    )
    values, stderr = by_regression(game, nsamples, seed, n_jobs)

    shape = (n_rows, M, *outputs.shape[1:])
    base = outputs[:n_background].mean(axis=0, keepdims=True)
    is_probability = getattr(predict, "__name__", "") == "predict_proba"
    classes = getattr(model, "classes_", ()) if is_probability else ()
    names = getattr(answer, "columns", classes)
    return Explanation(
        values=values.reshape(shape),
        base_values=base.repeat(n_rows, axis=0),
        stderr=stderr.reshape(shape),
        data=inputs.data,
        feature_names=inputs.feature_names,
        output_names=list(map(str, names)) if shape[2:] == (len(names),) else None,
        scale="probability" if is_probability else "output",
        method="kernel",
        index=inputs.index,
        sampled="coalitions",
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
