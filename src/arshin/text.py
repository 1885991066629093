"""Numbers, sentences and tables as a learner reads them, in a notebook or a terminal."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal, localcontext
from html import escape
from typing import Any

import numpy as np
from numpy.typing import NDArray

UNDEFINED = "təyin olunmayıb"
MISSING = "(boş)"

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff]")


def percent(share: float, digits: int = 1) -> str:
    """Write a share as a percentage.

    >>> percent(2 / 7), percent(0.5625), percent(float("nan"))
    ('28.6%', '56.3%', 'təyin olunmayıb')
    """
    return UNDEFINED if math.isnan(share) else f"{number(100 * share, digits)}%"


def number(value: float, digits: int = 3, *, sign: bool = False) -> str:
    """Write a number with fixed decimals, never as a negative zero.

    >>> number(2 / 3), number(-1e-17, 1), number(2, 1, sign=True)
    ('0.667', '0.0', '+2.0')
    """
    if math.isnan(value):
        return UNDEFINED
    # A half goes up, as at school, whichever side of it the float fell on.
    decimal = Decimal(f"{float(value):.15g}") if math.isfinite(value) else value
    with localcontext(rounding=ROUND_HALF_UP):
        # Decimal's own `z` option needs a module that Pyodide lacks.
        is_zero = not f"{decimal:.{digits}f}".strip("-0.")
        return f"{0 if is_zero else decimal:{'+' if sign else ''}.{digits}f}"


def shortened(text: object, width: int = 40) -> str:
    """One line of at most `width` characters, cut in the middle."""
    line, half = " ".join(str(text).split()), (width - 1) // 2
    return line if len(line) <= width else f"{line[:half]}…{line[-half:]}"


def tidy(text: str) -> str:
    r"""Text with single spaces, none at the ends, composed letters and nothing invisible.

    >>> tidy(" Şəki\u00a0 şəhəri\n")
    'Şəki şəhəri'
    """
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def label(value: object) -> str:
    """A cell as people write it: a whole number has no decimals.

    >>> label(1.0), label(0.5), label("bəli")
    ('1', '0.5', 'bəli')
    """
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def quoted(value: object, width: int = 60) -> str:
    """A user's text inside a message, cut if it is long."""
    text = tidy(label(value))
    return f"«{text if len(text) <= width else text[: width - 1] + '…'}»"


def listed(values: Iterable[object], most: int = 40) -> str:
    """Some quoted values, and how many more there are.

    >>> listed("abc", most=2)
    '«a», «b» və daha 1'
    """
    values = list(values)
    more = f" və daha {len(values) - most}" if len(values) > most else ""
    return ", ".join(map(quoted, values[:most])) + more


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


def literal_html(html: str) -> str:
    """Wrap markup so that MathJax leaves its dollar signs alone."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def inline(text: str) -> str:
    """Text as HTML, in which only `code` between backticks is marked up."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def card(html: str, colour: str) -> str:
    """A tinted box. Text takes the page's colour, so it suits the light and the dark theme."""
    red, green, blue = bytes.fromhex(colour[1:])
    style = (
        f"border-left:4px solid {colour};background-color:rgba({red},{green},{blue},0.1);"
        "padding:0.5em 0.9em;margin:0.3em 0;line-height:1.5"
    )
    return literal_html(f'<div style="{style}">{html}</div>')


def folded(summary: str, html: str) -> str:
    """Content that opens on a click."""
    return (
        f'<details style="margin:0.3em 0"><summary style="cursor:pointer">{summary}</summary>'
        f'<div style="margin:0.3em 0 0.5em 1.1em">{html}</div></details>'
    )


@dataclass(frozen=True, repr=False)
class Sentence:
    """Prose produced by code. It is shown as it stands: nothing in it is read as markup."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        style = "border-left:3px solid #0072b2;padding:0.2em 0.8em;white-space:pre-line"
        return literal_html(f'<p style="{style}">{escape(self.text)}</p>')


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of ready-formatted cells, whose first column names the row.

    >>> Table(["metrika", "dəyər"], [["recall", "25.0%"]])
    metrika  dəyər
    recall   25.0%
    """

    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    note: str = ""

    def _cells(self) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in (self.header, *self.rows)]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
            for name, *rest in cells
        ]
        return "\n".join([*lines, self.note]).rstrip()

    def _repr_html_(self) -> str:
        def line(row: list[str], tag: str) -> str:
            name, *rest = map(escape, row)
            values = "".join(f'<{tag} style="text-align:right">{cell}</{tag}>' for cell in rest)
            return f'<tr><th style="text-align:left">{name}</th>{values}</tr>'

        header, *rows = self._cells()
        body = "".join(line(row, "td") for row in rows)
        inside = f"<thead>{line(header, 'th')}</thead><tbody>{body}</tbody>"
        note = f'<p style="white-space:pre-line">{escape(self.note)}</p>' if self.note else ""
        return literal_html(f'<table style="margin-left:0">{inside}</table>{note}')


class Tabular:
    """A result that a notebook shows, and `print` writes, as its table."""

    def table(self) -> Table:
        """The result, formatted for reading."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def __str__(self) -> str:
        return repr(self.table())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
