"""What lesson 08's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, ORANGE
from arshin.course.drawing import phi_bars
from arshin.shapley.notation import Array
from arshin.shapley.wls import solve_wls
from arshin.text import number, percent

NAMES = np.array(["yaş", "gəlir", "kilo", "telefon"])
EDGE_WEIGHT = 6
BUDGETS = [150, 600, 2400]
LONG_GAME_SHARES = np.array([4] * 3 + [0] * 27)


def code_of(mask: Array) -> str:
    """A mask's digits, such as 011."""
    return "".join(map(str, mask))


def _estimate(ax: Any, phi: Array) -> str:
    """Draw the shares, and return them in words."""
    phi_bars(ax, phi.round(9))
    return ", ".join(f"{NAMES[i]} {number(share, 2)}" for i, share in enumerate(phi))


def chosen_coalitions(ax: Any, *, masks: Array, values: Array, **ticked: bool) -> list[str]:
    """The shares that the ticked coalitions give."""
    used = np.flatnonzero([ticked.get(code_of(z), True) for z in masks])
    if np.linalg.matrix_rank(masks[used]) < masks.shape[1]:
        return [f"Bu {len(used)} tənlik payları ayırmağa bəs etmir. Koalisiya əlavə edin."]
    _, phi = solve_wls(masks[used], values[used], np.ones(len(used)))
    return [f"{len(used)} tənlikdən alınan paylar: {_estimate(ax, phi)}"]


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
        f"Paylar: {_estimate(shares, phi)}",
    ]


def spread(ax: Any, nsamples: int, method: int, *, estimates: Array) -> list[str]:
    """Repeated estimates of the long game's shares, which are indexed by method and budget."""
    phi = estimates[method, BUDGETS.index(nsamples)]
    repeats, M = phi.shape
    places = np.arange(1, M + 1) + np.linspace(-0.25, 0.25, repeats)[:, None]
    ax.plot(places.ravel(), phi.ravel(), "o", ms=3, color=ORANGE)
    misses = abs(phi - LONG_GAME_SHARES)
    return [
        f"Üç vacib əlamətdə orta xəta: {number(misses[:, :3].mean(), 2)} sm",
        f"Lazımsız əlamətlərdə: {number(misses[:, 3:].mean(), 2)} sm",
    ]
