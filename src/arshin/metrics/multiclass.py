"""Many classes: each class against the rest, and three ways to average them."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError, one_of
from arshin.metrics.arrays import column, read_weights, same_order
from arshin.metrics.counts import Confusion, Counts, ratio
from arshin.metrics.labels import read_labels, spelled
from arshin.metrics.names import row_count
from arshin.text import Table, Tabular, listed, number, percent

MOST_CLASSES = 2000


class Average(NamedTuple):
    """Precision, recall and F1 over all classes."""

    precision: float
    recall: float
    f1: float


class MulticlassConfusion(Counts, Tabular):
    """A square matrix of counts with the truth in rows.

    `tp`, `precision`, `recall`, `f1` and the like have one entry for each class. `accuracy`,
    `balanced_accuracy` and `mcc` describe the whole matrix. An average over a class whose metric
    is undefined is undefined too; a class in neither truth nor prediction takes no part.

    >>> MulticlassConfusion([[8, 2, 0], [2, 8, 0], [0, 0, 5]]).recall.tolist()
    [0.8, 0.8, 1.0]
    """

    def __init__(
        self, matrix: ArrayLike, classes: Sequence[Any] | None = None, *, is_weighted: bool = False
    ) -> None:
        self.is_weighted = is_weighted
        self.matrix = np.asarray(matrix, dtype=float) if is_weighted else _square_of_counts(matrix)
        self.classes = list(range(len(self.matrix))) if classes is None else _distinct(classes)
        if len(self.classes) != len(self.matrix):
            raise ArshinError(
                f"Matrisdə {len(self.matrix)} sinif, classes içində {len(self.classes)} ad var. "
                "Hər sinfə bir ad verin."
            )
        self.support = self.matrix.sum(axis=1)
        self.tp = self.matrix.diagonal()
        self.fp = self.matrix.sum(axis=0) - self.tp
        self.fn = self.support - self.tp
        self.tn = np.maximum(self.total - self.support - self.fp, 0)  # weights round

    @property
    def total(self) -> Any:
        """The number of rows."""
        return self.support.sum().item()

    @property
    def accuracy(self) -> float:
        """The share of rows on the diagonal."""
        return ratio(self.tp.sum().item(), self.total)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that truly occur."""
        return _mean(self.recall, self.support > 0)

    @property
    def mcc(self) -> float:
        """Matthews' correlation in its many-class form."""
        n, right = self.total, self.tp.sum().item()
        # Python's integers cannot overflow.
        true, predicted = self.support.astype(object), (self.tp + self.fp).astype(object)
        spreads = (n * n - true @ true) * (n * n - predicted @ predicted)
        varies = min(np.count_nonzero(true), np.count_nonzero(predicted)) > 1
        return ratio(right * n - true @ predicted, math.sqrt(spreads)) if varies else math.nan

    @property
    def macro(self) -> Average:
        """Every class has one vote."""
        return self._average(self.support + self.fp > 0)

    @property
    def weighted(self) -> Average:
        """Every class has as many votes as true rows."""
        return self._average(self.support)

    @property
    def micro(self) -> Average:
        """The metrics of the summed counts. With one label to a row, each equals accuracy."""
        return Average(self.accuracy, self.accuracy, self.accuracy)

    @property
    def macro_f1(self) -> float:
        """The mean of the classes' F1 scores."""
        return self.macro.f1

    def of(self, label: object) -> Confusion:
        """One class against all the rest."""
        if label not in self.classes:
            raise ArshinError(f"{label!r} adlı sinif yoxdur. Siniflər: {spelled(self.classes)}.")
        k = self.classes.index(label)
        tp, fp, fn, tn = (own[k] for own in (self.tp, self.fp, self.fn, self.tn))
        return Confusion(tp=tp, fp=fp, fn=fn, tn=tn, is_weighted=self.is_weighted)

    def why_undefined(self, metric: str) -> str:
        """Why "accuracy" or "macro_f1" is nan; empty where it has a value."""
        one_of("metric", metric, ("accuracy", "macro_f1"))
        return "" if self.total else "heç bir müşahidə yoxdur"

    def table(self) -> Table:
        """The classes, the three averages, and the reason for each undefined value."""
        each = zip(self.classes, self.precision, self.recall, self.f1, self.support, strict=True)
        averages = {
            "makro orta": self.macro,
            "çəkili orta": self.weighted,
            "mikro orta": self.micro,
        }
        lines = [*each, *((name, *average, self.total) for name, average in averages.items())]
        rows = [[name, *map(percent, shares), row_count(size)] for name, *shares, size in lines]
        notes = [
            f"accuracy: {percent(self.accuracy)}; MCC: {number(self.mcc)}",
            *self._undefined_notes(),
        ]
        return Table(["Sinif", "precision", "recall", "F1 balı", "Həcm"], rows, "\n".join(notes))

    def _undefined_notes(self) -> Iterator[str]:
        is_true, is_said = self.support > 0, self.tp + self.fp > 0
        for lacking, note in [
            (is_true & ~is_said, "precision modelin heç seçmədiyi sinif üçün təyin olunmayıb"),
            (~is_true & is_said, "recall həqiqətdə olmayan sinif üçün təyin olunmayıb"),
            (~is_true & ~is_said, "Nə həqiqətdə, nə proqnozda olan sinif ortaya qatılmır"),
        ]:
            if lacking.any():
                yield f"{note}: {listed(compress(self.classes, lacking))}."
        if (is_true != is_said).any():
            yield "Belə sinfin qatıldığı orta da təyin olunmur (scikit-learn onu 0 sayır)."
        if math.isnan(self.mcc):
            yield "MCC təyin olunmayıb: həqiqətdə və ya proqnozda ən çoxu bir sinif var."

    def _average(self, weights: NDArray[Any]) -> Average:
        return Average(*(_mean(each, weights) for each in (self.precision, self.recall, self.f1)))


