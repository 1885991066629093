"""What lesson 03's explorer draws."""

from typing import Any

from arshin import Confusion
from arshin.colours import OUTCOME_COLOURS
from arshin.course.drawing import share_bars
from arshin.text import percent

RESIDENTS = 10_000
BARS = ["precision", "recall", "F1", "balanslı\naccuracy"]


def town(prevalence: float, sensitivity: float, specificity: float) -> Confusion:
    ill = round(RESIDENTS * prevalence)
    tp, tn = round(ill * sensitivity), round((RESIDENTS - ill) * specificity)
    return Confusion(tp=tp, fp=RESIDENTS - ill - tn, fn=ill - tp, tn=tn)


def tested_town(axes: Any, prevalence: int, sensitivity: int, specificity: float) -> list[str]:
    area, bars = axes
    counts = town(prevalence / 100, sensitivity / 100, specificity / 100)
    area.bar(
        [prevalence / 2, (prevalence + 100) / 2] * 2,
        height=[sensitivity, 100 - specificity, 100 - sensitivity, specificity],
        width=[prevalence, 100 - prevalence] * 2,
        bottom=[0, 0, sensitivity, 100 - specificity],
        color=list(OUTCOME_COLOURS.values()),
    )
    balanced = (sensitivity + specificity) / 200  # from whole people it would flicker
    share_bars(bars, [counts.precision, counts.recall, counts.f1, balanced])
    return [
        f"TP = {counts.tp}, FP = {counts.fp}, FN = {counts.fn}, TN = {counts.tn}",
        f"precision = {counts.tp} / ({counts.tp} + {counts.fp}) = {percent(counts.precision)}",
    ]
