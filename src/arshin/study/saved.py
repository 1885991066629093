"""The user's own fitted model, from a joblib or pickle file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.spelling import lookup
from arshin.study.choices import Choices
from arshin.study.targets import Target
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

    def method(self, target: Target) -> str:
        """The finest answer that it can give: a probability, a margin, or a prediction."""
        if target.kind == "binary" and hasattr(self.estimator, "predict_proba"):
            return "predict_proba"
        is_margin = hasattr(self.estimator, "decision_function") and len(target.codes) == 2
        return "decision_function" if is_margin else "predict"

    def codes(self, target: Target) -> np.ndarray:
        """Each of its classes in the form of `y`."""
        return target.encode(pd.Series(self.estimator.classes_, name=self.name))

    def answers(self, rows: pd.Index, target: Target) -> np.ndarray:
        """Scores that rise with the positive class, or predictions in the form of `y`."""
        method = self.method(target)
        codes = self.codes(target) if self.classifies and target.classes else np.zeros(0)
        try:
            said = np.asarray(getattr(self.estimator, method)(self.inputs.loc[rows]))
        except Exception as error:  # a model can fail in any way
            raise ArshinError(
                f"{quoted(self.name)} modeli bu sütunlarla işləmədi: {listed(self.columns)}."
                f" Modelin öz xətası: {shortened(error, 300)}"
            ) from None
        if method == "predict_proba":
            return said.astype(float) @ codes
        if said.size != len(rows):
            raise ArshinError(f"{quoted(self.name)} modeli hər sətrə bir neçə cavab verir.")
        if method == "decision_function":
            return said if codes[1] else -said
        return target.encode(pd.Series(said.ravel(), name=self.name))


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
