"""Trying a learner's function on an input, and comparing what comes back."""

import ast
import dis
import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from textwrap import dedent
from typing import Any

import numpy as np

Function = Callable[..., Any]

_EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


def attempt(function: Function, case: tuple[Any, ...]) -> Any:
    """The function's result on a private copy of the inputs, or the exception it raised."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(case))
    except Exception as error:
        return error


def agrees(got: Any, expected: Any) -> bool:
    """Whether two results match to rounding. A list, a tuple and an array are interchangeable.

    >>> agrees([1 / 3, float("nan")], np.array([0.33333333, np.nan])), agrees([1], 1)
    (True, False)
    """
    if isinstance(expected, Exception):
        return type(got) is type(expected)
    if expected is None or isinstance(expected, str):
        return isinstance(got, type(expected)) and got == expected
    if isinstance(expected, Mapping):
        same_keys = isinstance(got, Mapping) and set(got) == set(expected)
        return same_keys and all(agrees(got[key], expected[key]) for key in expected)
    if got is None or isinstance(got, str | Mapping):
        return False
    try:
        if isinstance(expected, list | tuple):
            return len(got) == len(expected) and all(map(agrees, got, expected))
        got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError):
        return False
    return got.shape == expected.shape and np.allclose(got, expected, 1e-6, 1e-9, equal_nan=True)


def is_unfinished(function: Function, results: list[Any]) -> bool:
    """Whether a `...` still stands in the function, or it does nothing at all."""
    if not inspect.isfunction(function):
        return False
    idle = {step.opname for step in dis.get_instructions(function)} <= _EMPTY_BODY
    if idle and results[0] is None:
        return True
    try:
        return _has_gap(ast.parse(dedent(inspect.getsource(function))))
    except (OSError, SyntaxError):  # no source of its own to read, as with a lambda
        return False


def _has_gap(node: ast.AST) -> bool:
    if isinstance(node, ast.Subscript):  # the dots in x[..., 0] are numpy's, not a gap
        return _is_dots(node.slice) or _has_gap(node.value)
    return _is_dots(node) or any(map(_has_gap, ast.iter_child_nodes(node)))


def _is_dots(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def holds_gap(result: Any) -> bool:
    """Whether a `...` reached the result, or made the function fail."""
    if isinstance(result, Exception):
        return "'ellipsis'" in str(result)
    return result is ... or (isinstance(result, list | tuple) and any(map(holds_gap, result)))


def describe(value: Any) -> str:
    """A short, readable form of an input or a result.

    >>> describe((np.float64(2 / 3), np.arange(3), "a"))
    "(0.666667, [0, 1, 2], 'a')"
    """
    if isinstance(value, np.ndarray | np.generic):
        return describe(value.tolist()) if value.size <= 40 else f"<massiv {value.shape}>"
    if isinstance(value, float):
        return f"{value:z.6g}"
    if isinstance(value, list | tuple):
        items = ", ".join(map(describe, value[:12])) + (", …" if len(value) > 12 else "")
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{describe(k)}: {describe(v)}" for k, v in value.items()) + "}"
    if hasattr(value, "shape"):
        return f"<cədvəl {value.shape}>"
    if callable(value):
        return getattr(value, "__name__", type(value).__name__).lstrip("_")
    return repr(value)
