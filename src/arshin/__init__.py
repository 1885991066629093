"""Measure a model and explain it. Importing the package loads numpy and nothing heavier."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    home = {"read_table": ["data.table"], "tree_shap": ["shapley.trees"]}
    for module in home.get(name, ["metrics", "shapley"]):
        found = import_module(f"arshin.{module}")
        if name in home or name in getattr(found, "__all__", ()):
            return getattr(found, name)
    raise AttributeError(name)
