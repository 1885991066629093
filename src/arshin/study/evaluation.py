"""A model's figures on the test rows, beside those of a model that does nothing."""

from dataclasses import replace

import numpy as np
import pandas as pd

from arshin import (
    Interval,
    MulticlassConfusion,
    compare,
    confusion,
    interval,
    multiclass_confusion,
    threshold_curve,
)
from arshin.study.leaks import Leaks
from arshin.study.model import Training, fit
from arshin.study.regression import Estimate, errors
from arshin.study.result import Evaluation
from arshin.study.split import Split
from arshin.study.task import Task
from arshin.text import quoted

BINARY_METRICS = ("precision", "recall", "f1", "balanced_accuracy", "accuracy")


def evaluate(
    task: Task, split: Split, training: Training | None, threshold: float | None
) -> Evaluation:
    """Score the test rows. The do-nothing model learns its answer from the training rows, or
    from all rows where there are none."""
    y, known = task.y[split.test], task.y[split.train if split.train.size else split.test]
    if training:
        outputs = training.model.predict(task.features.iloc[split.test])
    else:
        outputs = np.asarray(task.given)[split.test]
    if task.kind == "numeric":
        return _numeric(task, y, outputs, known, split)
    commonest = np.full(len(y), np.bincount(known).argmax())
    if task.kind == "multiclass":
        result = _multiclass(task, y, outputs.argmax(axis=1) if training else outputs, commonest)
    elif threshold is None:
        result = _binary(task, y, outputs, commonest)
    else:
        result = _scored(task, y, outputs, threshold, commonest)
    return _widened(result, split.groups[split.test])


def _widened(result: Evaluation, groups: np.ndarray) -> Evaluation:
    """Rows of one group err together, so they tell less than as many strangers. Intervals grow
    by the square root of that loss, the design effect."""
    if len(np.unique(groups)) == len(groups):
        return result
    outputs = [result.predicted != result.y, *([] if result.scores is None else [result.scores])]
    effect = max(1, *(_design_effect(output, result.y, groups) for output in outputs))

    def widen(figure: Estimate, least: float = 0) -> Estimate:
        ends = figure.value + np.sqrt(effect) * (np.array(figure[1:]) - figure.value)
        return Estimate(figure.value, *ends.clip(least, 1))

    figures = {name: widen(figure) for name, figure in result.figures.items()}
    return replace(result, figures=figures, gain=widen(result.gain, -1))


def _design_effect(output: np.ndarray, y: np.ndarray, groups: np.ndarray) -> float:
    """The variance of a sum over groups against that over independent rows, within classes."""
    ranks = pd.Series(output).rank()
    spread = (ranks - ranks.groupby(y).transform("mean")).to_numpy()
    return (np.bincount(groups, spread) ** 2).sum() / (spread**2).sum() if spread.any() else 1


def _scored(
    task: Task, y: np.ndarray, scores: np.ndarray, threshold: float, commonest: np.ndarray
) -> Evaluation:
    """The user's scores were fitted to nothing here, so their ranking is judged on every row."""
    result = _binary(task, y, (scores >= threshold).astype(int), commonest)
    ranked = (y, scores) if task.given is None else (task.y, task.given)
    curve = threshold_curve(*ranked)
    auc = _estimate(interval(curve, "roc_auc"))
    return replace(
        result,
        figures={"roc_auc": auc} | result.figures,
        idle={"roc_auc": 0.5} | result.idle,
        judged_by="roc_auc",
        gain=_above_half(auc),
        scores=scores,
        curve=curve,
        threshold=threshold,
    )


def _estimate(found: Interval) -> Estimate:
    return Estimate(found.value, found.low, found.high)


def _above_half(figure: Estimate) -> Estimate:
    return Estimate(*(value - 0.5 for value in figure))


def _binary(task: Task, y: np.ndarray, predicted: np.ndarray, commonest: np.ndarray) -> Evaluation:
    counts, idle = confusion(y, predicted), confusion(y, commonest)
    figures = {name: _estimate(interval(counts, name)) for name in BINARY_METRICS}
    return Evaluation(
        task,
        y,
        predicted,
        figures,
        idle={name: getattr(idle, name) for name in BINARY_METRICS},
        idle_answer=quoted(task.classes[commonest[0]]),
        judged_by="balanced_accuracy",
        gain=_above_half(figures["balanced_accuracy"]),
        counts=counts,
    )


def _multiclass(
    task: Task, y: np.ndarray, predicted: np.ndarray, commonest: np.ndarray
) -> Evaluation:
    codes = list(range(len(task.classes)))
    counts, idle = (
        MulticlassConfusion(multiclass_confusion(y, said, classes=codes).matrix, task.classes)
        for said in (predicted, commonest)
    )
    lead = compare(y, commonest, predicted, metric="accuracy")
    return Evaluation(
        task,
        y,
        predicted,
        {name: _estimate(interval(counts, name)) for name in ("accuracy", "macro_f1")},
        idle={"accuracy": idle.accuracy, "macro_f1": idle.macro_f1},
        idle_answer=quoted(task.classes[commonest[0]]),
        judged_by="accuracy",
        gain=Estimate(lead.difference, lead.low, lead.high),
        counts=counts,
    )


def _numeric(
    task: Task, y: np.ndarray, predicted: np.ndarray, known: np.ndarray, split: Split
) -> Evaluation:
    """Each metric meets its strongest constant: the median for MAE, the mean for the others."""
    median, mean = float(np.median(known)), float(known.mean())
    figures = errors(y, predicted, mean, split.groups[split.test], split.seed)
    gain = figures.pop("gain")
    squared = np.mean((y - mean) ** 2)
    idle = {"mae": abs(y - median).mean(), "rmse": np.sqrt(squared)}
    idle["r2"] = 1 - squared / y.var() if np.ptp(y) else np.nan
    answer = (
        f"MAE üçün median ({task.amount(median)}), qalanları üçün ədədi orta ({task.amount(mean)})"
    )
    return Evaluation(task, y, predicted, figures, idle, answer, "rmse", gain)


def evaluate_without_suspects(
    task: Task, split: Split, training: Training | None, leaks: Leaks
) -> Evaluation | None:
    """The same learner without the suspected features, if there are any, and any others."""
    rest = [name for name in leaks.safe if name not in leaks.suspects]
    if not (training and leaks.suspects and rest):
        return None
    model = fit(training.model.name, task, rest, split.train, split.seed)
    # Only the ranking of a binary model is compared, so its threshold does not matter.
    threshold = 0.5 if task.kind == "binary" else None
    return evaluate(task, split, replace(training, model=model), threshold)
