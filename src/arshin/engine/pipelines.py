"""Which of the user's columns each encoded column of a Pipeline comes from.

Where the first steps treat each column alone, mixing two rows and then encoding is the same as
encoding and then mixing whole blocks. So the model behind those steps plays the same game, with a
block as a player. Whether a step treats columns alone is known from its class, since no trial can
rule out a rare exception; the blocks are then found by trial.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np

from arshin.engine.arrays import Bools, Ints, Rows
from arshin.engine.inputs import Inputs, is_frame, is_sparse, stack, take
from arshin.engine.kernel.mixing import Coalitions, Mixer, mixer
from arshin.engine.models import call, choose_question, sklearn_name, unwrapped
from arshin.engine.players import Players

COLUMN_BY_COLUMN = {
    *("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler"),
    *("PowerTransformer", "QuantileTransformer", "SplineTransformer"),
    *("Binarizer", "KBinsDiscretizer", "OneHotEncoder", "OrdinalEncoder", "TargetEncoder"),
    *("SimpleImputer", "MissingIndicator"),
}
CELLS_PER_BLOCK = 2**21
SAMPLE_ROWS = 64


@dataclass(frozen=True)
class Encoding:
    """`model` on the rows from `transform`, whose columns belong to `players`.

    `sample` is a few such rows.
    """

    model: Any
    players: Players
    sample: Rows
    steps: tuple[object, ...] = ()

    def transform(self, rows: Rows) -> Rows:
        return _through(self.steps, rows)

    def mixer(self, rows: Rows) -> Mixer:
        return mixer(self.transform(rows), self.players)


def find_encoding(model: Any, inputs: Inputs, players: Players) -> Encoding:
    """Take off the steps that treat each column alone, if the Pipeline's predictions agree."""
    others = np.random.default_rng(0).integers(inputs.background.shape[0], size=SAMPLE_ROWS)
    sample = stack(take(inputs.X, [0]), take(inputs.background, others))
    steps = _flat_steps(model)
    whole = Encoding(steps[0] if len(steps) == 1 else model, players, sample)
    if not (first := tuple(takewhile(_treats_columns_alone, steps[:-1]))):
        return whole
    from sklearn.pipeline import make_pipeline

    rest, encoded = steps[len(first) :], _through(first, sample)
    owners = _owners(partial(_through, first), inputs, players, encoded)
    found = Encoding(rest[0] if len(rest) == 1 else make_pipeline(*rest), owners, encoded, first)
    return found if _agree(found, whole) else whole


def last_step(model: Any) -> Any:
    """The estimator that ends a Pipeline, or else the model itself."""
    return _flat_steps(model)[-1]


def without_target_transform(model: Any) -> Any:
    """A fitted `TransformedTargetRegressor` that stops before the inverse transform, else None."""
    *first, last = _flat_steps(model)
    if sklearn_name(last) != "TransformedTargetRegressor" or not hasattr(last, "regressor_"):
        return None
    from sklearn.pipeline import make_pipeline

    return make_pipeline(*first, last.regressor_)


