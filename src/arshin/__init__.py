"""Measure a model and explain it. Importing the package loads numpy and nothing heavier."""

from typing import TYPE_CHECKING, Any

from arshin import engine, metrics
from arshin.checks import ArshinError
from arshin.engine import *  # noqa: F403
from arshin.metrics import *  # noqa: F403

if TYPE_CHECKING:
    from arshin.data.table import read_table

__all__ = ["ArshinError", "read_table"]
__all__ += engine.__all__
__all__ += metrics.__all__


def __getattr__(name: str) -> Any:
    if name == "read_table":  # it brings pandas, so it loads on first use
        from arshin.data.table import read_table

        return read_table
    raise AttributeError(f"module 'arshin' has no attribute {name!r}")
