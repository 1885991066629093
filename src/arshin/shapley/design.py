"""One set of coalitions with its regression solved in advance, ready for any number of games.

Shapley values depend only on the differences v(S) − v(not S). With uᵢ = +1 for a feature in S and
−1 for the others, an additive game has v(S) − v(not S) = Σ φᵢuᵢ, so that is the regression.
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from arshin.shapley.checks import Floats
from arshin.shapley.sampling import Bools, draw_pairs
from arshin.shapley.wls import wls_solution

PAIRS_PER_TERM = 2.5
MAX_TERMS = 600


@dataclass(frozen=True)
class Design:
    masks: Bools  # (2 · pairs, M): the coalitions, then their complements
    terms: Floats  # (pairs, terms): the regression's columns
    from_values: Floats  # (terms, pairs)
    from_total: Floats  # (terms,)
    credit: Floats  # (M, terms): each term's coefficient goes in equal parts to its features
    noise: Floats  # (M, pairs): turns squared residuals into variances

    def solve(self, v: Floats, total: Floats) -> tuple[Floats, Floats]:
        """Shapley values and their variances, both (games, M, outputs).

        `v` is (games, coalitions, outputs) and `total` is (games, outputs).
        """
        inside, outside = np.split(v, 2, axis=1)
        y = inside - outside
        coefficients = self.from_values @ y + self.from_total[:, None] * total[:, None]
        residuals = y - self.terms @ coefficients
        return self.credit @ coefficients, self.noise @ residuals**2


def make_design(M: int, n_pairs: int, seed: int) -> Design:
    if M == 1:
        one, none = np.ones((1, 1)), np.ones((1, 0))
        return Design(none.T > 0, none.T, none, one[0], one, none)
    rng = np.random.default_rng([seed, M, n_pairs])
    while True:
        masks, weights, undrawn = draw_pairs(M, n_pairs, rng)
        terms, credit = 2.0 * masks - 1, np.eye(M)
        if undrawn.any() and M + math.comb(M, 3) <= min(n_pairs / PAIRS_PER_TERM, MAX_TERMS):
            triples = np.array(list(combinations(range(M), 3)))
            terms = np.hstack([terms, terms[:, triples].prod(axis=2)])
            credit = np.hstack([credit, credit[:, triples].mean(axis=2)])
        try:
            from_values, from_total = wls_solution(terms, weights)
        except np.linalg.LinAlgError:
            continue
        leverage = np.einsum("kt,tk->k", terms, from_values)
        noise = (credit @ from_values) ** 2 * undrawn / np.maximum(1 - leverage, 1e-6)
        return Design(np.vstack([masks, ~masks]), terms, from_values, from_total, credit, noise)
