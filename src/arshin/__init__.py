"""Measure a model and explain it. Importing the package loads numpy and nothing heavier."""
