"""What lesson 00's explorer draws."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, SKY
from arshin.text import number

CLOTH = 355


def measure(ax: Any, row: int, yardstick: int) -> None:
    starts = np.arange(0, CLOTH, yardstick)
    widths = np.minimum(yardstick, CLOTH - starts)
    colours = np.resize([BLUE, SKY], len(starts))
    ax.barh(row, widths, left=starts, height=0.6, color=colours, edgecolor="white")
    ax.text(CLOTH + 8, row, f"{number(CLOTH / yardstick, 2)} arşın", va="center")


def one_yardstick(ax: Any, yardstick: int) -> list[str]:
    measure(ax, 0, yardstick)
    return [f"{CLOTH} sm / {yardstick} sm = {number(CLOTH / yardstick, 2)} arşın"]
