"""What lesson 05's explorer draws."""

from typing import Any

import numpy as np

from arshin import MulticlassConfusion
from arshin.course.drawing import share_bars
from arshin.text import percent


def rare_class(axes: Any, recall: int, size: int, *, journal: np.ndarray) -> list[str]:
    cells, averages = axes
    found = size * recall // 100
    matrix = np.vstack([journal[:-1], [size - found, 0, found]])
    result = MulticlassConfusion(matrix)
    for (row, column), count in np.ndenumerate(matrix):
        cells.text(column + 0.5, row + 0.55, count, ha="center", size=12)
    macro, weighted, micro = result.macro.f1, result.weighted.f1, result.micro.f1
    share_bars(averages, [macro, weighted, micro])
    scores = [percent(f1) for f1 in result.f1]
    votes = " + ".join(f"{n} · {f1}" for n, f1 in zip(result.support, scores, strict=True))
    return [
        f"makro F1 = ({' + '.join(scores)}) / {len(matrix)} ≈ {percent(macro)}",
        f"çəkili F1 = ({votes}) / {result.total} ≈ {percent(weighted)}",
        f"mikro F1 = ({' + '.join(map(str, result.tp))}) / {result.total} = {percent(micro)}",
    ]
