"""What lesson 01's explorer draws."""

from collections.abc import Collection
from typing import Any

import numpy as np

from arshin import Confusion
from arshin.colours import GREY, INK, OUTCOME_COLOURS, PALE
from arshin.course.drawing import share_bars
from arshin.text import percent

# (column, row) of each outcome: the truth is in the rows and TN is top left.
PLACES = {"TN": (0, 0), "FP": (1, 0), "FN": (0, 1), "TP": (1, 1)}
_DOTS_IN_A_ROW = 15


def draw_dots(ax: Any, counts: Confusion, lit: Collection[str] = tuple(PLACES)) -> None:
    """A dot for each day, in its outcome's box. Outcomes that are not `lit` fade."""
    for name, (column, row) in PLACES.items():
        count = getattr(counts, name.lower())
        line, place = np.divmod(np.arange(count), _DOTS_IN_A_ROW)
        x, y = column + 0.07 + 0.061 * place, row + 0.3 + 0.1 * line
        fill, edge, ink = (
            (OUTCOME_COLOURS[name], GREY, INK) if name in lit else ("white", PALE, GREY)
        )
        ax.plot(x, y, "o", ms=6, color=fill, mec=edge, mew=0.5)
        ax.text(column + 0.04, row + 0.19, f"{name} = {count}", weight="bold", color=ink)


def days(axes: Any, tp: int, fp: int, fn: int, tn: int) -> list[str]:
    matrix, bars = axes
    counts = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    draw_dots(matrix, counts)
    share_bars(bars, [counts.precision, counts.recall, counts.accuracy])
    return [
        f"precision = {tp} / ({tp} + {fp}) = {percent(counts.precision)}",
        f"recall = {tp} / ({tp} + {fn}) = {percent(counts.recall)}",
        f"accuracy = ({tp} + {tn}) / {tp + fp + fn + tn} = {percent(counts.accuracy)}",
    ]