def multiclass_confusion(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    classes: Sequence[Any] | None = None,
    sample_weight: ArrayLike | None = None,
) -> MulticlassConfusion:
    """Count every (truth, prediction) pair. Classes are sorted unless `classes` gives the order.

    >>> multiclass_confusion(["nar", "alma", "nar"], ["nar", "alma", "heyva"]).matrix.tolist()
    [[1, 0, 0], [0, 0, 0], [0, 1, 1]]
    """
    same_order(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    classes, (true, predicted) = class_codes(classes, y_true=y_true, y_pred=y_pred)
    return tally(true, predicted, classes, read_weights(sample_weight, true))


def tally(
    true: NDArray[Any], predicted: NDArray[Any], classes: list[Any], weights: Any = None
) -> MulticlassConfusion:
    """The matrix of checked input, given as positions in `classes`."""
    size = len(classes)
    cells = np.bincount(true * size + predicted, weights, minlength=size * size)
    return MulticlassConfusion(cells.reshape(size, size), classes, is_weighted=weights is not None)


def class_codes(classes: Any, **columns: Any) -> tuple[list[Any], list[NDArray[np.intp]]]:
    """The classes, and each named column of labels as positions among them."""
    found, read = read_labels(**columns)
    classes = found if classes is None else _distinct(classes)
    if len(classes) > MOST_CLASSES:
        raise ArshinError(
            f"{len(classes)} fərqli etiket var; ən çoxu {MOST_CLASSES} sinif ola bilər. "
            "Bu sütun sinif yox, nömrə və ya ölçü saxlamırmı?"
        )
    position = {label: code for code, label in enumerate(classes)}
    if unlisted := [label for label in found if label not in position]:
        raise ArshinError(f"Bu etiketləri də classes siyahısına əlavə edin: {spelled(unlisted)}.")
    return classes, [np.array([position[label] for label in own])[codes] for own, codes in read]


def _mean(values: NDArray[np.floating], weights: NDArray[Any]) -> float:
    return ratio(np.sum(values * weights, where=weights > 0), weights.sum())


def _distinct(classes: Any) -> list[Any]:
    names = column(classes, "classes").tolist()
    if len(set(names)) < len(names):
        raise ArshinError(f"classes içində təkrar var: {listed(names)}. Hər sinfi bir dəfə yazın.")
    return names


def _square_of_counts(matrix: Any) -> NDArray[np.int64]:
    wanted = "Qarışıqlıq matrisi saylardan (0, 1, 2, …) ibarət kvadrat cədvəl olmalıdır"
    try:
        cells = np.asarray(matrix, dtype=float)
    except (TypeError, ValueError):
        raise ArshinError(f"{wanted}; verilən: {matrix!r:.60}.") from None
    if cells.ndim != 2 or cells.shape[0] != cells.shape[1] or not cells.size:
        raise ArshinError(f"{wanted}; verilən ölçü: {cells.shape}.")
    is_count = (cells >= 0) & (cells == np.floor(cells))
    if not is_count.all():
        raise ArshinError(f"{wanted}; verilən dəyər: {cells[~is_count][0]:g}.")
    if cells.sum() >= 2**53:
        raise ArshinError(f"Sayların cəmi çox böyükdür: {cells.sum():g}. Ən çoxu 9e15 ola bilər.")
    return cells.astype(np.int64)
