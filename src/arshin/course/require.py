"""Checks on a lesson's parameters, so that an impossible value stops it at the top."""

from arshin import checks
from arshin.course.session import good_input

__all__ = ["good_input", "number", "one_of", "whole"]

whole = good_input()(checks.whole_number)
number = good_input()(checks.real_number)
one_of = good_input()(checks.one_of)
