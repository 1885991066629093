"""Numbers, sentences and tables as a learner reads them, in a notebook or a terminal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from html import escape

UNDEFINED = "təyin olunmayıb"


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
        return f"{decimal:{'+' if sign else ''}z.{digits}f}"


def shortened(text: object, width: int = 40) -> str:
    """One line of at most `width` characters, cut in the middle."""
    line, half = " ".join(str(text).split()), (width - 1) // 2
    return line if len(line) <= width else f"{line[:half]}…{line[-half:]}"


def literal_html(html: str) -> str:
    """Wrap markup so that MathJax leaves its dollar signs alone."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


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
