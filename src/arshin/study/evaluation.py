"""A trial's figures, with intervals that allow for how its rows hang together."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

import arshin
from arshin.metrics.names import AMOUNTS
from arshin.study.dependence import drifts, erring_together
from arshin.study.models import Trial
from arshin.study.splits import FOLDS
from arshin.study.task import Task

# The first metric of each list gives the verdict.
METRICS = {
    "binary": ["balanced_accuracy", "precision", "recall", "f1", "accuracy"],
    "multiclass": ["macro_f1", "accuracy"],
    "numeric": ["mae", "rmse", "r2"],
}
RMSE_ROWS = 250  # with fewer, its interval does not hold on a skewed target


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


class Evaluation:
    """How good a trial's answers are. `said` holds its predictions, and `scores` any scores."""

    def __init__(self, task: Task, trial: Trial) -> None:
        self.task, self.trial, self.y = task, trial, task.y[trial.rows]
        has_scores = task.kind == "binary" and trial.answers.dtype.kind == "f"
        self.scores = trial.answers if has_scores else None
        self.metrics = ["roc_auc"] * has_scores + METRICS[task.kind]
        self.metric = self.metrics[0]
        self.sign = -1 if self.metric == "mae" else 1

    @cached_property
    def threshold(self) -> float | None:
        """The least score that is flagged: the user's, the cheapest, a saved model's own, or the
        one that flags as many rows as are positive."""
        choices, model = self.task.choices, self.task.model
        if self.scores is None:
            return None
        is_rival = self.trial.learner and not choices.trains  # its scale is not the user's
        if choices.threshold is not None and not is_rival:
            return -choices.threshold if choices.reverse else choices.threshold
        if model and not (choices.costs or is_rival):
            return 0.5 if hasattr(model.estimator, "predict_proba") else 0.0
        return _threshold(self.y, self.scores, choices.costs)

    @property
    def is_tuned(self) -> bool:
        """Whether the threshold was fitted to the truth, and so must not be judged on it."""
        choices = self.task.choices
        return self.scores is not None and bool(choices.costs) and choices.threshold is None

    @cached_property
    def said(self) -> np.ndarray:
        """A tuned threshold is chosen anew for each quarter of the rows, from the other three."""
        if self.scores is None:
            return self.trial.answers
        if not self.is_tuned:
            return (self.scores >= self.threshold).astype(int)
        part = (np.arange(len(self.y)) if self.groups is None else self.groups) % FOLDS
        others = [(part != k) | (part == k).all() for k in range(FOLDS)]
        chosen = [_threshold(self.y[at], self.scores[at], self.task.choices.costs) for at in others]
        return (self.scores >= np.array(chosen)[part]).astype(int)

    def answers(self, metric: str) -> np.ndarray:
        """What `metric` is computed from."""
        return self.trial.answers if metric == "roc_auc" else self.said

    @cached_property
    def rough(self) -> arshin.Interval:
        """The verdict's figure, as if every row were independent."""
        return arshin.measure(self.y, self.answers(self.metric), metric=self.metric, resamples=2000)

    @cached_property
    def figures(self) -> dict[str, Estimate]:
        """Every metric."""
        figures = {}
        for metric in self.metrics:
            found = arshin.measure(self.y, self.answers(metric), metric=metric, groups=self.groups)
            ends = self._widened(metric, found.value, found.low, found.high)
            least, most = -math.inf if metric == "r2" else 0, math.inf if metric in AMOUNTS else 1
            figures[metric] = Estimate(*np.clip(ends, least, most).tolist())
        observations = len(self.y if self.groups is None else np.unique(self.groups))
        if "rmse" in figures and observations < RMSE_ROWS:
            figures["rmse"] = Estimate(figures["rmse"].value, math.nan, math.nan)
        return figures

    def baseline(self, metric: str) -> float:
        """The best that one answer for all rows can do on this metric."""
        if self.task.kind == "numeric":
            return arshin.regression_errors(self.y, self.y).baseline(metric)
        shares = np.bincount(self.y, minlength=2) / len(self.y)
        f1 = 2 * shares / (1 + shares)
        of_two = {"precision": shares[1], "recall": 1.0, "f1": f1[1]}
        of_many = {"accuracy": shares.max(), "macro_f1": f1.max() / np.count_nonzero(shares)}
        return float((of_two | of_many).get(metric, 0.5))

    @cached_property
    def chance(self) -> float:
        """The verdict's figure for a model that knows nothing. Guessing at random, as often as
        this model names each class, can give a higher macro F1 than any constant."""
        if self.metric != "macro_f1":
            return self.baseline(self.metric)
        true, said = (
            np.bincount(v, minlength=len(self.task.target.classes)) for v in (self.y, self.said)
        )
        seen = true + said > 0
        guessing = np.mean(2 * true[seen] / len(self.y) * said[seen] / (true + said)[seen])
        return max(float(guessing), self.baseline(self.metric))

    @cached_property
    def standing(self) -> int:
        """1 if clearly better than knowing nothing, −1 if clearly worse than a constant, else 0."""
        if self.metric == "mae":
            gap = self.gap(np.full(len(self.y), np.median(self.y)), "mae")
            return int(gap.high < 0) - int(gap.low > 0)
        _, low, high = self.figures[self.metric]
        return int(low > self.chance) - int(high < self.baseline(self.metric))

    def gap(self, other: np.ndarray, metric: str, **costs: Any) -> Estimate:
        """This model's metric minus that of other answers for the same rows."""
        found = arshin.compare(
            self.y, other, self.answers(metric), metric=metric, groups=self.groups, **costs
        )
        return self._widened(metric, found.difference, found.low, found.high)

    @cached_property
    def flags_all(self) -> bool:
        """Whether flagging every row is cheaper than flagging none."""
        costs = self.task.choices.costs
        return bool(costs["fp"] * np.sum(self.y == 0) < costs["fn"] * np.sum(self.y == 1))

    @cached_property
    def saving(self) -> Estimate:
        """How much less the errors cost than with the cheaper constant answer, over all rows."""
        constant = np.full(len(self.y), int(self.flags_all))
        extra = self.gap(constant, "cost", **self.task.choices.costs)
        return Estimate(0 - extra.value, 0 - extra.high, 0 - extra.low)

    def is_clearly_below(self, other: "Evaluation") -> bool:
        """Whether each lies outside the other's interval, and a tenth of the lead is lost.
        Where the target itself drifts, a wide interval is no reason to trust the past."""
        (_, best), (worst, _) = (
            sorted(self.sign * end for end in (e.rough.low, e.rough.high)) for e in (self, other)
        )
        mine, theirs = self.sign * self.rough.value, self.sign * other.rough.value
        lead = theirs - self.sign * other.chance
        time = self.trial.split.time
        is_apart = best < theirs or (bool(time) and drifts(self.task, time, other.trial.rows))
        return mine < worst and is_apart and theirs - mine > lead / 10 > 0

    @cached_property
    def together(self) -> tuple[str, np.ndarray | None]:
        """The column whose rows err together, and their groups."""
        return erring_together(self.task, self.trial)

    @property
    def groups(self) -> np.ndarray | None:
        """Rows with one code count as one observation."""
        return self.together[1]

    def _widened(self, metric: str, value: float, low: float, high: float) -> Estimate:
        """In cross-validation each row also trains the models, or tunes the thresholds, that the
        other rows test. That can double the variance."""
        is_crossed = len(self.trial.fits) > 1 or (self.is_tuned and metric != "roc_auc")
        ends = value + math.sqrt(2 if is_crossed else 1) * (np.array([low, high]) - value)
        return Estimate(float(value), *ends.tolist())


def _threshold(y: np.ndarray, scores: np.ndarray, costs: dict[str, float]) -> float:
    """The chosen threshold, in the fewest digits that flag the same rows.

    >>> _threshold(np.array([0, 0, 1, 1]), np.array([0.1, 0.2041, 0.2238, 0.9]), {})
    0.21
    """
    curve = arshin.threshold_curve(y, scores)
    as_many = curve.thresholds[np.abs(curve.fp - curve.fn).argmin()]
    best = curve.cheapest_threshold(**costs) if costs else float(as_many)
    below = curve.thresholds[curve.thresholds < best]
    if not below.size:
        return -math.inf if costs else best
    shorter = (float(f"{below[-1] / 2 + best / 2:.{digits}g}") for digits in range(2, 17))
    return next((short for short in shorter if below[-1] < short <= best), best)
