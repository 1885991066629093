"""Kernel SHAP, tuned for the least error from a given number of model rows.

`whole_table` is the sampled route of `explain`, and `given_background` calls it for `kernel_shap`.
It gives each background row a regression: `sampling`, `terms`, `design`, `estimator`. A table too
large for that gets `walks` and `calibration`. `mixing` builds the model's rows, and `asking` calls
the model.
"""
