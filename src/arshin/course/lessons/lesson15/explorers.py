"""What lesson 15's explorer draws: one customer's risk and shares at one debt load."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, GREEN, INK, RED
from arshin.text import number, percent


def customer(
    axes: Any, load: int, *, loads: Any, base: float, phis: Any, names: Any, threshold: float
) -> list[str]:
    """`phis` has a row of shares for each of `loads`."""
    curve, bars = axes
    phi = phis[loads.index(load)]
    risk = base + phi.sum()
    is_refused = risk >= threshold
    curve.plot([load], [risk], "o", color=RED if is_refused else GREEN, ms=10)
    bars.barh(np.arange(len(phi)), phi, 0.6, color=np.where(phi > 0, RED, BLUE))
    for row, share in enumerate(phi):
        bars.text(max(share, 0) + 0.008, row, number(share, sign=True), va="center", color=INK)
    raising = [names[j] for j in np.argsort(-phi) if phi[j] > 0]
    return [
        f"Risk {percent(risk, 2)}, cavab: {'yox' if is_refused else 'hə'}",
        f"Riski artıranlar: {', '.join(raising)}",
    ]
