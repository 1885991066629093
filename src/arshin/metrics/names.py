"""What the metrics are called, and how results show themselves."""

import math
from collections.abc import Collection
from typing import Any, NamedTuple

from arshin.checks import ArshinError
from arshin.text import Table, number, percent


class Metric(NamedTuple):
    """A metric's title, and the sums of counts whose being zero leaves it undefined."""

    title: str
    needs: tuple[str, ...] = ()


METRICS = {
    "accuracy": Metric("accuracy"),
    "precision": Metric("precision", ("TP + FP",)),
    "recall": Metric("recall", ("TP + FN",)),
    "specificity": Metric("spesifiklik", ("TN + FP",)),
    "f1": Metric("F1 balı", ("TP + FN", "TP + FP")),
    "balanced_accuracy": Metric("balanslı accuracy", ("TP + FN", "TN + FP")),
    "mcc": Metric("MCC", ("TP + FN", "TN + FP", "TP + FP", "TN + FN")),
}


TITLES = {name: metric.title for name, metric in METRICS.items()} | {
    "macro_f1": "makro F1",
    "roc_auc": "ROC AUC",
    "average_precision": "average precision (AP)",
}


def metric_named(name: str, known: Collection[str] = METRICS) -> str:
    """`name`, if it is among the known metrics."""
    if name not in list(known):
        raise ArshinError(
            f"{name!r} adlı metrika yoxdur. Bunlardan birini seçin: {', '.join(known)}."
        )
    return name


def written(metric: str, value: float, *, sign: bool = False) -> str:
    """A metric's value: MCC and the areas as plain numbers, shares as percentages."""
    if metric in ("mcc", "roc_auc", "average_precision") or math.isnan(value):
        return number(value, sign=sign)
    return f"{number(100 * value, 1, sign=True)}%" if sign else percent(value)


def span(metric: str, low: float, high: float, *, sign: bool = False) -> str:
    """An interval of a metric.

    >>> span("recall", 0.5, 0.75), span("mcc", -0.1, 0.2, sign=True)
    ('50.0% … 75.0%', '-0.100 … +0.200')
    """
    if math.isnan(low):
        return "—"
    return f"{written(metric, low, sign=sign)} … {written(metric, high, sign=sign)}"


class Tabular:
    """A result that a notebook shows, and `print` writes, as its table."""

    def table(self) -> Table:
        """The result, formatted for reading."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def __str__(self) -> str:
        return repr(self.table())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
