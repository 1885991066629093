"""XGBoost, from its JSON dump. It compares and adds in float32."""

import json
from collections.abc import Hashable
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Frame, Rows
from arshin.engine.explanation import Scale
from arshin.engine.inputs import is_frame
from arshin.engine.trees.ensemble import Ensemble, Tree
from arshin.engine.trees.readers.common import (
    Json,
    category_columns,
    class_names,
    numbers,
    require_fitted,
    restore_types,
    unsupported,
    with_codes,
)
from arshin.text import listed, quoted

if TYPE_CHECKING:
    from xgboost import Booster

LOGIT_LINK = {"binary:logistic", "reg:logistic"}
LOG_LINK = {"count:poisson", "reg:gamma", "reg:tweedie", "survival:cox", "survival:aft"}


def read(model: Any) -> Ensemble:
    """A scikit-learn wrapper stops at its best iteration; a `Booster` uses every tree."""
    from xgboost.core import XGBoostError

    is_wrapper = hasattr(model, "get_booster")
    require_fitted(model, not is_wrapper or model.__sklearn_is_fitted__())
    booster = model.get_booster() if is_wrapper else model
    try:
        learner = json.loads(booster.save_raw("json"))["learner"]
    except XGBoostError:
        raise ArshinError(
            "Bu Booster boşdur. Onu xgboost.train ilə öyrədin və ya load_model ilə yükləyin."
        ) from None
    outer = learner["gradient_booster"]
    if outer["name"] == "gblinear":
        raise unsupported("ağacsız, xətti XGBoost modelini (booster='gblinear')")
    dump = outer.get("gbtree", outer)["model"]
    n_trees = len(dump["trees"])
    if is_wrapper and "best_iteration" in learner["attributes"]:
        n_trees = dump["iteration_indptr"][model.best_iteration + 1]
    weights = outer.get("weight_drop") or dump.get("weight_drop") or [1.0] * n_trees
    trees = list(map(_tree, dump["trees"][:n_trees], weights, dump["tree_info"]))
    missing = model.missing if is_wrapper else np.nan
    is_categorical = [kind == "c" for kind in learner["feature_types"]]
    stored = dump.get("cats", {}).get("enc") or []
    typed = partial(_typed, stored=stored)

    def encode(rows: Rows) -> Array:
        rows = typed(rows)
        known = {column: _categories(stored, rows, column) for column in category_columns(rows)}
        values = numbers(with_codes(rows, known), np.float32)
        values[values == np.float32(missing)] = np.nan
        values[:, is_categorical] = np.floor(values[:, is_categorical])
        return values

    scale = _scale(learner, model, booster)

    def predict(rows: Rows) -> Array:
        rounds = (0, dump["iteration_indptr"].index(n_trees))
        return booster.inplace_predict(
            typed(rows),
            iteration_range=rounds,
            predict_type="value" if scale == "output" else "margin",
            missing=missing,
            validate_features=False,
        )

    return Ensemble(
        trees,
        _intercept(learner),
        encode,
        predict,
        scale,
        booster.num_features(),
        booster.feature_names,
        class_names(model) if learner["learner_model_param"]["num_target"] == "1" else None,
        np.float32,
        absent=np.nan,
    )


def _tree(dump: Json, weight: float, output: int) -> Tree:
    if int(dump["tree_param"]["size_leaf_vector"]) > 1:
        raise unsupported("vektor yarpaqlı XGBoost modelini (multi_strategy='multi_output_tree')")
    left, right = np.array(dump["left_children"]), np.array(dump["right_children"])
    missing_left = np.array(dump["default_left"], dtype=bool)
    conditions = np.array(dump["split_conditions"], dtype=np.float32)
    # Listed categories go right, so those nodes are turned round.
    turned = dump["categories_nodes"]
    if turned:
        left[turned], right[turned] = right[turned], left[turned]
        missing_left[turned] ^= True
    spans = zip(turned, dump["categories_segments"], dump["categories_sizes"], strict=True)
    return Tree(
        left=left,
        right=right,
        feature=np.array(dump["split_indices"]),
        threshold=np.nextafter(conditions, np.float32(-np.inf)),  # x < t, written as x ≤ t′
        missing_left=missing_left,
        cover=np.array(dump["sum_hessian"]),
        value=weight * conditions[:, None].astype(float),
        categories={node: np.array(dump["categories"][at : at + size]) for node, at, size in spans},
        first_output=output,
    )


