"""A learner's folder: opening it, updating it around their work, and reading their progress."""
