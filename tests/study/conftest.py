from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from arshin.study.audit import audit_table
from arshin.study.conclusions import conclude
from arshin.study.evaluation import evaluate, evaluate_without_suspects
from arshin.study.explain import explain
from arshin.study.leaks import find_leaks
from arshin.study.model import train_baseline
from arshin.study.split import split_rows
from arshin.study.task import define_task
from arshin.study.threshold import choose_threshold, tuning_curve


def follow_the_path(table, target="y", **choices):
    """The steps of lesson 12, with everything that they produce."""
    audit = audit_table(define_task(table, target, **choices))
    task, split = audit.task, split_rows(audit)
    leaks = find_leaks(task, split)
    training = train_baseline(task, split, leaks.safe) if task.mode == "train" else None
    tuning = tuning_curve(task, split, training)
    threshold = None if tuning is None else choose_threshold(tuning)
    result = evaluate(task, split, training, threshold)
    without = evaluate_without_suspects(task, split, training, leaks)
    explanation = explain(task, split, training.model) if training else None
    conclusions = conclude(audit, leaks, result, without, explanation)
    return SimpleNamespace(**locals())


@pytest.fixture
def study():
    return follow_the_path


@pytest.fixture
def table():
    """Three features, of which a and b matter, and a target of 0 and 1."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(600, 3)), columns=["a", "b", "c"])
    return table.assign(y=(table.a + table.b + 1.5 * random.normal(size=600) > 1).astype(int))
