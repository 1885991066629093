"""What lesson 15's explorer draws: one customer's risk and shares at one price of her flat."""

from typing import Any

from arshin.colours import GREEN, RED
from arshin.course.drawing import phi_bars
from arshin.text import percent


def customer(
    axes: Any, price: int, *, prices: list[int], rows: Any, risks: Any, phis: Any, threshold: float
) -> list[str]:
    """`rows` (debt load and down payment), `risks` and `phis` have an entry for each price."""
    curve, bars = axes
    at = prices.index(price)
    is_refused = risks[at] >= threshold
    curve.plot([price], [risks[at]], "o", color=RED if is_refused else GREEN, ms=10)
    phi_bars(bars, phis[at], digits=2)
    load, down = rows[at]
    return [
        f"Borc yükü {load:.0f}%, ilkin ödəniş {down:.0f}% olur.",
        f"Risk {percent(risks[at])} çıxır, bank «{'yox' if is_refused else 'hə'}» deyir.",
    ]
