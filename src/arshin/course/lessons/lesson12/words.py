"""Lesson 12's results in the reader's own column names and labels."""

import pandas as pd
from sklearn.compose import ColumnTransformer

from arshin import Confusion, interval
from arshin.course.lessons.lesson12.task import Task
from arshin.metrics.comparison import Comparison
from arshin.text import cell_text, percent, quoted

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


def five_sentences(
    task: Task, counts: Confusion, duel: Comparison, rule: str, leader: str
) -> list[str]:
    """The note for the manager. `duel` has the rule as A and the model as B."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    everybody = Confusion(tp=positives, fp=negatives, fn=0, tn=0)
    f1 = interval(counts, "f1")
    verdict = "Modelin qaydadan fərqi sübut olunmadı"
    if duel.is_clear:
        verdict = f"Model qaydadan aşkar {'yaxşıdır' if duel.low > 0 else 'pisdir'}"
    return [
        f"1. Model {task.sought} hallarını axtarır; onu {positives + negatives} sətirdə yoxladıq."
        f" {task.split.how}",
        f"2. Model {counts.tp} halı tapdı, {counts.fn} halı gözdən qaçırdı, {counts.fp} boş siqnal"
        " verdi.",
        f"3. Onun F1 balı {percent(f1.value)} oldu (interval: {percent(f1.low)} …"
        f" {percent(f1.high)}); model ən çox {quoted(leader)} sütununa söykənir.",
        f"4. Birsətirlik qaydanın ({rule}) F1 balı {percent(duel.a)}, hamıya «müsbətdir» deyən baza"
        f" modelininki isə {percent(everybody.f1)} oldu.",
        f"5. {verdict} (fərqin intervalı: {100 * duel.low:+.1f} … {100 * duel.high:+.1f} faiz"
        " bəndi).",
    ]
