"""What lesson 09's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.course.drawing import phi_bars
from arshin.shapley.notation import Array
from arshin.text import number


def against_group(ax: Any, group: str, *, shares: dict[str, Array], risk: float) -> list[str]:
    """One person's shares against a group."""
    phi = shares[group]
    phi_bars(ax, phi, digits=1)
    return [
        f"Fonun orta riski {number(risk - phi.sum(), 1)}%, bu adamınkı {number(risk, 1)}%-dir.",
    ]


def against_sample(
    ax: Any,
    size: int,
    seed: int,
    *,
    shares: dict[int, Array],
    whole: Array,
    usual: dict[int, float],
) -> list[str]:
    """The shares against a random background, its error, and the usual error at that size."""
    phi = shares[size][seed]
    phi_bars(ax, phi)
    return [
        f"Bu fonun xətası {number(np.abs(phi - whole).mean(), 2)} faiz bəndidir.",
        f"Bu ölçüdəki fonların xətası orta hesabla {number(usual[size], 2)} faiz bəndi olur.",
    ]
