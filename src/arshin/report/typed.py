"""A saved model's columns in the form that it knows: as typed in the file, or as tidied.

A model trained on pandas' reading of a file knows « özəl », «-» and «6 ay». One trained on
`read_table`'s knows «özəl», a gap and 6.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.report.choices import TIDIED, TYPED
from arshin.text import cell_text, quoted


def in_known_form(
    model: Any,
    tidied: pd.DataFrame,
    texts: pd.DataFrame,
    predict: Callable[[pd.DataFrame], np.ndarray | None],
    preferred: str,
) -> pd.DataFrame:
    """Each column as the model's encoders know it, or else in the only form that it accepts.

    `predict` gives None for a table that the model refuses. Where both forms work and give
    different answers, only the user's `preferred` form can settle it.
    """
    known: dict[str, list[Any]] = defaultdict(list)
    for name, categories in _categories(model, list(tidied)):
        known[name] += [category for category in categories if not pd.isna(category)]
    typed = pd.read_csv(StringIO(texts.to_csv()), index_col=0, low_memory=False)
    inputs, undecided = tidied.copy(), []
    for name in typed:
        if (is_label := texts[name].isin(known[name])).any():  # such as «NA», which pandas blanks
            typed[name] = texts[name].where(is_label | typed[name].notna())
        if _differ(typed[name], tidied[name]).any():
            if (column := _known_column(typed[name], tidied[name], known[name])) is None:
                undecided.append(name)
            else:
                inputs[name] = column
    if undecided and predict(inputs) is None:
        inputs[undecided] = typed[undecided]
    for name in undecided:
        forms = {TIDIED: tidied[name], TYPED: typed[name]}
        if_tidied, if_typed = (predict(inputs.assign(**{name: form})) for form in forms.values())
        if if_tidied is None or if_typed is None:
            inputs[name] = forms[TIDIED if if_typed is None else TYPED]
        elif preferred or _agree(if_tidied, if_typed):
            inputs[name] = forms[preferred or TIDIED]
        else:
            raise ArshinError(_question(typed[name], tidied[name]))
    return inputs


def _categories(part: Any, names: Any) -> Iterator[tuple[str, Any]]:
    """Each column that an encoder anywhere inside the model reads, and the labels it has seen."""
    if isinstance(part, list | tuple):
        for inner in part:
            yield from _categories(inner, names)
    elif hasattr(part, "fit") or hasattr(part, "predict_proba"):
        names = getattr(part, "feature_names_in_", names)
        if len(categories := getattr(part, "categories_", ())) == len(names):
            yield from zip(names, categories, strict=True)
        yield from _categories(list(getattr(part, "__dict__", {}).values()), names)


def _known_column(typed: pd.Series, tidied: pd.Series, known: list[Any]) -> pd.Series | None:
    """The form whose labels an encoder has seen; None if no encoder knows the column."""
    if typed[_differ(typed, tidied)].isin(known).any():  # tidying would have left no such label
        return typed
    if not tidied.isin(known).any():
        return None
    return min(tidied, typed, key=lambda form: (~form.dropna().isin(known)).sum())


def _differ(typed: pd.Series, tidied: pd.Series) -> np.ndarray:
    first, second = (form.astype(object).where(form.notna(), None) for form in (typed, tidied))
    return first.to_numpy() != second.to_numpy()


def _agree(first: np.ndarray, second: np.ndarray) -> bool:
    if first.dtype.kind == "f":
        return np.allclose(first, second, rtol=1e-9, atol=0)
    return np.array_equal(first, second)


def _question(typed: pd.Series, tidied: pd.Series) -> str:
    row = _differ(typed, tidied).argmax()
    before, after = (cell_text(form.iloc[row]) for form in (typed, tidied))
    return (
        f"{quoted(typed.name)} sütunu iki cür oxunur: faylda yazıldığı kimi («{before}») və"
        f" səliqəyə salınmış halda («{after}»). Model bunlara fərqli cavab verir. Onun təlim"
        f" cədvəlini pandas ilə oxumusunuzsa, --cells {TYPED}, read_table ilə oxumusunuzsa,"
        f" --cells {TIDIED} yazın."
    )