def blocks_of(table: Rows, like: Rows) -> Iterator[Rows]:
    """The table's rows, in blocks that stay small even if they grow as wide as `like`."""
    cells = max(-(-t.nnz // t.shape[0]) if is_sparse(t) else t.shape[1] for t in (table, like))
    step, n_rows = max(256, CELLS_PER_BLOCK // max(1, cells)), table.shape[0]
    return (take(table, np.arange(i, min(i + step, n_rows))) for i in range(0, n_rows, step))


def _through(steps: tuple[object, ...], rows: Rows) -> Rows:
    rows = rows.copy() if steps else rows  # a step with copy=False writes into its input
    for step in steps:
        rows = call(step, "transform", rows)
    if is_sparse(rows):
        return rows.tocsr()
    return rows if is_frame(rows) else np.asarray(rows)


def _flat_steps(model: Any) -> list[Any]:
    model = unwrapped(model)
    if sklearn_name(model) != "Pipeline":
        return [model]
    steps = [step for _, step in model.steps if step not in (None, "passthrough")]
    return [inner for step in steps for inner in _flat_steps(step)]


def _treats_columns_alone(step: Any) -> bool:
    if isinstance(step, str):  # "drop" or "passthrough"
        return True
    match name := sklearn_name(step):
        case "Pipeline":
            return all(map(_treats_columns_alone, _flat_steps(step)))
        case "FeatureUnion":
            return all(_treats_columns_alone(part) for _, part in step.transformer_list)
        case "ColumnTransformer":
            return all(
                _is_one_column(columns) or _treats_columns_alone(part)
                for _, part, columns in getattr(step, "transformers_", ())
            )
        case "FunctionTransformer":
            return step.func is None or isinstance(step.func, np.ufunc)
    return name in COLUMN_BY_COLUMN or (bool(name) and hasattr(step, "get_support"))


def _is_one_column(columns: Any) -> bool:
    """Only by its length: scikit-learn 1.6 warns when the remainder's list of columns is read."""
    return not isinstance(columns, slice) and (np.isscalar(columns) or len(columns) <= 1)


def _owners(
    transform: Callable[[Rows], Rows], inputs: Inputs, players: Players, encoded: Rows
) -> Players:
    """Each encoded column's player. One that never changes may go to any."""
    first = take(inputs.X, [0])
    owner = np.full(encoded.shape[1], -1)
    for table in (inputs.background, inputs.X):
        for block in blocks_of(table, encoded):
            rows = stack(first, block)
            row, column = _changes(transform(rows))
            witness = np.zeros(len(owner), int)
            witness[column] = row
            if (new := np.flatnonzero((witness > 0) & (owner < 0))).size:
                owner[new] = _traced(transform, rows, players, witness[new], new, len(owner))
            if owner.min() >= 0:
                return Players(owner, players.count)
    return Players(np.maximum(owner, 0), players.count)


def _changes(encoded: Rows) -> tuple[Ints, Ints]:
    """The rows and columns of the cells that differ from the first row's."""
    codes = mixer(encoded).codes
    return (codes != codes[np.zeros(codes.shape[0], int)]).nonzero()


def _traced(
    transform: Callable[[Rows], Rows],
    rows: Rows,
    players: Players,
    witnesses: Ints,
    columns: Ints,
    width: int,
) -> Ints:
    """The owners of `columns`, each of which differs between row 0 and its witness.

    Trial k takes from the witness the players whose number has bit k set. The trials in which a
    column changes therefore spell its owner's number.
    """
    distinct, own = np.unique(witnesses, return_inverse=True)
    bits = 1 << np.arange(players.count.bit_length())
    masks = (np.arange(players.count)[:, None] & bits) == 0
    few = take(rows, np.r_[0, distinct])
    trials = mixer(few, players)([_in_place(np.arange(1, len(distinct) + 1), masks)])
    row, column = _changes(transform(stack(take(rows, [0]), trials)))
    witness, bit = np.divmod(row - 1, len(bits))
    its_witness = np.full(width, -1)
    its_witness[columns] = own
    numbers = np.bincount(column, bits[bit] * (witness == its_witness[column]), width)
    return np.minimum(numbers[columns].astype(int), players.count - 1)


def _agree(found: Encoding, whole: Encoding) -> bool:
    """Whether random mixes of encoded rows get the predictions of the same mixes of raw rows."""
    masks = np.random.default_rng(0).random((whole.players.count, 4)) < 0.5
    mixes = [_in_place(np.arange(1, SAMPLE_ROWS + 1), masks)]
    ask = choose_question(found.model, None, found.sample).ask
    ours, theirs = (ask(e.model, mixer(e.sample, e.players)(mixes)) for e in (found, whole))
    return np.allclose(ours, theirs, rtol=1e-6, atol=1e-6 * np.ptp(theirs))


def _in_place(others: Ints, masks: Bools) -> Coalitions:
    """Row 0 against the others, with a line of `masks` for each player."""
    return Coalitions(0, others, masks, np.arange(len(masks))[:, None].repeat(len(others), axis=1))
