"""Lesson 03b's simulated students: hours of sleep, hours of study, and who passed."""

import numpy as np

from arshin.checks import one_of

SLEEP, STUDY = (3, 11), (0, 8)
_SIZES = {"təlim": 200, "validasiya": 500, "test": 500}
_LUCK = 0.12  # the share of results that go against the rule


def study_needed(sleep: np.ndarray) -> np.ndarray:
    """The true rule: the further from seven hours of sleep, the more study is needed."""
    return 2.2 + 0.33 * (sleep - 7) ** 2


def students(part: str, seed: int = 25) -> tuple[np.ndarray, np.ndarray]:
    """One of the three sets: each student's two features, and 1 for a pass."""
    one_of("part", part, _SIZES)
    rng, sets = np.random.default_rng(seed), {}
    for name, n in _SIZES.items():
        sleep, study = rng.uniform(*SLEEP, n), rng.uniform(*STUDY, n)
        is_ready = study > study_needed(sleep)
        sets[name] = np.c_[sleep, study], (is_ready != (rng.random(n) < _LUCK)).astype(int)
    return sets[part]
