"""scikit-learn: trees, forests, GradientBoosting and HistGradientBoosting."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from arshin.engine.arrays import Array, Rows
from arshin.engine.explanation import Scale
from arshin.engine.trees.ensemble import Ensemble, Tree
from arshin.engine.trees.readers.common import (
    ancestors,
    class_names,
    members,
    require_fitted,
    unsupported,
)

if TYPE_CHECKING:
    from sklearn.base import BaseEstimator
    from sklearn.ensemble._hist_gradient_boosting.predictor import TreePredictor
    from sklearn.tree import BaseDecisionTree

LISTED_SPLIT, HASHED_SPLIT = 1, 2


def read_forest(model: "BaseEstimator") -> Ensemble:
    """A forest averages its trees, and a tree is a forest of one. Leaves hold class fractions."""
    require_fitted(model, hasattr(model, "tree_") or hasattr(model, "estimators_"))
    is_classifier = hasattr(model, "classes_")
    if is_classifier and model.n_outputs_ > 1:
        raise unsupported("bir neçə hədəfi olan təsnifat modelini")
    estimators = getattr(model, "estimators_", [model])
    trees = [_tree(estimator, 1 / len(estimators)) for estimator in estimators]

    def encode(rows: Rows) -> Array:
        if hasattr(model, "tree_"):
            return model._validate_X_predict(rows, check_input=True)
        return model._validate_X_predict(rows)

    intercept = np.zeros(trees[0].value.shape[1])
    if is_classifier:
        intercept[0] = 1
        trees = [
            replace(t, value=t.value[:, 1:], first_output=1) for t in trees if intercept[1:].size
        ]
        return _ensemble(model, trees, intercept, encode, model.predict_proba, "probability")
    return _ensemble(model, trees, intercept, encode, model.predict, "output")


def read_boosting(model: "BaseEstimator") -> Ensemble:
    require_fitted(model, hasattr(model, "estimators_"))
    if model.init not in (None, "zero") and "sklearn.DummyRegressor" not in ancestors(model.init):
        raise unsupported("başlanğıc proqnozunu başqa modeldən alan (init=…) modeli")
    trees = [
        _tree(estimator, model.learning_rate, output)
        for (_, output), estimator in np.ndenumerate(model.estimators_)
    ]
    intercept = model._raw_predict_init(np.zeros((1, model.n_features_in_)))[0]
    predict = getattr(model, "decision_function", model.predict)
    return _ensemble(
        model, trees, intercept, lambda rows: np.asarray(rows, np.float32), predict, _scale(model)
    )


def read_histogram_boosting(model: "BaseEstimator") -> Ensemble:
    require_fitted(model, hasattr(model, "_predictors"))
    # The model recodes its categorical columns and moves them to the front.
    columns = np.arange(model.n_features_in_)
    if model.is_categorical_ is not None:
        columns = np.argsort(~model.is_categorical_, kind="stable")
    trees = [
        _histogram_tree(predictor, columns, output)
        for iteration in model._predictors
        for output, predictor in enumerate(iteration)
    ]

    def encode(rows: Rows) -> Array:
        return model._preprocess_X(rows, reset=False)[:, columns.argsort()]

    intercept = model._baseline_prediction.ravel()
    predict = model.predict if _scale(model) == "output" else model._raw_predict
    return _ensemble(model, trees, intercept, encode, predict, _scale(model))


def _ensemble(
    model: "BaseEstimator",
    trees: list[Tree],
    intercept: Array,
    encode: Callable[[Rows], Array],
    predict: Callable[[Rows], Array],
    scale: Scale,
) -> Ensemble:
    names = getattr(model, "feature_names_in_", None)
    return Ensemble(
        trees, intercept, encode, predict, scale, model.n_features_in_, names, class_names(model)
    )


def _scale(model: "BaseEstimator") -> Scale:
    links: dict[str, Scale] = {"IdentityLink": "output", "LogitLink": "log_odds"}
    return links.get(type(model._loss.link).__name__, "margin")


def _tree(estimator: "BaseDecisionTree", weight: float, output: int = 0) -> Tree:
    tree = estimator.tree_
    return Tree(
        left=tree.children_left,
        right=tree.children_right,
        feature=tree.feature,
        threshold=tree.threshold,
        missing_left=tree.missing_go_to_left,
        cover=tree.weighted_n_node_samples,
        value=weight * tree.value.reshape(tree.node_count, -1),
        categories=_categories(estimator),
        first_output=output,
    )


def _categories(estimator: "BaseDecisionTree") -> dict[int, Array]:
    """A tree with `categorical_features` lists the codes that go left, or draws them by a hash."""
    if getattr(estimator, "is_categorical_", None) is None:
        return {}
    nodes = estimator.tree_.__getstate__()["nodes"]
    kinds, bitsets = nodes["split_kind"], nodes["left_cat_bitset"]
    lists = {int(node): members(bitsets[node]) for node in np.flatnonzero(kinds == LISTED_SPLIT)}
    for node in np.flatnonzero(kinds == HASHED_SPLIT):
        codes = np.arange(estimator._categorical_counts[nodes["feature"][node]], dtype=np.uint32)
        lists[int(node)] = np.flatnonzero(_lowbias32(codes ^ bitsets[node, 0]) & 1)
    return lists


def _lowbias32(x: Array) -> Array:
    x = (x ^ x >> 16) * 0x7FEB352D
    x = (x ^ x >> 15) * 0x846CA68B
    return x ^ x >> 16


def _histogram_tree(predictor: "TreePredictor", columns: Array, output: int) -> Tree:
    nodes = predictor.nodes
    return Tree(
        left=np.where(nodes["is_leaf"], -1, nodes["left"].astype(int)),
        right=nodes["right"],
        feature=columns[nodes["feature_idx"]],
        threshold=nodes["num_threshold"],
        missing_left=nodes["missing_go_to_left"],
        cover=nodes["count"],
        value=nodes["value"][:, None],
        categories={
            int(node): members(predictor.raw_left_cat_bitsets[nodes["bitset_idx"][node]])
            for node in np.flatnonzero(nodes["is_categorical"])
        },
        first_output=output,
    )
