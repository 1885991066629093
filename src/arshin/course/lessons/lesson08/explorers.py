"""What lesson 08's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, ORANGE, RED
from arshin.shapley.notation import Array
from arshin.shapley.wls import solve_wls
from arshin.text import number, percent

NAMES = np.array(["yaş", "gəlir", "kilo", "telefon"])
EDGE_WEIGHT = 6


def code_of(mask: Array) -> str:
    """A mask's digits, such as 011."""
    return "".join(map(str, mask))


def estimate_bars(ax: Any, phi: Array) -> str:
    """Draw the shares beside the exact ones, and return them in words."""
    ax.bar(np.arange(len(phi)) - 0.2, phi, 0.38, color=ORANGE)
    return ", ".join(f"{NAMES[i]} {number(share, 2)}" for i, share in enumerate(phi))


def chosen_coalitions(
    axes: Any, *, masks: Array, values: Array, exact: Array, **ticked: bool
) -> list[str]:
    """The fit to the ticked coalitions, and the shares that it gives."""
    fit, shares = axes
    used = np.flatnonzero([ticked.get(code_of(z), True) for z in masks])
    fit.plot(used, values[used], "o", ms=9, color=BLUE)
    if np.linalg.matrix_rank(masks[used]) < masks.shape[1]:
        return [f"{len(used)} tənlik payları ayırmağa bəs etmir. Koalisiya əlavə edin."]
    base, phi = solve_wls(masks[used], values[used], np.ones(len(used)))
    places, fitted = np.arange(len(masks)), base + masks @ phi
    fit.vlines(places, values, fitted, color=RED, lw=1, ls=":")
    fit.plot(places, fitted, "_", ms=16, mew=2, color=RED)
    return [
        f"{len(used)} tənlikdən alınan paylar: {estimate_bars(shares, phi)}",
        f"Dəqiq Shapley dəyərindən ən böyük fərq: {number(abs(phi - exact).max(), 2)} sm",
    ]


def middle_weight(axes: Any, weight: int, *, masks: Array, values: Array) -> list[str]:
    """Each size's say between kilo and telefon, and the shares, for one weight of size two."""
    votes, shares = axes
    says = np.array([EDGE_WEIGHT, weight, weight, EDGE_WEIGHT])
    says = 100 * says / says.sum()
    votes.bar([1, 2, 2, 3], says, 0.6, [0, 0, says[1], 0], color=BLUE, ec="white", lw=2)
    for size, say in enumerate([says[0], 2 * says[1], says[3]], start=1):
        votes.text(size, 66, percent(say / 100), ha="center", weight="bold")
    _, phi = solve_wls(masks, values, np.where(masks.sum(axis=1) == 2, weight, EDGE_WEIGHT))
    edge = EDGE_WEIGHT
    return [
        f"Kilo − telefon = ({edge} · 0 + {weight} · 0 + {weight} · 0 + {edge} · 12) / "
        f"{2 * (edge + weight)} = {number(phi[2] - phi[3], 2)}",
        f"Paylar: {estimate_bars(shares, phi)}",
    ]
