"""The fast forms of what `arshin.shapley` teaches, with checks on their input."""

from arshin.engine.any_model import explain, interactions
from arshin.engine.exact import exact_shapley
from arshin.engine.explanation import Explanation
from arshin.engine.kernel.given_background import default_nsamples, kernel_shap
from arshin.engine.trees import Interactions, tree_interactions, tree_shap
from arshin.engine.wls import kernel_weight, solve_wls

__all__ = [
    "Explanation",
    "Interactions",
    "default_nsamples",
    "exact_shapley",
    "explain",
    "interactions",
    "kernel_shap",
    "kernel_weight",
    "solve_wls",
    "tree_interactions",
    "tree_shap",
]
