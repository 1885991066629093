"""What lesson 14's explorer draws: three fairness measures of two groups."""

from typing import Any

import numpy as np

from arshin import Confusion, confusion
from arshin.colours import GREEN, PURPLE
from arshin.text import percent

GROUPS = {"20–44 yaş": PURPLE, "65+ yaş": GREEN}
MEASURES = ["recall", "yanlış müsbət\nfaizi", "precision"]


def _measures(counts: Confusion) -> list[float]:
    return [counts.recall, counts.false_positive_rate, counts.precision]


def thresholds(ax: Any, young: float, old: float, *, truths: Any, scores: Any) -> list[str]:
    """A pair of bars for each measure; `truths` and `scores` hold an array for each group."""
    lines = []
    for side, (name, colour) in enumerate(GROUPS.items()):
        counts = confusion(truths[side], scores[side] >= (young, old)[side])
        places, shares = np.arange(len(MEASURES)) + 0.38 * (side - 0.5), _measures(counts)
        ax.bar(places, np.nan_to_num(shares), 0.36, color=colour)
        for place, share in zip(places, shares, strict=True):
            label = "—" if np.isnan(share) else percent(share, 0)
            ax.text(place, np.nan_to_num(share) + 0.02, label, ha="center")
        lines.append(
            f"{name}: xəstə {counts.tp + counts.fn}, çağırılan {counts.tp + counts.fp}, "
            f"tapılan {counts.tp}"
        )
    return lines
