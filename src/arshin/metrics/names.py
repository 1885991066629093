"""What the metrics are called, and how their values are written."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from arshin.text import number, number_writer, percent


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
    "fbeta": "F-beta",
    "cost": "xərc",
    "mean_cost": "bir sətrə düşən xərc",
    "macro_f1": "makro F1",
    "roc_auc": "ROC AUC",
    "average_precision": "average precision (AP)",
    "log_loss": "log loss",
    "brier": "Brier balı",
    "mae": "MAE",
    "rmse": "RMSE",
    "r2": "R²",
    "mape": "orta nisbi xəta (MAPE)",
}

SHARES = {*METRICS, "fbeta", "macro_f1", "mape"} - {"mcc"}
AMOUNTS = {"cost", "mean_cost", "mae", "rmse"}
LOWER_IS_BETTER = AMOUNTS | {"log_loss", "brier", "mape"}


def written(metric: str, value: float, *, sign: bool = False) -> str:
    """A metric's value, or with `sign` a gap between two of its values.

    >>> written("recall", 0.09), written("recall", 0.09, sign=True), written("mae", 30512.4)
    ('9.0%', '+9.0 faiz bəndi', '30 512')
    """
    if not math.isfinite(value):
        return number(value, sign=sign)
    if metric in SHARES:
        return f"{number(100 * value, 1, sign=True)} faiz bəndi" if sign else percent(value)
    if metric in AMOUNTS and abs(value) >= 1000:
        return f"{value:{'+' if sign else ''},.0f}".replace(",", " ")
    if metric in AMOUNTS:
        return number_writer(np.array([value]))(value, sign=sign)
    return number(value, sign=sign)


def span(metric: str, low: float, high: float, *, sign: bool = False) -> str:
    """An interval of a metric.

    >>> span("recall", 0.5, 0.75), span("recall", -0.1, 0.2, sign=True)
    ('50.0% … 75.0%', '-10.0 … +20.0 faiz bəndi')
    """
    if math.isnan(low):
        return "—"
    first, last = (written(metric, end, sign=sign) for end in (low, high))
    return f"{first.removesuffix(' faiz bəndi')} … {last}"


def undefined(reasons: Mapping[str, str]) -> list[str]:
    """One sentence for each title that has a reason to be undefined."""
    return [f"{title} təyin olunmayıb: {why}." for title, why in reasons.items() if why]


def interval_heading(level: float) -> str:
    """The title of a column of intervals."""
    return f"{100 * level:g}% interval"


def row_count(rows: float) -> str:
    """A number of rows, or a sum of their weights."""
    return f"{rows:.6g}" if isinstance(rows, float) else str(rows)
