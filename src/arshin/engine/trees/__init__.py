"""Exact Shapley values of tree models.

`readers` bring each library's model into the form in `tree`, and `formulas` has the mathematics of
one leaf. For many rows, `paths` finds the conditions that each fails on the way to each leaf, and
`groups` and `pairs` apply the formulas. For few rows, `sweeps` (no background) and `forks` (with
one) go down the trees directly. `solve` picks the route and keeps the memory bounded; `explain`
checks the result.
"""

from arshin.engine.trees.explain import tree_shap

__all__ = ["tree_shap"]
