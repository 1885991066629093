"""Shapley values: exact, by Kernel SHAP and by Tree SHAP."""

from arshin.shapley.exact import exact_shapley
from arshin.shapley.explanation import Explanation
from arshin.shapley.kernel import default_nsamples, kernel_shap
from arshin.shapley.wls import kernel_weight, solve_wls

__all__ = [
    "Explanation",
    "default_nsamples",
    "exact_shapley",
    "kernel_shap",
    "kernel_weight",
    "solve_wls",
]
