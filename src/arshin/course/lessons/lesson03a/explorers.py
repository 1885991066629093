"""What lesson 03a's explorer draws: two conditions, their mask, and the rows that it keeps."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, INK, PALE, SKY
from arshin.text import percent

# Where the table's three columns end, and where the three masks stand.
TABLE_WIDTH = 3.0
MASK_COLUMNS = (4.1, 5.7, 7.6)


def masked_rows(
    ax: Any, far: int, big: int, join: str, is_negated: bool, *, km: np.ndarray, qutab: np.ndarray
) -> list[str]:
    """Shade the rows that pass, beside each condition's answer for every row."""
    first, second = km >= far, qutab >= big
    mask = first & second if join == "&" else first | second
    code = f'(orders["km"] >= {far}) {join} (orders["qutab"] >= {big})'
    if is_negated:
        mask, code = ~mask, f"~({code})"
    rows = np.arange(len(km))
    ax.barh(rows[mask], TABLE_WIDTH, height=0.88, color=SKY, alpha=0.35)
    for x, answers in zip(MASK_COLUMNS, (first, second, mask), strict=True):
        for chosen, colour in [(answers, BLUE), (~answers, PALE)]:
            ax.barh(rows[chosen], 1.1, height=0.88, left=x - 0.55, color=colour)
        for row, answer in enumerate(answers):
            ax.text(x, row, str(answer), ha="center", va="center", color="white" if answer else INK)
    return [
        f"mask = {code}",
        f"mask.sum() = {mask.sum()}",
        f"mask.mean() = {mask.sum()} / {len(mask)} = {percent(mask.mean())}",
    ]
