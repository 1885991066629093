"""Metrics of a classifier, all built on one counting core."""
