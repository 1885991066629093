"""Exact Shapley values of tree models.

`readers` bring each library's model into the form in `tree`; `paths` finds the conditions that a
row fails on the way to each leaf; `formulas` has the mathematics of one leaf, which `groups` and
`pairs` apply to many; `solve` keeps the memory bounded; `explain` checks the result.
"""

from arshin.shapley.trees.explain import tree_shap

__all__ = ["tree_shap"]
