"""A trial's figures, with intervals that allow for how its rows hang together."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

import arshin
from arshin.metrics.names import AMOUNTS, LOWER_IS_BETTER
from arshin.report.models import Trial
from arshin.report.splits import FOLDS, drifts, groups_of, periods_of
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

    @property
    def sign(self) -> int:
        """1 if it is clearly above zero, −1 if clearly below, else 0."""
        return int(self.low > 0) - int(self.high < 0)

    def widened(self, factor: float) -> "Estimate":
        """The same figure, with an interval so many times as wide."""
        low, high = (self.value + factor * (end - self.value) for end in (self.low, self.high))
        return Estimate(self.value, low, high)


class Contest(NamedTuple):
    """A model's figure and a rival's on the same rows. The `lead` is positive if it is better."""

    own: float
    rival: float
    lead: Estimate


class Evaluation:
    """How good a trial's answers are. `said` holds its predictions, and `scores` any scores.

    A rival on another scale is given the `share` of the rows that it must flag.
    """

    def __init__(self, task: Task, trial: Trial, share: float | None = None) -> None:
        self.task, self.trial, self.y, self.share = task, trial, task.y[trial.rows], share
        has_scores = task.kind == "binary" and trial.answers.dtype.kind == "f"
        self.scores = trial.answers if has_scores else None
        self.direction = task.directions.get(trial.name, 1)
        self.metrics = ["roc_auc", *METRICS["binary"]] if has_scores else METRICS[task.kind]
        self.metric = self.metrics[0]
        self.sign = -1 if self.metric == "mae" else 1

    @cached_property
    def threshold_source(self) -> str:
        """What sets the threshold; empty for answers that need none."""
        if self.scores is None:
            return ""
        if self.share is not None:
            return "rival"
        if self.trial.name in self.task.thresholds:
            return "user"
        if self.task.choices.costs:
            return "costs"
        return "model" if self.task.model else "prevalence"

    @cached_property
    def threshold(self) -> float:
        """The least score that is flagged. For a turned score it is turned too."""
        task, scores, share = self.task, self.trial.answers, self.share
        if self.threshold_source == "user":
            return self.direction * task.thresholds[self.trial.name]
        if self.threshold_source == "costs":
            return _cheapest(self.y, scores, task.choices.costs)
        if share is None:
            flags = task.model.predictions(task.table.index, task.target) if task.model else self.y
            share = flags.mean()
        curve = arshin.threshold_curve(self.y, scores)
        nearest = curve.thresholds[abs(curve.tp + curve.fp - share * len(self.y)).argmin()]
        return rounded(nearest, scores) if share else math.inf

    @cached_property
    def said(self) -> np.ndarray:
        """The predictions: for scores, the rows that reach the threshold."""
        if self.scores is None:
            return self.trial.answers
        return (self.scores >= self.threshold).astype(int)

    @cached_property
    def said_out_of_sample(self) -> np.ndarray:
        """The same, but a cheapest threshold is chosen for each quarter on the other three."""
        if self.threshold_source != "costs":
            return self.said
        costs, scores = self.task.choices.costs, self.trial.answers
        part = (np.arange(len(self.y)) if self.groups is None else self.groups) % FOLDS
        others = [(part != k) | (part == k).all() for k in range(FOLDS)]
        chosen = np.array([_cheapest(self.y[at], scores[at], costs) for at in others])
        return (scores >= chosen[part]).astype(int)

    def answers(self, metric: str) -> np.ndarray:
        """What `metric` is computed from. A cost is the one to expect on new rows."""
        if metric == "cost":
            return self.said_out_of_sample
        return self.trial.answers if metric == "roc_auc" else self.said

    @cached_property
    def counts(self) -> Any:
        """The confusion matrix."""
        classes = list(range(len(self.task.target.classes)))
        found = arshin.multiclass_confusion(self.y, self.said, classes=classes)
        return found.of(1) if self.task.kind == "binary" else found

    @cached_property
    def grouped_by(self) -> str:
        """The column whose rows count as one observation: held out, named, or an identifier."""
        split = self.trial.split
        if not split.group and split.time and drifts(self.task, split.time, self.trial.rows):
            return split.time
        return split.group or self.task.identifier

    @cached_property
    def groups(self) -> np.ndarray | None:
        """A code for each row, shared within an observation; None if each row is one."""
        if not (name := self.grouped_by):
            return None
        is_time = name == self.trial.split.time and not self.trial.split.group
        return (periods_of if is_time else groups_of)(self.task, name, self.trial.rows)

    @property
    def observations(self) -> int:
        """How many independent rows or groups of rows there are."""
        return len(self.y) if self.groups is None else int(self.groups.max()) + 1

    @cached_property
    def rough(self) -> arshin.Interval:
        """The verdict's figure, as if every row were independent."""
        return arshin.measure(self.y, self.answers(self.metric), metric=self.metric, resamples=2000)

    @cached_property
    def figures(self) -> dict[str, Estimate]:
        """Every metric."""
        figures = {}
        for metric in self.metrics:
            ends = self._measured(metric).widened(self._widening)
            least, most = -math.inf if metric == "r2" else 0, math.inf if metric in AMOUNTS else 1
            figures[metric] = Estimate(*np.clip(ends, least, most).tolist())
        if "rmse" in figures and self.observations < RMSE_ROWS:
            figures["rmse"] = Estimate(figures["rmse"].value, math.nan, math.nan)
        if "roc_auc" in figures:
            figures["gini"] = Estimate(*(2 * area - 1 for area in figures["roc_auc"]))
        return figures

    def _measured(self, metric: str) -> Estimate:
        found = arshin.measure(self.y, self.answers(metric), metric=metric, groups=self.groups)
        if self.threshold_source != "costs" or not metric.endswith("accuracy"):
            return Estimate(found.value, found.low, found.high)
        # The cheapest threshold has seen every row, and it flatters the accuracies most. Thresholds
        # from other rows are noisy, so the lower end goes only halfway to theirs.
        fair = arshin.measure(self.y, self.said_out_of_sample, metric=metric, groups=self.groups)
        return Estimate(found.value, min(found.value, (found.low + fair.low) / 2), found.high)

    def baseline(self, metric: str) -> float:
        """The best that one answer for all rows can do on this metric."""
        if self.task.kind == "numeric":
            return arshin.regression_errors(self.y, self.y).baseline(metric)
        shares = np.bincount(self.y, minlength=2) / len(self.y)
        f1 = 2 * shares / (1 + shares)
        of_two = {"precision": shares[1], "recall": 1.0, "f1": f1[1], "gini": 0.0}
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
    def verdict(self) -> Contest:
        """The model against one that knows nothing."""
        if self.metric == "mae":
            return self.against_constant(np.median(self.y), "mae")
        figure = self.figures[self.metric]
        return Contest(figure.value, self.chance, Estimate(*(end - self.chance for end in figure)))

    @property
    def standing(self) -> int:
        """1 if clearly better than knowing nothing, −1 if clearly worse, else 0."""
        return self.verdict.lead.sign

    @cached_property
    def _widening(self) -> float:
        """In cross-validation each row also trains the models that the other rows test. For a
        model that may have learned only noise, that can double the variance."""
        if len(self.trial.fits) < 2:
            return 1
        if self.metric == "mae":
            lead = self._contest("mae", slice(None), np.full(len(self.y), np.median(self.y))).lead
        else:
            lead = Estimate(*(end - self.chance for end in self._measured(self.metric)))
        return 1 if lead.widened(math.sqrt(2)).sign > 0 else math.sqrt(2)

    def against_constant(self, answer: float, metric: str) -> Contest:
        """The model against one answer for every row."""
        found = self._contest(metric, slice(None), np.full(len(self.y), answer))
        return found._replace(lead=found.lead.widened(self._widening))

    def against(self, rival: "Evaluation", metric: str) -> Contest:
        """The model against another, on the rows that both answered."""
        here, there = self._shared_with(rival)
        found = self._contest(metric, here, rival.answers(metric)[there])
        return found._replace(lead=found.lead.widened(self._widening))

    def _contest(self, metric: str, at: np.ndarray | slice, rival: np.ndarray) -> Contest:
        costs: Any = self.task.choices.costs if metric == "cost" else {}
        groups = None if self.groups is None else self.groups[at]
        own = self.answers(metric)[at]
        found = arshin.compare(self.y[at], rival, own, metric=metric, groups=groups, **costs)
        if metric in LOWER_IS_BETTER:
            return Contest(found.b, found.a, Estimate(-found.difference, -found.high, -found.low))
        return Contest(found.b, found.a, Estimate(found.difference, found.low, found.high))

    def _shared_with(self, other: "Evaluation") -> tuple[np.ndarray, np.ndarray]:
        """The places, here and there, of the rows that both have."""
        return np.intersect1d(self.trial.rows, other.trial.rows, return_indices=True)[1:]

    def cost_on(self, other: "Evaluation") -> float:
        """The price of its errors on the rows that it shares with `other`, which may be itself."""
        here, _ = self._shared_with(other)
        return arshin.confusion(self.y[here], self.said[here]).cost(**self.task.choices.costs)

    @property
    def constant_costs(self) -> list[float]:
        """The price of flagging no row, and of flagging every row."""
        costs, positives = self.task.choices.costs, int(self.y.sum())
        return [costs["fn"] * positives, costs["fp"] * (len(self.y) - positives)]

    @cached_property
    def saving(self) -> Estimate:
        """How much less to expect the errors to cost than with the cheaper constant answer."""
        return self.against_constant(int(np.argmin(self.constant_costs)), "cost").lead

    def is_clearly_below(self, other: "Evaluation") -> bool:
        """Whether it lies outside the other's interval and loses a tenth of the lead. Its rows may
        only be harder, as the youngest customers are, so it must also err more on the rows that
        both tested, or else be clearly worse and no better than chance."""
        low, high = sorted([self.sign * self.rough.low, self.sign * self.rough.high])
        worst = min(self.sign * other.rough.low, self.sign * other.rough.high)
        mine, theirs = self.sign * self.rough.value, self.sign * other.rough.value
        lead = theirs - self.sign * other.chance
        here, there = self._shared_with(other)
        extra = self._losses[here] - other._losses[there]
        errs_more = extra.sum() > 2 * math.sqrt(extra @ extra)
        fails = high < theirs and low <= self.sign * self.chance
        return bool(mine < worst and theirs - mine > lead / 10 > 0 and (errs_more or fails))

    @property
    def _losses(self) -> np.ndarray:
        """How far each answer is from the truth."""
        misses = abs(self.y - self.trial.answers)
        return {"binary": misses**2, "multiclass": np.sign(misses)}.get(self.task.kind, misses)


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
