"""What lesson 02's explorer draws."""

from typing import Any

from arshin import arithmetic_mean, geometric_mean, harmonic_mean
from arshin.colours import RED
from arshin.text import number


def means(axes: Any, a: float, b: float) -> list[str]:
    for ax in axes:
        ax.plot([a], [b], "o", color=RED, mec="white", mew=2, ms=11, clip_on=False)
    x, y = f"{a:g}", f"{b:g}"
    working = f"2 / (1/{x} + 1/{y}) = {number(harmonic_mean([a, b]))}"
    return [
        f"ədədi orta = ({x} + {y}) / 2 = {number(arithmetic_mean([a, b]))}",
        f"həndəsi orta = √({x} · {y}) = {number(geometric_mean([a, b]))}",
        f"harmonik orta = {working if a and b else '0, çünki ədədlərdə sıfır var'}",
    ]
