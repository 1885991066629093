"""CatBoost, from its JSON dump."""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np

from arshin.engine.arrays import Array
from arshin.engine.explanation import Scale
from arshin.engine.trees.ensemble import Ensemble, Tree
from arshin.engine.trees.readers.catboost_categories import own_shap
from arshin.engine.trees.readers.common import (
    Json,
    class_names,
    numbers,
    require_fitted,
    unsupported,
)

if TYPE_CHECKING:
    from catboost import CatBoost

PLAIN_LOSSES = {
    *("RMSE", "MAE", "MAPE", "Quantile", "MultiQuantile", "Expectile", "Huber", "Lq", "LogCosh"),
    *("MultiRMSE", "MultiRMSEWithMissingValues"),
}


def read(model: "CatBoost") -> Ensemble:
    from catboost import CatBoost

    require_fitted(model, model.is_fitted())
    if model.get_text_feature_indices() or model.get_embedding_feature_indices():
        raise unsupported("mətn və ya embedding əlamətləri olan CatBoost modelini")
    if any(np.isinf(borders).any() for borders in model.get_borders().values()):
        raise unsupported("sonsuz dəyərlə (-inf) öyrədilmiş CatBoost modelini")  # it has no dump
    factor, bias = model.get_scale_and_bias()
    dump, has_categories = _dump(model), bool(model.get_cat_feature_indices())
    trees = [] if has_categories else _trees(dump, factor)
    n_outputs = len(model.get_leaf_values()) // model.get_tree_leaf_counts().sum()
    names = model.feature_names_
    scale = _scale(
        dump.get("model_info", {}).get("params", {}).get("loss_function", {}).get("type")
    )
    raw_scores = partial(CatBoost.predict, model, prediction_type="RawFormulaVal")
    return Ensemble(
        trees,
        bias + np.zeros(n_outputs),
        partial(numbers, dtype=np.float32),
        model.predict if scale == "output" else raw_scores,
        scale,
        len(names),
        None if names == [str(column) for column in range(len(names))] else names,
        class_names(model),
        own_shap=partial(own_shap, model, dump) if has_categories else None,
    )


def _dump(model: "CatBoost") -> Json:
    with TemporaryDirectory() as folder:
        path = Path(folder, "model.json")
        model.save_model(str(path), format="json")
        return json.loads(path.read_bytes())


def _trees(dump: Json, factor: float) -> list[Tree]:
    treatments = [item["nan_value_treatment"] for item in dump["features_info"]["float_features"]]
    missing_left = np.array(treatments) != "AsTrue"
    flat = [*map(_symmetric, dump.get("oblivious_trees", [])), *map(_nested, dump.get("trees", []))]
    return [
        Tree(left, left + 1, feature, border, missing_left[feature], cover, factor * value)
        for left, feature, border, cover, value in flat
    ]


def _symmetric(dump: Json) -> tuple[Array, ...]:
    """A full tree with one split for each level, the last listed being the root's."""
    splits = (dump["splits"] or [])[::-1]
    covers = [np.array(dump["leaf_weights"], dtype=float)]
    while len(covers[0]) > 1:
        covers.insert(0, covers[0][::2] + covers[0][1::2])
    widths, n_leaves = list(map(len, covers)), len(covers[-1])
    values = np.reshape(dump["leaf_values"], (n_leaves, -1))
    return (
        np.concatenate([2 * np.arange(n_leaves - 1) + 1, np.full(n_leaves, -1)]),
        np.repeat([*(split["float_feature_index"] for split in splits), 0], widths),
        np.repeat([*(split["border"] for split in splits), 0], widths).astype(np.float32),
        np.concatenate(covers),
        np.vstack([np.zeros_like(values[1:]), values]),
    )


def _nested(root: Json) -> tuple[Array, ...]:
    """A tree of any shape, as `grow_policy` Depthwise and Lossguide make them."""
    nodes, left = [root], []
    for node in nodes:
        left.append(len(nodes) if "split" in node else -1)
        nodes.extend(node[side] for side in ("left", "right") if side in node)
    cover = np.array([node.get("weight", 0) for node in nodes], dtype=float)
    value = np.zeros((len(nodes), np.size(nodes[-1]["value"])))
    for index, child in reversed(list(enumerate(left))):
        if child < 0:
            value[index] = nodes[index]["value"]
        else:
            cover[index] = cover[child] + cover[child + 1]
    splits = [node.get("split", {"float_feature_index": 0, "border": 0}) for node in nodes]
    feature = np.array([split["float_feature_index"] for split in splits])
    border = np.array([split["border"] for split in splits], dtype=np.float32)
    return np.array(left), feature, border, cover, value


def _scale(loss: str | None) -> Scale:
    if loss in ("Logloss", "CrossEntropy", "MultiLogloss", "MultiCrossEntropy"):
        return "log_odds"
    return "output" if loss in PLAIN_LOSSES else "margin"
