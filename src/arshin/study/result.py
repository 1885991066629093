"""What an evaluation found, and how its figures are written."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from arshin.metrics.names import TITLES, written
from arshin.study.regression import Estimate
from arshin.study.task import Task
from arshin.text import UNDEFINED, Table, number

NAMES = TITLES | {"mae": "MAE", "rmse": "RMSE", "r2": "R²"}
MEANINGS = {
    "roc_auc": "müsbət sətrin mənfidən yüksək bal alması ehtimalı",
    "precision": "müsbət proqnozların düz çıxan payı",
    "recall": "müsbət halların tapılan payı",
    "f1": "precision ilə recall-un harmonik ortası",
    "balanced_accuracy": "iki sinfin recall-unun ortası",
    "accuracy": "bütün cavabların düz çıxan payı",
    "macro_f1": "siniflərin F1 ballarının ortası",
    "mae": "orta mütləq xəta",
    "rmse": "orta kvadratik xəta, iri xətalara daha həssasdır",
    "r2": "hədəfdəki dəyişkənliyin izah olunan payı",
}


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What a model said about the test rows, and how good that is.

    `idle` holds the do-nothing model's figures, and `idle_answer` its one answer. `gain` is the
    model's lead over it on the metric `judged_by`. `curve` exists wherever there are scores.
    """

    task: Task
    y: np.ndarray
    predicted: np.ndarray
    figures: dict[str, Estimate]
    idle: dict[str, float]
    idle_answer: str
    judged_by: str
    gain: Estimate
    counts: Any = None
    scores: np.ndarray | None = None
    curve: Any = None
    threshold: float | None = None

    def written(self, metric: str, value: float) -> str:
        """A metric's value in its own units."""
        if metric in ("mae", "rmse"):
            return self.task.amount(value)
        return number(value) if metric == "r2" else written(metric, value)

    @property
    def headline(self) -> str:
        """The value of the metric that the model is judged by."""
        return self.written(self.judged_by, self.figures[self.judged_by].value)

    @property
    def shortfall(self) -> float:
        """How far the model is from perfect, where the do-nothing model is 1."""
        metric = "r2" if self.task.kind == "numeric" else self.judged_by
        return (1 - self.figures[metric].value) / max(1 - self.idle[metric], 1e-12)

    def span(self, metric: str) -> str:
        """A metric's interval."""
        _, low, high = self.figures[metric]
        if np.isnan(low):
            return UNDEFINED
        return f"{self.written(metric, low)} … {self.written(metric, high)}"

    def table(self) -> Table:
        """Each metric, its interval and the do-nothing model's value."""
        rows = [
            [
                f"{NAMES[name]}: {MEANINGS[name]}",
                self.written(name, figure.value),
                self.span(name),
                self.written(name, self.idle[name]),
            ]
            for name, figure in self.figures.items()
        ]
        note = (
            f"Ölçülən sətirlər: {len(self.y)}. Baza modelinin hər sətrə cavabı: {self.idle_answer}."
        )
        if self.task.mode == "score":
            note += f" ROC AUC həddən asılı olmadığı üçün bütün {len(self.task.y)} sətirdə ölçülüb."
        return Table(["Metrika", "Model", "95% interval", "Baza modeli"], rows, note)

    def key_results(self) -> dict[str, float]:
        """The figures by their short names, with the threshold where there is one."""
        results = {name: figure.value for name, figure in self.figures.items()}
        return results if self.threshold is None else results | {"threshold": self.threshold}
