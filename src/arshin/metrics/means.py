"""The three classical means.

They are worked in long decimals, so no product or reciprocal overflows and 40 and 60 give 48.0,
not 47.99999999999999. A nan among the values, such as an undefined metric, gives nan.
"""

import math
import statistics
from collections.abc import Iterable, Iterator, ValuesView
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

import numpy as np

from arshin.checks import ArshinError
from arshin.metrics.arrays import numbers

_ROOMY = Context(prec=34, Emin=MIN_EMIN, Emax=MAX_EMAX)


def arithmetic_mean(values: Iterable[float]) -> float:
    """The sum of n values, over n.

    >>> arithmetic_mean([0.1, 0.9])
    0.5
    """
    return statistics.mean(_finite(values))


def geometric_mean(values: Iterable[float]) -> float:
    """The n-th root of the product of n values.

    >>> geometric_mean([4, 9])
    6.0
    """
    xs = _non_negative(values, "Həndəsi")
    with localcontext(_ROOMY):
        return float(math.prod(map(Decimal, xs)) ** (1 / Decimal(len(xs))))


def harmonic_mean(values: Iterable[float]) -> float:
    """n over the sum of the reciprocals of n values; 0 if one of them is 0.

    >>> harmonic_mean([40, 60]), harmonic_mean([4, 4, 4]), harmonic_mean([0, 1])
    (48.0, 4.0, 0.0)
    """
    xs = _non_negative(values, "Harmonik")
    if 0 in xs:
        return math.nan if any(map(math.isnan, xs)) else 0.0
    with localcontext(_ROOMY):
        return float(len(xs) / sum(1 / Decimal(x) for x in xs))


def _finite(values: Iterable[float]) -> list[float]:
    is_lazy = isinstance(values, Iterator | ValuesView | set | frozenset)
    array = numbers(list(values) if is_lazy else values, "values")
    if np.isinf(array).any():
        raise ArshinError("values içində sonsuzluq (inf) var. Orta üçün sonlu ədədlər verin.")
    return array.tolist()


def _non_negative(values: Iterable[float], kind: str) -> list[float]:
    xs = _finite(values)
    if negative := next((x for x in xs if x < 0), None):
        raise ArshinError(
            f"{kind} orta mənfi ədəd üçün təyin olunmayıb; verilən dəyər: {negative:g}. "
            "Mənfi olmayan ədədlər verin və ya arithmetic_mean işlədin."
        )
    return xs
