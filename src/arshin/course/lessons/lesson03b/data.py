"""Lesson 03b's simulated students: hours of sleep, hours of study, and who passed."""

import numpy as np

from arshin.checks import one_of

SLEEP, STUDY = (3, 11), (0, 8)
_SIZES = {"təlim": 100, "validasiya": 500, "test": 500}
_LUCK = 0.12  # the share of results that go against the rule


def students(part: str) -> tuple[np.ndarray, np.ndarray]:
    """One of the three sets. The further from seven hours of sleep, the more study is needed."""
    rng, sets = np.random.default_rng(7), {}
    for name, n in _SIZES.items():
        sleep, study = rng.uniform(*SLEEP, n), rng.uniform(*STUDY, n)
        is_ready = study > 2.2 + 0.33 * (sleep - 7) ** 2
        sets[name] = np.c_[sleep, study], (is_ready != (rng.random(n) < _LUCK)).astype(int)
    one_of("part", part, sets)
    return sets[part]
