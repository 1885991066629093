"""For whom the model fails. A subgroup is weak for its errors, never for being riskier."""

from typing import NamedTuple

import numpy as np
import pandas as pd

import arshin
from arshin.report.columns import is_label
from arshin.report.evaluation import Estimate, Evaluation
from arshin.text import MISSING, cell_text

MOST_SUBGROUPS, MOST_NUMBERS = 100, 12
MIN_JUDGED_ROWS = 10  # with two classes, half as many of each


class Part(NamedTuple):
    """A subgroup. Its `lead` over the `rest` is undefined where there are too few rows."""

    name: str
    rows: int
    figure: Estimate
    rest: float
    lead: Estimate
    counts: arshin.Confusion | None


class Breakdown(NamedTuple):
    """One metric in each subgroup of a column."""

    column: str
    metric: str
    parts: list[Part]

    @property
    def weak(self) -> list[Part]:
        """The subgroups that are clearly worse than the other rows, the worst first."""
        found = [part for part in self.parts if part.lead.sign < 0]
        return sorted(found, key=lambda part: part.lead.value)

    @property
    def unjudged(self) -> list[str]:
        """The names of the subgroups that are too small for a verdict."""
        return [part.name for part in self.parts if np.isnan(part.figure.low)]


def break_down(result: Evaluation, column: str) -> Breakdown:
    """The verdict's metric by subgroup. Macro F1 would be over other classes in each."""
    codes, names = _subgroups_of(result.task.table[column].iloc[result.trial.rows])
    metric = "accuracy" if result.metric == "macro_f1" else result.metric
    y, answers = result.y, result.answers(metric)
    if metric == "roc_auc":
        answers = _placements(y, answers, codes)
    at = ~np.isnan(answers)
    groups = None if result.groups is None else result.groups[at]
    found = arshin.by_subgroup(y[at], answers[at], codes[at], metric=metric, groups=groups)
    parts, is_binary = [], result.task.kind == "binary"
    for code, name in enumerate(names):
        rows, own = np.flatnonzero(codes == code), found.get(code)
        figure = lead = Estimate(np.nan, np.nan, np.nan)
        size = 2 * np.bincount(y[rows], minlength=2).min() if is_binary else len(rows)
        if own and size >= MIN_JUDGED_ROWS:
            figure = Estimate(own.value, own.low, own.high)
            ends = sorted([result.sign * own.gap_low, result.sign * own.gap_high])
            lead = Estimate(result.sign * own.gap, *ends)
        elif own:
            figure = figure._replace(value=own.value)
        counts = arshin.confusion(y[rows], result.said[rows]) if is_binary else None
        rest = figure.value - result.sign * lead.value
        parts.append(Part(name, len(rows), figure, rest, lead, counts))
    return Breakdown(column, metric, parts)


def _placements(y: np.ndarray, scores: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The share of its own subgroup's negative rows that each row outscores; nan if it has none.

    Each subgroup keeps its ROC AUC, and that of several together becomes the mean of theirs. On
    raw scores they would get credit for telling one subgroup from another.
    """
    found = np.full(len(y), np.nan)
    for code in np.unique(codes[y == 0]):
        rows = codes == code
        negatives = np.sort(scores[rows & (y == 0)])
        below = np.searchsorted(negatives, scores[rows], "left")
        up_to = np.searchsorted(negatives, scores[rows], "right")
        found[rows] = (below + up_to) / (2 * len(negatives))
    return found


def _subgroups_of(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Codes and names. Many numbers or dates are cut into quarters, and rare labels are pooled."""
    if cells.nunique() > MOST_NUMBERS and not is_label(cells):
        codes, _ = pd.factorize(np.ceil(cells.rank(pct=True) * 4), sort=True)
        ends = cells[codes >= 0].groupby(codes[codes >= 0]).agg(["min", "max"]).map(cell_text)
        names = list(ends["min"] + " … " + ends["max"])
    else:
        is_rare = cells.notna() & ~cells.isin(cells.value_counts().index[:MOST_SUBGROUPS])
        codes, values = pd.factorize(cells.astype(object).mask(is_rare, "(qalanlar)"), sort=True)
        names = [cell_text(value) for value in values]
    if codes.min() < 0:
        return np.where(codes < 0, len(names), codes), [*names, MISSING]
    return codes, names
