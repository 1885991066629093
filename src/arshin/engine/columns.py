"""Matching the user's columns to those that the model was trained on."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Rows
from arshin.engine.inputs import Inputs, is_frame, read_inputs, read_rows
from arshin.text import listed


def read_tables(model: Any, X: Any, data: Any) -> Inputs:
    """Both tables in the columns that the model was trained on, if it remembers their names."""
    if data is None:
        raise ArshinError("data verilməyib. Modelin öyrəndiyi cədvəli bütöv verin.")
    names = _column_names(getattr(model, "__self__", model), data)
    X, data = _only(names, X, "X"), _only(names, data, "data")
    inputs = read_inputs(X, data)
    width, trained = inputs.X.shape[1], getattr(model, "n_features_in_", 0)
    if trained and width != trained:
        raise ArshinError(
            f"Model {trained} sütunla öyrədilib, cədvəllərdə isə {width} sütun var. "
            "Modelin öyrəndiyi sütunları, hədəf sütunu olmadan verin."
        )
    if names is not None and isinstance(inputs.X, np.ndarray):
        import pandas as pd

        tables = (inputs.X, inputs.background)
        return read_inputs(*(pd.DataFrame(t, columns=names, copy=False) for t in tables))
    return inputs


def in_model_order(table: Rows, names: Sequence[Hashable] | None, what: str) -> Rows:
    """A DataFrame's columns with these names. Other tables are in the model's order already."""
    if names is None or not is_frame(table) or table.columns.tolist() == list(names):
        return table
    # Some libraries store each name as text, and LightGBM a space as "_".
    given = {str(name).replace(" ", "_"): name for name in table.columns}
    given |= {str(name): name for name in table.columns}
    if missing := [name for name in names if str(name) not in given]:
        raise ArshinError(
            f"{what} cədvəlində modelin öyrəndiyi bu sütunlar yoxdur: {listed(missing)}. "
            f"Cədvəldəki sütunlar: {listed(table.columns)}."
        )
    return table[[given[str(name)] for name in names]]


def _column_names(model: Any, data: Any) -> list[Hashable] | None:
    """Each library keeps them elsewhere. Numbers that `data` lacks were made up for an array."""
    places = ("feature_names_in_", "feature_names_", "feature_names", "feature_name")
    names = next((getattr(model, place) for place in places if hasattr(model, place)), None)
    names = names() if callable(names) else names
    if names is None:
        return None
    are_numbers = all(str(n).removeprefix("Column_") == str(i) for i, n in enumerate(names))
    if are_numbers and not (len(names) and {*names} <= {*map(str, getattr(data, "columns", ()))}):
        return None
    return np.asarray(names, dtype=object).tolist()


def _only(names: list[Hashable] | None, table: Any, what: str) -> Rows:
    """The model's columns. It never reads the others, such as an identifier or the target."""
    if names is not None and hasattr(table, "columns") and not is_frame(table):  # such as polars
        table = {name: np.asarray(table[name]) for name in table.columns}
    return in_model_order(read_rows(table, what), names, what)
