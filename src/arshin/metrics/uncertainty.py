"""How far a metric may be from its value on the whole population."""

import math
from dataclasses import dataclass
from typing import Any

from arshin.checks import ArshinError, one_of
from arshin.metrics.counts import Confusion
from arshin.metrics.curves import ThresholdCurve
from arshin.metrics.influence import Influence, on_average_precision, on_macro_f1, on_roc_auc
from arshin.metrics.losses import Losses
from arshin.metrics.multiclass import MulticlassConfusion
from arshin.metrics.names import (
    METRICS,
    TITLES,
    interval_heading,
    span,
    undefined,
    written,
)
from arshin.metrics.resampling import Floats, Resampled, Resampler, middle
from arshin.text import Table, Tabular

Result = Confusion | MulticlassConfusion | ThresholdCurve | Losses

SETTINGS = {"fbeta": ("beta",), "cost": ("fp", "fn"), "mean_cost": ("fp", "fn")}
INFLUENCES: dict[str, Any] = {
    "roc_auc": on_roc_auc,
    "average_precision": on_average_precision,
    "macro_f1": on_macro_f1,
}


@dataclass(frozen=True, repr=False)
class Interval(Tabular):
    """A metric's value and confidence interval. All three are nan if there is a `why_undefined`."""

    metric: str
    value: float
    low: float
    high: float
    level: float
    why_undefined: str = ""

    @property
    def figures(self) -> list[str]:
        """The value and the interval, as a table writes them."""
        return [written(self.metric, self.value), span(self.metric, self.low, self.high)]

    def table(self) -> Table:
        """The value beside its interval."""
        return Intervals({self.metric: self}).table()


class Intervals(Tabular, dict[str, Interval]):
    """Intervals by the name of their metric."""

    def table(self) -> Table:
        """One row for each metric."""
        rows = [[TITLES[name], *own.figures] for name, own in self.items()]
        notes = undefined({TITLES[name]: own.why_undefined for name, own in self.items()})
        level = next((own.level for own in self.values()), 0.95)
        return Table(["Metrika", "Dəyər", interval_heading(level)], rows, "\n".join(notes))


class Asked:
    """A metric together with its settings: F-beta's `beta`, or the prices `fp` and `fn`."""

    def __init__(self, name: str, **settings: float | None) -> None:
        self.name = name
        self.settings = {key: value for key, value in settings.items() if value is not None}
        wanted = SETTINGS.get(name, ())
        if lacking := [key for key in wanted if key not in self.settings]:
            raise ArshinError(f"«{name}» üçün bunu da verin: {'=…, '.join(lacking)}=….")
        if extra := [key for key in self.settings if key not in wanted]:
            takers = " və ya ".join(f"«{own}»" for own in SETTINGS if extra[0] in SETTINGS[own])
            raise ArshinError(f"{extra[0]}=… «{name}» üçün deyil, {takers} metrikası üçündür.")

    def of(self, result: Any) -> Any:
        """The metric's value."""
        found = getattr(result, self.name)
        return found(**self.settings) if self.settings else found

    def of_cells(self, cells: Floats, rows: float) -> Any:
        """Its values on resampled cells, each of which stands for so many rows."""
        counts = Resampled(cells)
        return rows * self.of(counts) / counts.total if self.name == "cost" else self.of(counts)

    def why_undefined(self, result: Result) -> str:
        """Why its value is nan; empty where it is not."""
        if not math.isnan(self.of(result)):
            return ""
        if isinstance(result, Confusion) and self.settings:
            return result.why_undefined("precision" if self.settings.get("beta") == 0 else "f1")
        return result.why_undefined(self.name)

    def draws(self, result: Result, resampler: Resampler) -> Floats:
        """Its resampled values."""
        if isinstance(result, Losses):
            return result.draws(self.name, resampler)
        if isinstance(result, ThresholdCurve) or self.name == "macro_f1":
            found: Influence = INFLUENCES[self.name](result)
            return resampler.of_moments(found.value, found.variance, found.shifts)
        if self.name == "accuracy":
            right = result.matrix.trace()
            return resampler.of_counts(
                [right, result.total - right], lambda c: c[0] / (c[0] + c[1])
            )
        return resampler.of_counts(result.matrix, lambda cells: self.of_cells(cells, result.total))

    def interval(self, result: Result, resampler: Resampler) -> Interval:
        """Its value and interval."""
        value, level = self.of(result), resampler.level
        if math.isnan(value):
            return Interval(self.name, value, value, value, level, self.why_undefined(result))
        return Interval(
            self.name, value, *middle(self.draws(result, resampler), level, value), level
        )


def interval(
    result: Result,
    metric: str,
    *,
    beta: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    level: float = 0.95,
    resamples: int = 10_000,
    seed: int = 0,
) -> Interval:
    """A confidence interval for one metric, from rows that were drawn independently.

    A result has the metrics of its table. A `Confusion` also has "fbeta" with `beta`, and "cost"
    and "mean_cost" with the prices `fp` and `fn`. For rows that come in groups see `measure`.

    >>> recall = interval(Confusion(tp=20, fp=3, fn=0, tn=77), "recall")
    >>> round(recall.low, 2), recall.value, recall.high
    (0.86, 1.0, 1.0)
    """
    resampler = Resampler(level, resamples, seed)
    one_of(
        "metric",
        metric,
        [*_metrics_of(result), *(SETTINGS if isinstance(result, Confusion) else ())],
    )
    if result.is_weighted:
        raise ArshinError(
            "sample_weight ilə hesablanmış nəticənin intervalı yoxdur: çəki neçə müşahidə "
            "olduğunu demir. İnterval üçün nəticəni çəkisiz hesablayın."
        )
    return Asked(metric, beta=beta, fp=fp, fn=fn).interval(result, resampler)


def intervals(
    result: Result, *, level: float = 0.95, resamples: int = 10_000, seed: int = 0
) -> Intervals:
    """The `interval` of every metric of `result` that needs no setting.

    >>> list(intervals(MulticlassConfusion([[8, 2], [1, 9]])))
    ['accuracy', 'macro_f1']
    """
    return Intervals(
        (metric, interval(result, metric, level=level, resamples=resamples, seed=seed))
        for metric in _metrics_of(result)
    )


def _metrics_of(result: Result) -> list[str]:
    if isinstance(result, Confusion):
        return list(METRICS)
    if isinstance(result, MulticlassConfusion):
        return ["accuracy", "macro_f1"]
    if isinstance(result, ThresholdCurve):
        return ["roc_auc", "average_precision"]
    if isinstance(result, Losses):
        return list(result.metrics)
    raise ArshinError(
        "İnterval üçün confusion, multiclass_confusion, threshold_curve və ya regression_errors "
        f"nəticəsini verin; verilən: {type(result).__name__}."
    )