def _typed(rows: Rows, stored: list[Json]) -> Rows:
    """Plain numbers become categories again where they are all among the stored ones."""
    rows = restore_types(rows, bool(stored))
    if not is_frame(rows):
        return rows
    for column, known in enumerate(stored):
        values = rows.iloc[:, column]
        is_numbered = "offsets" not in known and known["values"] and values.dtype != "category"
        if is_numbered and values.dropna().isin(known["values"]).all():
            rows.isetitem(column, values.astype("category").cat.set_categories(known["values"]))
    return rows


def _categories(stored: list[Json], rows: Frame, column: int) -> list[Hashable]:
    """A column's categories in the order of training; the column's own if none were stored."""
    given = rows.dtypes.iloc[column].categories.tolist()
    if not stored:
        return given
    if "offsets" not in stored[column]:
        return stored[column]["values"]
    offsets, codes = stored[column]["offsets"], stored[column].get("values", [])
    text = bytes(code % 256 for code in stored[column].get("utf8_bytes") or codes)
    # XGBoost 3.2 counts letters where it should count bytes, and so cuts up names such as "Şəki".
    if offsets == np.cumsum([0, *(len(str(name)) for name in given)]).tolist() and (
        "".join(map(str, given)).encode().startswith(text)
    ):
        return given
    known = [text[start:stop].decode(errors="replace") for start, stop in pairwise(offsets)]
    if unknown := set(given).difference(known):
        raise ArshinError(
            f"{quoted(rows.columns[column])} sütunu: model bu kateqoriyaları tanımır: "
            f"{listed(sorted(unknown))}. XGBoost 3.2 ə, ı, ş kimi hərfləri olan adları səhv "
            "saxlayır. Sətirləri öyrətmə cədvəlindəki category tipi ilə verin (bir sətri "
            "X.iloc[[i]] kimi) və ya modeli yeni XGBoost ilə öyrədin."
        )
    return list(known)


def _intercept(learner: Json) -> Array:
    """`base_score` is stored as a prediction, not as a margin."""
    sizes, objective = learner["learner_model_param"], learner["objective"]["name"]
    score = np.array(json.loads(sizes["base_score"]), dtype=np.float32)
    if objective in LOGIT_LINK:
        score = -np.log(1 / score - 1)
    elif objective in LOG_LINK:
        score = np.log(score)
    return score + np.zeros(max(int(sizes["num_class"]), int(sizes["num_target"])))


def _scale(learner: Json, model: object, booster: "Booster") -> Scale:
    objective = learner["objective"]["name"]
    if objective in LOGIT_LINK or objective == "binary:logitraw":
        return "log_odds"
    is_regression = objective.startswith("reg:") and not hasattr(model, "classes_")
    return "output" if is_regression and _predicts_its_margin(booster, learner) else "margin"


def _predicts_its_margin(booster: "Booster", learner: Json) -> bool:
    """Try margins that dwarf any tree's and fall from each target to the next.

    Besides a link, that shows up the objectives that sort their quantiles or add up expectiles.
    """
    margins = -1e30 * np.arange(1.0, int(learner["learner_model_param"]["num_target"]) + 1)[None]
    row = np.full((1, booster.num_features()), np.nan)
    ask = partial(
        booster.inplace_predict,
        row,
        iteration_range=(0, 1),
        base_margin=margins,
        validate_features=False,
    )
    return np.array_equal(ask(predict_type="value"), ask(predict_type="margin"))
