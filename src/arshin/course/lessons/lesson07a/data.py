"""Lesson 07a's people."""

import pandas as pd

from arshin.data.nhanes import load_heights


def load_rounded(count: int, step: int) -> pd.DataFrame:
    """Body weight, rounded to `step` kilograms, and height, of `count` random people."""
    people, height = load_heights()
    table = pd.DataFrame({"kilo": (people["kilo"] / step).round() * step, "boy": height})
    return table.sample(count, random_state=0)
