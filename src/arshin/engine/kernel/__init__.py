"""Kernel SHAP, tuned for the least error from a given number of model rows."""
