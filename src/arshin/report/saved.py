"""The user's own fitted model, from a joblib or pickle file."""

import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.report.choices import Choices
from arshin.report.targets import Target
from arshin.report.typed import in_known_form
from arshin.spelling import lookup
from arshin.tables.table import read_typed
from arshin.text import label, listed, quoted, shortened

NO_AND_YES = [["0", "1"], ["False", "True"]]


@dataclass(frozen=True, eq=False)
class Saved:
    """An estimator, and the table's `columns` as its `inputs`: its own names, order and form.

    Reasons compare a row with the `background`. With `reverse`, a 0/1 model's 0 is positive.
    """

    name: str
    estimator: Any
    columns: list[str]
    inputs: pd.DataFrame
    background: pd.DataFrame
    reverse: bool

    @property
    def classes(self) -> list[Any]:
        """Its labels; none if it answers with numbers."""
        return list(getattr(self.estimator, "classes_", ()))

    def is_coded(self, target: Target) -> bool:
        """Whether it answers 0 and 1 where the table has two other labels."""
        are_flags = [label(own) for own in self.classes] in NO_AND_YES
        has_flags = any(flag in target.codes for pair in NO_AND_YES for flag in pair)
        return are_flags and target.kind == "binary" and not has_flags

    def codes(self, target: Target) -> np.ndarray:
        """Each of its classes in the form of `y`."""
        if self.is_coded(target):
            return np.array([1, 0] if self.reverse else [0, 1])
        if self.reverse:
            raise ArshinError("Modelin sinifləri hədəfdəki kimi adlanır: --reverse lazım deyil.")
        return target.encode(pd.Series(self.classes, name=self.name))

    def answers(self, rows: pd.Index, target: Target) -> np.ndarray:
        """The finest that it gives: scores that rise with the positive class, or predictions."""
        if target.kind == "binary" and hasattr(self.estimator, "predict_proba"):
            return self._ask("predict_proba", rows).astype(float) @ self.codes(target)
        if len(target.codes) == 2 and hasattr(self.estimator, "decision_function"):
            return self._ask("decision_function", rows) * (1 if self.codes(target)[1] else -1)
        return self.predictions(rows, target)

    def predictions(self, rows: pd.Index, target: Target) -> np.ndarray:
        """Its own decisions, in the form of `y`."""
        said = self._ask("predict", rows).ravel()
        if self.is_coded(target):
            return self.codes(target)[said.astype(int)]
        return target.encode(pd.Series(said, name=self.name))

    def _ask(self, method: str, rows: pd.Index) -> np.ndarray:
        try:
            said = np.asarray(getattr(self.estimator, method)(self.inputs.loc[rows]))
        except Exception as error:  # a model can fail in any way
            gaps = self.inputs.columns[self.inputs.loc[rows].isna().any()]
            blanks = f" Boş damaları olan sütunlar: {listed(gaps)}." if len(gaps) else ""
            raise ArshinError(
                f"{quoted(self.name)} modeli bu sütunlarla işləmədi: {listed(self.columns)}."
                f"{blanks} Modelin öz xətası: {shortened(error, 300)}"
            ) from None
        if method != "predict_proba" and said.size != len(rows):
            raise ArshinError(f"{quoted(self.name)} modeli hər sətrə bir neçə cavab verir.")
        return said


def load(table: pd.DataFrame, choices: Choices) -> Saved:
    """The model that the user named, with its inputs from the table and from any background."""
    path = Path(choices.model).expanduser()
    estimator = _unpickled(path)
    columns, inputs = _inputs(estimator, table, choices)
    background = inputs
    if choices.background:
        others = replace(choices, file=choices.background, sheet="")
        _, background = _inputs(estimator, others.read_table(), others)
    return Saved(path.name, estimator, columns, inputs, background, choices.reverse)


def _unpickled(path: Path) -> Any:
    """Loading runs the file's code, so only the file that the user named is ever loaded."""
    name = quoted(path.name)
    if "" not in sys.path:  # as in a notebook, the model's own module may lie in this folder
        sys.path.append("")
    try:
        estimator = joblib.load(path)
    except Exception as error:  # unpickling can fail in any way
        raise ArshinError(
            f"{name} açılmadı ({type(error).__name__}: {shortened(error, 200)}). Modeli joblib.dump"
            " ilə saxlayın; onun işlətdiyi kitabxanalar burada da quraşdırılmalıdır."
        ) from None
    is_fitted = bool(getattr(estimator, "n_features_in_", 0)) or bool(_own_names(estimator))
    if not (hasattr(estimator, "predict") and is_fitted):
        kind = quoted(type(estimator).__name__)
        raise ArshinError(f"{name} faylındakı {kind} öyrədilmiş scikit-learn modeli deyil.")
    return estimator


def _own_names(estimator: Any) -> list[str]:
    names = getattr(estimator, "feature_names_in_", getattr(estimator, "feature_names_", None))
    return [] if names is None else [str(name) for name in names]


def _inputs(
    estimator: Any, table: pd.DataFrame, choices: Choices
) -> tuple[list[str], pd.DataFrame]:
    """The table's names for the model's columns, and those columns as the model takes them."""
    offered = [column for column in table if column not in (choices.target, *choices.drop)]
    file = quoted(Path(choices.file).name)
    if not (own := _own_names(estimator)) and estimator.n_features_in_ != len(offered):
        raise ArshinError(
            f"Model {estimator.n_features_in_} adsız sütun gözləyir, {file} faylında isə"
            f" {len(offered)} sütun var: {listed(offered)}. Artıq sütunları --drop ilə çıxarın."
        )
    found = {name: lookup(name, offered) or "" for name in own or offered}
    if missing := [name for name, column in found.items() if not column]:
        raise ArshinError(
            f"Modelə lazım olan bu sütunlar {file} faylının əlamətləri arasında yoxdur:"
            f" {listed(missing)}. Əlamətlər: {listed(offered)}."
        )
    inputs = pd.DataFrame({name: table[column] for name, column in found.items()})
    if choices.file:
        cells = read_typed(choices.file, choices.sheet, choices.encoding)
        texts = pd.DataFrame({name: cells[at] for name, at in found.items() if at in cells})
        inputs = in_known_form(estimator, inputs, texts, partial(_try, estimator), choices.cells)
    return list(found.values()), _with_categories(estimator, inputs)


def _with_categories(estimator: Any, inputs: pd.DataFrame) -> pd.DataFrame:
    """XGBoost and LightGBM take no bare text."""
    if not type(estimator).__module__.startswith(("xgboost", "lightgbm")):
        return inputs
    return inputs.astype({name: "category" for name in inputs if inputs[name].dtype.kind == "O"})


def _try(estimator: Any, inputs: pd.DataFrame) -> np.ndarray | None:
    """The model's finest answers; None if it refuses these inputs."""
    methods = ("predict_proba", "decision_function", "predict")
    method = next(getattr(estimator, name) for name in methods if hasattr(estimator, name))
    try:
        return np.asarray(method(_with_categories(estimator, inputs)))
    except Exception:  # a model can fail in any way
        return None
