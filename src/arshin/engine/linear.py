"""Exact values of a linear model: φ = weight · (the row's value − the table's mean)."""

import numpy as np

from arshin.engine.arrays import Floats, Rows
from arshin.engine.inputs import Inputs, is_sparse, take
from arshin.engine.models import Question, sklearn_name
from arshin.engine.pipelines import Encoding, blocks_of


def linear_values(
    encoding: Encoding, question: Question, inputs: Inputs
) -> tuple[Floats, Floats] | None:
    """The values, (rows, players, outputs), and the base values, if the model is linear.

    Coefficients alone do not make it so: they must give its predictions on every row.
    """
    model = encoding.model
    if not sklearn_name(model) or not hasattr(model, "coef_") or question.method == "predict_proba":
        return None
    weights = np.atleast_2d(model.coef_.toarray() if is_sparse(model.coef_) else model.coef_)
    first = take(encoding.sample, [0])
    start = question.ask(model, first).ravel()
    if weights.shape != (len(start), first.shape[1]):
        return None
    intercept = start - _numbers(first) @ weights.T

    def checked(rows: Rows) -> Floats | None:
        encoded = encoding.transform(rows)
        theirs, numbers = question.ask(model, encoded), _numbers(encoded)
        ours = (intercept + numbers @ weights.T).reshape(theirs.shape)
        return numbers if np.allclose(ours, theirs, 1e-5, 1e-5 * np.abs(theirs).max()) else None

    mean = np.zeros(weights.shape[1])
    for block in blocks_of(inputs.background, first):
        if (numbers := checked(block)) is None:
            return None
        mean += np.ravel(numbers.sum(axis=0)) / inputs.background.shape[0]
    values, done = np.empty((inputs.X.shape[0], encoding.players.count, len(weights))), 0
    for block in blocks_of(inputs.X, weights):
        if (numbers := checked(block)) is None:
            return None
        offsets = np.asarray(numbers - mean[None])
        shares = encoding.players.gather(np.add, offsets[:, None] * weights)
        values[done : done + len(shares)] = shares.swapaxes(1, 2)
        done += len(shares)
    return values, (intercept + mean @ weights.T)[0]


def _numbers(table: Rows) -> Floats:
    return table.astype(float) if is_sparse(table) else np.asarray(table, dtype=float)
