"""Checks on a lesson's parameters, so that an impossible value stops it at the top."""

from collections.abc import Collection
from numbers import Integral, Real

from arshin.checks import ArshinError


def _refuse(name: str, value: object, wanted: str) -> ArshinError:
    return ArshinError(f"«{name}» parametri {wanted} olmalıdır; verilən dəyər: {value!r}.")


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high


def whole(name: str, value: object, low: int, high: int) -> None:
    """Demand a whole number from `low` to `high`."""
    if not (isinstance(value, Integral) and _within(value, low, high)):
        raise _refuse(name, value, f"{low} ilə {high} arasında tam ədəd")


def number(name: str, value: object, low: float, high: float) -> None:
    """Demand a number from `low` to `high`."""
    if not _within(value, low, high):
        raise _refuse(name, value, f"{low} ilə {high} arasında ədəd")


def one_of(name: str, value: object, options: Collection[object]) -> None:
    """Demand one of the listed values."""
    if value not in list(options):
        raise _refuse(name, value, f"bunlardan biri ({', '.join(map(str, options))})")
