"""Exact Shapley values and interactions of tree models.

`readers` bring each library's model into the form in `ensemble`, and `forest` joins its trees.
`formulas` has the mathematics of one leaf, and `paths` finds the conditions that each row fails on
the way to each leaf. `patterns` applies the formulas once for each pattern of failures; `partners`
follows pairs of rows down deep trees instead; `sweeps` serves a row or two, and `routes` chooses
among them. `values` feeds them whole tables in blocks and checks the result; `calls` is for
users.
"""
