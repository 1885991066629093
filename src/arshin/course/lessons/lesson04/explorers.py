"""What lesson 04's explorers draw: melons under a threshold, and every threshold's cost."""

from typing import Any

import numpy as np

from arshin import ThresholdCurve
from arshin.colours import GREY, INK, OUTCOME_COLOURS
from arshin.text import number, percent


def outcomes(actual: np.ndarray, flagged: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "TN": ~actual & ~flagged,
        "FP": ~actual & flagged,
        "FN": actual & ~flagged,
        "TP": actual & flagged,
    }


def stall(
    axes: Any,
    t: float,
    *,
    unripe: np.ndarray,
    scores: np.ndarray,
    heights: np.ndarray,
    curve: ThresholdCurve,
) -> list[str]:
    """Colour each melon by its outcome, and mark the threshold on the ROC curve."""
    melons, roc = axes
    corners = [(0, 0.2, "left"), (1, 0.2, "right"), (0, 9.4, "left"), (1, 9.4, "right")]
    melons.axvline(t, 0.1, 0.9, color=INK, lw=1.2, zorder=1)  # clear of the four counts
    groups = outcomes(unripe, scores >= t).items()
    for (name, chosen), (x, y, side) in zip(groups, corners, strict=True):
        colour = OUTCOME_COLOURS[name]
        melons.plot(scores[chosen], heights[chosen], "o", ms=9, color=colour, mec=GREY, mew=0.5)
        melons.text(x, y, f"{name} = {chosen.sum()}", ha=side, weight="bold")
    counts = curve.at(t)
    roc.plot(counts.false_positive_rate, counts.recall, "o", color=INK, ms=8)
    tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
    return [
        f"precision = {tp} / ({tp} + {fp}) = {percent(counts.precision)}",
        f"recall = {tp} / ({tp} + {fn}) = {percent(counts.recall)}",
        f"yanlış müsbət faizi = {fp} / ({fp} + {tn}) = {percent(counts.false_positive_rate)}",
    ]


def costs(ax: Any, fn: int, *, fp: int, curve: ThresholdCurve) -> list[str]:
    """Each threshold's cost in manats: that of the false alarms, and on it that of the misses."""
    best = curve.cheapest_threshold(fp=fp, fn=fn)
    thresholds = np.union1d(np.linspace(0, 1, 201), min(best, 1))
    steps = curve.thresholds.searchsorted(thresholds)
    on_fp = fp * np.append(curve.fp, 0)[steps]
    total = on_fp + fn * np.append(curve.fn, curve.positives)[steps]
    counts = curve.at(best)
    least = counts.cost(fp=fp, fn=fn)
    ax.fill_between(thresholds, on_fp, color=OUTCOME_COLOURS["FP"], alpha=0.5, lw=0)
    ax.fill_between(thresholds, on_fp, total, color=OUTCOME_COLOURS["FN"], alpha=0.3, lw=0)
    ax.plot(thresholds, total, color=INK, lw=1.2)
    ax.plot(min(best, 1), least, "o", color=INK, ms=9)
    verdict = number(best, 2) if best <= 1 else "heç kimi çağırmamaq"
    return [
        f"Ən sərfəli hədd: {verdict}",
        f"Ən az ziyan: {fp} · {counts.fp} + {fn} · {counts.fn} = {least:g} manat",
        f"Heç kimi çağırmasaq: {fn * curve.positives} manat",
    ]
