"""What lesson 10's explorer draws on each move."""

from typing import Any

import numpy as np

from arshin.course.drawing import phi_bars
from arshin.course.lessons.lesson09a.explorers import way_down
from arshin.shapley.leaf import Leaf, tree_shap
from arshin.text import number

FEATURES = ["sahə", "metro", "təmir"]


def flat(
    axes: Any, area: int, minutes: int, renovated: bool, *, splits: list[Any], leaves: list[Leaf]
) -> list[str]:
    row = np.array([area, minutes, renovated])
    base, phi = tree_shap(leaves, row)
    way_down(axes[0], splits, row)
    phi_bars(axes[1], phi, digits=0)
    terms = "".join(
        f" {'−' if share < 0 else '+'} {number(abs(share), 0)} ({name})"
        for name, share in zip(FEATURES, phi, strict=True)
    )
    return [f"{number(base, 0)} (baza){terms} = {number(base + phi.sum(), 0)} min manat"]
