"""Rows that come in groups, such as one patient's visits, tell less than as many strangers."""

from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from arshin.metrics.resampling import Floats


def design_effect(effects: Floats, groups: NDArray[np.intp], level: float) -> float:
    """How many rows tell as much as one independent row, from each row's effect on the metric.

    It is the variance of the groups' summed effects over that of the rows' own. Where few groups
    carry that variance it is poorly known, and Student's t allows for that. It stays between 1
    and what it would be if each group's rows that have an effect were copies.

    >>> design_effect(np.repeat([1.0, -1.0] * 20, 3), np.repeat(np.arange(40), 3), 0.95)
    3.0
    """
    effects = effects / abs(effects).max()
    used = np.bincount(groups) > 0
    terms = effects**2, effects, abs(effects), effects != 0
    own, net, gross, sizes = (np.bincount(groups, term)[used] for term in terms)
    together, if_copies = net**2, 1 + (sizes - 1) @ own / own.sum()
    # So many equal groups would tell as much as these. By squares, one odd row would leave one.
    even_groups = gross.sum() ** 2 / (gross @ gross)
    unsteadiness = len(together) * together.var()
    freedom = min(even_groups - 1, 2 * together.sum() ** 2 / (unsteadiness + 1e-30))
    stretch = (NormalDist().inv_cdf(0.5 + level / 2) ** 2 + 1) / 4  # t / z ≈ 1 / (1 - this / df)
    if freedom <= stretch:
        return float(if_copies)
    measured = together.sum() / own.sum() * even_groups / (even_groups - 1)
    return float(np.clip(measured / (1 - stretch / freedom) ** 2, 1, if_copies))
