"""What lesson 11's explorers draw on each move."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.colours import BLUE, GREEN, INK, ORANGE, RED
from arshin.text import number, percent

Array = NDArray[Any]

_RIDGE_PENALTY = 0.1


def person(axes: Any, rank: int, *, stops: Array, data: Array, names: Sequence[str]) -> list[str]:
    """One person's waterfall on both scales. `stops` is (people, scales, base and running sums)."""
    levels = np.arange(len(names))
    for ax, path, digits in zip(axes, stops[rank - 1], (2, 3), strict=True):
        phi = np.diff(path)
        ax.barh(levels, phi, 0.6, left=path[:-1], color=[RED if p > 0 else BLUE for p in phi])
        ax.plot([path[-1]], [len(levels)], "D", color=INK)
        for level, share in enumerate(phi):
            text = number(share, digits, sign=True)
            ax.text(ax.get_xlim()[1], level, text, ha="right", va="center")
    (base, *_, end), (base_chance, *_, chance) = stops[rank - 1]
    return [
        ", ".join(f"{name} = {value:g}" for name, value in zip(names, data[rank - 1], strict=True)),
        f"log-odds: baza dəyəri {number(base, 2)}, proqnoz {number(end, 2)}",
        f"ehtimal: baza dəyəri {percent(base_chance)}, proqnoz {percent(chance)}",
    ]


def twins(correlation: float) -> tuple[Array, Array]:
    """Two features with exactly this correlation, and φ of a ridge regression that learns A."""
    noise = np.random.default_rng(0).normal(size=(300, 2))
    a, other = np.linalg.qr(noise - noise.mean(axis=0))[0].T * np.sqrt(len(noise))
    X = np.c_[a, correlation * a + np.sqrt(1 - correlation**2) * other]
    weights = np.linalg.solve(X.T @ X / len(X) + _RIDGE_PENALTY * np.eye(2), X.T @ a / len(X))
    return X, X * weights  # the features are centred, so φ is weight × value


def twin_shares(axes: Any, correlation: float) -> list[str]:
    """The real and the mixed rows, and how A's credit is shared."""
    X, phi = twins(correlation)
    axes[0].plot(np.roll(X[:, 0], 1), X[:, 1], "o", color=ORANGE, ms=3, mew=0, alpha=0.7)
    axes[0].plot(*X.T, "o", color=BLUE, ms=3.5, mew=0)
    heights = np.abs(np.c_[phi, phi.sum(axis=1)]).mean(axis=0)
    axes[1].bar(range(3), heights, 0.6, color=[BLUE, BLUE, GREEN])
    a, b, both = texts = [number(height, 2) for height in heights]
    for place, text in enumerate(texts):
        axes[1].text(place, heights[place] + 0.02, text, ha="center")
    return [f"Orta |φ|: A üçün {a}, B üçün {b}, ikisi birlikdə {both}."]


def suspect(ax: Any, column: int, *, data: Array, values: Array) -> list[str]:
    """One feature's dependence plot. Features share the axis, so its numbers are marks too."""
    x, phi = data[:, column], values[:, column]
    ax.plot((x - x.min()) / np.ptp(x), phi, "o", color=BLUE, ms=3.5, mew=0, alpha=0.6)
    for place in np.linspace(0, 1, 6):
        text = number(x.min() + place * np.ptp(x), 0)
        ax.text(place, ax.get_ylim()[0] + 0.1, text, ha="center", va="bottom")
    top = np.abs(phi).argmax()
    largest = number(phi[top], 2, sign=True)
    return [f"Mütləq qiymətcə ən böyük pay: {largest}; əlamətin oradakı dəyəri: {x[top]:g}."]
