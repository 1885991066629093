"""Asking the model about many games at once, and checking what it says."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from arshin.checks import ArshinError
from arshin.engine import arrays
from arshin.engine.arrays import Floats, Rows
from arshin.engine.inputs import is_frame
from arshin.engine.kernel.batches import batches
from arshin.engine.kernel.mixing import Coalitions, Mixer

# A model call gets about this much: enough to hide a forest's overhead, yet fits a large cache.
CELLS_PER_CALL = 2**21
ROWS_PER_CALL = 2**17
ASKED_AGAIN = 8  # background rows

Predict = Callable[[Rows], ArrayLike]


class HasCoalitions(Protocol):
    @property
    def coalitions(self) -> Coalitions: ...


T = TypeVar("T", bound=HasCoalitions)


def rows_per_call(mix: Mixer) -> int:
    return max(1, min(ROWS_PER_CALL, CELLS_PER_CALL // mix.cells_per_row))


def ask(
    predict: Predict, mix: Mixer, outputs: Floats, all_games: Iterable[T]
) -> Iterator[tuple[T, Floats, Floats]]:
    """Each item with its values, (coalitions, games · outputs), and each game's total.

    `outputs` is what the model said about the table's own rows. The first call repeats a few.
    """
    outputs = outputs.reshape(len(outputs), -1)
    for number, batch in enumerate(batches(all_games, _room, rows_per_call(mix))):
        parts = [games.coalitions for games in batch]
        parts += [_ends_of(parts[0])] if number == 0 else []
        ends = np.cumsum([len(part) for part in parts])
        v = read_output(predict(mix(parts)), ends[-1], like=outputs) if ends[-1] else outputs[:0]
        values = np.split(v.reshape(-1, outputs.shape[1]), ends[:-1])
        if number == 0:
            _check_same_again(values.pop(), parts.pop(), outputs)
        for games, part, its_v in zip(batch, parts, values, strict=True):
            total = (outputs[part.row] - outputs[part.others]).ravel()
            by_game = its_v.reshape(len(part.others), part.masks.shape[1], outputs.shape[1])
            yield games, by_game.swapaxes(0, 1).reshape(-1, len(total)), total


def read_output(answer: ArrayLike, count: int, like: Floats | None = None) -> Floats:
    """Check what the model said about rows 0 … count − 1; `like` is what it said about others."""
    what = "Modelin nəticəsi"
    remedy = "Təsnifat modelində predict əvəzinə predict_proba verin."
    output = arrays.one_each(arrays.finite_numbers(answer, what, remedy), count, what)
    if like is not None and output[0].size != like[0].size:
        raise ArshinError(
            f"Model bir sətir üçün əvvəl {like[0].size}, sonra {output[0].size} ədəd qaytardı. "
            "Çıxışların sayı hər çağırışda eyni olmalıdır."
        )
    if is_frame(answer) and answer.index.dtype.kind in "iu":  # it may have sorted the rows
        order = answer.index.argsort()
        if np.array_equal(answer.index[order], np.arange(count)):
            return output[order]
    return output


def _room(games: HasCoalitions) -> int:
    """Model rows. A game of one player needs none, but still takes up room."""
    return max(len(games.coalitions), len(games.coalitions.others))


def _ends_of(part: Coalitions) -> Coalitions:
    """The empty and the full coalition of a few games, whose values are known already."""
    others = np.arange(min(ASKED_AGAIN, part.row))
    places = np.zeros((len(part.places), len(others)), int)
    return Coalitions(part.row, others, np.array([[False, True]]), places)


def _check_same_again(again: Floats, part: Coalitions, outputs: Floats) -> None:
    before = outputs[np.stack(np.broadcast_arrays(part.others, part.row), axis=1).ravel()]
    rounding = 1e-3 * np.ptp(outputs, axis=0) + 1e-5 * np.abs(outputs).max(axis=0)
    if (wrong := np.abs(again - before) > rounding + 1e-12).any():
        raise ArshinError(
            f"Model eyni sətir üçün əvvəl {before[wrong][0]:.6g}, sonra {again[wrong][0]:.6g} "
            "qaytardı. Proqnoz yalnız sətrin özündən asılı olmalıdır: təsadüfiliyi (məsələn, "
            "dropout) söndürün, sətirlərin sırasını dəyişməyin, ortanı və ya miqyası modelə "
            "gələn cədvəldən hesablamayın."
        )
