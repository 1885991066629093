"""`tree_shap`: read the model, solve, and check the answer against the model itself."""

import re
import warnings
from typing import Any

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.explanation import Explanation
from arshin.engine.inputs import Inputs, is_frame, read_inputs
from arshin.engine.progress import progress_bar
from arshin.engine.trees.readers import read_model
from arshin.engine.trees.readers.common import USE_KERNEL_SHAP
from arshin.engine.trees.solve import solve
from arshin.engine.trees.tree import Array, Ensemble


def tree_shap(model: Any, X: Any, background: Any = None) -> Explanation:
    """Exact Shapley values of a fitted scikit-learn, XGBoost, LightGBM or CatBoost tree model.

    With a `background` the game is the one that `kernel_shap` estimates, over every background
    row. Without one, an unknown feature follows the training rows down each split.

    The values add up to `predict` for regressors, to `predict_proba` for tree and forest
    classifiers, and to the raw margin for boosters; the result's `scale` says which. Columns are
    matched by name and come back in the model's order.

    >>> from sklearn.tree import DecisionTreeRegressor
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> both = DecisionTreeRegressor().fit(X, [0, 0, 0, 80])
    >>> explanation = tree_shap(both, [1, 1], background=X)
    >>> explanation.base_values, explanation.values
    (array([20.]), array([[30., 30.]]))
    """
    ensemble = read_model(model)
    inputs = _read_for(ensemble, X, background)
    with warnings.catch_warnings():
        # Names are matched here, so warnings about them are void. One filter and no more, since
        # a scikit-learn forest sets them all anew for each tree.
        warnings.resetwarnings()
        warnings.simplefilter("ignore")
        predictions = _predict(ensemble, inputs.X, "X")
        values, base = _shapley_values(ensemble, inputs)
    _check(ensemble, base + values.sum(axis=1), predictions, "X")

    # A two-class booster has one output, which is about the second class.
    classes = (ensemble.output_names or [])[-len(base) :]
    if len(base) == 1 and ensemble.scale != "probability":
        values, base = values[..., 0], base[0]
    names = inputs.feature_names
    if not is_frame(inputs.X) and ensemble.feature_names is not None:
        names = list(ensemble.feature_names)
    return Explanation(
        values=values,
        base_values=np.repeat([base], len(values), axis=0),
        stderr=np.zeros(values.shape),
        data=inputs.data,
        feature_names=names,
        output_names=classes or None,
        scale=ensemble.scale,
    )


def _shapley_values(ensemble: Ensemble, inputs: Inputs) -> tuple[Array, Array]:
    """The values, (rows, features, outputs), and the base value of each output."""
    X, background = inputs.X, inputs.background
    expected = None if background is None else _predict(ensemble, background, "Fon")
    if ensemble.own_shap:
        values = ensemble.own_shap(X, background)
        return values[:, :-1], values[0, -1]
    rows = np.asfortranarray(ensemble.encode(X))
    others = None if background is None else np.asfortranarray(ensemble.encode(background))
    work = len(ensemble.trees) * len(rows) * (1 if others is None else len(others))
    with progress_bar(work, "Tree SHAP") as bar:
        values, baseline = solve(ensemble, rows, others, bar.update)
    if expected is not None:
        _check(ensemble, baseline, expected, "Fon")
    return values, baseline.mean(axis=0)


def _read_for(ensemble: Ensemble, X: Any, background: Any) -> Inputs:
    """Named columns are put in the model's order first, since that is the order of an array.

    A model that knows no names reads X as it stands, and the background follows X.
    """
    if is_frame(background) and background.ndim == 2:
        background = _in_model_order(ensemble, background, "Fon")
    X = _in_model_order(ensemble, read_inputs(X).X, "X")
    inputs = read_inputs(X, background, X.columns if is_frame(X) else None)
    X, background = inputs.X, inputs.background
    if X.shape[1] != ensemble.n_features:
        raise ArshinError(
            f"Model {ensemble.n_features} əlamətlə öyrədilib, X-də isə {X.shape[1]} sütun var. "
            "Modelin öyrəndiyi sütunları verin."
        )
    return Inputs(*(_in_model_order(ensemble, table, "Fon") for table in (X, background)))


def _in_model_order(ensemble: Ensemble, table: Any, name: str) -> Any:
    if ensemble.feature_names is None or not is_frame(table):
        return table
    wanted = list(ensemble.feature_names)
    # LightGBM stores a space in a name as "_".
    given = [text if text in wanted else text.replace(" ", "_") for text in map(str, table.columns)]
    missing = [column for column in wanted if column not in given]
    extra = [column for column, text in zip(table, given, strict=True) if text not in wanted]
    if missing or extra:
        raise ArshinError(
            f"{name}: sütunlar modelin öyrəndiyi sütunlara uyğun gəlmir. "
            + (f"Çatışmır: {missing}. " if missing else "")
            + (f"Artıqdır: {extra}. " if extra else "")
            + "Modelin öyrəndiyi sütunları verin."
        )
    return table if given == wanted else table.iloc[:, list(map(given.index, wanted))]


def _predict(ensemble: Ensemble, rows: Any, name: str) -> Array:
    try:
        return np.reshape(ensemble.predict(rows), (len(rows), -1))
    except Exception as error:  # Each library has exception classes of its own.
        cause = re.sub(r"^\[[\d:]+\] \S+ ", "", str(error).strip().partition("\n")[0])
        raise ArshinError(
            f"{name}: model bu sətirlər üçün proqnoz verə bilmir ({cause}). {_suspects(rows)}"
            "Sütunların tipləri, kateqoriyaları və boş dəyərləri model.predict-in qəbul etdiyi "
            "kimi olmalıdır."
        ) from error


def _suspects(rows: Any) -> str:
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


def _check(ensemble: Ensemble, ours: Array, theirs: Array, name: str) -> None:
    """Refuse to answer unless the trees, as read, give the model's own outputs to rounding."""
    size = max(ensemble.largest_output, np.abs(theirs).max())
    # The library rounds its running sum once for each tree.
    rounding = np.finfo(ensemble.precision).eps * (
        size + len(ensemble.trees) * np.abs(theirs).max()
    )
    wrong = np.argwhere(~(np.abs(ours - theirs) <= 1e-11 * size + rounding))
    if len(wrong):
        row, output = wrong[0]
        raise ArshinError(
            f"tree_shap bu modeli düzgün oxuya bilmədi. {name}, sətir {row}: ağaclardan "
            f"{ours[row, output]:.10g} alınır, model isə {theirs[row, output]:.10g} verir. "
            + USE_KERNEL_SHAP
        )
