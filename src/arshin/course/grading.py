"""Trying a learner's function on an input, and comparing what comes back."""

import ast
import dis
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from fractions import Fraction
from itertools import count
from numbers import Integral, Real
from textwrap import dedent
from time import monotonic
from types import FrameType
from typing import Any

import numpy as np

from arshin.text import shortened

Function = Callable[..., Any]

LIMIT_SECONDS = 5.0
_LINES_OF_A_LOOP = 2000
_EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


class Endless(BaseException):
    """The learner's code ran past its time. Their own `except Exception` cannot swallow it."""


def attempt(function: Function, case: tuple[Any, ...]) -> Any:
    """The function's result on a private copy of the inputs, or the exception it raised."""
    try:
        with np.errstate(all="ignore"):
            return function(*deepcopy(case))
    except Exception as error:
        return error


@contextmanager
def time_limit(namespace: Mapping[str, Any]) -> Iterator[None]:
    """Raise `Endless` in code of this namespace that loops too long. A slow library call may.

    Tracing works on Windows and in a browser, where signals and threads do not.
    """
    deadline, lines = monotonic() + LIMIT_SECONDS, count()

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if next(lines) > _LINES_OF_A_LOOP and monotonic() > deadline:
            raise Endless
        return watch

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: watch if frame.f_globals is namespace else None)
    try:
        yield
    finally:
        sys.settrace(before)


def agrees(got: Any, expected: Any) -> bool:
    """Whether two results match to rounding. A list, a tuple and an array are interchangeable.

    >>> agrees([1 / 3, float("nan")], np.array([0.33333333, np.nan])), agrees([1], 1)
    (True, False)
    """
    if isinstance(expected, Exception):
        return type(got) is type(expected)
    if expected is None or isinstance(expected, str):
        return isinstance(got, str | None) and got == expected
    if isinstance(expected, Mapping):
        same_keys = isinstance(got, Mapping) and set(got) == set(expected)
        return same_keys and all(agrees(got[key], expected[key]) for key in expected)
    if got is None or isinstance(got, str | Mapping):
        return False
    try:
        if hasattr(expected, "dtypes") or getattr(expected, "dtype", np.dtype(int)).kind in "OU":
            return agrees(np.asarray(got, object).tolist(), np.asarray(expected, object).tolist())
        if isinstance(expected, set | frozenset):
            return set(got) == expected
        if isinstance(expected, list | tuple):
            return len(got) == len(expected) and all(map(agrees, got, expected))
        got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return False
    return got.shape == expected.shape and np.allclose(got, expected, 1e-6, 1e-9, equal_nan=True)


def conformed(result: Any, model: Any) -> Any:
    """A result in the types of `model`, which is what the solution returns.

    >>> conformed([[1, Fraction(1, 2)], 2], (np.zeros(5), 0.5))
    (array([1. , 0.5]), 2.0)
    """
    if isinstance(model, np.ndarray):
        array = np.asarray(result)
        cast = array.astype(model.dtype) if model.dtype.kind in "biuf" else array
        return cast if model.dtype.kind == "f" or (cast == array).all() else array.astype(float)
    if isinstance(model, tuple | list) and model:
        models = model if len(model) == len(result) else model[:1] * len(result)
        parts = list(map(conformed, result, models))
        return tuple(parts) if isinstance(model, tuple) else parts
    if isinstance(model, Mapping):
        return {key: conformed(value, model.get(key)) for key, value in result.items()}
    if isinstance(model, Real) and not isinstance(model, Fraction) and np.ndim(result) == 0:
        is_whole = isinstance(model, Integral) and float(result).is_integer()
        return (bool if isinstance(model, bool) else int)(result) if is_whole else float(result)
    return result


def body_of(function: Function) -> list[ast.stmt]:
    """The statements of a `def`. A lambda or a built-in has none to read."""
    try:
        definition = ast.parse(dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError, TypeError):
        return []
    return definition.body if isinstance(definition, ast.FunctionDef) else []


def same_body(first: Function, second: Function) -> bool:
    """Whether two functions are written alike, spacing and comments aside."""
    one, other = (list(map(ast.dump, body_of(function))) for function in (first, second))
    return bool(one) and one == other


def is_unfinished(function: Function, results: list[Any]) -> bool:
    """Whether a `...` still stands in the function, or it does nothing at all."""
    if not inspect.isfunction(function):
        return False
    idle = {step.opname for step in dis.get_instructions(function)} <= _EMPTY_BODY
    return (idle and results[0] in (None, ...)) or any(map(_has_gap, body_of(function)))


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
    if isinstance(value, int) and abs(value) > 10**40:
        return "<çox böyük ədəd>"
    if isinstance(value, float):
        return f"{value:z.6g}"
    if isinstance(value, list | tuple):
        items = ", ".join(map(describe, value[:12])) + (", …" if len(value) > 12 else "")
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{describe(k)}: {describe(v)}" for k, v in value.items()) + "}"
    if hasattr(value, "to_dict") and value.size <= 12:  # a small Series or DataFrame
        return describe(value.to_dict() if value.ndim == 1 else value.to_dict("list"))
    if hasattr(value, "shape"):
        return f"<cədvəl {value.shape}>"
    if callable(value):
        return getattr(value, "__name__", type(value).__name__).lstrip("_")
    return shortened(repr(value), 120)
