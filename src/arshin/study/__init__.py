"""The path from a user's table to honest figures, one module a step.

task → audit → split → leaks → model → evaluation → explain → conclusions. The first two need
only pandas, so that bad input is refused before scikit-learn has loaded.
"""
