"""How an explanation's numbers, names and feature values are written, in tables and plots."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.text import number

MISSING = "(boş)"


def cell_text(value: Any) -> str:
    """A feature's value as a reader would write it.

    >>> [cell_text(v) for v in (82.4999999, 1250000.0, True, None, datetime(2024, 3, 21))]
    ['82.5', '1250000', 'True', '(boş)', '2024-03-21']
    """
    import pandas as pd

    if pd.isna(value) is True:
        return MISSING
    if isinstance(value, datetime | np.datetime64):
        return str(pd.Timestamp(value)).removesuffix(" 00:00:00")
    if isinstance(value, float | np.floating):
        return f"{value:.0f}" if 1e5 <= abs(float(value)) < 1e15 else f"{value:z.5g}"
    return str(value)


def number_writer(values: NDArray[Any], digits: int = 3) -> Callable[..., str]:
    """A formatter with the decimals that give the largest of `values` that many digits.

    >>> write = number_writer(np.array([0.0421, -0.003]))
    >>> write(0.0421), write(0.003, sign=True)
    ('0.0421', '+0.0030')
    """
    largest = float(np.abs(values[np.isfinite(values)]).max(initial=0)) or 1.0
    if not 1e-6 <= largest < 1e12:
        return lambda value, sign=False: f"{value:{'+' if sign else ''}z.{digits}g}"
    decimals = max(0, digits - 1 - int(np.floor(np.log10(largest))))
    return lambda value, sign=False: number(value, decimals, sign=sign)


def listed(names: list[str], limit: int = 20) -> str:
    """Names for an error message."""
    return ", ".join(f"«{name}»" for name in names[:limit]) + (", …" if names[limit:] else "")
