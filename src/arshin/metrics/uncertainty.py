"""How far a metric may be from its value on the whole population."""

import math
from dataclasses import dataclass

from arshin.checks import ArshinError
from arshin.metrics.counts import Confusion
from arshin.metrics.curves import ThresholdCurve
from arshin.metrics.influence import on_macro_f1, on_roc_auc
from arshin.metrics.multiclass import MulticlassConfusion
from arshin.metrics.names import METRICS, TITLES, Tabular, metric_named, span, written
from arshin.metrics.resampling import Resampled, Resampler
from arshin.text import Table

Result = Confusion | MulticlassConfusion | ThresholdCurve


@dataclass(frozen=True, repr=False)
class Interval(Tabular):
    """A metric's value and confidence interval. All three are nan if there is a `why_undefined`."""

    metric: str
    value: float
    low: float
    high: float
    level: float
    why_undefined: str = ""

    def table(self) -> Table:
        """The value beside its interval."""
        return Intervals({self.metric: self}).table()


class Intervals(Tabular, dict[str, Interval]):
    """Intervals by the name of their metric."""

    def table(self) -> Table:
        """One row for each metric."""
        rows = [
            [TITLES[name], written(name, found.value), span(name, found.low, found.high)]
            for name, found in self.items()
        ]
        notes = [
            f"{TITLES[name]} təyin olunmayıb: {found.why_undefined}."
            for name, found in self.items()
            if found.why_undefined
        ]
        level = next((found.level for found in self.values()), 0.95)
        return Table(["Metrika", "Dəyər", f"{100 * level:g}% interval"], rows, "\n".join(notes))


def interval(
    result: Result, metric: str, *, level: float = 0.95, resamples: int = 10_000, seed: int = 0
) -> Interval:
    """A confidence interval for one metric, from rows that were drawn independently.

    A `Confusion` has every metric of its table, a `MulticlassConfusion` "accuracy" and
    "macro_f1", a `ThresholdCurve` "roc_auc".

    >>> recall = interval(Confusion(tp=20, fp=3, fn=0, tn=77), "recall")
    >>> round(recall.low, 2), recall.value, recall.high
    (0.86, 1.0, 1.0)
    """
    resampler = Resampler(level, resamples, seed)
    value = getattr(result, metric_named(metric, _metrics_of(result)))
    if math.isnan(value):
        return Interval(metric, value, value, value, level, result.why_undefined(metric))
    low, high = _bounds(result, metric, resampler)
    return Interval(metric, value, min(low, value), max(high, value), level)


def intervals(
    result: Result, *, level: float = 0.95, resamples: int = 10_000, seed: int = 0
) -> Intervals:
    """The `interval` of every metric that `result` has one for.

    >>> list(intervals(MulticlassConfusion([[8, 2], [1, 9]])))
    ['accuracy', 'macro_f1']
    """
    return Intervals(
        (metric, interval(result, metric, level=level, resamples=resamples, seed=seed))
        for metric in _metrics_of(result)
    )


def _bounds(result: Result, metric: str, resampler: Resampler) -> tuple[float, float]:
    if isinstance(result, ThresholdCurve):
        found = on_roc_auc(result)
    elif metric == "accuracy":
        right = result.matrix.trace()
        return resampler.of_counts([right, result.total - right], lambda c: c[0] / (c[0] + c[1]))
    elif isinstance(result, Confusion):
        return resampler.of_counts(result.matrix, lambda cells: getattr(Resampled(cells), metric))
    else:
        found = on_macro_f1(result)
    return resampler.of_moments(found.value, found.variance, found.shifts)


def _metrics_of(result: Result) -> list[str]:
    if isinstance(result, Confusion):
        return list(METRICS)
    if isinstance(result, MulticlassConfusion):
        return ["accuracy", "macro_f1"]
    if isinstance(result, ThresholdCurve):
        return ["roc_auc"]
    raise ArshinError(
        "İnterval üçün confusion, multiclass_confusion və ya threshold_curve nəticəsini verin; "
        f"verilən: {type(result).__name__}."
    )
