"""The values of whole tables, encoded a block at a time and checked against the model itself."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Rows
from arshin.engine.explanation import Explanation
from arshin.engine.inputs import is_frame, is_sparse
from arshin.engine.progress import Advance, progress_bar
from arshin.engine.trees import routes
from arshin.engine.trees.ensemble import Ensemble
from arshin.engine.trees.forest import Layout
from arshin.engine.trees.readers.common import USE_KERNEL_SHAP

if TYPE_CHECKING:
    import pandas as pd

# Numbers in a block of rows or of values, and in the piece of a block that is encoded at once.
BLOCK, PIECE = 2**23, 2**21

Transform = Callable[[Rows], Rows]


@dataclass(frozen=True)
class TreeValues:
    """`values` are (rows, players, outputs), `base` is (outputs,).

    `pairs`, (rows, players, players, outputs), has half of each interaction on either side of the
    diagonal, and on the diagonal what is left of each value.
    """

    values: Array
    base: Array
    pairs: Array | None = None


def tree_values(
    ensemble: Ensemble,
    X: Rows,
    background: Rows | None = None,
    *,
    players: Array | None = None,
    n_players: int | None = None,
    transform: Transform | None = None,
    pairs: bool = False,
) -> TreeValues:
    """Exact values of arrays, DataFrames or CSR matrices whose columns are in the right order.

    `transform` turns some of their rows into what the model takes. `players` numbers the player
    that each of the model's features belongs to; by default each is its own.
    """
    layout, orders = Layout.of(ensemble, players), [1, 2] if pairs else [1]
    n_rows, n_outputs, n_playing = X.shape[0], len(ensemble.intercept), len(layout.playing)
    size = n_players or layout.n_players
    results = [np.zeros((n_outputs, *[size] * order, n_rows)) for order in orders]
    step = max(1, BLOCK // max(len(ensemble.used_features), n_outputs * n_playing ** orders[-1]))
    work = len(ensemble.trees) * n_rows * (1 if background is None else background.shape[0])
    with progress_bar(work, "Tree SHAP") as advance:
        for start, columns, predictions in _blocks(ensemble, X, step, transform, "X"):
            phis = [np.zeros((n_outputs, *[n_playing] * k, len(predictions))) for k in orders]
            base, largest = _solve(phis, ensemble, layout, columns, background, transform, advance)
            check(ensemble, base + phis[0].sum(axis=1).T, predictions, largest, start)
            if pairs:
                _complete(*phis)
            for order, result, phi in zip(orders, results, phis, strict=True):
                cells: Any = (slice(None), *np.ix_(*[layout.playing] * order))
                result[..., start : start + step][cells] = phi
    values, *rest = (result.swapaxes(0, -1) for result in results)
    return TreeValues(values, base, *rest)


def tree_explanation(
    ensemble: Ensemble,
    found: TreeValues,
    data: Array,
    feature_names: list[str],
    index: "pd.Index | None",
) -> Explanation:
    return Explanation.of(
        found.values,
        found.base,
        ensemble.output_names,
        ensemble.scale,
        method="tree",
        data=data,
        feature_names=feature_names,
        index=index,
    )


def predict(ensemble: Ensemble, rows: Rows, name: str) -> Array:
    """The library's own outputs, (rows, outputs), or its refusal in the user's language."""
    try:
        with _quiet():
            return np.reshape(ensemble.predict(rows), (rows.shape[0], -1))
    except Exception as error:  # Each library has exception classes of its own.
        cause = re.sub(r"^\[[\d:]+\] \S+ ", "", str(error).strip().partition("\n")[0])
        raise ArshinError(
            f"{name}: model bu sətirlər üçün proqnoz verə bilmir ({cause}). "
            f"{_suspects(_dense(rows, 0))}Sütunların tipləri, kateqoriyaları və boş dəyərləri "
            "model.predict-in qəbul etdiyi kimi olmalıdır."
        ) from error


def _solve(
    phis: list[Array],
    ensemble: Ensemble,
    layout: Layout,
    columns: Array,
    background: Rows | None,
    transform: Transform | None,
    advance: Advance,
) -> tuple[Array, float]:
    """Fill `phis`; return the base value, and the size of the largest output behind it."""
    trees, base, largest = ensemble.trees, np.zeros(len(ensemble.intercept)), 0.0
    if background is None:
        added = routes.add_without_background(
            phis, trees, layout.holding(columns), columns, advance
        )
        base = ensemble.intercept + _with_first_class(ensemble, added)
    else:
        step = max(1, BLOCK // max(32, len(columns), len(base)))
        for _, others, outputs in _blocks(ensemble, background, step, transform, "Fon"):
            routes.add_against(
                phis, trees, layout.holding(columns, others), columns, others, advance
            )
            base += outputs.sum(axis=0, dtype=float)
            largest = max(largest, np.abs(outputs).max())
        for total in (base, *phis):
            total /= background.shape[0]
    for phi in phis:
        _with_first_class(ensemble, phi)
    return base, max(largest, np.abs(base).max())


def _blocks(
    ensemble: Ensemble, table: Rows, step: int, transform: Transform | None, name: str
) -> Iterator[tuple[int, Array, Array]]:
    """Each block's first row, its numbers as (used features, rows), and the model's outputs."""
    piece = max(1, PIECE // max(ensemble.n_features, table.shape[1]))
    for start in range(0, table.shape[0], step):
        columns, outputs, stop = [], [], min(start + step, table.shape[0])
        for first in range(start, stop, piece):
            rows = (table.iloc if is_frame(table) else table)[first : min(first + piece, stop)]
            rows = _as_libraries_take(rows if transform is None else transform(rows))
            outputs.append(predict(ensemble, rows, name))
            with _quiet():
                encoded = ensemble.encode(_dense(rows, ensemble.absent))
            columns.append(encoded.T[ensemble.used_features])
        yield start, np.ascontiguousarray(np.hstack(columns)), np.vstack(outputs)


def _as_libraries_take(rows: Rows) -> Rows:
    if not is_sparse(rows):
        return rows
    from scipy.sparse import csr_matrix

    return csr_matrix(rows, dtype=np.result_type(rows.dtype, np.float32))


def _dense(rows: Rows, absent: float) -> Rows:
    if not is_sparse(rows):
        return rows
    entries = rows.tocoo(copy=True)
    entries.sum_duplicates()
    dense = np.full(rows.shape, absent, rows.dtype)
    dense[entries.row, entries.col] = entries.data
    return dense


@contextmanager
def _quiet() -> Iterator[None]:
    """Names are matched beforehand, so warnings about them are void."""
    with warnings.catch_warnings():
        # One filter and no more, since a scikit-learn forest sets them all anew for each tree.
        warnings.resetwarnings()
        warnings.simplefilter("ignore")
        yield


def _with_first_class(ensemble: Ensemble, by_output: Array) -> Array:
    if ensemble.scale == "probability":
        by_output[0] -= by_output[1:].sum(axis=0)
    return by_output


def _complete(values: Array, pairs: Array) -> None:
    """Halve each interaction between its two cells, and make each line add up to its value."""
    for i in range(values.shape[1]):
        pairs[:, i, i:] = pairs[:, i:, i] = (pairs[:, i, i:] + pairs[:, i:, i]) / 2
        pairs[:, i, i] = 0
        pairs[:, i, i] = values[:, i] - pairs[:, i].sum(axis=1)


def _suspects(rows: Rows) -> str:
    """Name the columns that some model would refuse, since the libraries do not."""
    import pandas as pd

    table = pd.DataFrame(rows).infer_objects()
    kinds = {
        "Mətn və ya tarix": [dtype.kind in "OMm" and dtype != "category" for dtype in table.dtypes],
        "Sonsuz dəyər": table.isin([np.inf, -np.inf]).any(),
        "Boş dəyər": table.isna().any(),
    }
    found = {kind: table.columns[flags].tolist() for kind, flags in kinds.items()}
    return "".join(
        f"{kind} olan sütunlar: {names[:10]}. " for kind, names in found.items() if names
    )


def check(ensemble: Ensemble, ours: Array, theirs: Array, largest: float, first_row: int) -> None:
    """Refuse to answer unless the values add up to the model's own outputs, to rounding.

    With a background the base value is the model's own, so this tests those rows too.
    """
    largest += np.abs(theirs).max()
    size = max(ensemble.largest_output, largest)
    # The library rounds its running sum once for each tree.
    rounding = np.finfo(ensemble.precision).eps * (size + len(ensemble.trees) * largest)
    wrong = np.argwhere(~(np.abs(ours - theirs) <= 1e-11 * size + rounding))
    if len(wrong):
        row, output = wrong[0]
        raise ArshinError(
            f"tree_shap bu modeli düzgün oxuya bilmədi. X, sətir {first_row + row}: ağaclardan "
            f"{ours[row, output]:.10g} alınır, model isə {theirs[row, output]:.10g} verir. "
            + USE_KERNEL_SHAP
        )
