"""What lesson 09's explorers draw on each move."""

from typing import Any

import numpy as np

from arshin.colours import BLUE, INK, ORANGE, RED
from arshin.shapley.notation import Array
from arshin.text import number


def share_bars(ax: Any, phi: Array) -> None:
    ax.barh(np.arange(len(phi)), phi, height=0.62, color=np.where(phi > 0, RED, BLUE))


def background(
    ax: Any, group: str, size: int, seed: int, *, samples: dict[str, Any], whole: dict[str, Array]
) -> list[str]:
    count, phi = samples[group][size][0], samples[group][size][1][seed]
    share_bars(ax, phi)
    ax.plot(whole[group], np.arange(len(phi)), "|", ms=13, mew=2, color=INK)
    error = number(np.abs(phi - whole[group]).mean(), 2)
    return [f"Fonda {count} nəfər var. Fon xətası: {error} bənd."]


def intervals(
    axes: Any, nsamples: int, seed: int, *, runs: dict[int, Array], exact: Array
) -> list[str]:
    phi, stderr = runs[nsamples][seed]
    share_bars(axes[0], phi)
    error, half, rows = phi - exact, 1.96 * stderr, np.arange(len(exact))
    caught = np.abs(error) <= half + 1e-9
    axes[1].hlines(rows, error - half, error + half, colors=np.where(caught, INK, ORANGE))
    axes[1].plot(error[caught], rows[caught], "o", ms=5, color=INK)
    axes[1].plot(error[~caught], rows[~caught], "D", ms=6, color=ORANGE)
    return [
        f"Koalisiya xətası: {number(np.abs(error).mean(), 4)} bənd. "
        f"Dəqiq payın düşdüyü intervallar: {caught.sum()} / {len(exact)}."
    ]
