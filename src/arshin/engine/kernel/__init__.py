"""Kernel SHAP, tuned for the least error from a given number of model rows.

`given_background` is `kernel_shap`, and `whole_table` is the sampled route of `explain`. Either may
give each background row a regression: `sampling`, `terms`, `design`, `estimator`. A table too large
for that gets `walks`, `stages` and `calibration`. `mixing` builds the model's rows, and `asking`
calls the model.
"""
