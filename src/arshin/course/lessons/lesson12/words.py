"""Lesson 12's results in the reader's own column names and labels."""

import pandas as pd
from sklearn.compose import ColumnTransformer

from arshin.text import cell_text, quoted

EVERYBODY = "hamıya «müsbətdir» demək"


def rule_text(recipe: ColumnTransformer, j: int, sign: int, cut: float) -> str:
    """The rule `sign * column >= cut`, on column `j` of what the lesson's recipe gives."""
    (_, filler, numbers), (_, encoder, words) = recipe.transformers_[:2]
    if j < len(numbers):
        return f"{quoted(numbers[j])} {'≥' if sign > 0 else '≤'} {cell_text(float(sign * cut))}"
    if (sign, cut) not in [(1, 1), (-1, 0)]:
        return EVERYBODY
    meanings = [_gap(numbers[at]) for at in filler.indicator_.features_] if numbers else []
    for at, name in enumerate(words):
        rare = encoder.infrequent_categories_[at]
        frequent = [word for word in encoder.categories_[at] if rare is None or word not in [*rare]]
        meanings += [_gap(name) if pd.isna(word) else _word(name, word) for word in frequent]
        if rare is not None:
            meanings.append((f"{quoted(name)} nadir dəyər alır", f"{quoted(name)} adi dəyər alır"))
    when_one, when_zero = meanings[j - len(numbers)]
    return when_one if sign > 0 else when_zero


def _gap(name: str) -> tuple[str, str]:
    return f"{quoted(name)} boşdur", f"{quoted(name)} doludur"


def _word(name: str, word: str) -> tuple[str, str]:
    return f"{quoted(name)} = {quoted(word)}", f"{quoted(name)} ≠ {quoted(word)}"
