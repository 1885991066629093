"""One set of coalitions with its regression solved in advance, ready for any number of games."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from arshin.checks import ArshinError
from arshin.engine.arrays import Bools, Floats
from arshin.engine.kernel.sampling import Pairs, all_pairs, draw_pairs
from arshin.engine.kernel.terms import regression_terms
from arshin.shapley.wls import left_side


@dataclass(frozen=True)
class Design:
    """The regression is linear in y: the pairs' differences, and last of all the total."""

    masks: Bools  # (M, 2 · pairs): a column for each coalition, then for each complement
    columns: Floats  # (pairs, terms)
    to_coefficients: Floats  # (terms, pairs + 1)
    to_phi: Floats  # (M, pairs + 1)
    to_variance: Floats  # (M, pairs): applied to squared residuals
    freedom: float  # how many residuals such a variance rests on, in effect

    def solve(self, v: Floats, total: Floats) -> tuple[Floats, Floats]:
        """Shapley values and their variances, (M, games), from (coalitions, games) values."""
        n_pairs = len(self.columns)
        y = np.vstack([v[:n_pairs] - v[n_pairs:], total])
        residuals = y[:-1] - self.columns @ (self.to_coefficients @ y)
        return self.to_phi @ y, self.to_variance @ residuals**2


def make_design(M: int, nsamples: int, seed: int) -> Design:
    """At most `nsamples` coalitions of M players; all of them where that many are allowed."""
    n_pairs = nsamples // 2
    if n_pairs >= 2 ** (M - 1) - 1:
        return _solved(all_pairs(M))
    rng = np.random.default_rng([seed, M])
    for _ in range(100):  # a very small draw may leave two features always together
        with suppress(np.linalg.LinAlgError):
            return _solved(_similar_together(draw_pairs(M, n_pairs, rng)))
    raise ArshinError(f"nsamples={nsamples} ilə tənliklər həll olunmadı. nsamples-ı artırın.")


def _similar_together(pairs: Pairs) -> Pairs:
    """Sort the coalitions: trees predict faster when neighbouring rows take the same branches."""
    masks = pairs.masks ^ pairs.masks[:, :1]
    gray_rank = np.packbits(np.logical_xor.accumulate(masks, axis=1), axis=1)
    order = np.lexsort(gray_rank.T[::-1])
    return Pairs(masks[order], pairs.weights[order], pairs.undrawn[order])


def _solved(pairs: Pairs) -> Design:
    columns, credit = regression_terms(pairs.masks)
    to_coefficients = _solution(columns, pairs.weights)
    to_phi = credit @ to_coefficients
    # A pair pulls the fit towards itself; this share of its error is left in its residual.
    left = np.maximum(1 - np.einsum("pt,tp->p", columns, to_coefficients[:, :-1]), 1e-6)
    if pairs.undrawn.any():
        to_phi = _unbiased(to_phi, pairs, columns, to_coefficients, left)
    # The sandwich estimate. A size that was drawn in full has no sampling error.
    to_variance = to_phi[:, :-1] ** 2 * (pairs.undrawn / left)
    masks = np.hstack([pairs.masks.T, ~pairs.masks.T]).copy(order="C")
    return Design(
        masks, columns, to_coefficients, to_phi, to_variance, _freedom(to_variance * left, left)
    )


def _solution(Z: Floats, w: Floats) -> Floats:
    """Lesson 08's `solve_wls` for every y and total at once: φ = solution @ [*y, total]."""
    A, root = left_side(Z), np.sqrt(w)
    A *= root[:, None]  # rows times √w turn weighted least squares into the plain kind
    solution = np.empty((Z.shape[1], len(Z) + 1))
    others = np.matmul(np.linalg.inv(A.T @ A), A.T, out=solution[:-1, :-1])
    known = np.sqrt(np.arange(2, A.shape[1] + 2))
    if not np.allclose(others @ (A @ known), known, rtol=1e-6):  # singular but for rounding
        raise np.linalg.LinAlgError
    others *= root
    solution[:-1, -1] = -(others @ Z[:, -1])
    solution[-1] = -solution[:-1].sum(axis=0)
    solution[-1, -1] += 1
    return solution


def _unbiased(
    to_phi: Floats, pairs: Pairs, columns: Floats, to_coefficients: Floats, left: Floats
) -> Floats:
    """Give each coalition size the say that it has in the Shapley value.

    A regression on a sample leans on some sizes a few percent too much. That error is the same in
    every game, so no number of background rows averages it out. The cure is made of residuals
    only, which keeps exact whatever the regression's terms fit exactly.
    """
    M = len(to_phi)
    u = columns[:, :M].T
    size = np.minimum((u > 0).sum(axis=0), (u < 0).sum(axis=0)) - 1
    centred = (u - u.mean(axis=0)) * pairs.weights
    due = (centred * u).sum(axis=0)
    scale = (M - 1) / due.sum()
    for damping in (0.5, 1):  # a half step first, since sizes pull on one another
        lacking = np.bincount(size, scale * due - np.einsum("ip,ip->p", to_phi[:, :-1], u))
        step = damping * lacking / np.bincount(size, due * np.maximum(left, 0.05))
        from_residuals = centred * step[size]
        to_phi = to_phi - (from_residuals @ columns) @ to_coefficients
        to_phi[:, :-1] += from_residuals
    return to_phi


def _freedom(contributions: Floats, left: Floats) -> float:
    """Satterthwaite's degrees of freedom for sums of unequal contributions, at least 1."""
    if not contributions.any():
        return 1
    as_if_equal = (contributions.sum(axis=1) ** 2).sum() / (contributions**2).sum()
    return max(1, as_if_equal * left.mean())
