"""A trial's figures, with intervals that allow for how its rows hang together."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

import arshin
from arshin.metrics.names import AMOUNTS
from arshin.report.dependence import erring_together
from arshin.report.models import Trial
from arshin.report.splits import FOLDS
from arshin.report.task import Task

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
    """How good a trial's answers are. `said` holds its predictions, and `scores` any scores.

    A rival on another scale is given the `share` of the rows that it must flag.
    """

    def __init__(self, task: Task, trial: Trial, share: float | None = None) -> None:
        self.task, self.trial, self.y, self.share = task, trial, task.y[trial.rows], share
        has_scores = task.kind == "binary" and trial.answers.dtype.kind == "f"
        self.scores = trial.answers if has_scores else None
        self.metrics = ["roc_auc"] * has_scores + METRICS[task.kind]
        self.metric = self.metrics[0]
        self.sign = -1 if self.metric == "mae" else 1

    @cached_property
    def threshold(self) -> float | None:
        """The least score that is flagged: the user's, the cheapest, or the one that flags as many
        rows as a saved model does, or else as are positive."""
        choices, model, share = self.task.choices, self.task.model, self.share
        if self.scores is None:
            return None
        if self.is_tuned:
            return _cheapest(self.y, self.scores, choices.costs)
        if share is None and choices.threshold is not None:
            return -choices.threshold if choices.reverse else choices.threshold
        if share is None:
            flags = model.predictions(self.task.table.index, self.task.target) if model else self.y
            share = flags.mean()
        curve = arshin.threshold_curve(self.y, self.scores)
        nearest = curve.thresholds[abs(curve.tp + curve.fp - share * len(self.y)).argmin()]
        return rounded(nearest, self.scores) if share else math.inf

    @property
    def is_tuned(self) -> bool:
        """Whether the threshold was fitted to the truth of these rows."""
        is_free = self.share is None and self.task.choices.threshold is None
        return self.scores is not None and bool(self.task.choices.costs) and is_free

    @cached_property
    def said(self) -> np.ndarray:
        """The predictions: for scores, the rows that reach the threshold."""
        return self.trial.answers if self.scores is None else (self.scores >= self.threshold) * 1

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
            return self.against(np.median(self.y), "mae")
        _, low, high = self.figures[self.metric]
        return int(low > self.chance) - int(high < self.baseline(self.metric))

    def against(self, constant: float, metric: str) -> int:
        """1 if its error is clearly less than a constant number's, −1 if clearly more, else 0."""
        gap = self.gap(np.full(len(self.y), constant), metric)
        return int(gap.high < 0) - int(gap.low > 0)

    def gap(self, other: np.ndarray, metric: str) -> Estimate:
        """This model's metric minus that of other answers for the same rows."""
        return self._gap(self.answers(metric), other, metric)

    def _gap(self, own: np.ndarray, other: np.ndarray, metric: str, **costs: Any) -> Estimate:
        found = arshin.compare(self.y, other, own, metric=metric, groups=self.groups, **costs)
        return self._widened(metric, found.difference, found.low, found.high)

    @cached_property
    def flags_all(self) -> bool:
        """Whether flagging every row is cheaper than flagging none."""
        costs = self.task.choices.costs
        return bool(costs["fp"] * np.sum(self.y == 0) < costs["fn"] * np.sum(self.y == 1))

    @cached_property
    def saving(self) -> Estimate:
        """How much less the errors cost than with the cheaper constant answer, over all rows.
        A tuned threshold is chosen anew for each quarter of the rows, from the other three."""
        costs, scores, said = self.task.choices.costs, self.trial.answers, self.said
        if self.is_tuned:
            part = (np.arange(len(self.y)) if self.groups is None else self.groups) % FOLDS
            others = [(part != k) | (part == k).all() for k in range(FOLDS)]
            chosen = np.array([_cheapest(self.y[at], scores[at], costs) for at in others])
            said = (scores >= chosen[part]) * 1
        return self._gap(np.full(len(self.y), int(self.flags_all)), said, "cost", **costs)

    def is_clearly_below(self, other: "Evaluation") -> bool:
        """Whether it lies outside the other's interval and loses a tenth of the lead. Its rows may
        only be harder, as the youngest customers are, so it must also err more on the rows that
        both tested, or else be clearly worse and no better than chance."""
        (low, high), (worst, _) = (
            sorted(self.sign * end for end in (e.rough.low, e.rough.high)) for e in (self, other)
        )
        mine, theirs = self.sign * self.rough.value, self.sign * other.rough.value
        lead = theirs - self.sign * other.chance
        _, here, there = np.intersect1d(self.trial.rows, other.trial.rows, return_indices=True)
        extra = self._losses[here] - other._losses[there]
        errs_more = extra.sum() > 2 * math.sqrt(extra @ extra)
        fails = high < theirs and low <= self.sign * self.chance
        return bool(mine < worst and theirs - mine > lead / 10 > 0 and (errs_more or fails))

    @property
    def _losses(self) -> np.ndarray:
        """How far each answer is from the truth."""
        misses = abs(self.y - self.trial.answers)
        return {"binary": misses**2, "multiclass": np.sign(misses)}.get(self.task.kind, misses)

    @cached_property
    def together(self) -> tuple[str, np.ndarray | None]:
        """The column whose rows err together, and their groups."""
        return erring_together(self.task, self.trial)

    @property
    def groups(self) -> np.ndarray | None:
        """Rows with one code count as one observation."""
        return self.together[1]

    def _widened(self, metric: str, value: float, low: float, high: float) -> Estimate:
        """In cross-validation each row also trains the models that the other rows test, and a
        tuned threshold has seen every row. That can double the variance."""
        is_crossed = len(self.trial.fits) > 1 or (self.is_tuned and metric != "roc_auc")
        ends = value + math.sqrt(2 if is_crossed else 1) * (np.array([low, high]) - value)
        return Estimate(float(value), *ends.tolist())


def _cheapest(y: np.ndarray, scores: np.ndarray, costs: dict[str, float]) -> float:
    return rounded(arshin.threshold_curve(y, scores).cheapest_threshold(**costs), scores)


def rounded(threshold: float, scores: np.ndarray) -> float:
    """The threshold in the fewest decimals that flag the same rows.

    >>> rounded(0.2238, np.array([0.1, 0.2041, 0.2238, 0.9]))
    0.21
    """
    below = float(scores[scores < threshold].max(initial=-math.inf))
    shorter = (round(below / 2 + float(threshold) / 2, digits) + 0 for digits in range(17))
    found = next((short for short in shorter if below < short <= threshold), threshold)
    return float(found) if below > -math.inf else below
