"""What lesson 00's explorer draws."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, SKY
from arshin.text import number

CLOTH = 355


def measure(ax: Any, yardstick: int) -> list[str]:
    starts = np.arange(0, CLOTH, yardstick)
    widths = np.minimum(yardstick, CLOTH - starts)
    colours = np.resize([BLUE, SKY], len(starts))
    ax.barh(0, widths, left=starts, height=0.6, color=colours, edgecolor="white")
    return [f"{CLOTH} sm / {yardstick} sm = {number(CLOTH / yardstick, 2)} arşın"]
