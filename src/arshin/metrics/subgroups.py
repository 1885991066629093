"""For whom a model fails: one metric in each subgroup, beside the same in all other rows."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import ArshinError
from arshin.metrics.arrays import same_length, same_order
from arshin.metrics.labels import read_subgroups
from arshin.metrics.names import (
    LOWER_IS_BETTER,
    TITLES,
    interval_heading,
    undefined,
)
from arshin.metrics.resampling import Resampler, middle
from arshin.metrics.rows import Rows, read_rows
from arshin.metrics.uncertainty import Interval
from arshin.text import Table, Tabular, listed

MOST_SUBGROUPS = 200


@dataclass(frozen=True, kw_only=True, repr=False)
class Subgroup(Interval):
    """A subgroup's own interval, and its `gap`: its value minus that of all other rows.

    The intervals on the gaps hold for all subgroups at once (Bonferroni), so among many small
    subgroups chance alone seldom marks one.
    """

    rows: int
    gap: float = math.nan
    gap_low: float = math.nan
    gap_high: float = math.nan

    @property
    def is_worse(self) -> bool:
        """Whether the model clearly does worse here than on the other rows."""
        return self.gap_low > 0 if self.metric in LOWER_IS_BETTER else self.gap_high < 0

    @property
    def is_better(self) -> bool:
        """Whether the model clearly does better here than on the other rows."""
        return self.gap_high < 0 if self.metric in LOWER_IS_BETTER else self.gap_low > 0

    @property
    def standing(self) -> str:
        """How the subgroup stands against the other rows, in words."""
        if self.is_worse or self.is_better:
            return "aşkar pisdir" if self.is_worse else "aşkar yaxşıdır"
        return "—" if math.isnan(self.gap) else "fərq sübut olunmadı"


class Subgroups(Tabular, dict[Any, Subgroup]):
    """Subgroups by their label, and the `overall` interval of all rows."""

    overall: Interval

    @property
    def worse(self) -> list[Any]:
        """The labels of the subgroups that are clearly worse, the worst first."""
        labels = [label for label, own in self.items() if own.is_worse]
        return sorted(labels, key=lambda label: -abs(self[label].gap))

    def table(self) -> Table:
        """Each subgroup, how it stands against the other rows, and all rows together."""
        title = TITLES[self.overall.metric]
        rows = [[name, own.rows, *own.figures, own.standing] for name, own in self.items()]
        rows.append(["Hamısı", sum(own.rows for own in self.values()), *self.overall.figures, ""])
        notes = [
            "Altqrup çox olanda biri təsadüfən də pis çıxa bilər; son sütun bunu nəzərə alır.",
            *undefined(
                {f"{listed([name])} üçün {title}": own.why_undefined for name, own in self.items()}
            ),
        ]
        header = [
            "Altqrup",
            "Sətir",
            title,
            interval_heading(self.overall.level),
            "Qalanlarla müqayisədə",
        ]
        return Table(header, rows, "\n".join(notes))


def by_subgroup(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    by: ArrayLike,
    *,
    metric: str,
    positive: object = None,
    groups: ArrayLike | None = None,
    beta: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    level: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Subgroups:
    """`measure` for each value of `by`, and which subgroups clearly differ from the rest.

    >>> found = [1] * 5 + [0] * 11 + [1] * 76 + [0] * 3
    >>> by_subgroup([1] * 95, found, ["gənc"] * 16 + ["yaşlı"] * 79, metric="recall").worse
    ['gənc']
    """
    resampler = Resampler(level, resamples, seed)
    if metric == "cost":
        raise ArshinError(
            "Böyük altqrupun ümumi xərci də böyük olur. Bir sətrə düşən xərci müqayisə edin: "
            'metric="mean_cost".'
        )
    settings = {"beta": beta, "fp": fp, "fn": fn}
    (rows,) = read_rows(metric, settings, positive, groups, y_true, y_pred=y_pred)
    same_order(y_true=y_true, y_pred=y_pred, by=by)
    labels, codes = read_subgroups(by, "by")
    same_length({"y_true": rows.truth, "by": codes})
    if len(labels) > MOST_SUBGROUPS:
        raise ArshinError(
            f"by içində {len(labels)} fərqli dəyər var; ən çoxu {MOST_SUBGROUPS} altqrup ola "
            "bilər. Ədədləri aralıqlara bölün (pd.cut), nadir dəyərləri birləşdirin."
        )
    gaps = len(labels) if len(labels) > 2 else 1  # two subgroups have one gap between them
    strict = replace(resampler, level=1 - (1 - level) / gaps)
    found = Subgroups(
        (label, _subgroup(rows[codes == code], rows[codes != code], resampler, strict))
        for code, label in enumerate(labels)
    )
    found.overall = rows.interval(resampler)
    return found


def _subgroup(own: Rows, rest: Rows, resampler: Resampler, strict: Resampler) -> Subgroup:
    found = Subgroup(**vars(own.interval(resampler)), rows=len(own.truth))
    if not len(rest.truth) or np.isnan(gap := own.value - rest.value):
        return found
    here = own.metric.draws(own.result, own.fitted(strict))
    there = own.metric.draws(rest.result, rest.fitted(replace(strict, seed=strict.seed ^ 1)))
    low, high = middle(here - there[::-1], strict.level, gap)
    return replace(found, gap=gap, gap_low=low, gap_high=high)
