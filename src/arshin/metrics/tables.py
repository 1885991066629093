"""How each result shows itself. No formula lives here."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import TYPE_CHECKING, Any

from arshin.metrics.names import METRICS, TITLES, span, written
from arshin.text import Table, listed, number, percent

if TYPE_CHECKING:
    from arshin.metrics.calibration import CalibrationCurve
    from arshin.metrics.comparison import Comparison
    from arshin.metrics.counts import Confusion
    from arshin.metrics.curves import ThresholdCurve
    from arshin.metrics.multiclass import MulticlassConfusion
    from arshin.metrics.regression import RegressionErrors
    from arshin.metrics.subgroups import Subgroup, Subgroups
    from arshin.metrics.uncertainty import Interval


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


def of_confusion(counts: Confusion) -> Table:
    """Every metric, then the counts and the reason for each undefined value."""
    rows = [[TITLES[name], written(name, getattr(counts, name))] for name in METRICS]
    cells = (
        f"{name.upper()} = {_count(getattr(counts, name))}" for name in ("tp", "fp", "fn", "tn")
    )
    return Table(
        ["Metrika", "Dəyər"], rows, "\n".join([", ".join(cells), *counts.undefined_notes()])
    )


def of_classes(counts: MulticlassConfusion) -> Table:
    """The classes, the three averages, and the reason for each undefined value."""
    each = zip(
        counts.classes, counts.precision, counts.recall, counts.f1, counts.support, strict=True
    )
    averages = {
        "makro orta": counts.macro,
        "çəkili orta": counts.weighted,
        "mikro orta": counts.micro,
    }
    lines = [*each, *((name, *average, counts.total) for name, average in averages.items())]
    rows = [[name, *map(percent, shares), _count(size)] for name, *shares, size in lines]
    notes = [f"accuracy: {percent(counts.accuracy)}; MCC: {number(counts.mcc)}", *_gaps(counts)]
    return Table(["Sinif", "precision", "recall", "F1 balı", "Həcm"], rows, "\n".join(notes))


def _gaps(counts: MulticlassConfusion) -> Iterator[str]:
    is_true, is_said = counts.support > 0, counts.tp + counts.fp > 0
    for lacking, note in [
        (is_true & ~is_said, "precision modelin heç seçmədiyi sinif üçün təyin olunmayıb"),
        (~is_true & is_said, "recall həqiqətdə olmayan sinif üçün təyin olunmayıb"),
        (~is_true & ~is_said, "Nə həqiqətdə, nə proqnozda olan sinif ortaya qatılmır"),
    ]:
        if lacking.any():
            yield f"{note}: {listed(compress(counts.classes, lacking))}."
    if (is_true != is_said).any():
        yield "Belə sinfin qatıldığı orta da təyin olunmur (scikit-learn onu 0 sayır)."
    if math.isnan(counts.mcc):
        yield "MCC təyin olunmayıb: həqiqətdə və ya proqnozda ən çoxu bir sinif var."


def of_curve(curve: ThresholdCurve) -> Table:
    """The two areas beside those of a random score."""
    rows = [
        [TITLES["roc_auc"], number(curve.roc_auc), number(0.5)],
        [TITLES["average_precision"], number(curve.average_precision), number(curve.prevalence)],
    ]
    notes = [
        f"Sətir: {_count(curve.total)}; müsbət: {_count(curve.positives)} "
        f"({percent(curve.prevalence)}); fərqli qərar həddi: {len(curve.thresholds)}."
    ]
    if why := curve.why_undefined("roc_auc"):
        notes.append(f"Sahə təyin olunmayıb: {why}.")
    return Table(["Metrika", "Model", "Təsadüfi bal"], rows, "\n".join(notes))


def of_calibration(curve: CalibrationCurve) -> Table:
    """One row for each bin."""
    bins = zip(curve.predicted, curve.observed, curve.low, curve.high, curve.counts, strict=True)
    rows = [
        [percent(predicted), percent(observed), span("recall", low, high), count]
        for predicted, observed, low, high, count in bins
    ]
    note = (
        f"Brier balı: {number(curve.brier)} (kiçik olsa yaxşıdır). "
        f"Hamıya eyni ehtimalı verən baza modeli: {number(curve.baseline_brier)}."
    )
    return Table(["Orta ehtimal", "Müsbətlərin hissəsi", "95% interval", "Sətir"], rows, note)


def of_errors(errors: RegressionErrors) -> Table:
    """Each metric beside that of its best constant."""
    rows = [
        [TITLES[name], written(name, getattr(errors, name)), written(name, errors.baseline(name))]
        for name in errors.metrics
    ]
    notes = [
        f"Sətir: {errors.total}. Baza modeli hər metrikada ən yaxşı sabit cavabdır.",
        *undefined({TITLES[name]: errors.why_undefined(name) for name in errors.metrics}),
    ]
    return Table(["Metrika", "Model", "Baza modeli"], rows, "\n".join(notes))


def of_intervals(found: Mapping[str, Interval]) -> Table:
    """One row for each metric."""
    rows = [[TITLES[name], *_figures(own)] for name, own in found.items()]
    notes = undefined({TITLES[name]: own.why_undefined for name, own in found.items()})
    level = next((own.level for own in found.values()), 0.95)
    return Table(["Metrika", "Dəyər", _heading(level)], rows, "\n".join(notes))


def of_comparison(gap: Comparison) -> Table:
    """Both models, their difference, and what follows from it."""
    metric, models = gap.first.metric, {"A": gap.first, "B": gap.second}
    rows = [[name, *_figures(own)] for name, own in models.items()]
    difference = written(metric, gap.difference, sign=True)
    rows.append(["Fərq (B − A)", difference, span(metric, gap.low, gap.high, sign=True)])
    notes = undefined(
        {f"{name} üçün {TITLES[metric]}": own.why_undefined for name, own in models.items()}
    )
    verdict = (
        f"Sıfır intervaldan kənardadır: bu metrikada {gap.better} üstündür."
        if gap.is_clear
        else "Sıfır intervalın içindədir: bu sətirlər hansı modelin üstün olduğunu göstərmir."
    )
    header = ["Model", TITLES[metric], _heading(gap.first.level)]
    return Table(header, rows, "\n".join(notes) or verdict)


def of_subgroups(found: Subgroups) -> Table:
    """Each subgroup, how it stands against the other rows, and all rows together."""
    title = TITLES[found.overall.metric]
    rows = [[name, own.rows, *_figures(own), _standing(own)] for name, own in found.items()]
    rows.append(["Hamısı", sum(own.rows for own in found.values()), *_figures(found.overall), ""])
    notes = [
        "Altqrup çox olanda biri təsadüfən də pis çıxa bilər; son sütun bunu nəzərə alır.",
        *undefined(
            {f"{listed([name])} üçün {title}": own.why_undefined for name, own in found.items()}
        ),
    ]
    header = ["Altqrup", "Sətir", title, _heading(found.overall.level), "Qalanlarla müqayisədə"]
    return Table(header, rows, "\n".join(notes))


def _standing(own: Subgroup) -> str:
    if own.is_worse or own.is_better:
        return "aydın pisdir" if own.is_worse else "aydın yaxşıdır"
    return "—" if math.isnan(own.gap) else "fərq aydın deyil"


def undefined(reasons: Mapping[str, str]) -> list[str]:
    """One sentence for each title that has a reason to be undefined."""
    return [f"{title} təyin olunmayıb: {why}." for title, why in reasons.items() if why]


def _figures(own: Interval) -> list[str]:
    return [written(own.metric, own.value), span(own.metric, own.low, own.high)]


def _heading(level: float) -> str:
    return f"{100 * level:g}% interval"


def _count(rows: Any) -> str:
    """A number of rows, or a sum of their weights."""
    return f"{rows:.6g}" if isinstance(rows, float) else str(rows)
