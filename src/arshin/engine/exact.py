"""Shapley values from the definition, by visiting all 2^M coalitions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.checks import ArshinError, whole_number
from arshin.engine import arrays
from arshin.engine.arrays import Floats
from arshin.shapley.exact import order_share

MAX_PLAYERS = 25
COALITIONS_PER_CALL = 4096


def exact_shapley(value: Callable[[NDArray[np.bool_]], ArrayLike], n_players: int) -> Floats:
    """Each player's marginal contribution, averaged over all orders of arrival.

    `value` maps a (k, n_players) boolean array, one coalition a row, to k numbers (or k rows).

    >>> exact_shapley(lambda z: 6 * (z[:, 0] & z[:, 1]) + z[:, 2], 3)
    array([3., 3., 1.])
    """
    M = whole_number("n_players", n_players, 1)
    if M > MAX_PLAYERS:
        raise ArshinError(
            f"{M} oyunçunun 2^{M} koalisiyası var; dəqiq hesablama ən çoxu {MAX_PLAYERS} oyunçu "
            "üçün mümkündür. Təxmin üçün kernel_shap işlədin."
        )
    if not callable(value):
        raise ArshinError(
            f"value maskaları alan funksiya olmalıdır, {type(value).__name__} verilib."
        )

    # Coalition number k holds player i if bit i of k is set.
    numbers = np.arange(2**M, dtype=np.int32)
    batches = np.split(numbers, range(COALITIONS_PER_CALL, 2**M, COALITIONS_PER_CALL))
    v = np.concatenate([_worth(value, batch, M) for batch in batches])

    share = np.array([order_share(M, s) for s in range(M)])
    weights = share[np.bitwise_count(numbers[: 2 ** (M - 1)])]
    return np.array([weights @ _marginal_contributions(v, player) for player in range(M)])


def _worth(value: Callable[..., ArrayLike], numbers: NDArray[np.int32], M: int) -> Floats:
    masks = (numbers[:, None] & (1 << np.arange(M, dtype=np.int32))) > 0
    what = "value funksiyasının nəticəsi"
    return arrays.one_each(arrays.finite_numbers(value(masks), what), len(masks), what)


def _marginal_contributions(v: Floats, player: int) -> Floats:
    """v(S with the player) − v(S), for every coalition S of the other players."""
    by_bit = v.reshape(-1, 2, 2**player, *v.shape[1:])
    return (by_bit[:, 1] - by_bit[:, 0]).reshape(-1, *v.shape[1:])
