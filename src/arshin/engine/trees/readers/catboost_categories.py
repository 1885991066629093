"""CatBoost models with categorical features, whose splits only CatBoost can evaluate.

Its own Tree SHAP is used where it is right. It is wrong on trees that are not symmetric and,
against a background, on splits that combine several features; there every coalition is evaluated.
"""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Array, Rows
from arshin.engine.kernel.given_background import kernel_shap
from arshin.engine.trees.readers.common import USE_KERNEL_SHAP, Json, unsupported

if TYPE_CHECKING:
    from catboost import CatBoost

MAX_ENUMERATED_FEATURES = 12


def own_shap(model: "CatBoost", dump: Json, rows: Rows, background: Rows | None) -> Array:
    """The values as (rows, features + 1, outputs), with the base value last."""
    is_symmetric = "oblivious_trees" in dump
    if background is None:
        if not is_symmetric:
            raise unsupported(
                "kateqoriyalı, ağacları simmetrik olmayan (grow_policy) CatBoost modelini fonsuz"
            )
        return _native(model, rows)
    combines = any(len(ctr["elements"]) > 1 for ctr in dump["features_info"].get("ctrs", []))
    if is_symmetric and not combines:
        return _native(model, rows, background)
    return _enumerated(model, rows, background)


def _native(model: "CatBoost", rows: Rows, background: Rows | None = None) -> Array:
    from catboost import Pool

    def pool(table: Rows) -> Pool:
        # With a background CatBoost demands labels, though it does not use them.
        labels = np.resize(model.classes_ if len(model.classes_) else [0.0, 1.0], table.shape[0])
        unused = {} if background is None else {"label": labels, "group_id": [0] * table.shape[0]}
        return Pool(table, cat_features=model.get_cat_feature_indices(), **unused)

    reference = None if background is None else pool(background)
    values = model.get_feature_importance(pool(rows), type="ShapValues", reference_data=reference)
    return values.reshape(rows.shape[0], -1, values.shape[-1]).swapaxes(1, 2)


def _enumerated(model: "CatBoost", rows: Rows, background: Rows) -> Array:
    n_rows, n_features = rows.shape
    if n_features > MAX_ENUMERATED_FEATURES:
        raise ArshinError(
            "Bu CatBoost modeli kateqoriyaları başqa əlamətlərlə birləşdirir və ya ağacları "
            f"simmetrik deyil. Belə model üçün fonla dəqiq cavab ən çoxu {MAX_ENUMERATED_FEATURES} "
            f"əlamətlə mümkündür, burada isə {n_features} əlamət var. Fonu verməyin, yaxud modeli "
            f"max_ctr_complexity=1 və grow_policy='SymmetricTree' ilə öyrədin. {USE_KERNEL_SHAP}"
        )
    predict = partial(model.predict, prediction_type="RawFormulaVal")
    exact = kernel_shap(predict, rows, background, nsamples=2**n_features)
    values = np.concatenate([exact.values, exact.base_values[:, None]], axis=1)
    return values.reshape(n_rows, n_features + 1, -1)
