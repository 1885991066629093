"""The package's one error class, and the checks on single values that raise it."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

from arshin.text import listed, shortened


class ArshinError(ValueError, TypeError):
    """Bad input. The message is in Azerbaijani and names the cause."""


def whole_number(name: str, value: Any, low: float = 0, high: float = math.inf) -> int:
    """`value` as an int, if it is an integer from `low` to `high`."""
    if not (isinstance(value, Integral) and _within(value, low, high)):
        raise _refusal(name, value, f"{_range(low, high)} tam ədəd")
    return int(value)


def real_number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """`value` as a float, if it is a finite number from `low` to `high`."""
    if not _within(value, low, high):
        raise _refusal(name, value, f"{_range(low, high)} sonlu ədəd")
    return float(value)


def one_of(name: str, value: Any, options: Collection[Any]) -> Any:
    """`value`, if it is among the options."""
    if value not in list(options):
        raise _refusal(name, value, f"bunlardan biri ({listed(options)})")
    return value


def _within(value: Any, low: float, high: float) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and low <= value <= high and abs(value) < 1e308


def _range(low: float, high: float) -> str:
    return f"ən azı {low} olan" if high == math.inf else f"{low} ilə {high} arasında"


def _refusal(name: str, value: Any, wanted: str) -> ArshinError:
    return ArshinError(f"«{name}» {wanted} olmalıdır; verilən dəyər: {shortened(repr(value))}.")
