"""The user's own fitted model, from a joblib or pickle file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.report.choices import Choices
from arshin.report.targets import Target
from arshin.spelling import lookup
from arshin.text import listed, quoted, shortened


@dataclass(frozen=True, eq=False)
class Saved:
    """An estimator, and the table's `columns` under its own names and in its own order."""

    name: str
    estimator: Any
    columns: list[str]
    inputs: pd.DataFrame

    @property
    def classifies(self) -> bool:
        """Whether it answers with classes."""
        return len(getattr(self.estimator, "classes_", ())) > 0

    def codes(self, target: Target) -> np.ndarray:
        """Each of its classes in the form of `y`."""
        return target.encode(pd.Series(self.estimator.classes_, name=self.name))

    def answers(self, rows: pd.Index, target: Target) -> np.ndarray:
        """The finest that it gives: scores that rise with the positive class, or predictions."""
        if target.kind == "binary" and hasattr(self.estimator, "predict_proba"):
            return self._ask("predict_proba", rows).astype(float) @ self.codes(target)
        if len(target.codes) == 2 and hasattr(self.estimator, "decision_function"):
            return self._ask("decision_function", rows) * (1 if self.codes(target)[1] else -1)
        return self.predictions(rows, target)

    def predictions(self, rows: pd.Index, target: Target) -> np.ndarray:
        """Its own decisions, in the form of `y`."""
        return target.encode(pd.Series(self._ask("predict", rows).ravel(), name=self.name))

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


def load(file: str, table: pd.DataFrame, choices: Choices) -> Saved:
    """Loading runs the file's code, so only the file that the user named is ever loaded."""
    path = Path(file).expanduser()
    name = quoted(path.name)
    if not path.is_file():
        raise ArshinError(f"{quoted(path, 200)} tapılmadı. Model faylının yolunu yoxlayın.")
    try:
        estimator = joblib.load(path)
    except Exception as error:  # unpickling can fail in any way
        raise ArshinError(
            f"{name} açılmadı ({type(error).__name__}: {shortened(error, 200)}). Modeli joblib.dump"
            " ilə saxlayın; onun işlətdiyi kitabxanalar burada da quraşdırılmalıdır."
        ) from None
    own = getattr(estimator, "feature_names_in_", getattr(estimator, "feature_names_", None))
    count = getattr(estimator, "n_features_in_", None)
    if not hasattr(estimator, "predict") or (own is None and not count):
        kind = quoted(type(estimator).__name__)
        raise ArshinError(f"{name} faylındakı {kind} öyrədilmiş scikit-learn modeli deyil.")
    offered = [column for column in table if column not in (choices.target, *choices.drop)]
    if own is None and count != len(offered):
        raise ArshinError(
            f"{name} modeli {count} adsız sütun gözləyir, cədvəldə isə {len(offered)} sütun var:"
            f" {listed(offered)}. Artıq sütunları --drop ilə çıxarın."
        )
    own = offered if own is None else list(own)
    found = {column: lookup(str(column), offered) or "" for column in own}
    if missing := [column for column in own if not found[column]]:
        raise ArshinError(
            f"{name} modelinə lazım olan bu sütunlar əlamətlər arasında yoxdur: {listed(missing)}."
            f" Cədvəldəki əlamətlər: {listed(offered)}."
        )
    columns = list(found.values())
    inputs = table[columns].set_axis(own, axis=1)
    if type(estimator).__module__.startswith(("xgboost", "lightgbm")):  # they take no bare text
        inputs = inputs.astype({n: "category" for n in own if inputs[n].dtype.kind == "O"})
    return Saved(path.name, estimator, columns, inputs)
