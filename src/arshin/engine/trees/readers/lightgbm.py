"""LightGBM, from its text dump, which is several times quicker to make than the JSON one."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Rows
from arshin.engine.explanation import Scale
from arshin.engine.inputs import is_frame
from arshin.engine.trees.ensemble import Ensemble, Tree
from arshin.engine.trees.readers.common import (
    category_columns,
    class_names,
    members,
    numbers,
    require_fitted,
    restore_types,
    unsupported,
    with_codes,
)

# The bits of `decision_type`. With neither kind of missing value, NaN is read as 0.
CATEGORICAL, DEFAULT_LEFT, ZERO_IS_MISSING, NAN_IS_MISSING = 1, 2, 4, 8
ALMOST_ZERO = float(np.float32(1e-35))
PLAIN_OBJECTIVES = {"regression", "regression_l1", "huber", "fair", "quantile", "mape"}


def read(model: Any) -> Ensemble:
    """Both the dump and `predict` stop at the best iteration."""
    is_wrapper = hasattr(model, "fit")
    require_fitted(model, not is_wrapper or model.__sklearn_is_fitted__())
    booster = model.booster_ if is_wrapper else model
    text = booster.model_to_string().partition("\nend of trees")[0]
    header, *dumps = map(_fields, text.split("\nTree="))
    n_outputs = int(header["num_tree_per_iteration"])
    # A random forest's `predict` averages its trees, though its raw scores are their sum.
    n_averaged = len(dumps) // n_outputs if "average_output" in header else 1
    trees = [_tree(dump, 1 / n_averaged, index % n_outputs) for index, dump in enumerate(dumps)]
    features, kinds = (
        _array(" ".join(dump[name] for dump in dumps), int)
        for name in ("split_feature", "decision_type")
    )
    categorical = np.unique(features[kinds & CATEGORICAL > 0])
    zero_is_missing = np.unique(
        features[kinds & (CATEGORICAL | ZERO_IS_MISSING) == ZERO_IS_MISSING]
    )
    categories = booster.pandas_categorical or []
    typed = partial(_typed, n_categorical=len(categories))

    def encode(rows: Rows) -> Array:
        rows = typed(rows)
        known = zip(category_columns(rows), categories, strict=False)
        values = numbers(with_codes(rows, dict(known)), _precision(rows)).astype(float)
        values[np.abs(values) <= ALMOST_ZERO] = 0
        values[:, categorical] = np.trunc(values[:, categorical])
        sparse = values[:, zero_is_missing]
        values[:, zero_is_missing] = np.where(sparse == 0, np.nan, sparse)
        return values

    names, scale = booster.feature_name(), _scale(header.get("objective", ""))

    def predict(rows: Rows) -> Array:
        if scale == "output":
            return booster.predict(typed(rows))
        return booster.predict(typed(rows), raw_score=True) / n_averaged

    return Ensemble(
        trees,
        np.zeros(n_outputs),
        encode,
        predict,
        scale,
        len(names),
        None if names == [f"Column_{column}" for column in range(len(names))] else names,
        class_names(model),
    )


def _typed(rows: Rows, n_categorical: int) -> Rows:
    """LightGBM knows how many columns had the `category` type, but not which."""
    rows = restore_types(rows, n_categorical > 0)
    found = len(category_columns(rows))
    if is_frame(rows) and found < n_categorical:
        raise ArshinError(
            f"model {n_categorical} category sütunu ilə öyrədilib, burada isə {found} belə sütun "
            "var; bir sətri X.iloc[[i]] kimi verin ki, tiplər itməsin"
        )
    return rows


def _fields(block: str) -> dict[str, str]:
    return dict(line.partition("=")[::2] for line in block.split("\n"))


def _array(text: str, dtype: type) -> Array:
    return np.array(text.split(), dtype=dtype)


def _tree(dump: dict[str, str], weight: float, output: int) -> Tree:
    """The dump numbers splits 0, 1, … and leaves −1, −2, …; here the leaves follow the splits."""
    if dump.get("is_linear") == "1":
        raise unsupported("yarpaqlarında xətti model olan ağacları (linear_tree=True)")
    values = _array(dump["leaf_value"], float)
    n_splits = len(values) - 1
    kinds, threshold = _array(dump["decision_type"], int), _array(dump["threshold"], float)
    has_default = kinds & (ZERO_IS_MISSING | NAN_IS_MISSING) > 0
    missing_left = np.where(has_default, kinds & DEFAULT_LEFT > 0, threshold >= 0)
    bounds, bitsets = (
        _array(dump.get(name, ""), int) for name in ("cat_boundaries", "cat_threshold")
    )

    def for_all_nodes(of_splits: Array) -> Array:
        return np.concatenate([of_splits, np.full(len(values), -1)])

    def children(side: str) -> Array:
        child = _array(dump[side], int)
        return for_all_nodes(np.where(child < 0, n_splits + ~child, child))

    return Tree(
        left=children("left_child"),
        right=children("right_child"),
        feature=for_all_nodes(_array(dump["split_feature"], int)),
        threshold=for_all_nodes(threshold),
        missing_left=for_all_nodes(missing_left & (kinds & CATEGORICAL == 0)),
        cover=_array(f"{dump['internal_count']} {dump['leaf_count']}", float),
        value=np.concatenate([np.zeros(n_splits), weight * values])[:, None],
        categories={
            int(node): members(bitsets[slice(*bounds[int(threshold[node]) :][:2])])
            for node in np.flatnonzero(kinds & CATEGORICAL)
        },
        first_output=output,
    )


def _precision(rows: Rows) -> DTypeLike:
    """LightGBM reads an array as float32 unless it is float64, and a table in its widest type."""
    if not is_frame(rows):
        return np.float64 if rows.dtype == np.float64 else np.float32
    kinds = [kind.type for kind in rows.dtypes if kind.name != "category"]
    return np.result_type(np.float32, *kinds)


def _scale(objective: str) -> Scale:
    if objective in ("binary sigmoid:1", "cross_entropy"):
        return "log_odds"
    return "output" if objective in PLAIN_OBJECTIVES else "margin"
