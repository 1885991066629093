"""Shapley values: exact, by Kernel SHAP and by Tree SHAP."""
