"""`tree_shap` and `tree_interactions`: match the user's columns to the model's, then solve."""

from typing import Any

from arshin.checks import ArshinError
from arshin.engine.arrays import Rows
from arshin.engine.columns import in_model_order
from arshin.engine.explanation import Explanation
from arshin.engine.inputs import Inputs, is_frame, is_sparse, read_inputs, read_rows
from arshin.engine.players import Groups, read_groups
from arshin.engine.trees.ensemble import Ensemble
from arshin.engine.trees.interactions import Interactions
from arshin.engine.trees.readers import read_model
from arshin.engine.trees.values import TreeValues, check, predict, tree_explanation, tree_values
from arshin.text import listed


def tree_shap(model: object, X: Any, background: Any = None) -> Explanation:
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
    found = _values(ensemble, inputs.X, inputs.background)
    return tree_explanation(ensemble, found, inputs.data, _names(ensemble, inputs), inputs.index)


def tree_interactions(
    model: object, X: Any, background: Any = None, groups: Groups = None
) -> Interactions:
    """Exact interaction values of a tree model, in the same game and on the scale of `tree_shap`.

    `groups` joins columns into one player, as in `explain`.

    >>> from sklearn.tree import DecisionTreeRegressor
    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> both = DecisionTreeRegressor().fit(X, [0, 0, 0, 80])
    >>> tree_interactions(both, [1, 1], background=X)
    cüt      qarşılıqlı təsir
    x0 × x1             +20.0
    Şkala: modelin çıxışı.
    """
    ensemble = read_model(model)
    if ensemble.own_shap:
        raise ArshinError(
            "cat_features ilə öyrədilmiş CatBoost modelinin qarşılıqlı təsirləri hesablanmır. "
            "Mətn sütunlarını Pipeline daxilində OneHotEncoder ilə kodlaşdırın."
        )
    inputs = _read_for(ensemble, X, background)
    players, names = read_groups(groups, _names(ensemble, inputs))
    found = tree_values(
        ensemble, inputs.X, inputs.background, players=players.of_column, pairs=True
    )
    explanation = tree_explanation(ensemble, found, players.shown(inputs.data), names, inputs.index)
    return Interactions.of(explanation, found.pairs)


def _values(ensemble: Ensemble, X: Rows, background: Rows | None) -> TreeValues:
    if not ensemble.own_shap:
        return tree_values(ensemble, X, background)
    predictions = predict(ensemble, X, "X")
    if background is not None:
        predict(ensemble, background, "Fon")
    values = ensemble.own_shap(X, background)
    check(ensemble, values.sum(axis=1), predictions, abs(values[0, -1]).max(), 0)
    return TreeValues(values[:, :-1], values[0, -1])


def _names(ensemble: Ensemble, inputs: Inputs) -> list[str]:
    if is_frame(inputs.X) or ensemble.feature_names is None:
        return inputs.feature_names
    return list(ensemble.feature_names)


def _read_for(ensemble: Ensemble, X: Any, background: Any) -> Inputs:
    """Named columns are put in the model's order first, since that is the order of an array.

    A model that knows no names reads X as it stands, and the background follows X.
    """
    if is_frame(background) and background.ndim == 2:
        background = _in_model_order(ensemble, background, "Fon")
    X = _in_model_order(ensemble, read_rows(X, "X"), "X")
    if background is not None and (is_sparse(X) or is_sparse(background)):
        # Each keeps its form, since to XGBoost an absent entry is not a zero.
        inputs = Inputs(X, read_rows(background, "Fon"))
    else:
        inputs = read_inputs(X, background, X.columns if is_frame(X) else None)
    tables = {"X": inputs.X, "Fon": inputs.background}
    for name, table in tables.items():
        if table is not None and table.shape[1] != ensemble.n_features:
            raise ArshinError(
                f"{name}: model {ensemble.n_features} əlamətlə öyrədilib, burada isə "
                f"{table.shape[1]} sütun var. Modelin öyrəndiyi sütunları verin."
            )
    return Inputs(*(_in_model_order(ensemble, table, name) for name, table in tables.items()))


def _in_model_order(ensemble: Ensemble, table: Rows, name: str) -> Rows:
    chosen = in_model_order(table, ensemble.feature_names, name)
    if chosen is not table and (extra := [column for column in table if column not in chosen]):
        raise ArshinError(f"{name}: bu sütunlar artıqdır: {listed(extra)}. Model onları tanımır.")
    return chosen
