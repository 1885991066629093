"""Checks on a lesson's parameters, so that an impossible value stops it at the top."""

from collections.abc import Collection

from arshin import checks
from arshin.course.session import good_input

__all__ = ["good_input", "number", "one_of", "whole"]


@good_input()
def whole(name: str, value: object, low: int, high: int) -> None:
    """Demand a whole number from `low` to `high`."""
    checks.whole_number(name, value, low, high)


@good_input()
def number(name: str, value: object, low: float, high: float) -> None:
    """Demand a number from `low` to `high`."""
    checks.real_number(name, value, low, high)


@good_input()
def one_of(name: str, value: object, options: Collection[object]) -> None:
    """Demand one of the listed values."""
    checks.one_of(name, value, options)
