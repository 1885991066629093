"""One reader for each library. None imports its library until it is given one of its models."""

from arshin.checks import ArshinError
from arshin.engine.trees.ensemble import Ensemble
from arshin.engine.trees.readers import catboost, lightgbm, sklearn, xgboost
from arshin.engine.trees.readers.common import USE_KERNEL_SHAP, ancestors

# The boosting libraries come first: their wrappers also descend from scikit-learn's classes.
READERS = {
    "xgboost.Booster": xgboost.read,
    "xgboost.XGBModel": xgboost.read,
    "lightgbm.Booster": lightgbm.read,
    "lightgbm.LGBMModel": lightgbm.read,
    "catboost.CatBoost": catboost.read,
    "sklearn.BaseDecisionTree": sklearn.read_forest,
    "sklearn.ForestClassifier": sklearn.read_forest,
    "sklearn.ForestRegressor": sklearn.read_forest,
    "sklearn.BaseGradientBoosting": sklearn.read_boosting,
    "sklearn.BaseHistGradientBoosting": sklearn.read_histogram_boosting,
}


def readable(model: object) -> Ensemble | None:
    """The model in the neutral form, or None if it is not made of trees that can be read."""
    try:
        ensemble = read_model(model)
    except ArshinError:
        return None
    return None if ensemble.own_shap else ensemble


def read_model(model: object) -> Ensemble:
    """A fitted model in the neutral form."""
    kinds = ancestors(model)
    for kind, read in READERS.items():
        if kind in kinds:
            return read(model)
    name = type(model).__name__
    if "sklearn.Pipeline" in kinds:
        cause = "Pipeline sütunları modeldən əvvəl dəyişir, tree_shap isə yalnız ağacları oxuyur."
    elif isinstance(model, type):
        cause = f"{model.__name__} sinifdir: tree_shap-a ondan qurulub öyrədilmiş modeli verin."
    elif "sklearn.BaseSearchCV" in kinds:
        cause = f"{name} özü ağac deyil: tree_shap-a onun .best_estimator_ modelini verin."
    else:
        cause = (
            "tree_shap modelin özünü gözləyir: scikit-learn ağacı, meşəsi və ya gradient boosting "
            f"modeli, XGBoost, LightGBM, yaxud CatBoost. Verilən: {name}."
        )
    raise ArshinError(f"{cause} {USE_KERNEL_SHAP}")
